"""What anyone at the table may look at."""

from functools import partial
from typing import Annotated

from discord import Interaction, app_commands

from bot.cards.overview.help import TOPICS
from bot.cogs.options import Anyone, DispatchingCog, OneOf, described
from bot.orders.overview import ShowHelp, ShowParty, ShowStatus


class OverviewCommands(DispatchingCog):
    @app_commands.command(description="Wounds, injuries, clocks and what to do next")
    @described(character="Who; by default yours, or else the party")
    async def status(self, interaction: Interaction, character: Anyone | None = None, private: bool = False) -> None:
        await self.dispatcher.submit(interaction, ShowStatus(character, private))

    @app_commands.command(description="Everyone on one card, the most urgent first")
    @described(live="Post a board that keeps itself current")
    async def party(self, interaction: Interaction, live: bool = False) -> None:
        if live:
            await self.dispatcher.prepare_then_run(interaction, partial(self.dispatcher.boards.post, interaction))
        else:
            await self.dispatcher.submit(interaction, ShowParty())

    @app_commands.command(description="The six commands, a first fight, and a page for each topic")
    @described(topic="Which page")
    async def help(self, interaction: Interaction, topic: Annotated[str, OneOf(TOPICS)] = "start") -> None:
        await self.dispatcher.submit(interaction, ShowHelp(topic))
