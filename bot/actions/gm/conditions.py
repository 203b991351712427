"""Finding which of a character's conditions the GM means, for `/gm clear` and `/gm clock`."""

import re
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from bot.actions.core.context import Context, Question
from bot.actions.core.naming import matching, named_in_list
from bot.cards.core import text
from bot.cards.core.card import Option
from bot.cards.core.prompts import MOST_OPTIONS, picker
from bot.cards.wording.conditions import distinct_labels, label, words_for
from bot.cards.wording.descriptions import countdown, details
from bot.orders.gm import Overrule, checksum_of
from bot.parsing.names import fold
from rules.body import Location
from rules.campaign.character import Character
from rules.campaign.conditions import Condition, Convalescence
from rules.campaign.death import Death
from rules.errors import Refusal

_LONGEST_LABEL = 90
# These match only as whole words, so that `arm` does not mean Armour of faith.
_BODY_WORDS = frozenset(word for location in Location for word in location.split())


class Overrulable(NamedTuple):
    """A condition or a death that the GM can overrule. `name` is its `label`, numbered if others share that."""

    owner: Character
    name: str
    label: str
    what: Condition | Death


def _overrulable(character: Character, clocks_only: bool) -> list[Overrulable]:
    found = [Overrulable(character, "death", "death", character.death)] if character.death and not clocks_only else []
    conditions = [
        each for each in character.conditions if not clocks_only or each.ends_at or isinstance(each, Convalescence)
    ]
    names = distinct_labels(conditions, _LONGEST_LABEL)
    return found + [
        Overrulable(character, name, label(each), each) for name, each in zip(names, conditions, strict=True)
    ]


def suggest_conditions(context: Context, name: str, typed: str, clocks_only: bool) -> list[str]:
    everyone = context.callers_view.characters if context.is_gm else {}
    ids = matching(name, {id: each.name for id, each in everyone.items()}) if fold(name) else everyone
    meant = [everyone[id] for id in ids]
    if not meant:
        with suppress(Refusal):
            meant = named_in_list(everyone.values(), name)
    names = [
        entry.name for each in meant for entry in _overrulable(each, clocks_only) if fold(typed) in fold(entry.name)
    ]
    return list(dict.fromkeys(names))[:MOST_OPTIONS]


def _meant_by(what: str | int | None, entries: list[Overrulable]) -> list[Overrulable]:
    """The entries with this checksum or exact name, or failing that, with these words in their label or kind."""
    if isinstance(what, int):
        return [each for each in entries if what in (checksum_of(each.what), checksum_of(each.label))]
    wanted = fold(what or "")
    if exact := [each for each in entries if not wanted or wanted in (fold(each.name), fold(each.label))]:
        return exact
    texts = [
        fold(f"{each.label} {'' if isinstance(each.what, Death) else words_for(each.what).noun}") for each in entries
    ]
    # Whole words win over the start of a word, wherever in the text they are.
    for ending in (r"(?!\w)",) if wanted in _BODY_WORDS else (r"(?!\w)", r"(?!\d)"):
        pattern = re.compile(rf"(?<!\w){re.escape(wanted)}{ending}")
        if found := [each for each, words in zip(entries, texts, strict=True) if pattern.search(words)]:
            return found
    return []


def choose_conditions(order: Overrule, characters: list[Character], now: int) -> list[Overrulable]:
    """The condition that the order means, on each character who has it. If that is ambiguous, a menu asks."""
    everything = [entry for each in characters for entry in _overrulable(each, clocks_only=order.seconds is not None)]
    if not everything:
        nothing = "nothing to clear" if order.seconds is None else "no clock running"
        if len(characters) > 1:
            raise Refusal(f"They have {nothing}.")
        raise Refusal(f"{{}} has {nothing}.", characters[0].name)
    found = _meant_by(order.what, everything)
    if len(characters) == 1:
        # Identical conditions share a checksum, and a menu's choice means one of them.
        found = found[:1] if isinstance(order.what, int) else found
        is_clear = len(found) == 1
        options = [
            Option(text.sentence(each.name), checksum_of(each.what), _description(each, now))
            for each in found or everything
        ]
    else:
        one_each = order.what and len({each.owner.id for each in found}) == len(found)
        is_clear = bool(found and one_each) or len({each.label for each in found}) == 1
        labels = (each.label for each in found or everything)
        options = [Option(text.sentence(text.clip(each, _LONGEST_LABEL)), checksum_of(each)) for each in labels]
    if is_clear:
        return found
    order = replace(order, character=tuple(each.id for each in characters))
    card = picker("Which one?", order, "what", options=list({each.value: each for each in options}.values()))
    if not found:
        who = "None of them has anything" if len(characters) > 1 else f"{text.name(characters[0])} has nothing"
        card.lines.insert(0, f"{who} by that name now.")
    raise Question(card)


def _description(entry: Overrulable, now: int) -> str:
    if isinstance(entry.what, Death):
        return ""
    clock = countdown(entry.owner, entry.what, now)
    return " · ".join(filter(None, [clock, *details(entry.owner, entry.what)]))
