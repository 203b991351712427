"""Which characters a typed name means. Names are forgiving, and never guessed."""

import re
from collections.abc import Collection

from bot.cards.wording import text
from bot.parsing.bands import band_and_number
from bot.parsing.names import fold, near, tidy
from bot.parsing.upgrades import format_1_fold
from rules.campaign.character import Character
from rules.errors import Refusal

_RANGE = re.compile(
    r"(?P<stem>.*?) ?#?(?P<first>[0-9]{1,9})(?: ?(?:-|−|to|\.\.) ?(?:(?P=stem) ?)?#?(?P<last>[0-9]{1,9}))"
)
_SEPARATOR = re.compile(r"(\s*[,;&+]\s*(?:and\s+)?|\s+and\s+)", re.IGNORECASE)
_WHOLE_PARTY = ("party", "the party")
_MOST_SEPARATORS_IN_A_NAME = 4


class NoSuchName(Refusal):
    def __init__(self, typed: str, candidates: list[Character], *, ambiguous: bool) -> None:
        names = [each.name for each in candidates[:5]]
        opening = "“{}” could be more than one." if ambiguous else "Nobody is called “{}”."
        hint = f"Did you mean {' or '.join(['{}'] * len(names))}?" if names else "`/party` lists everyone."
        super().__init__(f"{opening} {hint}", text.clip(tidy(typed), 60), *names)
        self.candidates = candidates


def known_as(character: Character) -> tuple[str, bool]:
    """What no two characters may come to share. A hidden NPC may have the name of someone in the open."""
    return fold(character.name), character.hidden


def named(everyone: Collection[Character], typed: str) -> list[Character]:
    """Whoever has this name, or else the only one whose name begins so. Only a hidden NPC can share a name."""
    wanted = fold(typed)
    if exact := [each for each in everyone if fold(each.name) == wanted]:
        return _closest(exact, typed)
    begun = [each for each in everyone if _begins(fold(each.name), wanted)]
    found = begun or [each for each in everyone if _unspaced(each.name) == _unspaced(typed)]
    if len(found) == 1:
        return found
    if found:
        raise NoSuchName(typed, found, ambiguous=True)
    by_name = {each.name: each for each in everyone}
    raise NoSuchName(typed, [by_name[name] for name in near(typed, list(by_name))], ambiguous=False)


def _closest(namesakes: list[Character], typed: str) -> list[Character]:
    """Format 1 allowed names that differ only in something invisible, and what is typed can still tell those apart."""
    if len(namesakes) == 1:
        return namesakes
    return [each for each in namesakes if format_1_fold(each.name) == format_1_fold(typed)] or namesakes


def _begins(name: str, prefix: str) -> bool:
    """A prefix never ends inside a number, so Goblin 1 does not begin Goblin 10."""
    if not prefix or not name.startswith(prefix):
        return False
    return not (prefix[-1].isdigit() and name[len(prefix) : len(prefix) + 1].isdigit())


def _unspaced(name: str) -> str:
    return fold(name).replace(" ", "")


def means_several(everyone: Collection[Character], typed: str) -> bool:
    """Whether this is a list, a range or `party`. An exact name wins over all of those."""
    wanted = fold(typed)
    looks_like_several = wanted in _WHOLE_PARTY or _SEPARATOR.search(wanted) or _RANGE.fullmatch(wanted)
    return bool(looks_like_several) and not any(
        _begins(fold(each.name), wanted) and _is_meant(each, wanted) for each in everyone
    )


def _is_meant(character: Character, wanted: str) -> bool:
    """The start of a name with a comma in it is that name, but `party` is not the start of Partygoer."""
    return fold(character.name) == wanted or bool(_SEPARATOR.search(wanted.rstrip(",;&+ ")))


def named_in_list(everyone: Collection[Character], typed: str) -> list[Character]:
    """All who are meant by a list of names, ranges of extras and `party`, each once."""
    by_name: dict[str, list[Character]] = {}
    for each in everyone:
        by_name.setdefault(fold(each.name), []).append(each)
    found: dict[int, Character] = {}
    stem = ""
    for item in _items(typed, by_name):
        if item[0].isdigit() and stem and fold(item) not in by_name:
            item = f"{stem} {item}"  # As in `Goblin 1, 3, 5-7`.
        if namesakes := by_name.get(fold(item)):
            # A list has no menu to ask with, so it means the one in the open.
            meant = [min(_closest(namesakes, item), key=lambda each: each.hidden)]
        else:
            meant = _meant_by(everyone, item)
        found |= {each.id: each for each in meant}
        stem = _stem_of(fold(item))
    return list(found.values())


def _stem_of(item: str) -> str:
    """The band's name in a numbered name or a range, or else nothing."""
    if numbers := _RANGE.fullmatch(item):
        return numbers["stem"]
    band, number = band_and_number(item)
    return "" if number is None else band


def _items(typed: str, names: Collection[str]) -> list[str]:
    """The items of a list. A name may have a comma or an "and" of its own, so the longest known name goes first."""
    pieces, items = _SEPARATOR.split(tidy(typed)), []
    while pieces:
        lengths = range(min(len(pieces), 2 * _MOST_SEPARATORS_IN_A_NAME + 1), 1, -2)
        length = next((each for each in lengths if fold("".join(pieces[:each])) in names), 1)
        items.append("".join(pieces[:length]))
        del pieces[: length + 1]
    return [item for item in dict.fromkeys(items) if fold(item)]


def _meant_by(everyone: Collection[Character], item: str) -> list[Character]:
    if fold(item) in _WHOLE_PARTY:
        party = [each for each in everyone if each.present and _joins_a_group(each)]
        if not party:
            raise Refusal("Nobody of the party is alive and here.")
        return party
    if numbers := _RANGE.fullmatch(fold(item)):
        return _in_range(everyone, item, numbers)
    return named(everyone, item)


def _joins_a_group(character: Character) -> bool:
    return not character.death and not character.hidden


def _in_range(everyone: Collection[Character], typed: str, numbers: re.Match[str]) -> list[Character]:
    first, last, stem = int(numbers["first"]), int(numbers["last"]), numbers["stem"]
    if first > last:
        raise Refusal(f"“{{}}” runs backwards. Put the lower number first: {last}-{first}.", text.clip(typed, 60))
    bands: dict[str, list[tuple[int, Character]]] = {}
    for each in everyone:
        name, number = band_and_number(fold(each.name))
        if number is not None and not each.hidden:
            bands.setdefault(name, []).append((number, each))
    fitting = [name for name in bands if stem in (name, f"{name}s")] or [
        name for name in bands if name.startswith(stem)
    ]
    if len(fitting) != 1:
        cause = "could be more than one band" if fitting else "is no band"
        raise Refusal(f"“{{}}” {cause} of numbered extras. `/party` lists them.", text.clip(typed, 60))
    band = sorted(bands[fitting[0]], key=lambda pair: pair[0])
    found = [each for number, each in band if first <= number <= last and _joins_a_group(each)]
    if not found:
        raise Refusal("Nobody in “{}” is alive and here.", text.clip(typed, 60))
    return found
