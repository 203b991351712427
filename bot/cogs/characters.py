"""`/character`."""

from discord import Interaction, Member, app_commands
from discord.app_commands import Range
from discord.ext.commands import GroupCog

from bot import orders
from bot.cogs.options import Anyone, DispatchingCog, Percentage, Points, Text, Toughness, described
from rules.profile import MAX_WOUNDS
from rules.roster import MAX_CHARACTERS

Wounds = Range[int, 1, MAX_WOUNDS]


class CharacterCommands(DispatchingCog, GroupCog, group_name="character", group_description="Who is tracked"):
    @app_commands.command(description="Add a character. W and T are all that is needed")
    @app_commands.rename(intelligence="int")
    @described(name="What they are called", count="Add this many numbered extras")
    async def add(
        self,
        interaction: Interaction,
        name: Text,
        profile: Text | None = None,
        wounds: Wounds | None = None,
        toughness: Toughness | None = None,
        dex: Percentage | None = None,
        intelligence: Percentage | None = None,
        skills: Text | None = None,
        fate: Points | None = None,
        player: Member | None = None,
        count: Range[int, 1, MAX_CHARACTERS] | None = None,
        hidden: bool | None = None,
        left_handed: bool | None = None,
    ) -> None:
        owner = player.id if player else None
        details = orders.Details(
            name, profile, wounds, toughness, dex, intelligence, skills, fate, owner, hidden, left_handed
        )
        await self.dispatcher.submit(interaction, orders.AddCharacter(details, count))

    @app_commands.command(description="Change a profile. Injuries and clocks are left alone")
    @app_commands.rename(intelligence="int")
    @described(name="A new name", skills="Replaces their skills; none clears them")
    async def edit(
        self,
        interaction: Interaction,
        character: Anyone,
        name: Text | None = None,
        profile: Text | None = None,
        wounds: Wounds | None = None,
        toughness: Toughness | None = None,
        dex: Percentage | None = None,
        intelligence: Percentage | None = None,
        skills: Text | None = None,
        fate: Points | None = None,
        player: Member | None = None,
        hidden: bool | None = None,
        left_handed: bool | None = None,
    ) -> None:
        owner = player.id if player else None
        details = orders.Details(
            name, profile, wounds, toughness, dex, intelligence, skills, fate, owner, hidden, left_handed
        )
        await self.dispatcher.submit(interaction, orders.EditCharacter(character, details))

    @app_commands.command(description="Remove one character")
    @described()
    async def remove(self, interaction: Interaction, character: Anyone) -> None:
        await self.dispatcher.submit(interaction, orders.RemoveCharacter(character))

    @app_commands.command(description="Remove all extras")
    async def clear(self, interaction: Interaction) -> None:
        await self.dispatcher.submit(interaction, orders.ClearExtras())
