"""What every card shares: its data, its layout, and small pieces of text."""
