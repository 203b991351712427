"""The body diagram of `/status`."""
