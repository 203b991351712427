"""The largest values that can be typed must fit the saved records. The kit reads the database after each command."""

import pytest

from tests.bot.buttons import TAKE_IT


@pytest.mark.parametrize("changes", ["WS +999", "S +999", "WS +999, S +999, A +999, T +999, I +999"])
async def test_a_hit_by_someone_under_the_largest_effects_can_wait_for_its_defence(gm, owner, changes):
    await gm("/character add name:Troll count:1 profile:WS 100, S 20, T 20, W 999 weapons:two-handed flail +99")
    await gm(*[f"/gm effect character:Troll 1 changes:{changes}"] * 2)
    hit = await gm("/attack attacker:Troll 1 target:Hans", dice=[50])
    assert "Critical" in await owner.press(hit, TAKE_IT)


LONGEST_NAME, LONGEST_NOTE = "N" * 60, "n" * 200


@pytest.mark.parametrize(
    "lines",
    [
        ["/gm set character:Hans insanity:999 fate:999", "/critical character:Hans result:9", "/fate character:Hans"],
        [
            "/hit character:Hans damage:100D999+999+999 armour:0",
            "/damage character:Hans wounds:9999",
            "/fall yards:999 character:Hans",
        ],
        ["/critical character:Hans value:999", f"/injury kind:fatal character:Greta critical:999 note:{LONGEST_NOTE}"],
        [
            f"/gm effect character:Hans note:{LONGEST_NOTE} fatal:True days:365 hours:8760",
            "/gm effect character:Hans loses:10D20+999 rounds:9999",
            "/round",
        ],
        [
            "/gm effect character:Hans changes:WS +999, WS +1",
            "/gm effect character:Hans changes:T -999, A -999",
            "/damage wounds:9 character:Hans",
        ],
        ["/character edit character:Hans armour:20", "/character edit character:Hans armour:+20, +helmet (20 AP)"],
        [
            f"/character edit character:Hans name:{LONGEST_NAME} weapons:{LONGEST_NAME} -99",
            "/attack attacker:NN target:Greta modifier:999 stun:True",
        ],
        [
            f"/character add name:{LONGEST_NAME} count:1 wounds:1 toughness:1",
            "/character edit character:Hans profile:T 3, Fate 1000",
        ],
    ],
)
async def test_the_largest_values_are_saved_or_refused(gm, lines):
    for line in lines:
        reply = await gm.tries(line)
        assert reply.changed or reply.private
    assert await gm.state()
