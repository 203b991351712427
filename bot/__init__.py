"""Sawbones, the Discord bot."""

__version__ = "1.3.0"
