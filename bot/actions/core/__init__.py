"""What every action shares: its context, and finding who is meant."""
