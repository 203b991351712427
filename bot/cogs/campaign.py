"""`/campaign`."""

from functools import partial
from typing import Literal

from discord import Attachment, Interaction, Role, User, app_commands
from discord.ext.commands import GroupCog

from bot import orders
from bot.actions.transfer import receive_import
from bot.cogs.options import DispatchingCog, Text, described


class CampaignCommands(DispatchingCog, GroupCog, group_name="campaign", group_description="Settings, GMs and files"):
    @app_commands.command(description="Show the optional rules, or change them")
    @described(
        treatment="The treatment tables, or plain Int tests",
        pools="One pool of W, or one for each location",
        shock="Whether heavy blows knock out, and stagger",
        toughness="Whether T comes off each blow",
        coma="Whether the weekly chance of death grows",
        secret_rolls="Whether only the GM sees the dice of every operation",
    )
    async def settings(
        self,
        interaction: Interaction,
        treatment: Literal["tables", "basic"] | None = None,
        pools: Literal["single", "distributed"] | None = None,
        shock: Literal["off", "on", "stagger"] | None = None,
        toughness: Literal["on", "off"] | None = None,
        coma: Literal["rising", "flat"] | None = None,
        secret_rolls: bool | None = None,
    ) -> None:
        await self.dispatcher.submit(interaction, orders.ChangeSettings(dict(iter(interaction.namespace))))

    @app_commands.command(description="Name a GM, or see who is")
    @described(user="A person", role="Everyone with this role", remove="They are GM no longer")
    async def gm(
        self, interaction: Interaction, user: User | None = None, role: Role | None = None, remove: bool = False
    ) -> None:
        await self.dispatcher.submit(
            interaction, orders.NameGM(user.id if user else None, role.id if role else None, remove)
        )

    @app_commands.command(description="GM: a separate campaign for this channel and its threads")
    @described(name="What it is called")
    async def new(self, interaction: Interaction, name: Text) -> None:
        await self.dispatcher.submit(interaction, orders.NewCampaign(name))

    @app_commands.command(description="GM: the whole campaign as a file, sent privately")
    async def export(self, interaction: Interaction) -> None:
        await self.dispatcher.submit(interaction, orders.ExportCampaign())

    @app_commands.command(name="import", description="GM: replace this campaign with an exported one")
    @described(file="A file from /campaign export")
    async def import_(self, interaction: Interaction, file: Attachment) -> None:
        await self.dispatcher.run(interaction, partial(receive_import, file.size, file.read))

    @app_commands.command(description="GM: delete this campaign for good")
    async def delete(self, interaction: Interaction) -> None:
        await self.dispatcher.submit(interaction, orders.DeleteCampaign())
