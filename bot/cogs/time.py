"""Rests, rounds and the end of a fight."""

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.cogs.options import D100, Days, DispatchingCog, Healer, Hours, Minutes, OwnOrSeveral, described
from bot.orders.time import EndFight, PassTime
from rules.gametime import DAY, ROUND, YEAR, seconds_in, span
from rules.timeline import Pace
from rules.treatment.aftermath import AFTERMATH

Weeks = Range[int, 0, 52]


class TimeCommands(DispatchingCog):
    @app_commands.command(description="GM: time passes and everyone rests. One day by default")
    @described(carer="Attends all of the party who have no carer", active="Who does not rest: names and commas")
    async def rest(
        self,
        interaction: Interaction,
        days: Days | None = None,
        hours: Hours | None = None,
        weeks: Weeks | None = None,
        carer: Healer | None = None,
        active: OwnOrSeveral = "",
    ) -> None:
        seconds = DAY if days is hours is weeks is None else seconds_in(weeks=weeks, days=days, hours=hours)
        await self.dispatcher.submit(interaction, PassTime(Pace.REST, seconds, carer=carer, active=active))

    @app_commands.command(description="GM: time passes and only the bedridden rest. Ten minutes by default")
    @described()
    async def advance(
        self,
        interaction: Interaction,
        days: Days | None = None,
        hours: Hours | None = None,
        minutes: Minutes | None = None,
        weeks: Weeks | None = None,
    ) -> None:
        minutes = 10 if days is hours is minutes is weeks is None else minutes
        seconds = seconds_in(weeks=weeks, days=days, hours=hours, minutes=minutes)
        await self.dispatcher.submit(interaction, PassTime(Pace.ADVANCE, seconds))

    @app_commands.command(description="GM: the next combat round, with its bleeding, stuns and lost attacks")
    @described(count="How many rounds", roll="A D100 thrown at the table, if exactly one sudden death is due")
    async def round(
        self, interaction: Interaction, count: Range[int, 1, YEAR // ROUND] = 1, roll: D100 | None = None
    ) -> None:
        await self.dispatcher.submit(interaction, PassTime(Pace.ROUNDS, count * ROUND, roll=roll))

    @app_commands.command(description=f"GM: end the fight. {span(AFTERMATH)} pass, and the card lists who needs what")
    async def aftermath(self, interaction: Interaction) -> None:
        await self.dispatcher.submit(interaction, EndFight())
