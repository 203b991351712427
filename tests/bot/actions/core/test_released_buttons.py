"""Buttons and menus that 1.0.0 posted, with their orders written out as that release packed them."""

import base64

import msgspec
import pytest

BROKEN = "/injury kind:broken character:Hans location:left leg critical:3"
HIT, OPERATE, PASS_TIME, SPEND_FATE = 6, 9, 15, 16
FIRST_MORNING, DAY = 8 * 3600, 24 * 3600


async def press_released(seat, order, *, field=None, choice=None, dice=()):
    """`field` is the place in the order, after its tag, that a menu's `choice` fills."""
    (card,) = (await seat.table.gm("/party")).cards
    mark = card.controls[0]["custom_id"][3:7]
    packed = base64.urlsafe_b64encode(msgspec.msgpack.encode(order)).rstrip(b"=").decode()
    control = {"type": 2, "style": 2, "label": "Old", "custom_id": f"0+-{mark}{packed}"}
    if field is not None:
        control = {"type": 3, "placeholder": "Old", "custom_id": f"0+{field}{mark}{packed}"}
    return await seat.use(card, control, None if field is None else str(choice), dice=dice)


async def ids(gm):
    """Of Hans, of Erich, and of Hans's newest injury."""
    hans, _, erich = (await gm.state())["characters"]
    return hans["id"], erich["id"], hans["injuries"][-1]["id"] if hans.get("injuries") else None


@pytest.mark.parametrize("step", range(3))
async def test_an_operations_controls_are_too_old(gm, step):
    await gm(BROKEN)
    hans, erich, injury = await ids(gm)
    options = ["fracture", hans, erich, "left leg", "average", None, None, None]
    order = [OPERATE, *options, injury % 65535 + 1, False, False, step, 0, None, None]
    assert (await press_released(gm, order)).is_refusal("too old")


async def test_a_menu_of_victims(gm):
    hans, *_ = await ids(gm)
    assert "8 → 5/8 W" in await press_released(gm, [HIT, None, 9, 1, "body", None, None], field=0, choice=hans)


@pytest.mark.parametrize(("pace", "seconds"), [("round", 10), ("rest", 8 * DAY)])
async def test_a_button_that_moves_time_is_too_old(gm, pace, seconds):
    await gm(BROKEN)
    *_, injury = await ids(gm)
    assert (await press_released(gm, [PASS_TIME, pace, seconds, FIRST_MORNING, injury, None, []])).is_refusal("too old")


async def test_spend_fate(gm, owner):
    await gm("/injury kind:fatal character:Hans")
    hans, *_ = await ids(gm)
    assert "Fate 2 → 1" in await press_released(owner, [SPEND_FATE, hans, FIRST_MORNING])
    await gm(BROKEN)
    assert (await press_released(owner, [SPEND_FATE, hans, FIRST_MORNING])).is_refusal("was for a death")
