"""Adding, editing and removing characters."""
