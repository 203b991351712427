"""Who may do what. The subject is always Hans, who is the owner's."""

import pytest

from bot.orders.overview import ShowStatus
from bot.orders.treatment import PreviewOperation
from tests.bot import buttons

GM, OWNER, ALL = {"gm"}, {"gm", "owner"}, {"gm", "owner", "bystander"}

HURT = "/damage wounds:7 character:Hans"
BLEEDING = "/injury kind:bleeding character:Hans"
BROKEN = "/injury kind:broken character:Hans location:left leg"
SEVERED = "/injury kind:severed character:Hans location:left arm"
INFECTED = "/gm effect character:Hans kind:infection"
RIBS = "/injury kind:other character:Hans"
DEAD = "/injury kind:fatal character:Hans"
GOBLINS = "/character add name:Goblin count:2 profile:S 3, T 3, W 5"
ARMED = "/character edit character:Greta profile:WS 30, S 3"
WOLF = "/character add name:Wolf count:1 profile:WS 30, S 3, T 3, W 50"
STAUNCHED = BLEEDING, "/treat staunch roll:1"

# Each command, who may give it, and what the GM does beforehand.
COMMANDS = [
    ("/character add name:Otto wounds:5 toughness:3", ALL),
    ("/character edit character:Hans fate:1", OWNER),
    ("/character remove character:Hans", OWNER),
    ("/character clear", GM, "/character add name:Rat count:2 wounds:1 toughness:1"),
    ("/damage wounds:7 character:Hans", OWNER),
    ("/hit damage:16 character:Hans location:left arm", OWNER),
    ("/hit damage:16 character:Goblin 1 location:left arm", ALL, GOBLINS),
    ("/hit damage:16 character:Goblin 1-2", ALL, GOBLINS),
    ("/hit attacker:Hans character:Goblin 1 bonus:-9", OWNER, GOBLINS),
    ("/hit attacker:Goblin 1 character:Hans bonus:-9", OWNER, GOBLINS),
    ("/hit attacker:Goblin 1 character:Goblin 2 bonus:-9", GM, GOBLINS),
    ("/damage wounds:1 character:party", GM),
    ("/fall yards:1 character:Hans", OWNER),
    ("/fall yards:1 character:Goblin 1", GM, GOBLINS),
    ("/critical character:Hans result:9 location:left leg", OWNER),
    ("/critical character:Goblin 1 result:15", ALL, GOBLINS, "/damage wounds:9 character:Goblin 1"),
    ("/critical character:Goblin 1 result:15", GM, GOBLINS),
    (BLEEDING, OWNER),
    ("/injury kind:broken character:Hans", OWNER),
    (DEAD, OWNER),
    ("/treat bleeding", ALL, BLEEDING),
    ("/treat bleeding modifier:5", GM, BLEEDING),
    ("/treat bleeding conscious:False", GM, BLEEDING),
    ("/treat bleeding secret:True", GM, BLEEDING),
    ("/treat fracture", ALL, BROKEN),
    ("/treat fracture healer:Erich roll:70", OWNER, BROKEN),
    ("/treat amputation", ALL, SEVERED),
    ("/treat first-aid roll:1", ALL, HURT),
    ("/treat first-aid healer:Erich roll:99", OWNER, HURT),
    ("/treat first-aid healer:Greta roll:99", {"gm", "bystander"}, HURT),
    ("/treat first-aid modifier:0 roll:99", GM, HURT),
    ("/treat staunch roll:1", ALL, BLEEDING),
    ("/treat infection", ALL, INFECTED),
    ("/treat other roll:99", ALL, RIBS),
    ("/heal potion character:Hans", ALL, HURT),
    ("/heal potion character:Hans amount:7", GM, HURT),
    ("/heal spell character:Hans", ALL, HURT),
    ("/heal spell character:Hans amount:7", GM, HURT),
    ("/test characteristic:I character:Hans", OWNER),
    ("/care patient:Hans", OWNER, HURT),
    ("/care patient:Hans carer:Greta", {"gm", "bystander"}, HURT),
    ("/care patient:Hans stop:True", OWNER, HURT, "/care"),
    ("/rest days:2", GM, *STAUNCHED),
    ("/advance days:1", GM, *STAUNCHED, "/treat bleeding roll:1 modifier:-99"),
    ("/rest days:2", GM, HURT),
    ("/round", GM),
    ("/fight", ALL, WOLF),
    ("/attack target:Wolf 1 attacker:Hans roll:99", OWNER, WOLF, "/character edit character:Hans profile:A 2"),
    ("/attack target:Hans attacker:Wolf 1 roll:1", GM, WOLF),
    ("/aftermath", GM, HURT, GOBLINS),
    ("/status character:Hans", ALL, BROKEN, INFECTED, RIBS),
    ("/status character:Hans", ALL, "/damage wounds:3 character:Hans"),
    ("/status", ALL),
    ("/party", ALL),
    ("/party live:True", ALL),
    ("/table name:bleeding", ALL),
    ("/undo", GM),
    ("/redo", GM, "/undo"),
    ("/history", ALL, *["/round"] * 12),
    ("/fate character:Hans", OWNER, DEAD),
    ("/gm set character:Hans insanity:1", GM),
    ("/gm clock character:Hans hours:1", GM, "/gm set character:Hans conscious:False"),
    ("/gm clear character:Hans", GM, INFECTED, RIBS),
    ("/gm effect character:Hans note:Cursed", GM),
    ("/gm secrets", GM),
    ("/campaign settings", ALL),
    ("/campaign settings shock:on", GM),
    ("/campaign date", ALL),
    ("/campaign date date:Sonnstill 2512", GM),
    ("/campaign gm", GM),
    ("/campaign new name:Other", GM),
    ("/campaign export", GM),
    ("/campaign import", GM),
    ("/campaign delete", GM),
    ("/forget-me", ALL),
    ("/help", ALL),
]

# Who may use a control on a public card of the GM's, on which Erich the NPC is any physician.
CONTROLS = {
    buttons.NAME_CRITICAL: OWNER,
    buttons.SUDDEN_DEATH: OWNER,
    buttons.MY_DICE: OWNER,
    buttons.ANY_AID: ALL,
    buttons.FIRST_AID_ALL_ROUND: ALL,
    buttons.ANY_OPERATION: ALL,
    buttons.SPEND_FATE: OWNER,
    buttons.ROLL: OWNER,
    buttons.menu_of(PreviewOperation, "hygiene"): OWNER,
    buttons.menu_of(PreviewOperation, "healer"): ALL,
    buttons.PUT_UNDER: GM,
    buttons.KEEP_AWAKE: GM,
    buttons.menu_of(ShowStatus, "character"): ALL,
    buttons.JOIN_PARTY: GM,
    buttons.MAKE_FOE: GM,
    buttons.SEND_AWAY: GM,
    buttons.LEAVE_IN_TOWN: GM,
    buttons.REST: GM,
    buttons.NEXT_ROUND: GM,
    buttons.END_FIGHT: GM,
    buttons.END_EFFECT: GM,
    buttons.GM_SCREEN: GM,
    buttons.SCREEN_MENU: GM,
    buttons.SEND_OFF_FOES: GM,
    buttons.ATTEND: GM,
    buttons.KEEP_GM: OWNER,  # The owner has just been named.
    buttons.CONFIRM: GM,
    buttons.STOP_SHORT: GM,
    buttons.CANCEL: GM,
    buttons.CONTINUE: GM,
    buttons.HIRE_DOCTOR: GM,
    buttons.CORRECT: GM,
    buttons.ASK_TO_PLAY: ALL,
    buttons.ANY_FOE: ALL,
    buttons.ATTACK: ALL,
    buttons.FOES_ATTACK: GM,
    buttons.ANY_DEFENCE: OWNER,
}


LACK_OF_LEAVE = (
    "Only the GM",
    "not your character",
    "ask the healer's player",
    "Ask the GM",
    "no extras of yours",
    "attacks only foes",
)


def may_use(control, line):
    of_a_goblins_critical = line.startswith("/hit") and "character:Goblin" in line and not control.order.is_fight_button
    if line.startswith("/table") or of_a_goblins_critical:
        return ALL
    if control == buttons.CORRECT and "character:Hans" in line:
        return OWNER
    rows = [who for matcher, who in CONTROLS.items() if control == matcher]
    assert rows, f"nothing says who may use {control}"
    return rows[0]


def in_turn(allowed):
    """Those who are refused go first, since they change nothing."""
    return sorted(ALL - allowed) + sorted(allowed)


def check_verdict(reply, may):
    if may:
        assert not reply.refused, reply
    else:
        assert any(map(reply.is_refusal, LACK_OF_LEAVE)), reply


class Trial:
    """One row's command and presses. They share a server until one of them changes it."""

    def __init__(self, table, line, setup):
        self.table, self.line, self.setup = table, line, setup
        self.is_set_up = self.changed = False
        # The card that was last given, for as long as no press on it has been accepted.
        self.card = None

    async def give(self, role):
        table, values = self.table, {}
        table.dice.chance.seed(1)  # So that the card has the same controls each time.
        if self.changed:
            table.gm, table.owner, table.bystander = table.new_server()
            await table.seat_party()
        if self.changed or not self.is_set_up:
            await table.gm(ARMED, *self.setup)
        if self.line == "/campaign import":
            values["file"] = "campaign.json", await table.gm.export()
        if self.line == "/campaign gm":
            values["user"] = table.owner.member
        reply = await getattr(table, role).tries(self.line, **values)
        self.is_set_up, self.changed, self.card = True, reply.changed, reply.cards[-1]
        return reply

    async def press(self, role, presser, index):
        """Use a control of the card that `role` gets."""
        if not self.card:
            await self.give(role)
        control = self.card.controls[index]
        value = control.get("options", [{}])[0].get("value")
        answer = await getattr(self.table, presser).use(self.card, control, value)
        if not answer.refused:
            self.changed, self.card = self.changed or answer.changed, None
        return answer


async def test_every_command_has_a_row(table):
    assert {table.parse(line)[0] for line, *_ in COMMANDS} == set(table.commands)


@pytest.mark.parametrize("row", COMMANDS, ids=lambda row: row[0])
async def test_who_may_give_a_command_and_use_its_controls(table, row):
    line, allowed, *setup = row
    trial = Trial(table, line, setup)
    for role in in_turn(allowed):
        reply = await trial.give(role)
        check_verdict(reply, role in allowed)
        for index, control in enumerate(reply.controls):
            if reply.private and (role != "gm" or "secret" not in line):
                check_verdict(await trial.press(role, role, index), may=True)
            elif role == "gm":
                who = may_use(buttons.Posted(reply.cards[-1], control), line)
                for presser in GM if reply.private else in_turn(who):
                    check_verdict(await trial.press(role, presser, index), presser in who)
