"""Builds the bot's replies (cards) and pictures from a campaign's state and events. Nothing here does I/O."""
