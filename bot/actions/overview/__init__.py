"""`/status`, `/party` and `/help`."""
