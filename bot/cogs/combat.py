"""What happens in a fight: blows, injuries, tests, Fate and magic."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext.commands import GroupCog

from bot import orders
from bot.actions.aid import can_be_healed
from bot.actions.combat import has_unnamed_critical, is_dead
from bot.cogs.options import D100, DispatchingCog, Modifier, Name, OneOf, Own, Place, Points, Text, described
from rules.campaign.conditions import BloodLoss
from rules.injuries.recording import InjuryKind
from rules.profile import TESTABLE, Stat

Damage = Range[int, 0, 9999]
Hurt = Annotated[str, Name(can_be_healed)]

_SHOCK_ROLL = "A D100 thrown at the table, for the shock test"


class CombatCommands(DispatchingCog):
    @app_commands.command(description="Lose W, exactly as given")
    @described(wounds="W lost", roll=_SHOCK_ROLL)
    async def damage(
        self,
        interaction: Interaction,
        wounds: Damage,
        character: Own | None = None,
        location: Place | None = None,
        roll: D100 | None = None,
    ) -> None:
        await self.dispatcher.submit(interaction, orders.Damage(character, wounds, location, roll))

    @app_commands.command(description="Take a blow: Toughness and armour come off")
    @described(
        damage="Damage rolled, with Strength added",
        armour="Armour points where it lands",
        attack_roll="The attack's D100, reversed to find the location",
        roll=_SHOCK_ROLL,
    )
    async def hit(
        self,
        interaction: Interaction,
        damage: Damage,
        character: Own | None = None,
        armour: Points = 0,
        location: Place | None = None,
        attack_roll: D100 | None = None,
        roll: D100 | None = None,
    ) -> None:
        await self.dispatcher.submit(interaction, orders.Hit(character, damage, armour, location, attack_roll, roll))

    @app_commands.command(description="Record what the critical chart gave")
    @described(kind="What it did", bleeding="W lost each round", note="A few words, such as cracked ribs")
    async def injury(
        self,
        interaction: Interaction,
        kind: Annotated[InjuryKind, OneOf(InjuryKind)],
        character: Annotated[str, Name(has_unnamed_critical)] | None = None,
        location: Place | None = None,
        critical: Points | None = None,
        bleeding: BloodLoss | None = None,
        note: Text | None = None,
    ) -> None:
        await self.dispatcher.submit(
            interaction, orders.Injure(character, kind, location, critical, bleeding, note=note)
        )

    @app_commands.command(description="Test a characteristic. It may set off an old wound")
    @described(characteristic="What is tested", modifier="Any bonus or penalty")
    async def test(
        self,
        interaction: Interaction,
        characteristic: Annotated[Stat, OneOf(TESTABLE)],
        character: Own | None = None,
        modifier: Modifier = 0,
        roll: D100 | None = None,
    ) -> None:
        await self.dispatcher.submit(interaction, orders.TakeTest(characteristic, character, modifier, roll))

    @app_commands.command(description="Spend a Fate Point to cancel a death")
    @described()
    async def fate(self, interaction: Interaction, character: Annotated[str, Name(is_dead)] | None = None) -> None:
        await self.dispatcher.submit(interaction, orders.SpendFate(character))


class HealCommands(DispatchingCog, GroupCog, group_name="heal", group_description="Healing magic"):
    @app_commands.command(description="Drink a healing potion: 2D6 W to every location")
    @described()
    async def potion(self, interaction: Interaction, character: Hurt | None = None, amount: Text | None = None) -> None:
        await self.dispatcher.submit(interaction, orders.Heal("potion", character, amount=amount))

    @app_commands.command(description="A healing spell: D6 W to one location")
    @described()
    async def spell(
        self,
        interaction: Interaction,
        character: Hurt | None = None,
        location: Place | None = None,
        amount: Text | None = None,
    ) -> None:
        await self.dispatcher.submit(interaction, orders.Heal("spell", character, location, amount))
