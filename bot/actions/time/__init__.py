"""Rounds, rests and the end of a fight."""
