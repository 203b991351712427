"""Sawbones, the Discord bot."""

__version__ = "1.1.0"
