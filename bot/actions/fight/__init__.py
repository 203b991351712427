"""The fight's card, attacks and defences."""
