import os
from array import array

from bot.dice import FAIR_DICE, BufferedSystemRandom


def test_every_face_comes_up_and_the_system_is_seldom_read(monkeypatch):
    reads, urandom = [], os.urandom
    monkeypatch.setattr(os, "urandom", lambda size: reads.append(size) or urandom(size))
    assert {FAIR_DICE(100) for _ in range(20_000)} == set(range(1, 101))
    assert 1 <= len(reads) <= 20


def test_evenly_spread_words_give_every_face_equally_often(monkeypatch):
    """The top three bits count through 0 to 7, and a D6 must throw away two of those and not fold them in."""
    monkeypatch.setattr(os, "urandom", lambda size: array("Q", [n % 8 << 61 for n in range(size // 8)]).tobytes())
    dice = BufferedSystemRandom()
    assert sorted(dice.randint(1, 6) for _ in range(60)) == sorted([1, 2, 3, 4, 5, 6] * 10)
