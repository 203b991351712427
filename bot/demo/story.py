"""The demo's script: the ambush that it opens on, and the tour that follows."""

from typing import NamedTuple


class Stop(NamedTuple):
    chapter: str
    hint: str
    line: str
    done_by: tuple[str, ...]
    """The beginnings, in lower case, of the lines that count as this stop."""


AMBUSH = (
    "/character add name:Hans profile:4 41 30 4 4 8 35 1 31 27 30 38 30 26 fate:2 player:Player"
    " armour:mail shirt, helmet",
    "/character add name:Greta profile:4 33 42 3 3 7 44 1 38 30 35 33 31 40 fate:1 armour:leather jacket",
    "/character add name:Erich profile:4 28 25 3 3 6 32 1 61 35 55 41 40 33 skills:Heal Wounds, Surgery",
    "/hit damage:8 character:Greta attack_roll:24",
    "/hit damage:14 character:Hans attack_roll:39",
    "/injury kind:severed",
    "/treat staunch roll:31",
)

TOUR = (
    Stop(
        chapter="The amputation",
        hint="An ambush has cost Hans a leg, and he has a day to live. See the surgeon’s odds.",
        line="/treat amputation",
        done_by=("/treat amputation", "press amputate"),
    ),
    Stop(
        chapter="How Hans stands",
        hint="Look Hans over: his wounds, his clocks and his profile.",
        line="/status character:Hans",
        done_by=("/status",),
    ),
    Stop(
        chapter="A week at the inn",
        hint="Let a week go by. Sawbones does the bookkeeping.",
        line="/rest days:7",
        done_by=("/rest", "press rest"),
    ),
)

EMPTY_TOUR = (
    Stop(
        chapter="A first fight",
        hint="The campaign is empty. The help has a first fight in five commands.",
        line="/help",
        done_by=("/help",),
    ),
)

# The buttons that come before the tour's next stop, by how their labels begin, the most pressing first.
BUTTON_HINTS = {
    "Roll the critical": "That is a critical. The chart is built in, so no rulebook is needed.",
    "Roll": "Those are the exact odds. Nothing happens until you roll.",
    "Spend Fate": "The dice were cruel, but a Fate Point can cancel that.",
    "Have ": "Sawbones asks before time is wasted, and offers the remedy.",
    "Confirm": "Sawbones asks first when something is at stake.",
    "Continue": "Time stopped, because something happened. Let it run on.",
    "First aid all round": "One press patches up everyone who needs it.",
}

LAST_HINT = "The table is yours. Type / to see every command."
LAST_LINES = ("/party live:True", "/history", "as player", "/help")

PLAYER_HINT = "You are the player. The GM’s private replies and secret rolls are hidden from you."
PLAYER_LINES = ("as GM", "/status", "/party")
