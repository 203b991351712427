"""What the commands share: their base class, kinds of option, and descriptions."""

import inspect
from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar, cast

from discord import Interaction, app_commands
from discord.app_commands import Choice, Namespace, Range
from discord.ext import commands

from bot.actions.core.context import Context
from bot.actions.core.finding import Fits, alive_and_here, anyone, in_party, suggest, theirs
from bot.actions.treatment.healers import is_healer
from bot.cards.core.prompts import MOST_OPTIONS
from bot.cards.core.text import signed
from bot.discord_io.dispatcher import Dispatcher
from rules.body import Location
from rules.profile import MAX_MODIFIER, MAX_SMALL
from rules.record import MAX_POINTS
from rules.treatment.modifiers import CONSCIOUS, ROOMS

Choices = list[Choice[str | int | float]]
Suggestions = Callable[[Context, str, Namespace], Choices]
"""Takes what has been typed in this option, and what has been entered so far in the command's others."""
Callback = TypeVar("Callback", bound=Callable[..., Any])


class DispatchingCog(commands.Cog):
    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher


def as_choices(words: Iterable[str]) -> Choices:
    return [Choice(name=each, value=each) for each in words]


class OneOf(app_commands.Transformer):
    """Fixed choices, shown as their values."""

    def __init__(self, values: Iterable[str]) -> None:
        self._values = {str(value): value for value in values}

    @property
    def choices(self) -> Choices:
        return as_choices(self._values)

    async def transform(self, interaction: Interaction, value: str) -> str:
        return self._values[value]


class Suggested(app_commands.Transformer):
    """Free text with autocomplete. A user can send text that was never suggested, so the action must look it up."""

    def __init__(self, suggestions: Suggestions, longest: int = 200) -> None:
        self._suggestions, self._longest = suggestions, longest

    @property
    def max_value(self) -> int:
        return self._longest

    async def transform(self, interaction: Interaction, value: str) -> str:
        return value

    async def autocomplete(self, interaction: Interaction, value: int | float | str) -> Choices:
        command = cast(app_commands.Command[Any, ..., Any], interaction.command)
        context = await cast(DispatchingCog, command.binding).dispatcher.read_only_context(interaction)
        return self._suggestions(context, str(value), interaction.namespace)[:MOST_OPTIONS]


def one_name(fits: Fits) -> Suggested:
    """A character's name. Autocomplete offers those who pass `fits`."""
    return Suggested(lambda context, typed, _: as_choices(suggest(context, typed, fits)))


def name_list(fits: Fits) -> Suggested:
    """One name or several. It completes the name after the last comma."""

    def suggestions(context: Context, typed: str, _: Namespace) -> Choices:
        earlier, comma, last = typed.rpartition(",")
        lists = (f"{earlier}, {name}" if comma else name for name in suggest(context, last, fits))
        return as_choices(each for each in lists if len(each) <= 100)

    return Suggested(suggestions, longest=6000)


Anyone = Annotated[str, one_name(anyone)]
Own = Annotated[str, one_name(theirs(alive_and_here))]
AnyOf = Annotated[str, name_list(anyone)]
OwnOrSeveral = Annotated[str, name_list(theirs(alive_and_here))]
Healer = Annotated[str, one_name(in_party(is_healer))]
Place = Annotated[Location, OneOf(Location)]
D100 = Range[int, 1, 100]
Percentage = Range[int, 0, 100]
Toughness = Range[int, 0, MAX_SMALL]
Modifier = Range[int, -MAX_MODIFIER, MAX_MODIFIER]
Points = Range[int, 0, MAX_POINTS]
Text = Range[str, 1, 2000]
Days = Range[int, 0, 365]
Hours = Range[int, 0, 365 * 24]
Minutes = Range[int, 0, 365 * 24 * 60]

SEVERAL = "Who: a name, a list, a range such as Goblin 1-3, or party"
_DESCRIPTIONS = {
    "character": "Who",
    "armour": "Such as mail shirt, helmet & shield; or head 1, body 2; or none",
    "side": "GM: party, foe or away. Only the party treats and is nursed by default",
    "patient": "Who is treated; by default, the only one who needs it",
    "healer": "Who treats; by default yours, the carer, or the most skilled",
    "location": "Where on the body",
    "hygiene": "The room: " + ", ".join(f"{name} {signed(room.value)}" for name, room in ROOMS.items()),
    "conscious": f"GM: whether the patient is awake ({signed(CONSCIOUS.value)})",
    "modifier": "GM: any bonus or penalty",
    "roll": "A D100 thrown at the table",
    "secret": "GM: only you see the dice and the row",
    "private": "Show it to you alone",
    "amount": "GM: a number or dice, such as 2D6+1",
    "critical": "The Critical Value",
    "weeks": "Weeks",
    "days": "Days",
    "hours": "Hours",
    "minutes": "Minutes",
    "profile": "Paste M WS BS S T W I A Dex Ld Int Cl WP Fel, or part of it, as in T 4, W 8",
    "wounds": "Maximum W",
    "toughness": "Toughness",
    "dex": "Dexterity, needed to operate",
    "intelligence": "Intelligence, needed to treat",
    "skills": "Such as Heal Wounds, Surgery; a whole skill list may be pasted",
    "fate": "Fate Points",
    "player": "GM: whose character this is",
    "hidden": "GM: an NPC who does not exist for players",
    "left_handed": "The left is the sword arm",
}


def described(**descriptions: str) -> Callable[[Callback], Callback]:
    """Give every option of a command a description: the one given here, or else the one in `_DESCRIPTIONS`."""

    def decorate(callback: Callback) -> Callback:
        names = list(inspect.signature(callback).parameters)[2:]
        return app_commands.describe(**{name: (_DESCRIPTIONS | descriptions)[name] for name in names})(callback)

    return decorate
