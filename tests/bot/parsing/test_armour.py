import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards.wording.armour import armour_words
from bot.parsing.armour import read_armour
from bot.parsing.lists import Unread
from rules.body import Location
from rules.errors import Refusal
from rules.tables.armour import Piece, add_up


def worn(typed):
    """Head, right arm, left arm, body, right leg and left leg, with L for leather, and then S for a shield."""
    armour = read_armour(typed, unread := Unread())
    assert unread == Unread()
    places = "".join("L" if each in armour.leather else str(armour.points.get(each, 0)) for each in Location)
    return f"{places} S" if armour.shield else places


@pytest.mark.parametrize("piece", Piece)
def test_every_piece_is_known_by_its_name(piece):
    assert read_armour(piece.title(), Unread()) == add_up([piece])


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
        ("mail shirt 1 AP", "000100"),
        ("Mail shirt-2 AP body", "000200"),
        ("breastplate (3 AP body), 2 AP helmet", "200300"),
        ("sleeved mail shirt (2 AP)", "022200"),
        ("mail shirt (1 AP body), breastplate (1 AP body)", "000200"),
        ("mail shirt and helmet (1 AP body and head)", "100100"),
        ("scale coat (2 AP body), leather jerkin (0/1 AP body)", "000200"),
        ("mail shirt, body 0/1, arms 0/1", "0LL100"),
        ("head 3, all 1", "311111"),
        ("Armour Points: Head 2, Arms 0, Body 1, Legs 1", "200111"),
        ("body 1, breastplate", "000200"),
        ("helmet, head 1, arms leather, and a shield (+1 all over)", "2LL000 S"),
        ("body 1 (mail shirt), head 2 (helmet, coif)", "200100"),
        ("body 1, (mail shirt)", "000100"),
        ("Mail shirt, helmet. Armour Points: head 1, body 1", "100100"),
        ("0", "000000"),
        ("None", "000000"),
    ],
)
def test_armour_as_people_write_it(typed, expected):
    assert worn(typed) == expected


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("leather leggings", "no armour in “leather leggings”"),
        ("sword, rope", "no armour in “sword, rope”"),
        ("helmit", "Did you mean helmet"),
        ("head", "no armour in “head”"),
        ("body -1", "no armour in “body -1”"),
        ("body 1.5", "no armour in “body 1.5”"),
        ("body 21", "0 to 20"),
        ("9" * 5000, "0 to 20"),
        (", ,", "no armour"),
    ],
)
def test_armour_is_refused_with_the_reason(typed, reason):
    with pytest.raises(Refusal, match=reason):
        read_armour(typed, Unread())


@pytest.mark.parametrize("item", ["lantern", "mithril vest", "body -1", "leather coif", "shield"])
def test_an_item_that_changes_nothing_is_unused(item):
    assert read_armour(f"helmet, shield & {item}", unread := Unread()) == add_up([Piece.HELMET, Piece.SHIELD])
    assert unread == Unread(unused=[item])


@pytest.mark.parametrize("item", ["mail coat or breastplate", "leather leggings"])
def test_armour_that_cannot_be_read_is_unclear(item):
    assert read_armour(f"helmet, {item} & shield", unread := Unread()) == add_up([Piece.HELMET, Piece.SHIELD])
    assert unread == Unread(unclear=[item])


@pytest.mark.parametrize("pot", ["pot helmet", "Pot Helm (1 AP head)"])
def test_a_pot_helmet_over_a_coif_is_unused(pot):
    assert read_armour(f"{pot}, mail coif", unread := Unread()) == add_up([Piece.MAIL_COIF])
    assert unread == Unread(unused=[pot])


@settings(derandomize=True, database=None, deadline=None)
@given(st.dictionaries(st.sampled_from(Location), st.integers(0, 20)), st.sets(st.sampled_from(Piece)))
def test_armour_reads_as_it_is_shown(points, pieces):
    armour = add_up(pieces, points)
    assert read_armour(armour_words(armour), unread := Unread()) == armour
    assert unread == Unread()
