"""`/character`."""

from typing import Annotated

from discord import Interaction, Member, app_commands
from discord.app_commands import Namespace, Range
from discord.ext.commands import GroupCog

from bot.actions.characters.extras import suggest_templates
from bot.actions.core.context import Context
from bot.cogs.options import (
    AnyOf,
    Choices,
    DispatchingCog,
    OneOf,
    Percentage,
    Points,
    Suggested,
    Text,
    Toughness,
    as_choices,
    described,
)
from bot.orders.characters import AddCharacter, ClearExtras, Details, EditCharacter, RemoveCharacter
from rules.campaign.character import Side
from rules.profile import MAX_WOUNDS
from rules.roster import MAX_CHARACTERS

Wounds = Range[int, 1, MAX_WOUNDS]
Paste = Range[str, 1, 6000]
Allegiance = Annotated[Side, OneOf(Side)]

_SEVERAL = "A name, a list such as Hans, Greta, or a range such as Goblin 1-3"


def _templates(context: Context, typed: str, _: Namespace) -> Choices:
    """The GM is offered the names of the extras that the campaign remembers."""
    return as_choices(suggest_templates(context, typed))


def _name_of(player: Member | None) -> str:
    return player.display_name if player else ""


class CharacterCommands(DispatchingCog, GroupCog, group_name="character", group_description="Who is tracked"):
    @app_commands.command(description="Add a character: a name, W and T are enough. With no name, opens a form")
    @app_commands.rename(intelligence="int")
    @described(
        name="What they are called",
        count="Add this many numbered extras. With no W or T, they are like the last of that name",
        weapons="Such as two-handed sword, dagger & bow; or sword +1; or none. The first is in hand",
    )
    async def add(
        self,
        interaction: Interaction,
        name: Annotated[str, Suggested(_templates)] | None = None,
        profile: Paste | None = None,
        wounds: Wounds | None = None,
        toughness: Toughness | None = None,
        dex: Percentage | None = None,
        intelligence: Percentage | None = None,
        skills: Paste | None = None,
        armour: Text | None = None,
        weapons: Text | None = None,
        fate: Points | None = None,
        player: Member | None = None,
        count: Range[int, 1, MAX_CHARACTERS] | None = None,
        side: Allegiance | None = None,
        hidden: bool | None = None,
        left_handed: bool | None = None,
    ) -> None:
        details = Details(
            name=name, profile=profile, wounds=wounds, toughness=toughness, dex=dex, intelligence=intelligence,
            skills=skills, fate=fate, player=player.id if player else None, hidden=hidden, left_handed=left_handed,
            armour=armour, side=side, weapons=weapons,
        )  # fmt: skip
        await self.dispatcher.submit(interaction, AddCharacter(details, count, _name_of(player)))

    @app_commands.command(description="Change a profile. Injuries and clocks are left alone")
    @app_commands.rename(intelligence="int")
    @described(
        character=_SEVERAL,
        name="A new name",
        profile="New values, as in T 4, W 8; or advances, as in WS +10, W +1",
        skills="Skills to add. -Surgery removes one, and none removes all",
        armour="A list replaces it, as in mail shirt, helmet. Signs add and remove, as in +shield, -helmet",
        weapons="A list replaces them, and the first is in hand. Signs add and remove, as in +crossbow, -dagger",
    )
    async def edit(
        self,
        interaction: Interaction,
        character: AnyOf,
        name: Text | None = None,
        profile: Paste | None = None,
        wounds: Wounds | None = None,
        toughness: Toughness | None = None,
        dex: Percentage | None = None,
        intelligence: Percentage | None = None,
        skills: Paste | None = None,
        armour: Text | None = None,
        weapons: Text | None = None,
        fate: Points | None = None,
        player: Member | None = None,
        side: Allegiance | None = None,
        hidden: bool | None = None,
        left_handed: bool | None = None,
    ) -> None:
        details = Details(
            name=name, profile=profile, wounds=wounds, toughness=toughness, dex=dex, intelligence=intelligence,
            skills=skills, fate=fate, player=player.id if player else None, hidden=hidden, left_handed=left_handed,
            armour=armour, side=side, weapons=weapons,
        )  # fmt: skip
        await self.dispatcher.submit(interaction, EditCharacter(character, details, _name_of(player)))

    @app_commands.command(description="Remove one character, or several")
    @described(character=_SEVERAL)
    async def remove(self, interaction: Interaction, character: AnyOf) -> None:
        await self.dispatcher.submit(interaction, RemoveCharacter(character))

    @app_commands.command(description="Remove all extras but the hidden")
    async def clear(self, interaction: Interaction) -> None:
        await self.dispatcher.submit(interaction, ClearExtras())
