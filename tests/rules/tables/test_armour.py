import pytest

from rules.body import ARMS, LEGS, Location
from rules.campaign.equipment import Armour
from rules.tables.armour import Piece, add_up, put_on, take_off

HEAD, BODY = Location.HEAD, Location.BODY
ALONE = {
    "shield": Armour(shield=True),
    "helmet": Armour({HEAD: 1}),
    "pot helmet": Armour({HEAD: 1}),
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


def test_a_pot_helmet_adds_nothing_over_a_coif():
    assert add_up([Piece.POT_HELMET, Piece.MAIL_COIF]) == Armour({HEAD: 1})
    assert add_up([Piece.HELMET, Piece.MAIL_COIF]) == Armour({HEAD: 2})


def test_what_is_put_on_adds_up_to_two_and_covers_leather():
    worn = Armour({HEAD: 3, **dict.fromkeys(LEGS, 1)}, leather=(*ARMS, BODY))
    more = add_up([Piece.HELMET, Piece.MAIL_COAT, Piece.LEGGINGS, Piece.SHIELD])
    assert put_on(worn, more) == Armour({HEAD: 3, BODY: 1, **dict.fromkeys(LEGS, 2)}, ARMS, shield=True)


def test_what_is_taken_off_takes_its_point():
    worn = Armour({HEAD: 1, BODY: 2}, leather=ARMS, shield=True)
    assert take_off(worn, add_up([Piece.HELMET, Piece.MAIL_COAT])) == Armour({BODY: 1}, ARMS, shield=True)
    assert take_off(worn, add_up([Piece.LEATHER_JACKET, Piece.SHIELD])) == Armour({HEAD: 1, BODY: 2})
