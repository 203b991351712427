"""Blows, criticals, tests and Fate."""
