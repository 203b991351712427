"""`/treat`: three operations and four kinds of aid."""

from typing import Annotated, Any

from discord import Interaction, app_commands
from discord.ext.commands import GroupCog
from msgspec.structs import replace

from bot.actions.aid import needs_aid
from bot.actions.operations import needs_operation
from bot.cogs.options import D100, DispatchingCog, Healer, Modifier, Name, OneOf, Place, described
from bot.orders.operations import Operate
from bot.orders.treatment import GiveAid
from rules.tables.treatment import Procedure
from rules.treatment.first_aid import Aid
from rules.treatment.modifiers import Hygiene

Room = Annotated[Hygiene, OneOf(Hygiene)]
Command = app_commands.Command[Any, ..., None]


# discord.py passes `self` to a command only if its function was defined in a class, hence the local classes.
def _aid_command(aid: Aid, description: str) -> Command:
    class Cog(DispatchingCog):
        @app_commands.command(name=aid.value, description=description)
        @described()
        async def give_aid(
            self,
            interaction: Interaction,
            patient: Annotated[str, Name(needs_aid(aid))] | None = None,
            healer: Healer | None = None,
            location: Place | None = None,
            modifier: Modifier | None = None,
            roll: D100 | None = None,
        ) -> None:
            order = GiveAid(aid, patient, healer, location, modifier=modifier, roll=roll)
            await self.dispatcher.submit(interaction, order)

    return Cog.give_aid


def _operation_command(procedure: Procedure, description: str) -> Command:
    class Cog(DispatchingCog):
        @app_commands.command(name=procedure.value, description=f"{description}: see the odds, then roll")
        @described()
        async def operate(
            self,
            interaction: Interaction,
            patient: Annotated[str, Name(needs_operation(procedure))] | None = None,
            healer: Healer | None = None,
            location: Place | None = None,
            hygiene: Room = Hygiene.AVERAGE,
            conscious: bool | None = None,
            modifier: Modifier | None = None,
            roll: D100 | None = None,
            secret: bool | None = None,
        ) -> None:
            order = Operate(procedure, patient, healer, location, hygiene, conscious, modifier, secret, roll=roll)
            await self.dispatcher.submit(interaction, order)

    return Cog.operate


class TreatCommands(DispatchingCog, GroupCog, group_name="treat", group_description="First aid and operations"):
    first_aid = _aid_command(Aid.FIRST_AID, "First aid, or field treatment for a fresh break")
    staunch = _aid_command(Aid.STAUNCH, "Stop bleeding for now: an Int test, once a round")
    bleeding = _operation_command(Procedure.BLEEDING, "Operate on terminal bleeding")
    fracture = _operation_command(Procedure.FRACTURE, "Set a broken or dislocated limb")
    infection = _aid_command(Aid.INFECTION, "Cure an infection: an Int test, once a day")
    other = _aid_command(Aid.OTHER, "Treat ribs, a jaw or concussion: an Int test, once a day")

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
        order = Operate(Procedure.AMPUTATION, patient, healer, location, hygiene, conscious, modifier, secret)
        await self.dispatcher.submit(interaction, replace(order, roll=roll, bleeding_roll=bleeding_roll))
