"""`/treat`, `/heal`, `/care` and `/table`."""

from typing import Annotated, Any

from discord import Interaction, app_commands
from discord.ext.commands import GroupCog
from msgspec.structs import replace

from bot.actions.treatment.aid import can_be_healed, needs_aid
from bot.actions.treatment.care import needs_bed
from bot.actions.treatment.operations import needs_operation
from bot.cogs.options import (
    D100,
    SEVERAL,
    DispatchingCog,
    Healer,
    Modifier,
    OneOf,
    Percentage,
    Place,
    Points,
    Text,
    Toughness,
    described,
    name_list,
    one_name,
)
from bot.orders.treatment import Care, GiveAid, Heal, Operate, RollTable
from rules.tables.treatment import Procedure
from rules.treatment.first_aid import Aid
from rules.treatment.magic import POTION, SPELL
from rules.treatment.modifiers import Hygiene

Hurt = Annotated[str, name_list(can_be_healed)]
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
            patient: Annotated[str, one_name(needs_aid(aid))] | None = None,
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
            patient: Annotated[str, one_name(needs_operation(procedure))] | None = None,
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
        patient: Annotated[str, one_name(needs_operation(Procedure.AMPUTATION))] | None = None,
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


class HealCommands(DispatchingCog, GroupCog, group_name="heal", group_description="Healing magic"):
    @app_commands.command(description=f"Drink a healing potion: {POTION.text} W to every location")
    @described(character=SEVERAL)
    async def potion(self, interaction: Interaction, character: Hurt | None = None, amount: Text | None = None) -> None:
        await self.dispatcher.submit(interaction, Heal("potion", character, amount=amount))

    @app_commands.command(description=f"A healing spell: {SPELL.text} W to one location")
    @described(character=SEVERAL)
    async def spell(
        self,
        interaction: Interaction,
        character: Hurt | None = None,
        location: Place | None = None,
        amount: Text | None = None,
    ) -> None:
        await self.dispatcher.submit(interaction, Heal("spell", character, location=location, amount=amount))


class TreatmentCommands(DispatchingCog):
    @app_commands.command(description="Put a patient to bed, so that they heal while others travel")
    @described(
        patient="Who goes to bed: a name, or several with commas",
        carer="Who attends them each day; none dismisses the present carer",
        location="With distributed wounds, where the care goes",
        stop="Get them up again",
    )
    async def care(
        self,
        interaction: Interaction,
        patient: Annotated[str, name_list(needs_bed)] | None = None,
        carer: Healer | None = None,
        location: Place | None = None,
        stop: bool = False,
    ) -> None:
        await self.dispatcher.submit(interaction, Care(patient, carer, location=location, stop=stop))

    @app_commands.command(description="Roll on a treatment table for someone who is not tracked")
    @described(name="Which table", skill="The physician's (Dex + Int) / 2", modifier="Any bonus or penalty")
    async def table(
        self,
        interaction: Interaction,
        name: Annotated[Procedure, OneOf(Procedure)],
        skill: Percentage | None = None,
        toughness: Toughness | None = None,
        critical: Points = 0,
        modifier: Modifier = 0,
        roll: D100 | None = None,
        private: bool = False,
    ) -> None:
        order = RollTable(
            name, skill=skill, toughness=toughness, critical=critical, modifier=modifier, private=private, roll=roll
        )
        await self.dispatcher.submit(interaction, order)
