"""Campaigns, history and undo in SQLite."""
