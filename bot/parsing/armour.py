"""Armour as people write it: pieces, points by location, or one number for all over."""

import re
from dataclasses import dataclass, field

from rapidfuzz import fuzz, process

from bot.parsing.lists import DOUBTFUL, Phrases, left_out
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
    """The armour found in a list.

    `layers` add to the `pieces`, and `totals` override both. Of the items that were not read, `unclear` has those that
    look like armour, and `other` the rest.
    """

    pieces: list[Piece] = field(default_factory=list)
    layers: list[dict[Location, int]] = field(default_factory=list)
    totals: list[dict[Location, int]] = field(default_factory=list)
    leather: set[Location] = field(default_factory=set)
    unclear: list[str] = field(default_factory=list)
    other: list[str] = field(default_factory=list)

    @property
    def armour(self) -> Armour:
        """Totals for fewer locations win, so that `head 3, all 1` keeps the 3."""
        totals = {place: n for each in sorted(self.totals, key=len, reverse=True) for place, n in each.items()}
        return add_up(self.pieces, totals, self.leather, self.layers)


def read_armour(text: str) -> tuple[Armour, list[str]]:
    """The `armour` option, and a note of what was left out of it.

    >>> armour, notes = read_armour("Mail shirt, lantern, helmet & shield")
    >>> [str(location) for location in armour.points], armour.shield, notes
    (['head', 'body'], True, ['Left out of the armour: “lantern”.'])
    """
    if re.fullmatch(r"(?i)\W*(?:none|nothing|no armou?r|unarmou?red)\W*|-", plain(text).strip()):
        return Armour(), []
    worn = armour_in(re.sub(r"(?i)^\W*armou?r(?: points)? ?:", "", plain(text)), typed=True)
    unread = worn.unclear + worn.other
    if worn.pieces or worn.layers or worn.totals:
        return worn.armour, left_out("Left out of the armour", unread)
    near = process.extractOne("".join(unread[:1]).lower(), list(Piece), scorer=fuzz.ratio, score_cutoff=75)
    hint = f"Did you mean {near[0]}?" if near else f"The pieces are: {', '.join(Piece)}."
    raise Refusal(f"I can read no armour in “{{}}”. {hint} Or give points, as in `head 1, body 2`.", text[:60])


def armour_in(text: str, *, typed: bool = False) -> Worn:
    """Read a list. A number alone is points for all over only if it was `typed` as armour."""
    worn = Worn()
    for item in _items(text):
        found = _PIECES.scan(item)
        if DOUBTFUL.search(item) or not _read_item(item, worn, typed=typed):
            (worn.unclear if found or _ARMOUR_LIKE.search(item) else worn.other).append(item)
    return worn


def _items(text: str) -> list[str]:
    """Split a list into items. Locations that share a number stay together, as in `head, body and arms 1`."""
    items: list[str] = []
    for item in _PIECES.items(re.sub(r"(?i), (sleeved)(?= *(?:,|$))", r" \1", text)):
        follows_a_place = items and any(found.end == len(items[-1]) for found in _PLACES.scan(items[-1][-200:]))
        if follows_a_place and _PLACES.scan(item) and (_PLACES.whole(item) or not _POINTS.search(items[-1])):
            items[-1] += f" {item}"
        else:
            items.append(item)
    return items


def _read_item(item: str, worn: Worn, *, typed: bool) -> bool:
    """Add an item's armour to what is worn. False if it has none, or some that could not be read."""
    if not (found := _PIECES.scan(item)):
        return _read_points(item, worn, typed=typed)
    read, start = [], 0
    for (piece, _, end), following in zip(found, [*found[1:], None], strict=True):
        before, after = item[start:end], item[end : following.start if following else None]
        if piece in _SLEEVED and (re.search(r"(?i)\bsleeved\b(?!\))", before) or _WITH_SLEEVES.match(after)):
            piece = _SLEEVED[piece]
        # Points follow their piece, except that the first may be written as `2 AP helmet`.
        points = _points(before if not start and re.search(_UNIT, before, re.IGNORECASE) else after.removeprefix("-"))
        read.append(points is not None and _wear(piece, points, worn))
        start = end
    return all(read) and not _ARMOUR_LIKE.search(re.sub(rf"(?i){_UNIT}|sleeved", "", _PIECES.without(item)).strip())


def _read_points(item: str, worn: Worn, *, typed: bool) -> bool:
    """Read points that name no known piece. With a name, as in `scale coat (2 AP body)`, they are a layer.

    Without a name they are the total for their locations. Returns False if they cannot be read.
    """
    points = _points(item) or []
    named = not _is_filler(item)
    placed, has_unit = all(places for places, _ in points), bool(re.search(_UNIT, item, re.IGNORECASE))
    if not points or not (placed and has_unit if named else placed or has_unit or typed):
        return False
    stated = [_figures([(places or tuple(Location), figure)], worn) for places, figure in points]
    (worn.layers if named else worn.totals).extend(stated)
    return True


def _wear(piece: Piece | None, points: Points, worn: Worn) -> bool:
    """Stated points replace a piece's own where it covers, and are totals elsewhere. False if they cannot apply."""
    if piece and (not points or piece is Piece.SHIELD):
        worn.pieces.append(piece)
        return all(figure.lstrip("+") == "1" for _, figure in points)
    covered = (METAL | LEATHER)[piece] if piece else sum((places for places, _ in points), ())
    own = [(covered, "0/1" if piece in LEATHER else "1")] if piece else []
    figures = _figures(own + [(places or covered, figure) for places, figure in points], worn)
    if covered:
        worn.layers.append({place: n for place, n in figures.items() if place in covered})
        worn.totals += [{place: n} for place, n in figures.items() if place not in covered]
    return bool(covered)


def _points(text: str) -> Points | None:
    """The figures in a text, each with the locations before it, or after it if the text begins with a figure.

    A number that counts something else, as in `12 GC`, is skipped. None if a figure cannot be read.
    """
    tokens: list[tuple[int, tuple[Location, ...] | str]] = [(each.start, each.meaning) for each in _PLACES.scan(text)]
    for figure in _POINTS.finditer(text):
        # The next word says what the figure counts, or failing that the word before it.
        earlier = text[max(0, figure.start() - 20) : figure.start()]
        beside = re.match(rf" ?{_WORD}", text[figure.end() :]) or re.search(rf"{_WORD}\W*$", earlier)
        if not beside or ("%" not in beside[0] and _is_filler(beside[0])):
            tokens.append((figure.start(), figure[0].lower().replace("leather", "0/1")))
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
