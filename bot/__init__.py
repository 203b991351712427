"""Sawbones, the Discord bot."""
