"""The pieces of armour, and what they add up to."""

from collections.abc import Collection, Mapping
from enum import StrEnum

from rules.body import ARMS, LEGS, Location
from rules.campaign.equipment import Armour

MAX_FROM_PIECES = 2


class Piece(StrEnum):
    SHIELD = "shield"
    HELMET = "helmet"
    POT_HELMET = "pot helmet"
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


# The locations where each piece gives 1 point. A shield adds 1 more everywhere.
METAL: dict[Piece, tuple[Location, ...]] = {
    Piece.HELMET: (Location.HEAD,),
    Piece.POT_HELMET: (Location.HEAD,),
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
    pieces: Collection[Piece],
    stated: Mapping[Location, int] | None = None,
    leather: Collection[Location] = (),
    layers: Collection[Mapping[Location, int]] = (),
) -> Armour:
    """The armour that these pieces give together.

    `stated` gives totals that override the pieces at those locations. `leather` lists more locations with leather,
    which counts only where there are no points. `layers` are extra pieces with explicit points, and a single one may
    exceed `MAX_FROM_PIECES`.

    >>> add_up([Piece.MAIL_SHIRT, Piece.BREASTPLATE, Piece.MAIL_COAT]).points[Location.BODY]
    2
    """
    if Piece.MAIL_COIF in pieces:
        pieces = [piece for piece in pieces if piece is not Piece.POT_HELMET]  # It adds nothing over a coif.
    all_layers = [*layers, *(dict.fromkeys(METAL.get(piece, ()), 1) for piece in pieces)]
    given = {location: [layer.get(location, 0) for layer in all_layers] for location in Location}
    worn = {location: max([min(sum(each), MAX_FROM_PIECES), *each]) for location, each in given.items()}
    worn |= stated or {}
    points = {location: worn[location] for location in Location if worn.get(location)}
    has_leather = {location for piece in pieces for location in LEATHER.get(piece, ())}.union(leather)
    return Armour(
        points=points,
        leather=tuple(location for location in Location if location in has_leather and location not in points),
        shield=Piece.SHIELD in pieces,
    )


def put_on(armour: Armour, more: Armour) -> Armour:
    shield = [Piece.SHIELD] if armour.shield or more.shield else []
    return add_up(shield, leather=armour.leather + more.leather, layers=[armour.points, more.points])


def take_off(armour: Armour, less: Armour) -> Armour:
    left = {location: points - less.points.get(location, 0) for location, points in armour.points.items()}
    return Armour(
        points={location: points for location, points in left.items() if points > 0},
        leather=tuple(location for location in armour.leather if location not in less.leather),
        shield=armour.shield and not less.shield,
    )
