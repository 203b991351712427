"""The pieces of armour, and what they add up to."""

from collections import Counter
from collections.abc import Collection, Mapping
from enum import StrEnum

from rules.body import ARMS, LEGS, Location
from rules.campaign.equipment import Armour

MOST_FROM_PIECES = 2


class Piece(StrEnum):
    SHIELD = "shield"
    HELMET = "helmet"
    MAIL_COIF = "mail coif"
    MAIL_SHIRT = "mail shirt"
    BREASTPLATE = "breastplate"
    SLEEVED_MAIL_SHIRT = "sleeved mail shirt"
    MAIL_COAT = "mail coat"
    SLEEVED_MAIL_COAT = "sleeved mail coat"
    BRACERS = "bracers"
    LEGGINGS = "leggings"
    LEATHER_JERKIN = "leather jerkin"
    LEATHER_JACKET = "leather jacket"
    LEATHER_COIF = "leather coif"


# Where each gives 1 point. A shield gives its point everywhere, on top of these.
METAL: dict[Piece, tuple[Location, ...]] = {
    Piece.HELMET: (Location.HEAD,),
    Piece.MAIL_COIF: (Location.HEAD,),
    Piece.MAIL_SHIRT: (Location.BODY,),
    Piece.BREASTPLATE: (Location.BODY,),
    Piece.SLEEVED_MAIL_SHIRT: (Location.BODY, *ARMS),
    Piece.MAIL_COAT: (Location.BODY, *LEGS),
    Piece.SLEEVED_MAIL_COAT: (Location.BODY, *ARMS, *LEGS),
    Piece.BRACERS: ARMS,
    Piece.LEGGINGS: LEGS,
}
LEATHER: dict[Piece, tuple[Location, ...]] = {
    Piece.LEATHER_JERKIN: (Location.BODY,),
    Piece.LEATHER_JACKET: (Location.BODY, *ARMS),
    Piece.LEATHER_COIF: (Location.HEAD,),
}


def add_up(
    pieces: Collection[Piece], stated: Mapping[Location, int] | None = None, leather: Collection[Location] = ()
) -> Armour:
    """What these pieces give together. Points that are `stated` for a location replace those of its pieces.

    `leather` names further locations that have leather, which counts only where there are no points.

    >>> add_up([Piece.MAIL_SHIRT, Piece.BREASTPLATE, Piece.MAIL_COAT]).points[Location.BODY]
    2
    """
    layers = Counter(location for piece in pieces for location in METAL.get(piece, ()))
    worn = {location: min(count, MOST_FROM_PIECES) for location, count in layers.items()} | dict(stated or {})
    points = {location: worn[location] for location in Location if worn.get(location)}
    hide = {location for piece in pieces for location in LEATHER.get(piece, ())}.union(leather)
    return Armour(
        points=points,
        leather=tuple(location for location in Location if location in hide and location not in points),
        shield=Piece.SHIELD in pieces,
    )
