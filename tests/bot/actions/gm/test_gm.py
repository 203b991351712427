import pytest

from bot.cards.history.entries import PAGE
from tests.bot.buttons import HISTORY_PAGE

BROKEN = "/injury kind:broken character:Hans location:left leg"


async def test_corrections(gm):
    status = await gm("/gm set character:Hans wounds:3 insanity:4 fate:5 conscious:False", "/status character:Hans")
    assert all(words in status for words in ("3/8 W", "Insanity 4", "Fate 5", "unconscious"))
    status = await gm("/gm set character:Hans insanity:0 conscious:True", "/status character:Hans")
    assert not any(words in status for words in ("Insanity", "unconscious"))


async def test_a_correction_asks_which_pool(gm):
    picker = await gm("/campaign settings pools:distributed", "/gm set character:Hans wounds:3")
    await gm.press(picker, "Left arm")
    assert "Left arm 3/8" in await gm("/status character:Hans")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/gm set", "Give something to set"),
        ("/gm set wounds:9", "at most 8 W"),
        ("/gm set conscious:True", "awake already"),
        ("/gm clock", "Give the time"),
        ("/gm clock days:1", "no clock running"),
        ("/gm clear", "nothing to clear"),
        ("/gm effect", "Give a note"),
        ("/gm effect changes:W -1", "cannot change W"),
        ("/gm effect changes:sideways", "cannot read “sideways”"),
        ("/gm effect kind:migraines days:2", "its own rules"),
        ("/gm effect kind:missing limb location:head", "an arm or a leg"),
    ],
)
async def test_a_correction_that_makes_no_sense_is_refused(gm, line, reason):
    await gm.is_refused(f"{line} character:Hans", because=reason)


async def test_a_clock_is_changed_or_run_out(gm):
    await gm(BROKEN, "/treat fracture roll:50", "/gm clock character:Hans hours:2")
    assert "strapped" in await gm("/advance hours:1", "/status character:Hans")
    assert "strapped" not in await gm("/gm clock character:Hans minutes:0", "/status character:Hans")


async def test_what_to_clear_is_suggested_or_picked(gm, owner):
    await gm(BROKEN, "/gm effect character:Hans note:Cursed changes:WS -10")
    (suggested,) = await gm.suggestions("/gm clear character:Hans", "what", "curs")
    assert len(await gm.suggestions("/gm clock character:Hans", "clock")) == 1
    assert await owner.suggestions("/gm clear character:Hans", "what") == []
    picker = await gm("/gm clear character:Hans")
    assert len(picker.options) == 2
    await gm("/gm clear character:Hans", what=suggested)
    assert not (await gm.press(picker, "Cursed")).changed
    await gm.press(picker, "Left leg")
    status = await gm("/status character:Hans")
    assert not any(words in status for words in ("Cursed", "broken"))


async def test_a_death_can_be_cleared(gm):
    status = await gm("/injury kind:fatal character:Hans", "/gm clear character:Hans", "/status character:Hans")
    assert "Dead" not in status
    assert "Fate 2" in status


async def test_a_character_joins_with_an_old_injury(gm):
    status = await gm("/gm effect character:Hans kind:missing limb location:left leg", "/status character:Hans")
    assert all(words in status for words in ("Unhurt", "missing", "M 4 → 2", "I 35 → 15"))


async def test_settings_show_their_defaults_and_change(gm, owner):
    shown = await owner("/campaign settings")
    assert all(words in shown for words in ("tables", "single", "rising"))
    assert not (shown.changed or (await gm("/campaign settings pools:single")).changed)
    await gm("/campaign settings treatment:basic shock:stagger coma:flat secret_rolls:True")
    assert (await gm.state())["settings"] == {
        "criticals": "ask",
        "treatment": "basic",
        "pools": "single",
        "shock": "stagger",
        "toughness": "on",
        "coma": "flat",
        "secret_rolls": True,
    }


async def test_history_tells_who_did_what_with_the_dice(gm, owner):
    await owner("/damage wounds:5")
    await gm("/treat first-aid", dice=[47, 2])
    history = await owner("/history character:Hans")
    assert all(words in history for words in ("47", gm.member.mention, owner.member.mention, "Day 1, 08:00"))
    assert "Greta" not in history


async def test_history_pages_through_everything_once(gm):
    await gm(*[f"/gm effect character:Hans note:Curse{number:02}" for number in range(20)])
    pages = [await gm("/history")]
    while pages[-1].offers(older := HISTORY_PAGE.where(skip=len(pages) * PAGE)):
        pages.append(await gm.press(pages[-1], older))
    assert len(pages) > 1
    assert all(sum(f"Curse{number:02}" in page for page in pages) == 1 for number in range(20))
    assert (await gm.press(pages[1], HISTORY_PAGE.where(skip=0))).text == pages[0].text


async def test_someone_with_no_limbs_has_none_to_break(gm):
    limbs = ("left arm", "right arm", "left leg", "right leg")
    await gm(*(f"/gm effect character:Hans kind:missing limb location:{limb}" for limb in limbs))
    status = await gm("/status character:Hans")
    assert all(words in status for words in ("M 4 → 1", "WS 41 → 0", "I 35 → 0"))
    await gm.is_refused("/injury kind:broken character:Hans", because="no limbs left")


async def test_an_infection_is_cleared_by_the_word_that_added_it(gm):
    await gm("/gm effect character:Hans kind:infection", "/gm clear character:Hans what:infection")
    assert "infected" not in await gm("/status character:Hans")


async def test_an_effect_of_no_length_is_refused(gm):
    await gm.is_refused("/gm effect character:Hans changes:WS -10 minutes:0", because="above 0")


async def test_a_clock_ends_at_zero_and_a_permanent_effect_never_does(gm):
    await gm("/gm effect character:Hans note:Drunk changes:WS -10 hours:2", "/gm effect character:Hans changes:I -5")
    assert "WS 41 → 31" in await gm("/advance minutes:119", "/status character:Hans")
    at_zero = await gm("/advance minutes:1", "/status character:Hans")
    assert "Drunk" not in at_zero
    assert "I 35 → 30" in at_zero
    much_later = await gm("/rest days:365", "/status character:Hans")
    assert much_later.text == at_zero.text.replace("Day 1,", "Day 366,")


async def test_a_word_clears_only_what_has_that_word(gm):
    await gm("/gm effect character:Hans note:Charmed")
    assert "nothing by that name" in await gm("/gm clear character:Hans what:arm")
    await gm("/injury kind:broken character:Hans location:left arm", "/gm clear character:Hans what:arm")
    status = await gm("/status character:Hans")
    assert "Charmed" in status
    assert "broken" not in status


async def test_two_effects_with_one_note_are_told_apart(gm):
    await gm(
        "/gm effect character:Hans note:Cursed changes:WS -10", "/gm effect character:Hans note:Cursed changes:I -5"
    )
    picker = await gm("/gm clear character:Hans what:Cursed")
    assert picker.options == ["Cursed (1)", "Cursed (2)"]
    assert [option["description"][:2].strip() for option in picker.controls[0]["options"]] == ["WS", "I"]
    await gm.press(picker, "Cursed (2)")
    status = await gm("/status character:Hans")
    assert "WS 41 → 31" in status
    assert "I 35 →" not in status


async def test_a_correction_never_reports_what_it_did_not_do(gm):
    await gm("/gm effect character:Hans kind:migraines", "/gm set character:Hans conscious:False")
    await gm.is_refused("/gm effect character:Hans kind:migraines", because="has that already")
    await gm.is_refused("/gm set character:Hans conscious:False", because="unconscious already")
    assert "Already unconscious" in await gm("/gm set character:Hans conscious:False fate:1")


async def test_someone_whom_the_gm_heals_needs_no_first_aid(gm):
    await gm("/damage wounds:8 character:Hans", "/treat first-aid roll:100")
    assert "first aid" not in await gm("/gm set character:Hans wounds:8")
    assert "first aid" not in await gm("/status character:Hans")


async def test_a_part_of_the_body_is_not_the_start_of_a_note(gm):
    await gm("/gm effect character:Hans note:Armour of faith")
    assert not (await gm("/gm clear character:Hans what:arm")).changed
    assert (await gm("/gm clear character:Hans what:armo")).changed


async def test_a_loss_that_hardly_ever_bites_is_refused(gm):
    await gm.is_refused("/gm effect character:Hans loses:10D20-199", because="fewer than one round in ten")
    await gm.is_refused("/gm effect character:Hans loses:D20-19", because="fewer than one round in ten")
    assert "loses D10-9 W a round" in await gm("/gm effect character:Hans loses:D10-9")


async def test_five_effects_may_drain_one_character_and_no_import_brings_more(gm):
    await gm(*["/gm effect character:Hans loses:1"] * 5)
    await gm.is_refused("/gm effect character:Hans loses:1", because="At most 5 effects")
    state = await gm.state()
    effects = state["characters"][0]["effects"]
    effects.append(effects[0] | {"id": 1})
    assert (await gm.imports(state)).is_refusal("At most 5 effects")
