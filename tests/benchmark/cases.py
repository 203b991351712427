"""The commands that are timed. Each can be repeated without end."""

from collections.abc import Callable
from typing import NamedTuple

from bot.orders.time import NextRound
from tests.standin.waiting import until


def step(command, /, then=None, **options):
    """The GM types a command, and presses the button `then` on its card."""

    async def play(table):
        reply = await table.gm(command, **options)
        return await table.gm.press(reply, then) if then else reply

    return play


UNDO = step("undo")


class Case(NamedTuple):
    """The reply that `timed` returns must hold the words in `shows`: a refusal is quick, and proves nothing.

    The steps in `given` are played once for a run of samples, and undone after it. Those in `after` follow each sample.
    """

    name: str
    timed: Callable
    shows: str = ""
    given: tuple = ()
    after: tuple = ()


def _completion(command, option):
    async def complete(table):
        reply = await table.gm.complete(command, option, "ha")
        assert reply.choices
        return reply

    return complete


def _tap(foe):
    async def tap(table):
        """A new round gives Hans his attack back. The time runs until the card for the next attack has come."""
        first = await table.gm("fight")
        card = await table.gm.press(first, NextRound)
        # A tapped card loses its buttons afterwards. That edit must not fall into the time of the next tap.
        await until(lambda: not first.button(NextRound), first)
        reply = await (table.ann.press if card.button(foe) else table.ann.choose)(card, foe)
        await until(lambda: reply.button(NextRound) and not card.button(NextRound), reply)
        return reply

    return tap


_SEVERED = (step("injury", kind="severed", character="Hans", location="left leg", critical=3),)

PING = Case("The floor", step("ping"), "pong")
FLOOR_AUTOCOMPLETE = Case("The floor's autocomplete", _completion("ping", "name"))
AUTOCOMPLETE = Case("Autocomplete", _completion("status", "character"))
PARTY = Case("`/party`", step("party"), "Greta")
STATUS = Case("`/status`", step("status", character="Greta"), "Severely wounded")
PREVIEW = Case("`/treat amputation`, preview", step("treat amputation"), "Survives", _SEVERED)
DAMAGE = Case("`/damage`", step("damage", character="Hans", wounds=1), "14/20", after=(UNDO,))
DAMAGE_IN_A_FIGHT = Case("`/damage` in a fight", step("damage", character="Hans", wounds=1), "199/200", after=(UNDO,))
HISTORY = Case("`/history`", step("history"), "Hans")
NEWCOMERS_HISTORY = Case(
    "`/history` of a newcomer",
    step("history", character="Ulla"),
    "New NPC",
    given=(step("character add", name="Ulla", wounds=8, toughness=3),),
)
FIGHT = Case("The fight's card of ten", step("fight"), "Round")
ATTACK = Case("An attack by one tap, with its card", _tap("Orc 1"), "Orc 1", after=(UNDO, UNDO))
SCREEN = Case("The GM's screen", step("gm secrets"), "screen")
YEAR_OF_REST = Case("`/rest days:365`", step("rest", days=365, carer="Doc"), "Day 366", after=(UNDO,))

# A sample of the commands, for the table that compares a small campaign with a large one.
SAMPLE = [
    AUTOCOMPLETE,
    PARTY,
    STATUS,
    PREVIEW,
    DAMAGE,
    Case("`/critical`", step("critical", character="Hans", location="left leg", result=9), "Leg 9", after=(UNDO,)),
    Case(
        "An amputation's Roll", step("treat amputation", then="Roll", modifier=100), "Net modifier", _SEVERED, (UNDO,)
    ),
    Case("`/round`", step("round"), "Round", after=(UNDO,)),
    Case("A day's `/rest`", step("rest", then="Confirm"), "Day 2", after=(UNDO,)),
]
