"""State and events in, cards and pictures out. Nothing here does I/O."""
