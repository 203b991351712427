import pytest

BROKEN = "/injury kind:broken character:Hans location:left leg"
BLEEDING = "/injury kind:bleeding character:Hans", "/treat staunch roll:1"
OFFERS = {
    "Roll": [BROKEN, "/treat fracture modifier:50"],
    "Broken": ["/damage wounds:9 character:Hans location:left arm"],
    "Greta": ["/damage wounds:1"],
    "Next round": ["/round"],
    "Staunch": ["/injury kind:bleeding character:Hans"],
    "First aid": ["/damage wounds:7 character:Hans"],
    "Field treatment": [BROKEN],
    "Spend Fate": ["/injury kind:fatal character:Hans"],
    "Confirm": [*BLEEDING, "/rest days:2"],
    "Stop": [*BLEEDING, "/rest days:2"],
    "Continue": [*BLEEDING, "/treat bleeding roll:1 modifier:-99", "/rest days:2"],
}


@pytest.mark.parametrize("label", OFFERS)
async def test_a_double_click_acts_once(table, gm, label):
    table.dice.share = 0.9
    card = await gm(*OFFERS[label])
    assert (await gm.press(card, label)).changed
    assert not (await gm.press(card, label)).changed


@pytest.mark.parametrize("label", OFFERS)
async def test_a_button_outlives_a_restart(table, gm, label):
    card = await gm(*OFFERS[label])
    await table.restart()
    assert (await gm.press(card, label)).changed


@pytest.mark.parametrize("label", [label for label in OFFERS if label != "Greta"])
async def test_a_button_that_has_done_its_work_stays_spent_after_a_restart(table, gm, label):
    table.dice.share = 0
    card = await gm(*OFFERS[label])
    await gm.press(card, label)
    await table.restart()
    assert not (await gm.press(card, label)).changed


@pytest.mark.parametrize("label", ["Roll", "Broken", "Staunch", "First aid", "Field treatment", "Spend Fate"])
async def test_a_button_does_not_reach_a_namesake(gm, label):
    card = await gm(*OFFERS[label])
    await gm.press(await gm("/character remove character:Hans"), "Confirm")
    await gm("/character add name:Hans wounds:8 toughness:5", *OFFERS[label])
    assert (await gm.press(card, label)).refused


@pytest.mark.parametrize("label", ["Roll", "Broken", "Staunch", "Field treatment"])
async def test_a_button_does_not_reach_the_injury_that_replaced_an_undone_one(gm, label):
    card = await gm(*OFFERS[label])
    await gm("/undo", *OFFERS[label])
    assert not (await gm.press(card, label)).changed


@pytest.mark.parametrize("label", ["Next round", "Confirm", "Stop", "Continue"])
async def test_a_button_that_moves_time_is_stale_once_time_has_moved(gm, label):
    card = await gm(*OFFERS[label])
    await gm("/advance minutes:1")
    assert (await gm.press(card, label)).refused


async def test_a_fate_button_is_for_its_own_death(gm):
    card = await gm(*OFFERS["Spend Fate"])
    await gm("/fate", "/round", *OFFERS["Spend Fate"])
    assert (await gm.press(card, "Spend Fate")).refused


@pytest.mark.parametrize(
    ("change", "net"),
    [
        ("/advance days:1", 53),
        ("/treat first-aid roll:1", 73),
        ("/character edit character:Erich dex:71", 68),
        ("/gm set character:Hans conscious:False", 83),
    ],
)
async def test_a_preview_whose_modifiers_have_changed_shows_itself_afresh(gm, change, net):
    preview = await gm(BROKEN, "/treat fracture")
    await gm(change)
    afresh = await gm.press(preview, "Roll")
    assert not afresh.changed
    assert f"Net modifier +{net}" in afresh
    assert f"50 + {net} = {50 + net}" in await gm.press(afresh, "Roll", dice=[50])


async def test_a_change_to_someone_else_does_not_disturb_a_preview(gm):
    preview = await gm(BROKEN, "/treat fracture")
    await gm("/injury kind:broken character:Greta location:left leg", "/advance hours:1")
    assert "50 + 63 = 113" in await gm.press(preview, "Roll", dice=[50])


async def test_a_spent_preview_never_takes_off_a_sound_limb(gm):
    preview = await gm("/injury kind:severed character:Hans location:left arm", "/treat amputation")
    await gm("/undo")
    assert (await gm.press(preview, "Roll")).refused


async def test_a_button_checks_who_presses_when_it_is_pressed(gm, owner, bystander):
    question = await owner("/character remove character:Hans")
    await gm("/character edit character:Hans", player=bystander.member)
    assert (await owner.press(question, "Confirm")).refused


async def test_a_long_active_list_waits_behind_confirm_and_continue(table, gm):
    await gm("/character add name:Guard count:30 wounds:8 toughness:3", "/damage wounds:4 character:Guard 30")
    await gm("/damage wounds:4 character:Greta", *BLEEDING)
    warning = await gm("/rest days:3", active=", ".join(f"Guard {number}" for number in range(1, 31)))
    await table.restart()
    await gm.press(await gm.press(warning, "Confirm"), "Continue")
    assert "4/8 W" in await gm("/status character:Guard 30")
    assert "6/7 W" in await gm("/status character:Greta")


async def test_a_long_note_waits_behind_two_pickers(table, gm):
    note = " ".join(["Überfahren"] * 18)
    who = await gm("/injury kind:broken", note=note)
    await table.restart()
    await gm.press(await gm.press(who, "Greta"), "Left arm")
    assert note in await gm("/status character:Greta")


async def test_a_long_order_that_has_been_dropped_is_refused(gm):
    pickers = [await gm("/injury kind:other", note="x" * 200) for _ in range(30)]
    assert (await gm.press(pickers[0], "Hans")).refused
    assert (await gm.press(pickers[-1], "Hans")).changed


@pytest.mark.parametrize("value", ["", "nonsense", "-1", "1e400", "9" * 30, "[]", "{}", '"Nobody"', '["fatal", 7]'])
async def test_a_value_that_no_menu_offered_is_refused(gm, value):
    for lines in (["/damage wounds:1"], OFFERS["Broken"], OFFERS["Roll"]):
        reply = await gm(*lines)
        for menu in (control for control in reply.controls if "options" in control):
            assert (await gm.use(reply.cards[-1], menu, value)).refused
