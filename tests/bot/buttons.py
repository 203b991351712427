"""Matchers that find a button by the order that it carries, so that a rewording breaks only a test of the wording.

`gm.press(card, NEXT_ROUND)` presses one, `card.offers(STAUNCH.of("Hans"))` looks for one, and
`card.buttons == [ROLL, MY_DICE]` compares them all. For an order with no name here, use `carrying(ItsClass)`.
"""

from typing import NamedTuple

from bot.discord_io import custom_ids
from bot.orders import campaign, characters, fight, gm, harm, history, overview, time, treatment
from bot.orders.treatment import Step
from rules.campaign.character import Side
from rules.tables import Procedure
from rules.treatment.first_aid import Aid

# An order is about whoever is in the first of these fields that it fills.
_SUBJECT_FIELDS = "target", "victim", "patient", "character", "attacker", "chosen"


def order_of(control, long_orders):
    """A menu's order has no choice filled in. A button that reopens a form has no order."""
    custom_id = control["custom_id"]
    if not (parts := custom_ids.TEMPLATE.fullmatch(custom_id)):
        return None
    as_a_button = custom_ids.TEMPLATE.fullmatch(
        custom_id[: parts.start("field")] + "-" + custom_id[parts.end("field") :]
    )
    return custom_ids.order_in(as_a_button, long_orders.get(custom_id), ())


class Posted(NamedTuple):
    """A button or a menu on a card."""

    card: object
    control: dict

    @property
    def label(self):
        return self.control.get("label") or self.control["placeholder"]

    @property
    def order(self):
        return order_of(self.control, self.card.long_orders)

    @property
    def replaces(self):
        return custom_ids.TEMPLATE.fullmatch(self.control["custom_id"])["effect"] == "="

    @property
    def field(self):
        """The field of the order that a menu fills, or None for a button."""
        if "options" not in self.control:
            return None
        return self.order.__struct_fields__[int(custom_ids.TEMPLATE.fullmatch(self.control["custom_id"])["field"], 36)]

    @property
    def names(self):
        """Those whom the order is about."""
        who = next(filter(None, (getattr(self.order, field, None) for field in _SUBJECT_FIELDS)), ())
        return [self.card.names.get(each, each) for each in (who if isinstance(who, tuple) else [who])]

    def __repr__(self):
        return f"<{self.label!r}: {self.order}>"


class Matcher:
    """It equals any `Posted` that passes its test."""

    def __init__(self, description, test):
        self.description, self.test = description, test

    def __eq__(self, posted):
        return isinstance(posted, Posted) and bool(self.test(posted))

    def __hash__(self):
        return hash(self.description)

    def __repr__(self):
        return self.description

    def __or__(self, other):
        return Matcher(f"{self} or {other}", lambda posted: posted in (self, other))

    def that(self, description, test):
        return Matcher(f"{self} {description}", lambda posted: self == posted and test(posted))

    def of(self, *names):
        return self.that(f"of {', '.join(names)}", lambda posted: posted.names == list(names))

    def where(self, **fields):
        """Each keyword is a field of the order, with its value or a function that tests it."""

        def fits(posted):
            values = ((wanted, getattr(posted.order, field)) for field, wanted in fields.items())
            return all(wanted(value) if callable(wanted) else wanted == value for wanted, value in values)

        return self.that(f"with {', '.join(fields)}", fits) if fields else self


def carrying(order_class, **fields):
    return Matcher(order_class.__name__, lambda posted: isinstance(posted.order, order_class)).where(**fields)


def menu_of(order_class, field):
    return carrying(order_class).that(f"menu for {field}", lambda posted: posted.field == field)


def foe(name):
    return ANY_FOE.of(name)


def defence(kind):
    """`kind` is such as "parry" or "dodge"."""
    return ANY_DEFENCE.where(defence=kind)


def _moving(side):
    return carrying(characters.EditCharacter, details=characters.Details(side=side))


def _warned_of(posted):
    """The order that a warning asks about. Its alternatives come before it on the card."""
    orders = (Posted(posted.card, control).order for control in posted.card.controls)
    return [order for order in orders if isinstance(order, time.PassTime)][-1]


# A fight.
SHOW_FIGHT = carrying(fight.ShowFight)
ANY_FOE = carrying(fight.TapFoe)
ATTACK = carrying(fight.OpenAttackForm)
FOES_ATTACK = carrying(fight.FoesAttack)
ANY_DEFENCE = carrying(fight.Defend)
TAKE_IT = defence(None)
NEXT_ROUND = carrying(time.NextRound)
END_FIGHT = carrying(time.EndFight)
GM_SCREEN = carrying(gm.ShowScreen)
SCREEN_MENU = carrying(gm.MoveCharacters, on_screen=True)

# Blows and criticals.
ENTER_DAMAGE = carrying(harm.EnterDamage)
ROLL_DAMAGE = carrying(harm.Hit)
ROLL_CRITICAL = carrying(harm.ResolveCritical, own_dice=False, sudden_death=False, knock_out=False)
ROLL_CRITICALS = carrying(harm.ResolveCriticals, sudden_death=False, knock_out=False)
KNOCK_OUT = carrying(harm.ResolveCritical, knock_out=True) | carrying(harm.ResolveCriticals, knock_out=True)
SUDDEN_DEATH = carrying(harm.ResolveCritical, sudden_death=True) | carrying(harm.ResolveCriticals, sudden_death=True)
NAME_CRITICAL = carrying(harm.NameCritical)
SPEND_FATE = carrying(harm.SpendFate)
END_EFFECT = carrying(gm.Overrule)

# Treatment.
ANY_AID = carrying(treatment.GiveAid)
STAUNCH = carrying(treatment.GiveAid, aid=Aid.STAUNCH)
FIRST_AID = carrying(treatment.GiveAid, aid=Aid.FIRST_AID, injury=None)
FIELD_TREATMENT = carrying(treatment.GiveAid, aid=Aid.FIRST_AID, injury=bool)
FIRST_AID_ALL_ROUND = carrying(time.FirstAidAllRound)
ANY_OPERATION = carrying(treatment.PreviewOperation).that("on a new card", lambda posted: not posted.replaces)
OPERATE = ANY_OPERATION.where(procedure=Procedure.BLEEDING)
SET_LIMB = ANY_OPERATION.where(procedure=Procedure.FRACTURE)
AMPUTATE = ANY_OPERATION.where(procedure=Procedure.AMPUTATION)
PUT_UNDER = carrying(treatment.PreviewOperation, sets_consciousness=True, conscious=False)
KEEP_AWAKE = carrying(treatment.PreviewOperation, sets_consciousness=True, conscious=True)
HIRE_DOCTOR = carrying(treatment.HireDoctor)
LEAVE_IN_TOWN = carrying(treatment.Care, in_town=True)
ALL_THE_WOUNDED = carrying(treatment.Care, everyone=True)

# The dice of a critical or an operation.
ROLL = (
    ROLL_CRITICAL
    | ROLL_CRITICALS
    | carrying(treatment.RollOperation, own_dice=False)
    | carrying(treatment.RollTable, step=Step.ROLL)
)
MY_DICE = (
    carrying(harm.ResolveCritical, own_dice=True)
    | carrying(treatment.RollOperation, own_dice=True)
    | carrying(treatment.RollTable, step=Step.OWN_DICE)
)

# Time.
_ON_A_REPORT = carrying(time.PassTime).that("on a report", lambda posted: not posted.replaces)
_ON_A_WARNING = carrying(time.PassTime).that("on a warning", lambda posted: posted.replaces)
REST = _ON_A_REPORT.where(carer_was_offered=True)
CONTINUE = _ON_A_REPORT.where(carer_was_offered=False)
ATTEND = _ON_A_WARNING.that("with a carer", lambda posted: posted.order.carer != _warned_of(posted).carer)
STOP_SHORT = _ON_A_WARNING.that("cut short", lambda posted: posted.order.seconds < _warned_of(posted).seconds)

# Characters.
SEND_OFF_FOES = carrying(gm.MoveCharacters, move=gm.Move.SEND_OFF, on_screen=False)
JOIN_PARTY = _moving(Side.PARTY)
MAKE_FOE = _moving(Side.FOE)
SEND_AWAY = _moving(Side.AWAY)
CORRECT = carrying(characters.CorrectCharacter)
ASK_TO_PLAY = carrying(characters.AskToPlay)

# Questions and pages.
CONFIRM = (
    Matcher("a confirmed order", lambda posted: getattr(posted.order, "confirmed", False))
    | _ON_A_WARNING.that("as it was asked", lambda posted: posted.order == _warned_of(posted))
    | carrying(campaign.ImportCampaign, cancelled=False)
    | carrying(treatment.Care, moves_carer=True)
    | carrying(characters.EditCharacter, details=lambda details: details.player)
)
CANCEL = carrying(overview.Cancel) | carrying(campaign.ImportCampaign, cancelled=True)
EDIT_ANSWERS = carrying(characters.EditAnswers) | Matcher("a waiting form", lambda posted: posted.order is None)
KEEP_GM = carrying(campaign.NameGM, remove=False)
HISTORY_PAGE = carrying(history.ShowHistory)
PARTY_PAGE = carrying(overview.ShowParty)
