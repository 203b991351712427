"""Armour as people write it: pieces, points by location, or one number for all over."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from bot.parsing.lists import DOUBTFUL, Phrases, Span, Unread, blank_asides, items_of
from bot.parsing.names import nearest
from bot.parsing.pasted import plain
from rules.body import ARMS, LEGS, Location
from rules.campaign.equipment import Armour
from rules.errors import Refusal
from rules.tables.armour import LEATHER, METAL, Piece, add_up

MOST_POINTS = 20

_MAIL = "(?:chain mail|mail|chain)"
_PIECES = Phrases(
    {
        Piece.MAIL_SHIRT: f"(?:sleeved )?{_MAIL} (?:shirt|vest)s?|shirt of {_MAIL}",
        Piece.MAIL_COAT: f"(?:sleeved )?{_MAIL} coats?|coat of {_MAIL}",
        Piece.LEATHER_JERKIN: "(?:leather )?jerkins?",
        Piece.LEATHER_JACKET: "leather jack(?:et)?s?",
        Piece.LEATHER_COIF: "leather (?:coif|cap|skull cap)",
        Piece.MAIL_COIF: f"(?:{_MAIL} )?coif",
        Piece.HELMET: "(?:plate )?helm(?:et)?s?",
        Piece.POT_HELMET: "pot helm(?:et)?s?",
        Piece.BREASTPLATE: "(?:plate )?(?:breast plates?|cuirass)",
        Piece.BRACERS: f"(?:(?:{_MAIL}|plate) )?(?:(?:arm )?bracers?|vambraces)|{_MAIL} sleeves",
        Piece.LEGGINGS: f"(?:(?:{_MAIL}|plate) )?(?:leggings?|greaves)",
        Piece.SHIELD: "shields?",
        # These only look like pieces of the table.
        None: "(?:leather|cloth|wool|woollen|silk|linen|padded) (?:leggings?|greaves|(?:arm )?bracers?|helm(?:et)?)"
        "|(?:cloth|wool|woollen|silk|linen|velvet) (?:jerkin|coif)",
    }
)
_SLEEVED = {Piece.MAIL_SHIRT: Piece.SLEEVED_MAIL_SHIRT, Piece.MAIL_COAT: Piece.SLEEVED_MAIL_COAT}
_WITH_SLEEVES = re.compile(r"\W*(?:with (?:long )?sleeves|sleeved(?:\)|$))", re.IGNORECASE)
_PLACES: Phrases[tuple[Location, ...]] = Phrases(
    {(each,): f"{each}|{re.sub('ight|eft', '', each)}" for each in Location}
    | {(Location.BODY,): "body|torso|chest|trunk", ARMS: "arms?", LEGS: "legs?"}
    | {tuple(Location): "all(?: over| locations| areas| round)?|everywhere"}
)
_UNIT = r"(?:aps?|(?:armou?r )?points?|pts?)\b"
# The words that a piece or its points account for, besides locations.
_DETAILS = re.compile(rf"(?<![a-z]){_UNIT}|\barmou?r\b|\bsleeved\b|with (?:long )?sleeves", re.IGNORECASE)
_WORD = r"(?i:(?:\b(?:r|l|right|left|all) )?[a-z%]+)"
_POINTS = re.compile(r"(?:(?<![a-z])[+-])?(?<![^a-z]d)[0-9]+(?:[./-][0-9]+)?|\bleather\b(?= *$| all)", re.IGNORECASE)
_FILLER = re.compile(rf"{_UNIT}|\b(?:on|to|for|the|both|each|and|of|only|armou?r)\b|[\W\d]", re.IGNORECASE)
_ARMOUR_LIKE = re.compile(
    r"armou?r(?!er)|mail\b|\b(?:full|half|of) plate|^plate\b|hauberk|buckler|brigandine|gambeson|barding|gauntlets"
    r"|bascinet|(?:steel|iron|metal) (?:skull ?)?cap|\bscale "
    r"|sleeved$|\bleathers\b|\bleather(?: coat| vest| tunic|$)|\bAPs?\b",
    re.IGNORECASE,
)

Points = list[tuple[tuple[Location, ...], str]]
"""Armour points as they were written, each with the locations that were named for it."""


@dataclass
class Worn:
    """The armour found in one list. Each of the `pieces` comes with the words for it.

    `layers` are pieces with points of their own, and `points` name no piece. `totals` override all of those.
    """

    pieces: list[tuple[Piece, str]] = field(default_factory=list)
    layers: list[dict[Location, int]] = field(default_factory=list)
    points: list[dict[Location, int]] = field(default_factory=list)
    totals: dict[Location, int] = field(default_factory=dict)
    leather: set[Location] = field(default_factory=set)

    @property
    def has_shield(self) -> bool:
        return any(piece is Piece.SHIELD for piece, _ in self.pieces)

    @property
    def is_summary(self) -> bool:
        """Whether it has points and no worn piece, like the line of a sheet that sums up the trappings."""
        return bool(self.points) and not self.layers and all(piece is Piece.SHIELD for piece, _ in self.pieces)

    def idle_pieces(self) -> list[str]:
        """The words for the pieces that add nothing, such as leather under mail."""
        useful, idle = replace(self, pieces=[], totals={}), []
        for piece, words in sorted(self.pieces, key=lambda each: each[0] in (*LEATHER, Piece.POT_HELMET)):
            more = replace(useful, pieces=[*useful.pieces, (piece, words)])
            if words in idle or together(more) == together(useful):
                idle.append(words)
            else:
                useful = more
        return idle


def together(*lists: Worn) -> Armour:
    """The armour of these lists. Points add to the pieces of their own list, and a summary overrides other lists."""
    layers = [layer for worn in lists for layer in worn.layers]
    totals: dict[Location, int] = {}
    for worn in lists:
        # Points for fewer locations win, so that `head 3, all 1` keeps the 3.
        points = {place: n for each in sorted(worn.points, key=len, reverse=True) for place, n in each.items()}
        layers.append(points)
        totals |= points if worn.is_summary else worn.totals
    pieces = [piece for worn in lists for piece, _ in worn.pieces]
    return add_up(pieces, totals, {place for worn in lists for place in worn.leather}, layers)


def read_armour(text: str, unread: Unread) -> Armour:
    """The `armour` option. What is left of it is added to `unread`.

    >>> armour = read_armour("Mail shirt, lantern, helmet & shield", unread := Unread())
    >>> [str(location) for location in armour.points], armour.shield, unread.unused
    (['head', 'body'], True, ['lantern'])
    """
    if re.fullmatch(r"(?i)\W*(?:none|nothing|no armou?r|unarmou?red)\W*|-", plain(text).strip()):
        return Armour()
    lists = [typed_armour(each, unread) for each in re.split(r"(?i)\barmou?r(?:\spoints)?\s?:", plain(text))]
    if any(worn != Worn() for worn in lists):
        return together(*lists)
    near = nearest("".join(items_of(text)[:1]), Piece)
    hint = f"Did you mean {near}?" if near else f"The pieces are: {', '.join(Piece)}."
    raise Refusal(f"I can read no armour in “{{}}”. {hint} Or give points, as in `head 1, body 2`.", text[:60])


def typed_armour(text: str, unread: Unread) -> Worn:
    """Read a list that is meant as armour, so that a number alone is points for all over."""
    worn = Worn()
    for item in armour_items(text):
        if (read := wear_item(item, worn, typed=True)) is None:
            unread.unclear.append(item)
        else:
            unread.add_rest(item, read)
    unread.unused += worn.idle_pieces()
    return worn


def armour_items(text: str, *known: Phrases[Any]) -> list[str]:
    """Split a list into items. Locations that share a number stay together, as in `head, body and arms 1`."""
    items: list[str] = []
    for item in items_of(re.sub(r"(?i),\s(sleeved)(?=\s*(?:[,;]|$))", r" \1", text), _PIECES, *known):
        follows_a_place = items and any(found.end == len(items[-1]) for found in _PLACES.scan(items[-1][-200:]))
        if follows_a_place and _PLACES.scan(item) and (_PLACES.whole(item) or not _POINTS.search(items[-1])):
            items[-1] += f" {item}"
        else:
            items.append(item)
    return items


def mentions_armour(item: str) -> bool:
    return bool(_PIECES.scan(item) or _ARMOUR_LIKE.search(item))


def wear_item(item: str, worn: Worn, *, typed: bool = False) -> list[Span] | None:
    """Add an item's armour to what is worn, and return the spans that were read. None if some could not be read."""
    outside = blank_asides(item)
    if DOUBTFUL.search(item):
        read = None
    elif not _PIECES.scan(item):
        read = _spans_of_points(item) if _read_points(item, worn, typed=typed) else None
        # Any words before the points name their layer, as in `scale coat (2 AP body)`.
        read = read and read + [word.span() for word in re.finditer("[A-Za-z]+", item[: min(read)[0]])]
    elif not _PIECES.scan(outside) and (_read_points(outside, worn, typed=typed) if outside.strip() else worn.points):
        # Pieces in brackets only say where the points come from, as in `body 2 (mail shirt, breastplate)`.
        read = [(0, len(item))]
    else:
        read = _read_pieces(item, worn)
    if read is None:
        return None if mentions_armour(item) else []
    return read + [each.span() for each in _DETAILS.finditer(item)]


def _read_pieces(item: str, worn: Worn) -> list[Span] | None:
    found, spans = _PIECES.scan(item), _PIECES.spans(item)
    read, previous_end = [], 0
    for (piece, start, end), following in zip(found, [*found[1:], None], strict=True):
        before, after = item[previous_end:end], item[end : following.start if following else None]
        if piece in _SLEEVED and (re.search(r"(?i)\bsleeved\b(?!\))", before) or _WITH_SLEEVES.match(after)):
            piece = _SLEEVED[piece]
        # Points follow their piece, except that the first may be written as `2 AP helmet`.
        points_first = not previous_end and re.search(rf"[0-9] ?{_UNIT}", before, re.IGNORECASE)
        text, offset = (before, 0) if points_first else (re.sub("^-", " ", after), end)
        points = _points(text)
        read.append(points is not None and _wear(piece, item[start:end] if found[1:] else item, points, worn))
        spans += [(offset + first, offset + last) for first, last in _spans_of_points(text)]
        previous_end = end
    unknown = _ARMOUR_LIKE.search(re.sub(rf"(?i){_UNIT}|sleeved", "", _PIECES.without(item)).strip())
    return spans if all(read) and not unknown else None


def _read_points(item: str, worn: Worn, *, typed: bool) -> bool:
    """Read points that name no known piece. With a name, as in `scale coat (2 AP body)`, they are a layer.

    Returns False if they cannot be read.
    """
    points = _points(item) or []
    named = not _is_filler(item)
    placed, has_unit = all(places for places, _ in points), bool(re.search(_UNIT, item, re.IGNORECASE))
    if not points or not (placed and has_unit if named else placed or has_unit or typed):
        return False
    stated = [_figures([(places or tuple(Location), figure)], worn) for places, figure in points]
    (worn.layers if named else worn.points).extend(stated)
    return True


def _wear(piece: Piece | None, words: str, points: Points, worn: Worn) -> bool:
    """Stated points replace a piece's own where it covers, and are totals elsewhere. False if they cannot apply."""
    if piece and (not points or piece is Piece.SHIELD):
        worn.pieces.append((piece, words))
        return all(figure.lstrip("+") == "1" for _, figure in points)
    covered = (METAL | LEATHER)[piece] if piece else sum((places for places, _ in points), ())
    own = [(covered, "0/1" if piece in LEATHER else "1")] if piece else []
    figures = _figures(own + [(places or covered, figure) for places, figure in points], worn)
    if piece in METAL and figures == dict.fromkeys(covered, 1):
        worn.pieces.append((piece, words))
    elif covered:
        worn.layers.append({place: n for place, n in figures.items() if place in covered})
        worn.totals |= {place: n for place, n in figures.items() if place not in covered}
    return bool(covered)


def _armour_figures(text: str) -> Iterator[re.Match[str]]:
    """The figures of a text, but for those that count something else, as in `12 GC`."""
    for figure in _POINTS.finditer(text):
        # The next word says what the figure counts, or failing that the word before it.
        earlier = text[max(0, figure.start() - 20) : figure.start()]
        beside = re.match(rf" ?{_WORD}", text[figure.end() :]) or re.search(rf"{_WORD}\W*$", earlier)
        if not beside or ("%" not in beside[0] and _is_filler(beside[0])):
            yield figure


def _spans_of_points(text: str) -> list[Span]:
    figures = [figure.span() for figure in _armour_figures(text)]
    return figures + _PLACES.spans(text) if figures else []


def _points(text: str) -> Points | None:
    """The figures in a text, each with the locations before it, or after it if the text begins with a figure.

    None if a figure cannot be read.
    """
    tokens: list[tuple[int, tuple[Location, ...] | str]] = [(each.start, each.meaning) for each in _PLACES.scan(text)]
    tokens += [(figure.start(), figure[0].lower().replace("leather", "0/1")) for figure in _armour_figures(text)]
    ordered = [token for _, token in sorted(tokens, key=lambda token: token[0])]
    points: Points = []
    named: tuple[Location, ...] = ()
    for token in reversed(ordered) if ordered and isinstance(ordered[0], str) else ordered:
        if isinstance(token, str):
            points.append((named, token))
        named = () if isinstance(token, str) else named + token
    readable = all(
        re.fullmatch("[0-9]+|0[/-]1", figure) or (places, figure) == (tuple(Location), "+1")
        for places, figure in points
    )
    return points if readable and not (named and points) else None


def _is_filler(text: str) -> bool:
    """Whether the text has nothing but figures, locations and the small words that go with them."""
    return not _FILLER.sub("", _POINTS.sub("", _PLACES.without(text)))


def _figures(points: Points, worn: Worn) -> dict[Location, int]:
    """Points by location, where a later value overrides an earlier one. Leather's 0/1 goes in `worn.leather`."""
    figures: dict[Location, int] = {}
    for places, figure in points:
        if figure in ("0/1", "0-1"):
            worn.leather.update(places)
            figures = {place: n for place, n in figures.items() if place not in places}
        elif int(figure[:9]) > MOST_POINTS:
            raise Refusal(f"Armour is from 0 to {MOST_POINTS} points, not {figure[:9]}.")
        else:
            figures |= dict.fromkeys(places, int(figure[:9]))
    return figures
