"""The GM's screen and corrections."""
