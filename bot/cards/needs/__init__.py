"""What a character needs, in words and buttons, for the cards of every subject."""
