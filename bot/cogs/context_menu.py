"""The command in the menu that opens on a right-click of a user."""

from discord import Interaction, User, app_commands

from bot.discord_io.dispatcher import Dispatcher
from bot.orders.overview import ShowStatus


def wounds_menu(dispatcher: Dispatcher) -> app_commands.ContextMenu:
    """**Wounds** shows that player's character, privately. discord.py lets no cog declare a context menu."""

    @app_commands.context_menu(name="Wounds")
    async def wounds(interaction: Interaction, player: User) -> None:
        await dispatcher.submit(interaction, ShowStatus(private=True, player=player.id))

    return wounds
