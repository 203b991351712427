"""What is: the campaign, its characters, their conditions and current values, and what players may see of it."""

from rules.campaign.state import Campaign, Settings, World

__all__ = ["Campaign", "Settings", "World"]
