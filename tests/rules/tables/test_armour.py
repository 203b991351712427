import pytest

from rules.body import ARMS, LEGS, Location
from rules.campaign.equipment import Armour
from rules.tables.armour import Piece, add_up

HEAD, BODY = Location.HEAD, Location.BODY
ALONE = {
    "shield": Armour(shield=True),
    "helmet": Armour({HEAD: 1}),
    "mail coif": Armour({HEAD: 1}),
    "mail shirt": Armour({BODY: 1}),
    "breastplate": Armour({BODY: 1}),
    "sleeved mail shirt": Armour(dict.fromkeys((BODY, *ARMS), 1)),
    "mail coat": Armour(dict.fromkeys((BODY, *LEGS), 1)),
    "sleeved mail coat": Armour(dict.fromkeys((BODY, *ARMS, *LEGS), 1)),
    "bracers": Armour(dict.fromkeys(ARMS, 1)),
    "leggings": Armour(dict.fromkeys(LEGS, 1)),
    "leather jerkin": Armour(leather=(BODY,)),
    "leather jacket": Armour(leather=(*ARMS, BODY)),
    "leather coif": Armour(leather=(HEAD,)),
}


@pytest.mark.parametrize("piece", Piece)
def test_what_each_piece_covers(piece):
    assert add_up([piece]) == ALONE[piece]


def test_pieces_add_up_to_two_and_the_shield_is_apart():
    worn = add_up([Piece.MAIL_SHIRT, Piece.MAIL_COAT, Piece.BREASTPLATE, Piece.SHIELD])
    assert worn == Armour({BODY: 2, **dict.fromkeys(LEGS, 1)}, shield=True)


def test_leather_counts_only_where_nothing_else_is_worn():
    assert add_up([Piece.LEATHER_JACKET, Piece.MAIL_SHIRT, Piece.SHIELD]) == Armour({BODY: 1}, ARMS, shield=True)


def test_stated_points_replace_those_of_the_pieces():
    assert add_up([Piece.MAIL_SHIRT, Piece.HELMET], {BODY: 4, HEAD: 0}) == Armour({BODY: 4})
