import pytest

from tests.bot.buttons import FIELD_TREATMENT, KEEP_AWAKE, MY_DICE, PUT_UNDER, ROLL, SPEND_FATE, STAUNCH

BLEEDING = "/injury kind:bleeding character:Hans critical:3"
BROKEN = "/injury kind:broken character:Hans location:left leg critical:3"
SEVERED = "/injury kind:severed character:Hans location:left arm critical:3"


async def test_the_printed_example(gm):
    preview = await gm(BLEEDING, "/treat bleeding conscious:False")
    assert not preview.changed
    # Totals of 69 and 70 are a coma of five weeks, which 15% survive.
    assert all(words in preview for words in ("Erich", "+58", "+25", "-15", "Net modifier +68", "Survives 98%"))
    assert "62 + 68 = 130" in await gm.press(preview, ROLL, dice=[62])
    status = await gm("/status character:Hans")
    assert all(words in status for words in ("Severely wounded", "asleep", "I 35 → 25"))
    status = await gm("/advance hours:26", "/status character:Hans")
    assert all(words in status for words in ("Lightly wounded", "1/8 W", "Day 2, 10:00"))
    assert "asleep" not in status


async def test_a_typed_roll_resolves_at_once_and_says_so(gm):
    card = await gm(BLEEDING, "/treat bleeding roll:90 hygiene:sewer modifier:7")
    assert all(words in card for words in ("Net modifier +40", "90 + 40 = 130", "typed"))
    assert card.changed


async def test_the_previews_controls_change_the_modifier(gm):
    preview = await gm(BLEEDING, "/treat bleeding")
    assert "Net modifier +48" in preview
    for control, net in ((PUT_UNDER, 68), ("Sewer", 53), ("Greta", -10), (KEEP_AWAKE, -30)):
        preview = await gm.press(preview, control)
        assert f"Net modifier {net:+}" in preview
        assert not preview.changed
    assert "100 - 30 = 70" in await gm.press(preview, ROLL, dice=[100])
    assert "coma" in await gm("/status character:Hans")


async def test_consciousness_follows_the_patient(gm):
    assert "Net modifier +68" in await gm(BLEEDING, "/gm set character:Hans conscious:False", "/treat bleeding")


async def test_field_treatment_and_delay_count_towards_a_fracture(gm):
    await gm.press(await gm(BROKEN), FIELD_TREATMENT, dice=[1])
    assert "Net modifier +38" in await gm("/advance days:2", "/treat fracture")
    await gm("/treat fracture roll:60", dice=[1])
    assert "strapped" in await gm("/rest days:13", "/status character:Hans")
    status = await gm("/rest", "/status character:Hans")
    assert "strapped" not in status
    assert "useless" not in status


async def test_the_other_broken_limb_is_offered(gm):
    preview = await gm(BROKEN, "/injury kind:dislocated character:Hans location:right arm", "/treat fracture")
    other = "Left leg" if preview.offers("Left leg") else "Right arm"
    assert other in await gm.press(preview, other)


async def test_an_amputation_makes_both_rolls(gm):
    card = await gm(SEVERED, "/treat amputation bleeding_roll:90 roll:70", dice=[4, 1])
    assert all(words in card for words in ("90 + 48 = 138", "70 + 48 = 118"))
    status = await gm("/advance hours:26", "/status character:Hans")
    assert all(words in status for words in ("Insanity 4", "convalescing", "missing", "Dex 31 → 15"))
    assert "convalescing" not in await gm("/advance days:7", "/status character:Hans")


async def test_treating_the_bleeding_of_a_stump_leads_to_the_amputation(gm):
    assert (await gm(SEVERED, "/treat bleeding")).text == (await gm("/treat amputation")).text


async def test_a_sound_limb_is_never_the_default(gm):
    await gm.is_refused("/treat amputation", because="give patient and location")
    assert not (await gm.tries("/treat amputation patient:Hans roll:90")).changed
    assert "Net modifier +73" in await gm("/treat amputation patient:Hans location:left arm")


async def test_a_condemned_limb_keeps_its_modifier_and_physician(gm):
    await gm(BROKEN, "/treat fracture healer:Greta roll:1", "/advance hours:5")
    preview = await gm("/treat amputation")
    assert "Greta" in preview
    assert "Net modifier -5" in preview


async def test_basic_treatment_is_an_int_test_for_surgeons(gm):
    await gm("/campaign settings treatment:basic", BLEEDING)
    await gm.is_refused("/treat bleeding", because="staunched first")
    await gm("/treat staunch roll:1")
    await gm.is_refused("/treat bleeding healer:Greta", because="takes Surgery")
    preview = await gm("/treat bleeding")
    assert "Survives 55%" in preview
    assert (await gm.press(preview, ROLL, dice=[56])).offers(SPEND_FATE)


async def test_first_aid_is_once_a_fight(owner):
    await owner("/damage wounds:5")
    assert "5/8 W" in await owner("/treat first-aid roll:55", dice=[2])
    await owner.is_refused("/treat first-aid patient:Hans", because="this fight's first aid")


@pytest.mark.parametrize(
    ("trouble", "cure", "sign"),
    [
        ("/gm effect character:Hans kind:infection", "/treat infection", "infected"),
        ("/injury kind:other character:Hans", "/treat other", "Severely wounded"),
    ],
)
async def test_a_cure_is_one_attempt_a_day(gm, trouble, cure, sign):
    assert sign in await gm(trouble, f"{cure} roll:56", "/status character:Hans")
    await gm.is_refused(f"{cure} patient:Hans roll:1", because="One attempt a day")
    assert sign not in await gm("/advance days:1", f"{cure} roll:56 modifier:1", "/status character:Hans")


async def test_the_default_healer_is_the_callers_own_then_the_carer_then_the_best(gm, bystander):
    await gm("/character add name:Leech count:2 wounds:5 toughness:3 dex:99 int:99 skills:Heal Wounds, Surgery", BROKEN)
    assert "Erich" in await gm("/treat fracture")
    assert "Greta" in await bystander("/treat fracture")
    assert "Greta" in await gm("/care carer:Greta", "/treat fracture")
    assert "Erich" in await gm("/gm set character:Greta conscious:False", "/treat fracture")


async def test_each_healer_may_try_to_staunch_once_a_round(gm):
    assert "Erich" in await gm(BLEEDING, "/treat staunch roll:99")
    assert "Greta" in await gm("/treat staunch roll:99")
    await gm.is_refused("/treat staunch", because="Every healer has tried")


async def test_nobody_operates_on_themselves_or_asleep(gm):
    await gm("/injury kind:broken character:Erich location:left leg", "/gm set character:Greta conscious:False")
    await gm.is_refused("/treat fracture healer:Erich", because="on themselves")
    await gm.is_refused("/treat fracture healer:Greta", because="not awake")


async def test_a_players_own_patient_comes_first(gm, owner):
    await gm(BROKEN, "/injury kind:broken character:Greta location:left arm")
    assert "Hans" in await owner("/treat fracture")
    picker = await gm("/treat fracture hygiene:clean")
    assert picker.options == ["Hans", "Greta"]
    assert "Net modifier +53" in await gm.press(picker, "Hans")


async def test_operating_without_surgery_needs_the_patients_owner(gm, owner, bystander):
    await gm(BROKEN)
    await bystander.is_refused("/treat fracture roll:99", because="without Surgery")
    await owner.is_refused("/treat fracture healer:Greta roll:99", because="ask the healer's player")
    preview = await bystander("/treat fracture")
    await bystander.cannot_press(preview, ROLL, because="without Surgery")
    assert (await owner.press(preview, ROLL)).changed


async def test_taking_off_a_sound_limb_needs_the_patients_owner(owner, bystander):
    await bystander("/character edit character:Greta skills:Heal Wounds, Surgery")
    line = "/treat amputation patient:Hans location:left leg"
    await bystander.is_refused(f"{line} roll:99", because="by choice")
    preview = await bystander(line)
    await bystander.cannot_press(preview, ROLL, because="by choice")
    assert (await owner.press(preview, ROLL)).changed


async def test_a_table_stores_nothing(empty, bystander):
    preview = await bystander("/table name:bleeding skill:58 toughness:5 critical:3")
    assert all(words in preview for words in ("Net modifier +68", "Survives 98%"))
    preview = await bystander.press(preview, "Heal Wounds only")
    card = await bystander.press(preview, ROLL, dice=[30, 3])
    assert "30 + 18 = 48" in card
    assert not (preview.changed or card.changed)


@pytest.mark.parametrize("name", ["bleeding", "fracture", "amputation"])
async def test_every_row_of_a_table_can_be_rolled(empty, owner, name):
    for total in range(45, 185, 5):
        card = await owner(f"/table name:{name} roll:1 modifier:{total - 1} private:True")
        assert f"1 + {total - 1} = {total}" in card
        assert card.private


async def test_an_operation_that_the_patients_owner_asks_for_can_be_rolled_by_the_two_players(gm, owner, bystander):
    await gm(BROKEN)
    preview = await owner("/treat fracture healer:Greta")
    answer = await bystander.press(preview, ROLL)
    if not answer.changed:
        answer = await owner.press(answer if answer.offers(ROLL) else preview, ROLL)
    assert answer.changed


async def test_with_no_healer_the_refusal_says_how_to_get_one(empty, owner):
    await owner("/character add name:Hans wounds:7 toughness:3", "/damage wounds:3")
    await owner.is_refused("/treat first-aid", because="skills")


async def test_a_healers_missing_characteristic_is_asked_for_by_name(gm):
    await gm("/character add name:Otto wounds:7 toughness:3 int:40 skills:Surgery", BROKEN)
    await gm.is_refused("/treat fracture healer:Otto", because="Otto's Dex")


async def test_a_healers_own_test_brings_on_their_migraine(gm):
    card = await gm("/gm effect character:Erich kind:migraines", BLEEDING, "/treat staunch healer:Erich")
    assert "migraine" in card
    assert "Int 55 → 50" in await gm("/status character:Erich")


async def test_the_wrong_side_takes_nobodys_sound_limb(gm, owner):
    await gm("/injury kind:severed character:Greta location:right leg")
    await owner.is_refused("/treat amputation location:left leg roll:70", because="patient")


async def test_the_gms_modifier_does_not_pass_to_a_later_injury(gm, owner):
    old = await gm(BROKEN, "/treat fracture modifier:50")
    await gm("/undo", BROKEN)
    afresh = await owner.press(old, ROLL)
    assert not afresh.changed
    assert "Net modifier +48" in afresh


async def test_a_surgeon_alone_passes_over_field_treatment_for_what_they_can_do(gm):
    await gm("/campaign settings pools:distributed", "/character edit character:Erich skills:-Heal Wounds")
    await gm("/character edit character:Greta skills:none", BROKEN, "/damage wounds:5 character:Hans location:body")
    assert "Body 7 → 9/12" in await gm.tries("/treat first-aid", dice=[1, 2])


async def test_a_bare_refusal_gives_the_only_patients_reason(gm):
    await gm("/damage wounds:8 character:Hans", "/treat first-aid roll:100")
    await gm.is_refused("/treat first-aid", because="24 hours")


async def test_nobody_who_is_known_to_be_dying_is_told_when_they_will_be_fit(gm):
    card = await gm(BLEEDING, "/treat bleeding roll:1")
    assert "dies in" in card
    assert "Fit" not in card


async def test_staunching_is_offered_only_while_someone_may_try(gm):
    assert (await gm(BLEEDING, "/treat staunch roll:100")).offers(STAUNCH)
    assert not (await gm("/treat staunch roll:100")).offers(STAUNCH)


async def test_magic_on_the_comatose_is_refused_for_that_reason(gm):
    await gm(BLEEDING, "/treat bleeding roll:12")
    await gm.is_refused("/heal potion", because="coma")


async def test_a_coma_offers_the_lower_risk_only_while_no_day_is_missed(gm):
    assert "5%" in await gm(BLEEDING, "/treat bleeding roll:12")
    status = await gm("/advance days:1", "/status character:Hans")
    assert "10%" in status
    assert "5%" not in status


@pytest.mark.parametrize("typed", [True, False])
async def test_a_wound_with_no_location_is_the_one_treated_as_the_body(gm, typed):
    await gm("/injury kind:bleeding character:Hans critical:1")
    await gm("/injury kind:bleeding character:Hans location:left arm critical:4")
    if typed:
        await gm("/treat bleeding location:body roll:80")
    else:
        await gm.press(await gm("/treat bleeding location:body"), ROLL, dice=[80])
    (hans, *_) = (await gm.state())["characters"]
    assert [injury.get("location") for injury in hans["injuries"]] == ["left arm"]


async def test_a_settings_survival_counts_the_amputation_that_a_botch_brings(gm):
    # At -55 every face condemns the limb. The amputation is at -45, where no first roll passes 55, and all die.
    preview = await gm(BROKEN, "/treat fracture modifier:-103")
    assert all(words in preview for words in ("Net modifier -55", "100% Limb must come off", "Survives 0%"))
    assert "Survives 0%" in await gm("/table name:fracture modifier:-55")


async def test_a_preview_states_what_each_result_costs(gm):
    setting = await gm(BROKEN, "/treat fracture")
    assert all(words in setting for words in ("disabled: M -2, I -20", "stiff: M -1, I -10", "by 30 or more"))
    amputation = await gm("/treat amputation patient:Hans location:left leg")
    assert "Migraines for life: after a test of Ld" in amputation
    assert "Low blood pressure for life: faints" in amputation
    assert "They lose the left leg: M halved, I -20" in amputation
    assert "D6 Insanity" in amputation
    assert "Insanity" not in await gm.press(amputation, PUT_UNDER)


async def test_a_result_states_what_it_costs(gm):
    assert "disabled: M -2, I -20" in await gm(BROKEN, "/treat fracture roll:20")
    assert "every percentage -5" in await gm(BLEEDING, "/treat bleeding roll:30")
    card = await gm("/treat amputation patient:Greta location:right arm bleeding_roll:90 roll:90")
    assert "Right arm missing · Dex and BS halved" in card


async def test_no_unskilled_physician_is_offered_beside_a_real_one(gm):
    preview = await gm("/character add name:Udo wounds:5 toughness:3 dex:40 int:40", BROKEN, "/treat fracture")
    assert preview.offers("Greta")
    assert not preview.offers("Udo")


async def test_my_dice_takes_an_operations_d100s_once(gm, owner, bystander):
    preview = await gm(SEVERED, "/treat amputation")
    await bystander.cannot_press(preview, MY_DICE, because="ask the healer's player")
    form = await owner.press(preview, MY_DICE)
    assert list(form.fields) == ["First D100: bleeding", "Second D100: stump"]
    card = await owner.fill(form, bleeding_roll=90, roll="00")
    assert all(words in card.public for words in ("90 + 48 = 138 (typed in)", "100 + 48 = 148 (typed in)"))
    await gm.cannot_press(preview, ROLL, because="no left arm left")


async def test_my_dice_rolls_nothing_if_things_change_while_the_form_is_open(gm):
    form = await gm.press(await gm(BROKEN, "/treat fracture"), MY_DICE)
    await gm("/advance days:1")
    afresh = await gm.fill(form, roll=50)
    assert not afresh.changed
    assert all(words in afresh for words in ("nothing was rolled", "Net modifier +38"))


async def test_my_dice_under_basic_treatment_is_the_int_test(gm):
    preview = await gm("/campaign settings treatment:basic", BROKEN, "/treat fracture")
    assert "65 (typed in) against 65" in await gm.fill(await gm.press(preview, MY_DICE), roll=65)


@pytest.mark.parametrize(
    ("name", "dice"), [("bleeding", {"roll": 62}), ("amputation", {"bleeding_roll": 70, "roll": 62})]
)
async def test_my_dice_on_a_table(empty, owner, name, dice):
    form = await owner.press(await owner(f"/table name:{name} skill:58 toughness:5 critical:3"), MY_DICE)
    card = await owner.fill(form, **dice)
    assert "62 + 68 = 130 (typed in)" in card
    assert not card.changed
