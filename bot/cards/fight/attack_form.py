"""The form for an attack that needs more than one tap: another attacker or weapon, a charge or an aimed blow."""

import re
from collections.abc import Callable

from bot.cards.core import text
from bot.cards.core.card import Card, Form, FormField, Option
from bot.cards.core.prompts import MOST_OPTIONS
from bot.cards.wording.blows import readiness
from bot.cards.wording.weapons import weapon_words
from bot.orders.fight import Attack, ChangeWeapon
from rules.attacks.attack import AIMING, CHARGING, Manner, cannot_attack, weapons_for
from rules.attacks.wielding import RANGES, Range, spare_weapons
from rules.body import Location
from rules.campaign.character import Character
from rules.errors import Refusal
from rules.profile import MAX_MODIFIER, Stat
from rules.views import View

_ONLY_CHANGE = Option("Only change weapon", "Only change weapon", "Spends no attack")
# Each way of attacking, by its name in the menu, with what to say of it there.
_WAYS = {
    "Normal": (Manner(), ""),
    "Charge": (Manner(charge=True), f"{text.signed(CHARGING.value)} to hit"),
    "Stun": (Manner(stun=True), "Knocks out, at no cost in W"),
    **{f"{text.sentence(at)} range": (Manner(range=at), f"{text.signed(RANGES[at][0])} to hit") for at in Range},
    **{f"Aim at the {at}": (Manner(aim=at), f"{text.signed(AIMING[at].value)} to hit") for at in Location},
    "Free blow": (Manner(free=True), "Needs no attack left, and spends none"),
}


def attack_form(view: View, attackers: list[Character], targets: list[Character]) -> Card:
    """It opens on the first attacker and the first target. With no target, it only changes weapons."""
    first, is_one = attackers[0], len(attackers) == 1
    fields = []
    if not is_one:
        fields.append(_menu("attacker", attackers, lambda each: ", ".join(readiness(view, each))))
    if targets:
        fields.append(_menu("target", targets, text.standing))
    if is_one:
        fields.append(_weapon_menu(view, first, targets))
    else:
        fields.append(_weapon_box(view, first, targets))
    if targets:
        ways = _ways(view, attackers, targets[0])
        fields.append(FormField("way", "How", options=ways, default=str(ways[0].value)))
        fields.append(FormField("modifier", "Modifier to hit", "+10", required=False))

    def read(answers: dict[str, str]) -> Attack | ChangeWeapon:
        attacker, way = first.id if is_one else _chosen(answers, "attacker"), answers.get("way")
        if way not in _WAYS:
            return ChangeWeapon(attacker, answers["weapon"], view.now)
        manner, _ = _WAYS[way]
        return Attack(
            target=_chosen(answers, "target"),
            attacker=attacker,
            weapon=answers["weapon"] or None,
            modifier=_modifier(answers["modifier"]),
            range=manner.range,
            stun=manner.stun,
            aim=manner.aim,
            charge=manner.charge,
            free=manner.free,
            since=view.now,
        )

    title = f"{first.name} attacks" if is_one and targets else "Attack" if targets else "Change weapon"
    return Card("", form=Form(title, fields, read), private=True)


def _weapon_menu(view: View, attacker: Character, targets: list[Character]) -> FormField:
    """Their weapons, opened on the first that could hit the first target."""
    weapons = spare_weapons(view, attacker)
    if targets:
        weapons = [*weapons_for(view, attacker, targets[0], Manner(free=True)), *weapons]
    if not weapons:
        raise Refusal("{} has nobody to attack now, and no other weapon to change to.", attacker.name)
    options = tuple(Option(words, words) for words in dict.fromkeys(map(weapon_words, weapons)))
    return FormField("weapon", "Weapon", options=options, default=options[0].label)


def _weapon_box(view: View, first: Character, targets: list[Character]) -> FormField:
    """A box for any attacker's weapon. It opens empty, unless the first attacker needs another weapon."""
    best = next(weapons_for(view, first, targets[0], Manner(free=True)), None) if targets else None
    default = weapon_words(best) if best and best != view.in_hand(first) else ""
    return FormField("weapon", "Weapon, if not the one in hand", "dagger, bow…", required=not targets, default=default)


def _ways(view: View, attackers: list[Character], target: Character) -> tuple[Option, ...]:
    """The ways in which some of these could attack the target."""
    is_typed = len(attackers) > 1

    def is_open(attacker: Character, manner: Manner) -> bool:
        if manner.range and is_typed:  # The weapon may be a bow that they pick up.
            return Stat.BS in attacker.profile and not cannot_attack(view, attacker)
        return (view.for_gm or not manner.free) and any(weapons_for(view, attacker, target, manner))

    ways = [
        Option(name, name, description)
        for name, (manner, description) in _WAYS.items()
        if any(is_open(each, manner) for each in attackers)
    ]
    return (*ways, _ONLY_CHANGE) if is_typed or spare_weapons(view, attackers[0]) else tuple(ways)


def _menu(key: str, characters: list[Character], describe: Callable[[Character], str]) -> FormField:
    options = tuple(Option(each.name, each.id, describe(each)) for each in characters[:MOST_OPTIONS])
    label = text.sentence(key) + (" (/attack reaches the rest)" if len(characters) > MOST_OPTIONS else "")
    return FormField(key, label, options=options, default=str(characters[0].id))


def _chosen(answers: dict[str, str], key: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", answers[key]):
        raise Refusal(f"Choose the {key}.")
    return int(answers[key])


def _modifier(typed: str) -> int:
    plain = re.sub("[−–]", "-", typed).replace(" ", "").removesuffix("%") or "0"
    if not re.fullmatch("[-+]?[0-9]{1,3}", plain):
        raise Refusal(f"The modifier is a number within ±{MAX_MODIFIER}, such as +10, and not “{{}}”.", typed[:20])
    return int(plain)
