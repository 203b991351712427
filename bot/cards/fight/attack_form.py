"""The form for an attack that needs more than one tap: another attacker, weapon, modifier or range."""

import re

from bot.cards.core import text
from bot.cards.core.card import Card, Form, FormField, Option
from bot.cards.core.prompts import MOST_OPTIONS
from bot.cards.wording.blows import attacks_in_words
from bot.cards.wording.weapons import weapon_words
from bot.orders.fight import Attack
from rules.attacks.wielding import Range
from rules.campaign.character import Character
from rules.errors import Refusal
from rules.profile import MAX_MODIFIER

_STUN = "stun"
_MANNERS = (
    Option("Normal", "normal"),
    *(Option(f"{text.sentence(each)} range", each) for each in Range),
    Option("Stun", _STUN),
)


def attack_form(attackers: list[Character], targets: list[Character], weapon: str, since: int) -> Card:
    """It opens with the first attacker and the first target selected. `since` is the game time of this round."""
    fields = [
        _menu("attacker", attackers, [f"{weapon_words(each.in_hand)}, {attacks_in_words(each)}" for each in attackers]),
        _menu("target", targets, [text.standing(each) for each in targets]),
        FormField("weapon", "Weapon, if not the one in hand", "dagger, bow, fists…", required=False, default=weapon),
        FormField("modifier", "Modifier to hit", "+10 for a charge", required=False),
        FormField("manner", "How", options=_MANNERS, default=str(_MANNERS[0].value)),
    ]

    def read(answers: dict[str, str]) -> Attack:
        manner = answers["manner"]
        return Attack(
            target=_chosen(answers, "target"),
            attacker=_chosen(answers, "attacker"),
            weapon=answers["weapon"] or None,
            modifier=_modifier(answers["modifier"]),
            range=Range(manner) if manner in tuple(Range) else None,
            stun=manner == _STUN,
            since=since,
        )

    return Card("", form=Form("Attack", fields, read), private=True)


def _menu(key: str, characters: list[Character], descriptions: list[str]) -> FormField:
    options = tuple(Option(each.name, each.id, about) for each, about in zip(characters, descriptions, strict=True))
    label = text.sentence(key) + (" (/attack reaches the rest)" if len(options) > MOST_OPTIONS else "")
    return FormField(key, label, options=options[:MOST_OPTIONS], default=str(characters[0].id))


def _chosen(answers: dict[str, str], key: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", answers[key]):
        raise Refusal(f"Choose the {key}.")
    return int(answers[key])


def _modifier(typed: str) -> int:
    plain = re.sub("[−–]", "-", typed).replace(" ", "").removesuffix("%") or "0"
    if not re.fullmatch("[-+]?[0-9]{1,3}", plain):
        raise Refusal(f"The modifier is a number within ±{MAX_MODIFIER}, such as +10, and not “{{}}”.", typed[:20])
    return int(plain)
