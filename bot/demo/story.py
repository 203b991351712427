"""The demo's script: the ambush that it opens on, and the tour that follows."""

from typing import NamedTuple


class Stop(NamedTuple):
    chapter: str
    hint: str
    line: str
    done_by: tuple[str, ...]
    """The beginnings, in lower case, of the lines that count as this stop."""
    can_kill: bool = False
    """If its answer offers Fate, someone has died. In a fight Fate is on offer anyway, and is not pressed on anyone."""


AMBUSH = (
    "/character add name:Hans profile:4 41 30 4 4 8 35 1 31 27 30 38 30 26 fate:2 player:Player"
    " armour:mail shirt, helmet",
    "/character add name:Greta profile:4 33 42 3 3 7 44 1 38 30 35 33 31 40 fate:1 armour:leather jacket",
    "/character add name:Erich profile:4 28 25 3 3 6 32 1 61 35 55 41 40 33 skills:Heal Wounds, Surgery",
    "/hit damage:8 character:Greta attack_roll:24",
    "/hit damage:14 character:Hans attack_roll:39",
    "/critical roll:55",
    "/treat staunch roll:31",
)

TOUR = (
    Stop(
        chapter="The amputation",
        hint="An ambush has cost Hans a leg, and he has a day to live. See the surgeon’s odds.",
        line="/treat amputation",
        done_by=("/treat amputation", "press operate on the stump"),
        can_kill=True,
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
        can_kill=True,
    ),
    Stop(
        chapter="A fight",
        hint="Goblins come out of the cellar. One command adds all three.",
        line="/character add name:Goblin profile:WS 25, S 3, T 3, W 5 count:3",
        done_by=("/character add name:goblin ",),
    ),
    Stop(
        chapter="A fight",
        hint="Greta lands a blow. Sawbones rolls its damage and where it falls.",
        line="/hit character:Goblin 1 attacker:Greta",
        done_by=("/hit character:goblin", "/hit attacker:"),
    ),
    Stop(
        chapter="A critical",
        hint="A goblin strikes back, hard. Damage rolled at the table is typed in.",
        line="/hit damage:11 character:Greta location:head",
        done_by=("/hit damage:",),
    ),
    Stop(
        chapter="A critical",
        hint="A Fate Point on the card would cancel that. Or go on to the next round.",
        line="/round",
        done_by=("/round", "press next round"),
    ),
    Stop(
        chapter="The aftermath",
        hint="The goblins run. End the fight, and see who needs what.",
        line="/aftermath",
        done_by=("/aftermath", "press end the fight"),
        can_kill=True,
    ),
)

EMPTY_TOUR = (
    Stop(
        chapter="A first fight",
        hint="The help has a first fight in five commands.",
        line="/help",
        done_by=("/help",),
    ),
)

# The buttons that come before the tour's next stop, by how their labels begin, the most pressing first.
BUTTON_HINTS = {
    "Roll the critical": "That is a critical. The chart is built in, so no rulebook is needed.",
    "Roll": "Those are the exact odds. Nothing happens until you roll.",
    "Have ": "Sawbones asks before time is wasted, and offers the remedy.",
    "Confirm": "Sawbones asks first when something is at stake.",
    "Continue": "Time stopped, because something happened. Let it run on.",
    "First aid all round": "One press patches up everyone who needs it.",
}
AFTER_A_DEATH = {"Spend Fate": "The dice were cruel, but a Fate Point cancels a death."}

LAST_HINT = "The table is yours. Type / to see every command."
LAST_LINES = ("/party live:True", "/history", "as player", "/help")

PLAYER_HINT = "You are the player. The GM’s private replies and secret rolls are hidden from you."
PLAYER_LINES = ("as GM", "/status", "@Player Wounds")
