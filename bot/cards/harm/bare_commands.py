"""The answers to a `/hit` or `/critical` with no options.

The user may have typed a number without choosing an option for it, which Discord drops. So these cards ask before any
die is rolled.
"""

from bot.cards.core import text
from bot.cards.core.card import Button, Card, Form, FormField, Menu
from bot.cards.core.prompts import MOST_OPTIONS, character_options
from bot.cards.needs.buttons import with_name
from bot.cards.needs.criticals import (
    critical_controls,
    critical_words,
    knock_out_buttons,
    named_roll_button,
    own_dice_button,
    waiting_criticals,
)
from bot.orders.harm import EnterDamage, Hit
from rules.campaign.character import Character
from rules.views import View

_DROPPED = "If you typed a number, Discord dropped it: choose the option `{}` first. No die has been thrown."
_MOST_VICTIMS = 5


def bare_hit_card(attackers: list[Character]) -> Card:
    """`attackers` are the characters for whom the caller may roll damage."""
    controls: list[Button | Menu] = [Button("Enter the damage", EnterDamage(), "main", replaces=True)]
    if len(attackers) == 1:
        label = text.label("Roll {}’s damage", attackers[0])
        controls.append(Button(label, Hit(None, attacker=attackers[0].id), replaces=True))
    elif attackers:
        options = character_options(attackers[:MOST_OPTIONS])
        controls.append(Menu("Or roll the damage of…", Hit(None), field="attacker", options=options))
    lines = [_DROPPED.format("damage"), "To roll to hit as well, use `/fight`."]
    return Card("Which blow?", lines, controls=controls, private=True)


def damage_form(victims: list[Character]) -> Card:
    options = tuple(character_options(victims[:MOST_OPTIONS]))
    fields = [
        FormField("damage", "Damage, with Strength added", "7, or D10+3"),
        FormField("victim", "Who was hit", options=options, default=str(victims[0].id) if len(victims) == 1 else ""),
    ]

    def read(answers: dict[str, str]) -> Hit:
        return Hit(int(answers["victim"]) if answers["victim"].isdecimal() else None, answers["damage"])

    return Card("", form=Form("A blow", fields, read), private=True)


def bare_critical_card(view: View, who: list[int]) -> Card:
    """Offers to roll the oldest waiting critical of each of these victims."""
    victims = [view.characters[id] for id in who]
    card = Card("Which dice?", [_DROPPED.format("roll")], private=view.for_gm)
    for victim in victims[:_MOST_VICTIMS]:
        _, critical = waiting_criticals([victim])[0]
        card.lines.append(f"{text.name(victim)}: {critical_words(victim, critical)}")
        if len(victims) == 1:
            card.controls = critical_controls(victim, critical)
        else:
            roll = named_roll_button(victim, critical)._replace(starts_row=True)
            card.controls += [
                roll,
                *knock_out_buttons(victim, critical),
                with_name(own_dice_button(victim, critical), victim),
            ]
    card.lines += text.and_more(len(victims) - _MOST_VICTIMS, ". `character` takes a list or a range")
    return card
