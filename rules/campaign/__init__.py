"""The saved state: the campaign, its characters and their conditions, and the players' view of them."""

from rules.campaign.state import Campaign, Settings, World

__all__ = ["Campaign", "Settings", "World"]
