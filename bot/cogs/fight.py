"""`/fight` and `/attack`."""

from typing import Annotated

from discord import Interaction, app_commands
from discord.app_commands import Namespace

from bot.actions.core.context import Context
from bot.actions.fight.attacks import can_be_attacked, is_able_to_attack
from bot.actions.fight.weapons import suggest_weapons
from bot.cogs.options import (
    D100,
    Choices,
    DispatchingCog,
    Modifier,
    OneOf,
    Place,
    Suggested,
    as_choices,
    described,
    one_name,
)
from bot.orders.fight import Attack, ShowFight
from rules.attacks.wielding import Range


def _weapons(context: Context, typed: str, options: Namespace) -> Choices:
    return as_choices(suggest_weapons(context, options.attacker or "", typed))


class FightCommands(DispatchingCog):
    @app_commands.command(description="Show the fight: everyone by Initiative, and a button for each foe")
    async def fight(self, interaction: Interaction) -> None:
        await self.dispatcher.submit(interaction, ShowFight())

    @app_commands.command(description="Make one attack: the roll to hit, the location and the damage")
    @described(
        target="Who is attacked",
        attacker="Who attacks; by default yours",
        weapon="One of theirs, or any from the tables. It is in hand until the fight ends",
        modifier="Any bonus or penalty to hit, such as 10 for a charge",
        range="For a missile",
        stun="Try to knock them out, at no cost in W",
        roll="A D100 thrown at the table, to hit",
        aim="Where to hit: −20 for the head or an arm, and −10 elsewhere",
        free="GM: a free blow, which needs no attack left and spends none",
    )
    async def attack(
        self,
        interaction: Interaction,
        target: Annotated[str, one_name(can_be_attacked)],
        attacker: Annotated[str, one_name(is_able_to_attack)] | None = None,
        weapon: Annotated[str, Suggested(_weapons)] | None = None,
        modifier: Modifier = 0,
        range: Annotated[Range, OneOf(Range)] | None = None,
        stun: bool = False,
        roll: D100 | None = None,
        aim: Place | None = None,
        free: bool = False,
    ) -> None:
        order = Attack(
            target, attacker, weapon=weapon, modifier=modifier, range=range, stun=stun, roll=roll, aim=aim, free=free
        )
        await self.dispatcher.submit(interaction, order)
