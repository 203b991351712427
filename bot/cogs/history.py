"""`/undo`, `/redo`, `/history` and `/forget-me`."""

from discord import Interaction, app_commands

from bot.cogs.options import Anyone, DispatchingCog, described
from bot.orders.campaign import ForgetMe
from bot.orders.history import ShowHistory, Undo


class HistoryCommands(DispatchingCog):
    @app_commands.command(description="Take back the campaign's last change")
    @described(character="GM: take back the last change done to them, whole, and keep later changes to others")
    async def undo(self, interaction: Interaction, character: Anyone | None = None) -> None:
        await self.dispatcher.submit(interaction, Undo(character=character))

    @app_commands.command(description="Put back what /undo took")
    async def redo(self, interaction: Interaction) -> None:
        await self.dispatcher.submit(interaction, Undo(redo=True))

    @app_commands.command(description="Who did what, when, with the dice")
    @described(character="Only what concerns them")
    async def history(self, interaction: Interaction, character: Anyone | None = None) -> None:
        await self.dispatcher.submit(interaction, ShowHistory(character))

    @app_commands.command(name="forget-me", description="Remove your Discord identity from this server's records")
    async def forget_me(self, interaction: Interaction) -> None:
        await self.dispatcher.submit(interaction, ForgetMe())
