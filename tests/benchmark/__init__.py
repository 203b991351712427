"""`python -m tests.benchmark` times the real bot, in turns with one that does nothing. It needs Linux."""
