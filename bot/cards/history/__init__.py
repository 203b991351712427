"""History, undo and redo."""
