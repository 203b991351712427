"""`/gm`."""

from functools import partial
from typing import Annotated

from discord import Interaction, app_commands
from discord.app_commands import Namespace, Range
from discord.ext.commands import GroupCog

from bot.actions.core.context import Context
from bot.actions.gm.conditions import suggest_conditions
from bot.cogs.options import (
    SEVERAL,
    AnyOf,
    Anyone,
    Choices,
    Days,
    DispatchingCog,
    Hours,
    Minutes,
    OneOf,
    Place,
    Points,
    Suggested,
    Text,
    as_choices,
    described,
)
from bot.orders.gm import AddEffect, Correct, Overrule, ShowScreen
from rules.body import Location, pool_size
from rules.campaign.effects import LASTING_EFFECTS, EffectKind
from rules.errors import Refusal
from rules.gametime import seconds_in
from rules.profile import MAX_WOUNDS

_LARGEST_POOL = pool_size(MAX_WOUNDS, Location.BODY)
_INFECTION = "infection"


def _conditions(context: Context, typed: str, options: Namespace, clocks_only: bool = False) -> Choices:
    return as_choices(suggest_conditions(context, options.character or "", typed, clocks_only=clocks_only))


class GMCommands(DispatchingCog, GroupCog, group_name="gm", group_description="The GM's corrections and secrets"):
    @app_commands.command(description="GM: correct W, Insanity, Fate or consciousness")
    @described(wounds="Current W", insanity="Insanity Points", conscious="Wake them, or knock them out for an hour")
    async def set(
        self,
        interaction: Interaction,
        character: Anyone,
        wounds: Range[int, 0, _LARGEST_POOL] | None = None,
        location: Place | None = None,
        insanity: Points | None = None,
        fate: Points | None = None,
        conscious: bool | None = None,
    ) -> None:
        await self.dispatcher.submit(
            interaction,
            Correct(character, wounds=wounds, location=location, insanity=insanity, fate=fate, conscious=conscious),
        )

    @app_commands.command(description="GM: set the time left on a running clock. With 0 it runs out now")
    @described(clock="Which clock", days="Days left", hours="Hours left", minutes="Minutes left")
    async def clock(
        self,
        interaction: Interaction,
        character: Anyone,
        clock: Annotated[str, Suggested(partial(_conditions, clocks_only=True))] | None = None,
        days: Days | None = None,
        hours: Hours | None = None,
        minutes: Minutes | None = None,
    ) -> None:
        if days is hours is minutes is None:
            raise Refusal("Give the time that is to be left: `days`, `hours` or `minutes`. With 0 it runs out now.")
        seconds = seconds_in(days=days, hours=hours, minutes=minutes)
        await self.dispatcher.submit(interaction, Overrule(character, clock, seconds))

    @app_commands.command(description="GM: remove an injury, a clock, an effect or a death")
    @described(character=SEVERAL, what="What to remove")
    async def clear(
        self,
        interaction: Interaction,
        character: AnyOf,
        what: Annotated[str, Suggested(_conditions)] | None = None,
    ) -> None:
        await self.dispatcher.submit(interaction, Overrule(character, what))

    @app_commands.command(description="GM: add an effect of your own, an infection, or an old injury")
    @described(
        character=SEVERAL,
        note="What your effect is called",
        changes="Such as WS -10, M -1",
        days="How long it lasts; for good, by default",
        kind="An infection or an old injury, in place of your own effect",
        rounds="How many combat rounds it lasts",
        loses="W lost each round, as a number or dice",
        fatal="It kills when it runs out",
    )
    async def effect(
        self,
        interaction: Interaction,
        character: AnyOf,
        note: Text | None = None,
        changes: Text | None = None,
        days: Days | None = None,
        hours: Hours | None = None,
        minutes: Minutes | None = None,
        kind: Annotated[str, OneOf([_INFECTION, *LASTING_EFFECTS])] | None = None,
        location: Place | None = None,
        rounds: Range[int, 0, 9999] | None = None,
        loses: Range[str, 1, 40] | None = None,
        fatal: bool = False,
    ) -> None:
        old_injury = kind if isinstance(kind, EffectKind) else None
        timed = any(length is not None for length in (days, hours, minutes, rounds))
        order = AddEffect(
            character,
            kind=old_injury,
            infection=kind == _INFECTION,
            location=location,
            seconds=seconds_in(days=days, hours=hours, minutes=minutes, rounds=rounds) if timed else None,
            changes=changes,
            note=note,
            loses=loses,
            fatal=fatal,
        )
        await self.dispatcher.submit(interaction, order)

    @app_commands.command(description="GM: your screen, with the foes' figures, who takes part, and the secrets")
    async def secrets(self, interaction: Interaction) -> None:
        await self.dispatcher.submit(interaction, ShowScreen())
