"""The form for an attack that needs more than one tap: another attacker or weapon, a charge or an aimed blow."""

import re
from collections.abc import Callable

from bot.cards.core import text
from bot.cards.core.card import Card, Form, FormField, Option
from bot.cards.core.prompts import MOST_OPTIONS
from bot.cards.wording.blows import readiness
from bot.cards.wording.weapons import weapon_words
from bot.orders.fight import Attack, ChangeWeapon
from rules.attacks.attack import AIMING, CHARGING, cannot_attack
from rules.attacks.wielding import RANGES, Range, at_hand
from rules.body import Location
from rules.campaign.character import Character
from rules.campaign.equipment import Weapon
from rules.errors import Refusal
from rules.profile import MAX_MODIFIER
from rules.tables.weapons import row_of
from rules.views import View

_NORMAL, _CHARGE, _STUN, _FREE, _ONLY_CHANGE = "Normal", "Charge", "Stun", "Free blow", "Only change weapon"
_RANGES = {f"{text.sentence(each)} range": each for each in Range}
_AIMS = {f"Aim at the {each}": each for each in Location}


def attack_form(view: View, attackers: list[Character], targets: list[Character], weapon: Weapon) -> Card:
    """It opens on the first attacker, the first target and this weapon. With no target, it only changes weapons."""
    first, is_one = attackers[0], len(attackers) == 1
    fields = []
    if not is_one:
        fields.append(_menu("attacker", attackers, lambda each: ", ".join(readiness(view, each))))
    if targets:
        fields.append(_menu("target", targets, text.standing))
    if is_one:
        weapons = tuple(Option(words, words) for words in map(weapon_words, at_hand(view, first)))
        fields.append(FormField("weapon", "Weapon", options=weapons, default=weapon_words(weapon)))
    else:
        fields.append(FormField("weapon", "Weapon, if not the one in hand", "dagger, bow, fists…", required=False))
    if targets:
        ways = _ways(view, attackers)
        fields.append(FormField("way", "How", options=ways, default=str(ways[0].value)))
        fields.append(FormField("modifier", "Modifier to hit", "+10", required=False))

    def read(answers: dict[str, str]) -> Attack | ChangeWeapon:
        attacker, way = first.id if is_one else _chosen(answers, "attacker"), answers.get("way", _ONLY_CHANGE)
        if way == _ONLY_CHANGE:
            return ChangeWeapon(attacker, answers["weapon"], view.now)
        return Attack(
            target=_chosen(answers, "target"),
            attacker=attacker,
            weapon=answers["weapon"] or None,
            modifier=_modifier(answers["modifier"]),
            range=_RANGES.get(way),
            stun=way == _STUN,
            aim=_AIMS.get(way),
            charge=way == _CHARGE,
            free=way == _FREE,
            since=view.now,
        )

    title = f"{first.name} attacks" if is_one and targets else "Attack" if targets else "Change weapon"
    return Card("", form=Form(title, fields, read), private=True)


def _ways(view: View, attackers: list[Character]) -> tuple[Option, ...]:
    """The ways of attacking that are open to some of these attackers, each with its modifier to hit."""
    ways = []
    if any(not cannot_attack(view, each) for each in attackers):
        ways += [
            Option(_NORMAL, _NORMAL),
            _way(_CHARGE, CHARGING.value),
            Option(_STUN, _STUN, "Knocks out, at no cost in W"),
        ]
        if len(attackers) > 1 or any(row_of(each).is_missile for each in at_hand(view, attackers[0])):
            ways += [_way(name, RANGES[at][0]) for name, at in _RANGES.items()]
        ways += [_way(name, AIMING[location].value) for name, location in _AIMS.items()]
    if view.for_gm:
        ways.append(Option(_FREE, _FREE, "Needs no attack left, and spends none"))
    return (*ways, Option(_ONLY_CHANGE, _ONLY_CHANGE, "Spends no attack"))


def _way(name: str, to_hit: int) -> Option:
    return Option(name, name, f"{text.signed(to_hit)} to hit")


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
