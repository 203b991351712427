"""The error for problems that the host, not a player, must fix."""


class HostError(Exception):
    """Its message says what is wrong and what to do, and is shown without a traceback."""
