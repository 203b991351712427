"""`/campaign`."""

from functools import partial
from typing import Annotated, Literal

from discord import Attachment, Interaction, Role, User, app_commands
from discord.app_commands import Choice, Namespace
from discord.ext.commands import GroupCog

from bot.actions.campaign.campaigns import campaign_choices
from bot.actions.campaign.transfer import prepare_import
from bot.actions.core.context import Context
from bot.cogs.options import Choices, DispatchingCog, Suggested, Text, described
from bot.orders.campaign import ChangeSettings, DeleteCampaign, ExportCampaign, NameGM, NewCampaign, SetDate


def _campaigns(context: Context, typed: str, _: Namespace) -> Choices:
    return [Choice(name=label, value=id) for id, label in campaign_choices(context, typed).items()]


AnyCampaign = Annotated[str, Suggested(_campaigns)]
_ANOTHER = "Another campaign of this server, such as one whose channel is gone"


class CampaignCommands(DispatchingCog, GroupCog, group_name="campaign", group_description="Settings, GMs and files"):
    @app_commands.command(description="Show the optional rules, or change them")
    @described(
        treatment="The treatment tables, or plain Int tests",
        pools="One pool of W, or one for each location",
        shock="Whether heavy blows knock out, and stagger",
        toughness="Whether T comes off each blow",
        coma="Whether the weekly chance of death grows",
        secret_rolls="Whether only the GM sees the dice of every operation",
        criticals="Whether a critical waits for a button, or is rolled with its blow",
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
        criticals: Literal["ask", "roll"] | None = None,
    ) -> None:
        await self.dispatcher.submit(interaction, ChangeSettings(dict(iter(interaction.namespace))))

    @app_commands.command(description="Show today's date, or as GM set it in the Imperial calendar")
    @described(date="GM: what today is, such as 24 Jahrdrung 2512; none goes back to counting days")
    async def date(self, interaction: Interaction, date: Text | None = None) -> None:
        await self.dispatcher.submit(interaction, SetDate(date))

    @app_commands.command(description="Name a GM, or see who is")
    @described(user="A person", role="Everyone with this role", remove="They are GM no longer", campaign=_ANOTHER)
    async def gm(
        self,
        interaction: Interaction,
        user: User | None = None,
        role: Role | None = None,
        remove: bool = False,
        campaign: AnyCampaign | None = None,
    ) -> None:
        order = NameGM(user=user.id if user else None, role=role.id if role else None, remove=remove, campaign=campaign)
        await self.dispatcher.submit(interaction, order)

    @app_commands.command(description="GM: a separate campaign for this channel and its threads")
    @described(name="What it is called")
    async def new(self, interaction: Interaction, name: Text) -> None:
        await self.dispatcher.submit(interaction, NewCampaign(name))

    @app_commands.command(description="GM: the whole campaign as a file, sent privately")
    @described(campaign=_ANOTHER)
    async def export(self, interaction: Interaction, campaign: AnyCampaign | None = None) -> None:
        await self.dispatcher.submit(interaction, ExportCampaign(campaign))

    @app_commands.command(name="import", description="GM: bring an exported campaign into this channel")
    @described(file="A file from /campaign export")
    async def import_(self, interaction: Interaction, file: Attachment) -> None:
        await self.dispatcher.prepare_then_run(interaction, partial(prepare_import, file.size, file.read))

    @app_commands.command(description="GM: delete this campaign for good")
    @described(campaign=_ANOTHER)
    async def delete(self, interaction: Interaction, campaign: AnyCampaign | None = None) -> None:
        await self.dispatcher.submit(interaction, DeleteCampaign(campaign=campaign))
