"""Blows, criticals, tests and Fate."""

from typing import Annotated, Literal

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.actions.harm.blows import can_be_struck
from bot.actions.harm.criticals import awaits_their_critical, could_spend_fate
from bot.cogs.options import (
    D100,
    SEVERAL,
    DispatchingCog,
    Modifier,
    OneOf,
    Own,
    OwnOrSeveral,
    Place,
    Points,
    Text,
    described,
    name_list,
    one_name,
)
from bot.orders.harm import Damage, Fall, Hit, Injure, ResolveCritical, SpendFate, TakeTest
from rules.injuries import InjuryKind
from rules.profile import TESTABLE, Stat

Amount = Range[int, 0, 9999]
Targets = Annotated[str, name_list(can_be_struck)]
Victim = Annotated[str, one_name(awaits_their_critical)]

_SHOCK_ROLL = "A D100 thrown at the table, for the shock test"


class HarmCommands(DispatchingCog):
    @app_commands.command(description="Lose W, exactly as given")
    @described(wounds="W lost", character=SEVERAL, roll=_SHOCK_ROLL)
    async def damage(
        self,
        interaction: Interaction,
        wounds: Amount,
        character: Targets | None = None,
        location: Place | None = None,
        roll: D100 | None = None,
    ) -> None:
        await self.dispatcher.submit(interaction, Damage(character, wounds, location=location, roll=roll))

    @app_commands.command(description="A blow lands: Toughness and armour come off. Leave out damage to have it rolled")
    @described(
        damage="Damage with Strength added: a number, or dice such as D10+3 to throw for each victim",
        character=SEVERAL,
        attacker="Whose Strength the damage is rolled for; by default yours",
        bonus="Added to rolled damage, in place of the weapon in hand and any skill",
        armour="Armour points where it lands, in place of what is worn",
        attack_roll="The attack's D100, reversed to find the location",
        roll=_SHOCK_ROLL,
    )
    async def hit(
        self,
        interaction: Interaction,
        damage: Range[str, 1, 40] | None = None,
        character: Targets | None = None,
        attacker: Own | None = None,
        bonus: Range[int, -99, 99] | None = None,
        armour: Points | None = None,
        location: Place | None = None,
        attack_roll: D100 | None = None,
        roll: D100 | None = None,
    ) -> None:
        order = Hit(
            character,
            damage,
            armour=armour,
            location=location,
            attack_roll=attack_roll,
            roll=roll,
            attacker=attacker,
            bonus=bonus,
        )
        await self.dispatcher.submit(interaction, order)

    @app_commands.command(description="A fall: 2 W a yard, less D6")
    @described(yards="How far", character=SEVERAL)
    async def fall(
        self, interaction: Interaction, yards: Range[int, 1, 999], character: OwnOrSeveral | None = None
    ) -> None:
        await self.dispatcher.submit(interaction, Fall(character, yards))

    @app_commands.command(description="Roll a waiting critical on the chart, and start all that follows")
    @described(
        character=SEVERAL,
        result="The entry's number, as read in your own book",
        sudden_death="The quick way: dead, or nothing lasting",
        value="The Critical Value. With none waiting, it inflicts one",
    )
    async def critical(
        self,
        interaction: Interaction,
        character: Annotated[str, name_list(awaits_their_critical)] | None = None,
        roll: D100 | None = None,
        result: Range[int, 1, 16] | None = None,
        sudden_death: bool = False,
        location: Place | None = None,
        value: Range[int, 1, 999] | None = None,
    ) -> None:
        order = ResolveCritical(
            character, sudden_death=sudden_death, roll=roll, result=result, location=location, value=value
        )
        await self.dispatcher.submit(interaction, order)

    @app_commands.command(description="Name a critical by hand, or record an injury")
    @described(
        kind="What it did",
        bleeding="W lost each round; none, for a severed limb",
        note="A few words, such as cracked ribs",
    )
    async def injury(
        self,
        interaction: Interaction,
        kind: Annotated[InjuryKind, OneOf(InjuryKind)],
        character: Victim | None = None,
        location: Place | None = None,
        critical: Points | None = None,
        bleeding: Literal["1", "D4", "D6", "none"] | None = None,
        note: Text | None = None,
    ) -> None:
        order = Injure(character, kind, location=location, critical=critical, bleeding=bleeding, note=note)
        await self.dispatcher.submit(interaction, order)

    @app_commands.command(description="Test a characteristic. It may set off an old wound")
    @described(characteristic="What is tested", character=SEVERAL, modifier="Any bonus or penalty")
    async def test(
        self,
        interaction: Interaction,
        characteristic: Annotated[Stat, OneOf(TESTABLE)],
        character: OwnOrSeveral | None = None,
        modifier: Modifier = 0,
        roll: D100 | None = None,
    ) -> None:
        await self.dispatcher.submit(interaction, TakeTest(characteristic, character, modifier=modifier, roll=roll))

    @app_commands.command(description="Spend a Fate Point to cancel a death, or this fight's newest critical")
    @described()
    async def fate(
        self, interaction: Interaction, character: Annotated[str, one_name(could_spend_fate)] | None = None
    ) -> None:
        await self.dispatcher.submit(interaction, SpendFate(character))
