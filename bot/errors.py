"""Trouble that the host, not a player, must put right."""


class HostError(Exception):
    """Its message says what is wrong and what to do, and is shown without a traceback."""
