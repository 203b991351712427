"""The `armour` option: pieces, points by location, one number for all over, or `none`."""

import re
from dataclasses import dataclass, field

from rapidfuzz import fuzz, process

from bot.parsing.pasted import plain
from rules.body import ARMS, LEGS, Location
from rules.campaign.equipment import Armour
from rules.errors import Refusal
from rules.tables.armour import Piece, add_up

MOST_POINTS = 20

_EXAMPLE = "Give pieces, as in `mail shirt, helmet & shield`, or points, as in `head 1, body 2`."

_MAIL = r"(?:chain ?mail|mail|chain)"
_METAL = rf"(?:(?:{_MAIL}|plate(?: mail)?|steel|iron|metal) )"
_SLEEVED = r"(?:long )?sleeved"
# The longer names come first, so that a sleeved shirt is not taken for a shirt.
_PIECES = {
    Piece.SLEEVED_MAIL_SHIRT: rf"{_SLEEVED} {_MAIL} ?shirt|{_MAIL} ?shirt (?:with sleeves|sleeved)",
    Piece.SLEEVED_MAIL_COAT: rf"{_SLEEVED} {_MAIL} ?coat|{_MAIL} ?coat (?:with sleeves|sleeved)",
    Piece.MAIL_SHIRT: rf"(?:sleeveless )?(?:{_MAIL} ?shirt|shirt of {_MAIL})",
    Piece.MAIL_COAT: rf"(?:sleeveless )?(?:{_MAIL} ?coat|coat of {_MAIL})",
    Piece.LEATHER_JERKIN: r"(?:leather )?jerkin",
    Piece.LEATHER_JACKET: r"leather jack(?:et)?",
    Piece.LEATHER_COIF: r"leather (?:coif|cap|skullcap)",
    Piece.MAIL_COIF: rf"(?:{_MAIL} ?)?coif",
    Piece.HELMET: rf"(?:pot |full |open |great |knight'?s )?{_METAL}?helm(?:et)?",
    Piece.BREASTPLATE: rf"{_METAL}?(?:breast ?plate|cuirass)",
    Piece.BRACERS: rf"{_METAL}?(?:(?:arm )?bracers?|vambraces)|{_MAIL} sleeves",
    Piece.LEGGINGS: rf"{_METAL}?(?:leggings?|greaves)",
    Piece.SHIELD: r"(?:(?:wooden|steel|iron|metal|round|large|small) )?shield",
}
_PLACES: dict[str, tuple[Location, ...]] = {
    "head": (Location.HEAD,),
    "body|torso|chest|trunk": (Location.BODY,),
    "r(?:ight)? ?arm": (Location.RIGHT_ARM,),
    "l(?:eft)? ?arm": (Location.LEFT_ARM,),
    "r(?:ight)? ?leg": (Location.RIGHT_LEG,),
    "l(?:eft)? ?leg": (Location.LEFT_LEG,),
    "(?:both |each )?arms?": ARMS,
    "(?:both |each )?legs?": LEGS,
    "all(?: over| locations)?|everywhere": tuple(Location),
}
_PLACE = rf"(?<![a-z])(?:{'|'.join(_PLACES)})(?![a-z])"
_PLACE_LIST = rf"{_PLACE}(?:(?:[ ,/&+]|and\b)+{_PLACE})*"
_POINTS = r"(?P<points>0/1|[0-9]+)(?![0-9]|\.[0-9]|/[0-9])(?: ?(?:aps?|(?:armou?r )?points?|pts?)\b)?"

_PIECE = re.compile("|".join(rf"(?P<{piece.name}>{names})\b" for piece, names in _PIECES.items()))
_PLACES_THEN_POINTS = re.compile(rf"(?P<places>{_PLACE_LIST})[ :=]*{_POINTS}")
# A place that has a number after it starts the next entry.
_POINTS_THEN_PLACES = re.compile(
    rf"{_POINTS}[ :]*(?:(?:on|to|for) )?(?:the )?(?P<places>{_PLACE_LIST})(?![ :=]*[0-9]+ *(?:$|[,;]))"
)
_ALL_OVER = re.compile(rf"{_POINTS}(?= *(?:$|[,;&+.]|and\b|plus\b|with\b))")
_BETWEEN = re.compile(
    r"(?:[\s,;&+/|.•·*]|-(?![0-9])|(?:and|plus|with|over|under|an?|pair of|wears|armou?r ?:)(?![a-z]))*"
)
_NEW_ITEM = re.compile(r"[,;&+/|.•·*]|and|plus|over|under")
# What a stat block says after a piece, as in `mail shirt (1 AP body)`.
_ASIDE = re.compile(r" ?\([^()]*\)")
_NOTHING = re.compile(r"\W*(?:none|nothing|no armou?r|unarmou?red)\W*|-")


@dataclass
class _Worn:
    pieces: list[Piece] = field(default_factory=list)
    points: dict[Location, int] = field(default_factory=dict)
    leather: set[Location] = field(default_factory=set)


def read_armour(text: str) -> Armour:
    """
    >>> armour = read_armour("Mail shirt, helmet & shield")
    >>> [str(location) for location in armour.points], armour.shield
    (['head', 'body'], True)
    """
    rest = _simplified(text)
    if _NOTHING.fullmatch(rest):
        return Armour()
    worn = _Worn()
    previous = ""
    while entries := _without_separators(rest):
        left = _take_entry(entries, worn)
        if left is None:
            # In `cuirass of doom`, the words that cannot be read belong with the piece before them.
            goes_on = previous and not _NEW_ITEM.search(rest.removesuffix(entries))
            raise _unknown(previous if goes_on else entries)
        previous, rest = entries, left
    if worn == _Worn():
        raise Refusal(f"That names no armour. {_EXAMPLE}")
    return add_up(worn.pieces, worn.points, worn.leather)


def _simplified(text: str) -> str:
    words = " ".join(plain(text).lower().strip().replace("\n", ", ").split())
    words = re.sub(r",? \((sleeved|with sleeves)\)|, (sleeved)(?=$|,)", r" \1\2", words)
    return re.sub(r"(?<=[a-z])-(?=[a-z])|(?<=[a-z]) - (?=[0-9])", " ", words)


def _without_separators(text: str) -> str:
    return text[found.end() :] if (found := _BETWEEN.match(text)) else text


def _take_entry(text: str, worn: _Worn) -> str | None:
    """Adds the first piece or points of the text to what is worn, and returns the rest, or None if it has none."""
    if piece := _PIECE.match(text):
        worn.pieces.append(Piece[piece.lastgroup or ""])
        aside = _ASIDE.match(text, piece.end())
        return text[(aside or piece).end() :]
    if entry := _PLACES_THEN_POINTS.match(text) or _POINTS_THEN_PLACES.match(text):
        _state_points(entry["points"], _locations(entry["places"]), worn)
    elif entry := _ALL_OVER.match(text):
        _state_points(entry["points"], list(Location), worn)
    else:
        return None
    return text[entry.end() :]


def _locations(places: str) -> list[Location]:
    return [
        location
        for place in re.findall(_PLACE, places)
        for names, locations in _PLACES.items()
        if re.fullmatch(names, place)
        for location in locations
    ]


def _state_points(points: str, locations: list[Location], worn: _Worn) -> None:
    if points == "0/1":
        worn.leather.update(locations)
    elif len(points) > 9 or int(points) > MOST_POINTS:
        raise Refusal(f"Armour is from 0 to {MOST_POINTS} points, not {points[:12]}.")
    else:
        worn.points.update(dict.fromkeys(locations, int(points)))


def _unknown(text: str) -> Refusal:
    entry = re.split(r"(?<=.)(?:[,;&+]| and )", text)[0].strip()[:40]
    if re.match(rf"{_PLACE}|-?[0-9]", entry):
        return Refusal(f"I cannot read “{{}}” as armour points. {_EXAMPLE}", entry)
    near = process.extractOne(entry, list(Piece), scorer=fuzz.ratio, score_cutoff=75)
    hint = f"Did you mean {near[0]}?" if near else f"The pieces are: {', '.join(Piece)}."
    return Refusal(
        f"“{{}}” is not a piece of armour that I know. {hint} Or give points, as in `head 1, body 2`.", entry
    )
