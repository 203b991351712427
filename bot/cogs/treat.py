"""`/treat`: three operations and four kinds of aid."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.ext.commands import GroupCog

from bot.actions.aid import needs_aid
from bot.actions.operations import needs_operation
from bot.cogs.options import D100, DispatchingCog, Healer, Modifier, Name, OneOf, Place, described
from bot.orders.operations import Operate
from bot.orders.treatment import GiveAid
from rules.tables.treatment import Procedure
from rules.treatment.first_aid import Aid
from rules.treatment.modifiers import Hygiene

Room = Annotated[Hygiene, OneOf(Hygiene)]


class TreatCommands(DispatchingCog, GroupCog, group_name="treat", group_description="First aid and operations"):
    @app_commands.command(name="first-aid", description="First aid, or field treatment for a fresh break")
    @described()
    async def first_aid(
        self,
        interaction: Interaction,
        patient: Annotated[str, Name(needs_aid(Aid.FIRST_AID))] | None = None,
        healer: Healer | None = None,
        location: Place | None = None,
        modifier: Modifier | None = None,
        roll: D100 | None = None,
    ) -> None:
        order = GiveAid(Aid.FIRST_AID, patient=patient, healer=healer, location=location, modifier=modifier, roll=roll)
        await self.dispatcher.submit(interaction, order)

    @app_commands.command(description="Stop bleeding for now: an Int test, once a round")
    @described()
    async def staunch(
        self,
        interaction: Interaction,
        patient: Annotated[str, Name(needs_aid(Aid.STAUNCH))] | None = None,
        healer: Healer | None = None,
        location: Place | None = None,
        modifier: Modifier | None = None,
        roll: D100 | None = None,
    ) -> None:
        order = GiveAid(Aid.STAUNCH, patient=patient, healer=healer, location=location, modifier=modifier, roll=roll)
        await self.dispatcher.submit(interaction, order)

    @app_commands.command(description="Operate on terminal bleeding: see the odds, then roll")
    @described()
    async def bleeding(
        self,
        interaction: Interaction,
        patient: Annotated[str, Name(needs_operation(Procedure.BLEEDING))] | None = None,
        healer: Healer | None = None,
        location: Place | None = None,
        hygiene: Room = Hygiene.AVERAGE,
        conscious: bool | None = None,
        modifier: Modifier | None = None,
        roll: D100 | None = None,
        secret: bool | None = None,
    ) -> None:
        order = Operate(
            Procedure.BLEEDING,
            patient=patient,
            healer=healer,
            location=location,
            hygiene=hygiene,
            conscious=conscious,
            modifier=modifier,
            secret=secret,
            roll=roll,
        )
        await self.dispatcher.submit(interaction, order)

    @app_commands.command(description="Set a broken or dislocated limb: see the odds, then roll")
    @described()
    async def fracture(
        self,
        interaction: Interaction,
        patient: Annotated[str, Name(needs_operation(Procedure.FRACTURE))] | None = None,
        healer: Healer | None = None,
        location: Place | None = None,
        hygiene: Room = Hygiene.AVERAGE,
        conscious: bool | None = None,
        modifier: Modifier | None = None,
        roll: D100 | None = None,
        secret: bool | None = None,
    ) -> None:
        order = Operate(
            Procedure.FRACTURE,
            patient=patient,
            healer=healer,
            location=location,
            hygiene=hygiene,
            conscious=conscious,
            modifier=modifier,
            secret=secret,
            roll=roll,
        )
        await self.dispatcher.submit(interaction, order)

    @app_commands.command(description="Cure an infection: an Int test, once a day")
    @described()
    async def infection(
        self,
        interaction: Interaction,
        patient: Annotated[str, Name(needs_aid(Aid.INFECTION))] | None = None,
        healer: Healer | None = None,
        location: Place | None = None,
        modifier: Modifier | None = None,
        roll: D100 | None = None,
    ) -> None:
        order = GiveAid(Aid.INFECTION, patient=patient, healer=healer, location=location, modifier=modifier, roll=roll)
        await self.dispatcher.submit(interaction, order)

    @app_commands.command(description="Treat ribs, a jaw or concussion: an Int test, once a day")
    @described()
    async def other(
        self,
        interaction: Interaction,
        patient: Annotated[str, Name(needs_aid(Aid.OTHER))] | None = None,
        healer: Healer | None = None,
        location: Place | None = None,
        modifier: Modifier | None = None,
        roll: D100 | None = None,
    ) -> None:
        order = GiveAid(Aid.OTHER, patient=patient, healer=healer, location=location, modifier=modifier, roll=roll)
        await self.dispatcher.submit(interaction, order)

    @app_commands.command(description="Close a stump, or take off a limb: see the odds, then roll")
    @described(roll="A D100 thrown at the table, for the stump", bleeding_roll="Likewise, for the first roll")
    async def amputation(
        self,
        interaction: Interaction,
        patient: Annotated[str, Name(needs_operation(Procedure.AMPUTATION))] | None = None,
        healer: Healer | None = None,
        location: Place | None = None,
        hygiene: Room = Hygiene.AVERAGE,
        conscious: bool | None = None,
        modifier: Modifier | None = None,
        roll: D100 | None = None,
        bleeding_roll: D100 | None = None,
        secret: bool | None = None,
    ) -> None:
        order = Operate(
            Procedure.AMPUTATION,
            patient=patient,
            healer=healer,
            location=location,
            hygiene=hygiene,
            conscious=conscious,
            modifier=modifier,
            secret=secret,
            roll=roll,
            bleeding_roll=bleeding_roll,
        )
        await self.dispatcher.submit(interaction, order)
