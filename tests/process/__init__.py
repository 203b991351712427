"""Tests of the real process, logged in to the stand-in Discord."""
