"""Buttons and menus that 1.0.0 posted, with their orders written out as that release packed them."""

import base64
import zlib

import msgspec
import pytest

BROKEN = "/injury kind:broken character:Hans location:left leg critical:3"
HIT, OPERATE, PASS_TIME, SPEND_FATE = 6, 9, 15, 16
PREVIEW, SET_CONSCIOUSNESS, ROLL = range(3)
FIRST_MORNING, DAY = 8 * 3600, 24 * 3600


async def press_released(seat, order, *, field=None, choice=None, dice=()):
    """`field` is the place in the order, after its tag, that a menu's `choice` fills."""
    (card,) = (await seat.table.gm("/status character:Erich")).cards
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


def operate(patient, healer, injury, *, step, conscious=None, offered=False, situation=0):
    options = ["fracture", patient, healer, "left leg", "average", conscious, None, None]
    return [OPERATE, *options, injury % 65535 + 1, offered, False, step, situation, None, None]


def situation(injury):
    """The checksum of a preview of Erich setting that leg."""
    modifiers = [
        ("Skill (Dex 61, Int 55)", 58),
        ("Toughness 5", 25),
        ("Patient is conscious", -20),
        ("Critical +3", -15),
        ("Average room", 0),
    ]
    return zlib.crc32(msgspec.json.encode((injury % 65535 + 1, True, modifiers, 45)))


async def test_an_operations_controls(gm, owner, bystander):
    await gm(BROKEN)
    hans, erich, injury = await ids(gm)
    assert "Net modifier +48" in await press_released(owner, operate(hans, None, injury, step=PREVIEW))
    put_under = operate(hans, erich, injury, step=SET_CONSCIOUSNESS, conscious=False)
    assert "Net modifier +68" in await press_released(gm, put_under)
    assert (await press_released(owner, put_under)).is_refusal("Only the GM")
    outdated = await press_released(owner, operate(hans, erich, injury, step=ROLL, situation=1))
    assert "nothing was rolled" in outdated
    roll = operate(hans, erich, injury, step=ROLL, situation=situation(injury))
    assert (await press_released(bystander, roll)).is_refusal("ask the healer's player")
    assert "60 + 48 = 108" in await press_released(owner, roll, dice=[60])
    assert not (await press_released(owner, roll)).changed


@pytest.mark.parametrize(("roll", "answer"), [(None, "Survives"), (60, "60 + 48 = 108")])
async def test_a_menu_of_patients(gm, roll, answer):
    await gm(BROKEN)
    hans, *_ = await ids(gm)
    order = [OPERATE, "fracture", None, None, None, "average", None, None, None, None, False, False, PREVIEW, 0, roll]
    assert answer in await press_released(gm, order, field=1, choice=hans)


async def test_a_menu_of_victims(gm):
    hans, *_ = await ids(gm)
    assert "8 → 5/8 W" in await press_released(gm, [HIT, None, 9, 1, "body", None, None], field=0, choice=hans)


async def test_next_round_and_a_confirm_that_accepts_only_its_own_injury(gm):
    await gm(BROKEN)
    *_, injury = await ids(gm)
    assert "Round 2" in await press_released(gm, [PASS_TIME, "round", 10, FIRST_MORNING, 0, None, []])
    confirm = [PASS_TIME, "advance", 8 * DAY, FIRST_MORNING + 10, injury, None, []]
    await gm("/injury kind:broken character:Greta location:left arm")
    assert "Greta’s left arm" in await press_released(gm, confirm)
    await gm("/undo")
    assert "Day 9" in await press_released(gm, confirm)
    assert (await press_released(gm, confirm)).is_refusal("Time has moved")


async def test_spend_fate(gm, owner):
    await gm("/injury kind:fatal character:Hans")
    hans, *_ = await ids(gm)
    assert "Fate 2 → 1" in await press_released(owner, [SPEND_FATE, hans, FIRST_MORNING])
    await gm(BROKEN)
    assert (await press_released(owner, [SPEND_FATE, hans, FIRST_MORNING])).is_refusal("was for a death")
