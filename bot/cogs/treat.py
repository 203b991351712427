"""`/treat`: three operations and four kinds of aid, each declared once."""

from typing import Annotated, Any

from discord import Interaction, app_commands
from discord.ext.commands import GroupCog

from bot import orders
from bot.actions.aid import needs_aid
from bot.actions.operations import needs_operation
from bot.cogs.options import D100, DispatchingCog, Healer, Modifier, Name, OneOf, Place, described
from rules.tables.treatment import Procedure
from rules.treatment.first_aid import Aid
from rules.treatment.modifiers import Hygiene

Command = app_commands.Command[Any, ..., None]
Room = Annotated[Hygiene, OneOf(Hygiene)]


def _operation(procedure: Procedure, description: str) -> Command:
    patients = Name(needs_operation(procedure))

    @described()
    async def treat(
        self: DispatchingCog,
        interaction: Interaction,
        patient: Annotated[str, patients] | None = None,
        healer: Healer | None = None,
        location: Place | None = None,
        hygiene: Room = Hygiene.AVERAGE,
        conscious: bool | None = None,
        modifier: Modifier | None = None,
        roll: D100 | None = None,
        secret: bool | None = None,
    ) -> None:
        order = orders.Operate(procedure, patient, healer, location, hygiene, conscious, modifier, secret, roll=roll)
        await self.dispatcher.submit(interaction, order)

    return _as_method(treat, procedure, description)


def _aid(aid: Aid, description: str) -> Command:
    patients = Name(needs_aid(aid))

    @described()
    async def treat(
        self: DispatchingCog,
        interaction: Interaction,
        patient: Annotated[str, patients] | None = None,
        healer: Healer | None = None,
        location: Place | None = None,
        modifier: Modifier | None = None,
        roll: D100 | None = None,
    ) -> None:
        await self.dispatcher.submit(interaction, orders.GiveAid(aid, patient, healer, location, None, modifier, roll))

    return _as_method(treat, aid, description)


def _as_method(callback: Any, name: str, description: str) -> Command:
    # discord.py looks at the qualified name to decide whether a callback takes `self`.
    callback.__qualname__ = f"TreatCommands.{callback.__name__}"
    return app_commands.Command(name=str(name), description=description, callback=callback)


class TreatCommands(DispatchingCog, GroupCog, group_name="treat", group_description="First aid and operations"):
    first_aid = _aid(Aid.FIRST_AID, "First aid, or field treatment for a fresh break")
    staunch = _aid(Aid.STAUNCH, "Stop bleeding for now: an Int test, once a round")
    bleeding = _operation(Procedure.BLEEDING, "Operate on terminal bleeding: see the odds, then roll")
    fracture = _operation(Procedure.FRACTURE, "Set a broken or dislocated limb: see the odds, then roll")
    infection = _aid(Aid.INFECTION, "Cure an infection: an Int test, once a day")
    other = _aid(Aid.OTHER, "Treat ribs, a jaw or concussion: an Int test, once a day")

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
        options = patient, healer, location, hygiene, conscious, modifier, secret
        order = orders.Operate(Procedure.AMPUTATION, *options, roll=roll, bleeding_roll=bleeding_roll)
        await self.dispatcher.submit(interaction, order)
