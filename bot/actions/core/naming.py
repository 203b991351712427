"""Which characters a typed name means. Partial names match, but an ambiguous one is refused."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import TypeVar

from bot.cards.core import text
from bot.parsing.bands import band_and_number
from bot.parsing.names import fold, near, tidy
from rules.campaign.character import Character
from rules.errors import Refusal

Item = TypeVar("Item")

_RANGE = re.compile(
    r"(?P<stem>.*?) ?#?(?P<first>[0-9]{1,9})(?: ?(?:-|−|to|\.\.) ?(?:(?P=stem) ?)?#?(?P<last>[0-9]{1,9}))"
)
_SEPARATOR = re.compile(r"(\s*[,;&+]\s*(?:and\s+)?|\s+and\s+)", re.IGNORECASE)
_NUMBER_SIGN = re.compile(r" ?# ?(?=[0-9])")
_WHOLE_PARTY = ("party", "the party")
_MOST_SEPARATORS_IN_A_NAME = 4


class NoSuchName(Refusal):
    def __init__(self, typed: str, candidates: list[Character], *, ambiguous: bool) -> None:
        names = [each.name for each in candidates[:5]]
        opening = "“{}” could be more than one." if ambiguous else "Nobody is called “{}”."
        hint = f"Did you mean {' or '.join(['{}'] * len(names))}?" if names else "`/party` lists everyone."
        super().__init__(f"{opening} {hint}", text.clip(tidy(typed), 60), *names)
        self.candidates = candidates


def matching(typed: str, names_by_item: Mapping[Item, str]) -> list[Item]:
    """The items whose name equals this text, or else begins with it, or else contains it as whole words.

    >>> names = {1: "Goblin 1", 10: "Goblin 10", 20: "Doktor Weiss"}
    >>> matching("gob", names), matching("Goblin #1", names), matching("weiss", names)
    ([1, 10], [1], [20])
    """
    exact = fold(typed)
    wanted = _NUMBER_SIGN.sub(" ", exact).strip()
    tests: list[Callable[[str], object]] = [
        lambda name: name == exact,
        lambda name: name == wanted,
        lambda name: _begins(name, exact) or _begins(name, wanted),
        lambda name: name.replace(" ", "") == wanted.replace(" ", ""),
        lambda name: wanted and wanted in name and re.search(rf"(?<!\w){re.escape(wanted)}(?!\w)", name),
    ]
    for test in tests:
        if found := [item for item, name in names_by_item.items() if test(fold(name))]:
            return found
    return []


def _begins(name: str, prefix: str) -> bool:
    """A prefix match that never ends inside a number, so `Goblin 1` does not match Goblin 10."""
    if not prefix or not name.startswith(prefix):
        return False
    return not (prefix[-1].isdigit() and name[len(prefix) : len(prefix) + 1].isdigit())


def named(everyone: Collection[Character], typed: str) -> list[Character]:
    """The one character whom this name means, or two if a hidden NPC has exactly the same name."""
    by_id = {each.id: each for each in everyone}
    found = [by_id[id] for id in matching(typed, {each.id: each.name for each in everyone})]
    if len({fold(each.name) for each in found}) == 1:
        return found
    if found:
        raise NoSuchName(typed, found, ambiguous=True)
    by_name = {each.name: each for each in everyone}
    raise NoSuchName(typed, [by_name[name] for name in near(typed, list(by_name))], ambiguous=False)


def means_several(everyone: Collection[Character], typed: str) -> bool:
    """Whether this is a list, a range or `party`. An exact name wins over all of those."""
    wanted = fold(typed)
    if not (wanted in _WHOLE_PARTY or _SEPARATOR.search(_on_one_line(typed)) or _RANGE.fullmatch(wanted)):
        return False
    # Text with a separator may be the start of one name. Other text must be a whole name, or `party` would
    # mean someone called Partygoer.
    has_separator = _SEPARATOR.search(wanted.rstrip(",;&+ "))
    names = (fold(each.name) for each in everyone)
    return not any(_begins(name, wanted) if has_separator else name == wanted for name in names)


def _on_one_line(typed: str) -> str:
    """A list that was typed on separate lines, with commas in place of its line breaks."""
    return tidy(", ".join(line for line in typed.splitlines() if line.strip()))


def named_in_list(everyone: Collection[Character], typed: str, *, hidden_too: bool = False) -> list[Character]:
    """All who are meant by a list of names, ranges of extras and `party`, each once.

    A range that has anyone in view skips hidden NPCs, unless `hidden_too`.
    """
    by_name: dict[str, list[Character]] = {}
    for each in everyone:
        by_name.setdefault(fold(each.name), []).append(each)
    found: dict[int, Character] = {}
    stem = ""
    for item in _items(typed, by_name):
        if item.lstrip("#")[:1].isdigit() and stem and fold(item) not in by_name:
            item = f"{stem} {item}"  # As in `Goblin 1, 3, 5-7`.
        if fold(item) in by_name:
            meant = [_prefer_visible(by_name[fold(item)])]
        elif fold(item) in _WHOLE_PARTY:
            meant = _party(everyone)
        elif numbers := _RANGE.fullmatch(fold(item)):
            meant = _in_range(everyone, item, numbers, hidden_too=hidden_too)
        else:
            meant = [_prefer_visible(named(everyone, item))]
        found |= {each.id: each for each in meant}
        stem = _stem_of(fold(item))
    return list(found.values())


def _prefer_visible(namesakes: list[Character]) -> Character:
    """A list has no menu to ask with, so a name that a hidden NPC shares means the visible character."""
    return min(namesakes, key=lambda each: each.hidden)


def _stem_of(item: str) -> str:
    """The name without its number or range, as in `goblin` for `goblin 1-3`. Empty if it has neither."""
    if numbers := _RANGE.fullmatch(item):
        return numbers["stem"]
    band, number = band_and_number(item)
    return "" if number is None else band.rstrip("# ")


def _items(typed: str, names: Collection[str]) -> list[str]:
    """The items of a list. A name may have a comma or an "and" of its own, so the longest known name goes first."""
    pieces, items = _SEPARATOR.split(_on_one_line(typed)), []
    while pieces:
        lengths = range(min(len(pieces), 2 * _MOST_SEPARATORS_IN_A_NAME + 1), 1, -2)
        length = next((each for each in lengths if fold("".join(pieces[:each])) in names), 1)
        items.append("".join(pieces[:length]))
        del pieces[: length + 1]
    return [item for item in dict.fromkeys(items) if fold(item)]


def _party(everyone: Collection[Character]) -> list[Character]:
    party = [each for each in everyone if each.in_party and not each.death and not each.hidden]
    if not party:
        raise Refusal("Nobody of the party is alive and here.")
    return party


def _in_range(
    everyone: Collection[Character], typed: str, numbers: re.Match[str], *, hidden_too: bool
) -> list[Character]:
    first, last, stem = int(numbers["first"]), int(numbers["last"]), numbers["stem"]
    if first > last:
        raise Refusal(f"“{{}}” runs backwards. Put the lower number first: {last}-{first}.", text.clip(typed, 60))
    bands: dict[str, list[tuple[int, Character]]] = {}
    for each in everyone:
        name, number = band_and_number(fold(each.name))
        if number is not None:
            bands.setdefault(name, []).append((number, each))
    singular = stem.removesuffix("s")
    fitting = matching(singular if singular in bands and stem not in bands else stem, {name: name for name in bands})
    fitting = fitting if stem else list(bands)
    fitting = [name for name in fitting if not all(each.hidden for _, each in bands[name])] or fitting
    if len(fitting) != 1:
        cause = "could be more than one band" if fitting else "is no band"
        raise Refusal(f"“{{}}” {cause} of numbered extras. `/party` lists them.", text.clip(typed, 60))
    band = sorted(bands[fitting[0]], key=lambda pair: pair[0])
    within = [each for number, each in band if first <= number <= last]
    in_view = [each for each in within if hidden_too or not each.hidden]
    found = [each for each in in_view or within if not each.death]
    if not found:
        raise Refusal("Nobody in “{}” is alive and here.", text.clip(typed, 60))
    return found
