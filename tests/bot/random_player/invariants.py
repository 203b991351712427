"""What must hold of every answer, and of everything that an answer offers."""

from itertools import product

from msgspec.structs import replace

from bot.cards.core.card import Button
from bot.orders.characters import Details, EditAnswers, EditCharacter
from bot.orders.fight import FoesAttack, OpenAttackForm
from bot.orders.gm import Correct
from bot.orders.harm import SpendFate
from bot.orders.history import Undo
from bot.orders.overview import Cancel
from bot.orders.time import EndFight, NextRound, PassTime
from bot.orders.treatment import GiveAid, Operate, PreviewOperation, RollOperation
from rules.attacks.wielding import can_use
from rules.errors import Refusal
from rules.events import Purpose, Tested
from tests.bot.random_player.offers import defaults_of, menus_of, offers_in

_LONGEST_LABEL = 38
_SHEET = "name", "profile", "skills", "armour", "weapons", "left_handed", "owner", "fate"
_CARE = Purpose.FIRST_AID, Purpose.FIELD_TREATMENT, Purpose.STAUNCH, Purpose.CURE, Purpose.OTHER, Purpose.CARE
# Trying every entry of every menu would leave little time for play.
_ENTRIES_TRIED = 2


class Fault(AssertionError):
    def __init__(self, invariant, details):
        super().__init__(f"{invariant}: {details}")
        self.invariant = invariant


def check_answer(answer):
    _check_labels(answer)
    _check_fight_buttons(answer)
    _check_nothing_changed(answer)
    if not isinstance(answer.order, Undo):
        _check_sheets(answer)
        _check_care(answer)
    return answer


def _controls(cards):
    return [control for card in cards for control in card.controls]


def _labels(answer):
    return [each.label for each in _controls(answer.cards) if isinstance(each, Button)]


def _asks_to_confirm(answer):
    return any(isinstance(each.order, Cancel) for each in _controls(answer.cards))


def _check_labels(answer):
    for label in _labels(answer):
        if len(label) > _LONGEST_LABEL:
            raise Fault("A label is too long", label)


def _check_fight_buttons(answer):
    is_on, public = answer.after.in_a_fight, [card for card in answer.cards if not card.private]
    if is_on and any(label.startswith("Rest") for label in _labels(answer)):
        raise Fault("Rest is offered in a fight", answer.text)
    took_back_first_act = isinstance(answer.order, Undo) and not answer.order.redo and answer.before.in_a_fight
    needs_them = (is_on or took_back_first_act) and (answer.acted or isinstance(answer.order, Cancel))
    has_them = {NextRound, EndFight} <= {type(each.order) for each in _controls(public)}
    if needs_them and public and not has_them and not _asks_to_confirm(answer):
        raise Fault("A change in a fight lacks the fight's buttons", answer.text)


def _check_nothing_changed(answer):
    is_preview = any(isinstance(each.order, RollOperation) for each in _controls(answer.cards))
    is_question = answer.asked or answer.form or _asks_to_confirm(answer)
    must_not_change = is_question or is_preview or answer.refused or isinstance(answer.order, Cancel)
    if must_not_change and answer.export_changed and not _landed_hits_and_asked_again(answer):
        raise Fault("A question, a refusal or a Cancel changed the campaign", answer.text)


def _landed_hits_and_asked_again(answer):
    def has_hits(campaign):
        return any(each.hits for each in campaign.fighters.values())

    was_confirmed = isinstance(answer.order, PassTime) and answer.order.shown and not answer.refused
    landed = has_hits(answer.before) and not has_hits(answer.after)
    return was_confirmed and landed and answer.after.now == answer.before.now


def _check_sheets(answer):
    order = answer.order
    # A button such as Join the party sends an edit too, but only of the side.
    if isinstance(order, EditCharacter) and replace(order.details, side=None, hidden=None) != Details():
        return
    for id in answer.before.characters.keys() & answer.after.characters.keys():
        was, now = answer.before.characters[id], answer.after.characters[id]
        changed = {field for field in _SHEET if getattr(was, field) != getattr(now, field)}
        if was.hidden != now.hidden:  # Their name may be taken there, and they then get a number.
            changed.discard("name")
        if isinstance(order, SpendFate | Correct):
            changed.discard("fate")
        if changed:
            raise Fault("A sheet changed without an edit", f"{was.name}'s {', '.join(sorted(changed))}")


def _check_care(answer):
    if isinstance(answer.order, GiveAid | Operate | PreviewOperation | RollOperation) and answer.order.healer:
        return  # A healer who is named may treat from anywhere.
    for patient, healer in _care_in(answer):
        if patient.is_away != healer.is_away:
            raise Fault("Care spans two places", f"{healer.name} for {patient.name}")


def _care_in(answer):
    """Each patient and healer of a treatment, a day's care, an operation's preview or a new bed."""
    everyone = {**answer.before.characters, **answer.after.characters}
    in_view = {each.name: each for each in everyone.values() if not each.hidden}
    for entry in answer.log:
        if isinstance(entry.event, Tested) and entry.event.purpose in _CARE:
            yield everyone[entry.who], in_view[entry.event.tester]
    for control in _controls(answer.cards):
        if isinstance(control.order, RollOperation):
            yield everyone[control.order.patient], everyone[control.order.healer]
    for patient in answer.after.characters.values():
        carer, was = answer.after.carer_of(patient), answer.before.characters.get(patient.id)
        if carer and not (was and was.bed and was.bed.carer == carer.id):
            yield patient, carer


async def check_import(table):
    export, elsewhere = table.export(), table.copy(empty=True)
    try:
        await elsewhere.import_file(export)
    except Refusal as refusal:
        raise Fault("An export cannot be imported", refusal) from None
    if elsewhere.export() != export:
        raise Fault("An import differs from its export", "")


async def check_offers(table, answer, chance):
    """Try what the answer offers on copies of the table. Those answers are checked too."""
    if form := answer.form:
        await _check_form(table, answer.seat, form, chance)
    for offer in offers_in(answer):
        some_entries = chance.sample(offer.entries, min(len(offer.entries), _ENTRIES_TRIED))
        for entries in [[each] for each in some_entries] or [[]]:
            await _check_offer(table, offer, entries)


async def _check_offer(table, offer, entries):
    if _hides_a_secret(table.campaign, offer):
        return
    refusals = []
    for seat in offer.meant_for(table):
        answer = check_answer(await table.copy().send(seat, offer.order(entries)))
        if answer.form and not isinstance(answer.order, EditAnswers):  # That one opens on what was refused.
            answer = check_answer(await table.copy().submit(seat, answer.form, defaults_of(answer.form)))
        if not answer.refused:
            return
        refusals.append(f"{seat} is told: {answer.text}")
    raise Fault("An offer can only refuse", f"{[offer.label, *(each.label for each in entries)]}. {refusals}")


def _hides_a_secret(campaign, offer):
    """Whether its absence would tell players of a veiled foe's attacks left, reloading, profile or weapons."""

    def may_be_unable(foe):
        fighter = campaign.fighter(foe)
        if foe.is_down or fighter.sits_out or fighter.this_round.took_turn:
            return False
        is_spent = fighter.spent_attacks or foe.lost_attacks or fighter.loaded_in > campaign.world.round
        return is_spent or not can_use(foe, campaign.in_hand(foe))

    veiled = campaign.those(lambda each: each.veiled and each.is_foe_in_view)
    if isinstance(offer.control.order, OpenAttackForm):  # Someone who is alone can only change to a spare weapon.
        here = campaign.those(lambda each: not (each.death or each.hidden or each.is_away))
        return len(here) == 1 and here == veiled
    return isinstance(offer.control.order, FoesAttack) and any(map(may_be_unable, veiled))


async def _check_form(table, seat, form, chance):
    """An entry of a form's menu must be accepted with some answers to its other fields."""
    menus, defaults = menus_of(form), defaults_of(form)
    entries = [(key, label) for key in menus for label in menus[key]]
    for key, label in chance.sample(entries, min(len(entries), 2 * _ENTRIES_TRIED)):
        choices = {each: menus[each].values() for each in menus} | {key: [menus[key][label]]}
        if "weapon" in defaults and "weapon" not in menus:
            choices["weapon"] = ["", "sword", "sling"]
        if "modifier" in defaults:
            choices["modifier"] = ["", "+30"]
        combinations = (dict(zip(choices, values, strict=True)) for values in product(*choices.values()))
        for chosen in ({key: menus[key][label]}, *combinations):
            answer = check_answer(await table.copy().submit(seat, form, defaults | chosen))
            if not answer.refused:
                break
        else:
            raise Fault("A form's entry can only refuse", f"{label} in {form.title}. {seat} is told: {answer.text}")
