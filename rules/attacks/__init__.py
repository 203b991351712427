"""Attacks: weapons in use, the roll to hit, defences, and what a round allows."""
