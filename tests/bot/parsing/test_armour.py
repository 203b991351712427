import pytest

from bot.parsing.armour import read_armour
from rules.body import Location
from rules.errors import Refusal
from rules.tables.armour import Piece, add_up


def worn(typed):
    """Head, right arm, left arm, body, right leg and left leg, with L for leather, and then S for a shield."""
    armour = read_armour(typed)
    places = "".join("L" if each in armour.leather else str(armour.points.get(each, 0)) for each in Location)
    return f"{places} S" if armour.shield else places


@pytest.mark.parametrize("piece", Piece)
def test_every_piece_is_known_by_its_name(piece):
    assert read_armour(piece.title()) == add_up([piece])


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("mail shirt, helmet & shield", "100100 S"),
        ("Mail Shirt helmet shield", "100100 S"),
        ("a chain-mail shirt, a pot helm and a shield.", "100100 S"),
        ("- Mail shirt (1 AP body)\n- Helmet (1 AP, head)\n- Shield (1 AP all over)", "100100 S"),
        ("Armour: breast plate over sleeved chainmail coat + coif", "111211"),
        ("mail shirt (sleeved)", "011100"),
        ("mail shirt with sleeves, plate arm bracers", "022100"),
        ("mail shirt, sleeved mail coat", "011211"),
        ("mail leggings; plate leggings", "000022"),
        ("leather jack, helmet", "1LLL00"),
        ("head 1, body 2", "100200"),
        ("Head: 1 Body: 2 Arms: 1", "111200"),
        ("head1 body2", "100200"),
        ("head - 1, left arm=2, r leg 1 AP", "102010"),
        ("1 head 2 body", "100200"),
        ("2 AP on the body, 1 point on arms and legs", "011211"),
        ("head, body and arms 1", "111100"),
        ("arms 1", "011000"),
        ("body 0/1", "000L00"),
        ("2", "222222"),
        ("1 all over, head 0", "011111"),
        ("1, body 3", "111311"),
        ("1 + shield", "111111 S"),
        ("helmet, body 3", "100300"),
        ("0", "000000"),
        ("None", "000000"),
    ],
)
def test_armour_as_people_write_it(typed, expected):
    assert worn(typed) == expected


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("helmet, mithril vest & shield", "“mithril vest” is not a piece"),
        ("leather leggings", "“leather leggings” is not a piece"),
        ("mail shirt, cuirass of doom", "“cuirass of doom” is not a piece"),
        ("helmet shield with spikes & jerkin", "“shield with spikes” is not a piece"),
        ("helmet and a mithril vest", "“mithril vest” is not a piece"),
        ("helmit", "Did you mean helmet"),
        ("head", "“head” as armour points"),
        ("body -1", "“body -1” as armour points"),
        ("body 1.5", "as armour points"),
        ("2 shields", "“2 shields”"),
        ("body 21", "0 to 20"),
        ("9" * 5000, "0 to 20"),
        (", ,", "names no armour"),
    ],
)
def test_armour_is_refused_with_the_reason(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_armour(typed)
