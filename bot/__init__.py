"""Sawbones, the Discord bot."""

__version__ = "1.0.0"
