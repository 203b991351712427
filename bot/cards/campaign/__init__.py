"""A campaign's settings, GMs and files."""
