"""The largest values that can be typed must fit the saved records. The kit reads the database after each command."""

import pytest

from tests.bot.buttons import TAKE_IT


@pytest.mark.parametrize("changes", ["WS +999", "S +999", "WS +999, S +999, A +999, T +999, I +999"])
async def test_a_hit_by_someone_under_the_largest_effects_can_wait_for_its_defence(gm, owner, changes):
    await gm("/character add name:Troll count:1 profile:WS 100, S 20, T 20, W 999 weapons:two-handed flail +99")
    await gm(*[f"/gm effect character:Troll 1 changes:{changes}"] * 2)
    hit = await gm("/attack attacker:Troll 1 target:Hans", dice=[50])
    assert "Critical" in await owner.press(hit, TAKE_IT)
