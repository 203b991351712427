"""Finding which of a character's conditions the GM means, for `/gm clear` and `/gm clock`."""

import re
from collections import Counter
from typing import NamedTuple

from msgspec.structs import replace

from bot.actions.context import Context, Question
from bot.cards.card import Option
from bot.cards.prompts import MOST_OPTIONS, picker
from bot.cards.wording import text
from bot.cards.wording.conditions import label, words_for
from bot.cards.wording.descriptions import countdown, details
from bot.orders.gm import Overrule, mark_of_held
from bot.parsing.names import fold
from rules.body import Location
from rules.campaign.character import Character
from rules.campaign.conditions import Condition, Convalescence
from rules.campaign.death import Death
from rules.errors import Refusal

_LONGEST_LABEL = 90
# These are never the start of another word, so `arm` does not mean Armour of faith.
_BODY_WORDS = frozenset(word for location in Location for word in location.split())


class _Held(NamedTuple):
    """Something that can be overruled. Those that share a `label` are numbered, so that each `name` is unique."""

    name: str
    label: str
    what: Condition | Death

    @property
    def mark(self) -> int:
        return mark_of_held(self.what)

    @property
    def searchable(self) -> str:
        noun = "" if isinstance(self.what, Death) else words_for(self.what).noun
        return fold(f"{self.label} {noun}")


def _all_held(character: Character, clocks_only: bool) -> list[_Held]:
    found: list[tuple[str, Condition | Death]] = (
        [("death", character.death)] if character.death and not clocks_only else []
    )
    for each in character.conditions:
        if not clocks_only or each.ends_at or isinstance(each, Convalescence):
            found.append((label(each), each))
    short = [text.clip(words, _LONGEST_LABEL) for words, _ in found]
    totals, seen, held = Counter(short), Counter[str](), []
    for name, (words, what) in zip(short, found, strict=True):
        seen[name] += 1
        held.append(_Held(f"{name} ({seen[name]})" if totals[name] > 1 else name, words, what))
    return held


def suggest_conditions(context: Context, name: str, typed: str, clocks_only: bool) -> list[str]:
    wanted = fold(name)
    everyone = context.known.those(lambda each: fold(each.name).startswith(wanted)) if context.is_gm else []
    everyone = [each for each in everyone if fold(each.name) == wanted] or everyone
    names = [held.name for each in everyone for held in _all_held(each, clocks_only) if fold(typed) in fold(held.name)]
    return list(dict.fromkeys(names))[:MOST_OPTIONS]


def _matching(held: list[_Held], typed: str) -> list[_Held]:
    """Those with this very name, else with these whole words, else with a word that begins so."""
    wanted = fold(typed)
    if not wanted:
        return held
    if exact := [each for each in held if wanted in (fold(each.name), fold(each.label))]:
        return exact
    words = re.escape(wanted)
    whole = [each for each in held if re.search(rf"(?<!\w){words}(?!\w)", each.searchable)]
    if whole or wanted in _BODY_WORDS:
        return whole
    return [each for each in held if re.search(rf"(?<!\w){words}(?!\d)", each.searchable)]


def choose_held(order: Overrule, character: Character, now: int) -> tuple[str, Condition | Death]:
    """What the order means, with its label. If that is not clear, a menu asks."""
    held = _all_held(character, clocks_only=order.seconds is not None)
    if not held:
        raise Refusal(
            f"{{}} has {'nothing to clear' if order.seconds is None else 'no clock running'}.", character.name
        )
    if isinstance(order.what, int):
        found = [each for each in held if each.mark == order.what][:1]
    else:
        found = _matching(held, order.what or "")
    if len(found) == 1:
        return found[0].label, found[0].what
    options = {
        each.mark: Option(text.sentence(each.name), each.mark, _about(character, each, now)) for each in found or held
    }
    card = picker("Which one?", replace(order, character=character.id), "what", options=list(options.values()))
    if not found:
        card.lines.insert(0, f"{text.name(character)} has nothing by that name now.")
    raise Question(card)


def _about(character: Character, held: _Held, now: int) -> str:
    if isinstance(held.what, Death):
        return ""
    clock = countdown(character, held.what, now, words=words_for(held.what))
    return " · ".join(filter(None, [clock, *details(character, held.what)]))
