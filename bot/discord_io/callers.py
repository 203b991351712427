"""Who sent an interaction, and from where."""

import discord
import msgspec
from cachetools import LRUCache

from bot.actions.core.context import Caller
from rules.errors import Refusal

_INTERACTIONS_REMEMBERED = 500


class _Event(msgspec.Struct):
    name: str | None = msgspec.field(default=None, name="t")
    data: msgspec.Raw = msgspec.field(default=msgspec.Raw(), name="d")


class _Member(msgspec.Struct):
    roles: list[int] = []


class _Interaction(msgspec.Struct):
    id: int
    member: _Member = msgspec.field(default_factory=_Member)


def has_bot_user(interaction: discord.Interaction) -> bool:
    """An app can be added without its bot user. Its commands then work, but it sees no channel and no role."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


class Callers:
    """Describes the sender of each interaction to the actions.

    discord.py shows only those of a member's roles that it has cached, and caches none for a server without the bot
    user. The gateway's own message lists them all, so they are read from there.
    """

    def __init__(self) -> None:
        self._roles: LRUCache[int, list[int]] = LRUCache(_INTERACTIONS_REMEMBERED)

    def note_roles(self, gateway_message: str) -> None:
        event = msgspec.json.decode(gateway_message, type=_Event)
        if event.name == "INTERACTION_CREATE":
            interaction = msgspec.json.decode(event.data, type=_Interaction, strict=False)
            self._roles[interaction.id] = interaction.member.roles

    def caller_of(self, interaction: discord.Interaction, typed: bool = True) -> Caller:
        member, channel = interaction.user, interaction.channel
        if not isinstance(member, discord.Member):
            raise Refusal("Use me in a server.")
        guild = member.guild
        roles = self._roles.get(interaction.id)
        if roles is None:
            roles = [role.id for role in member.roles]
        roles_are_known = has_bot_user(interaction) and not guild.unavailable
        home = here = interaction.channel_id or 0
        places: tuple[int, ...] = (here,)
        if isinstance(channel, discord.Thread):
            places = (here, channel.parent_id)
            # Each post in a forum gets its own campaign, and an unknown parent may be a forum.
            if isinstance(channel.parent, discord.TextChannel):
                home = channel.parent_id
        return Caller(
            discord_id=member.id,
            name=member.display_name,
            roles=frozenset([guild.id, *roles]),  # The role @everyone has the server's id.
            manages_server=interaction.permissions.manage_guild,
            channel=home,
            places=places,
            typed=typed,
            role_exists=lambda role: not roles_are_known or guild.get_role(role) is not None,
        )
