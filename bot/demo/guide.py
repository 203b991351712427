"""The demo's opening, and the tour that suggests each next step.

A suggestion is worked out afresh from the campaign and the cards on screen, so it holds after any dice, detour or undo.
"""

from typing import NamedTuple

from msgspec import Struct

from bot.demo.posts import Button, Post
from rules.campaign import Campaign
from rules.campaign.character import Category, Character
from rules.campaign.conditions import Bleeding
from rules.gametime import FIRST_MORNING

AMBUSH = (
    "/character add name:Hans profile:4 41 30 4 4 8 35 1 31 27 30 38 30 26 fate:2 player:Player"
    " armour:mail shirt, helmet",
    "/character add name:Greta profile:4 33 42 3 3 7 44 1 38 30 35 33 31 40 fate:1 player:Ann armour:leather jacket",
    "/character add name:Erich profile:4 28 25 3 3 6 32 1 61 35 55 41 40 33 skills:Heal Wounds, Surgery",
    "/hit damage:8 character:Greta attack_roll:24",
    "/hit damage:14 character:Hans attack_roll:39",
    "/critical roll:55",
    "/treat staunch roll:31",
)


class Step(NamedTuple):
    hint: str
    # Each can be sent as it stands. The hint is about the first.
    lines: list[str]


class Advice(Struct):
    hint: str
    lines: list[str]
    # Each chapter of the tour, and whether it is done.
    chapters: dict[str, bool]


AFTER_THE_TOUR = Step(
    "The table is yours. Type / to see every command.", ["/party live:True", "/history", "as Player", "/help"]
)
AS_A_PLAYER = Step(
    "You are a player. The GM’s private replies and secret rolls are hidden from you.",
    ["as GM", "/status", "@Player Wounds"],
)

# Buttons to press before the tour goes on, by the start of their labels, the most urgent first.
_URGENT_BUTTONS = {
    "Roll the critical": "That is a critical. The chart is built in, so no rulebook is needed.",
    "Roll": "Those are the exact odds. Nothing happens until you roll.",
    "Continue": "Time stopped, because something happened. Let it run on.",
}
_CARE_BUTTONS = {
    "Staunch": "Stop the bleeding first.",
    "Operate": "That needs the surgeon. See the odds.",
    "Set the limb": "That needs the surgeon. See the odds.",
    "Amputate": "That needs the surgeon. See the odds.",
    "First aid all round": "One press patches up everyone who needs it.",
    "Rest": "One press rests the patient with the best carer, until they are fit or something needs deciding.",
}


class Guide:
    """`campaign` is the players' view, and `buttons` are those on the latest answer that the viewer can see."""

    def __init__(self, campaign: Campaign, posts: list[Post], buttons: dict[str, Button]) -> None:
        self._campaign, self._posts, self._buttons = campaign, posts, buttons
        self._party = campaign.those(lambda each: each.present)
        self._hans = next((each for each in self._party if each.name == "Hans"), None)

    def advise(self, is_gm: bool) -> Advice:
        step = self._for_the_gm() if is_gm else AS_A_PLAYER
        return Advice(step.hint, step.lines, self._chapters())

    def _chapters(self) -> dict[str, bool]:
        if not self._hans:
            return {}
        saved = not self._hans.death and not _has_a_stump(self._hans)
        return {"Saving Hans": saved, "His recovery": saved and _is_fit(self._hans)}

    def _for_the_gm(self) -> Step:
        if not self._campaign.characters:
            return Step("The help walks through a first fight.", ["/help"])
        return self._warning() or self._death() or self._press(_URGENT_BUTTONS) or self._recovery() or AFTER_THE_TOUR

    def _press(self, hints: dict[str, str]) -> Step | None:
        """Suggest the first of these buttons that is on the latest answer."""
        for start, hint in hints.items():
            for name in self._buttons:
                if name.startswith(start):
                    return Step(hint, [f"press {name}"])
        return None

    def _warning(self) -> Step | None:
        """Suggest a question's safe answers. The bot colours the others red."""
        if not any(name.startswith("Confirm") for name in self._buttons):
            return None
        safe = [f"press {name}" for name, button in self._buttons.items() if button.style != "danger"]
        return Step("Sawbones asks first when something is at stake, and offers the remedy.", safe)

    def _death(self) -> Step | None:
        dead = next((each for each in self._party if each.death and each.fate), None)
        if not dead:
            return None
        hint = f"{dead.name} is dead, but a Fate Point cancels a death."
        return self._press({f"Spend Fate: {dead.name}": hint}) or Step(hint, [f"/fate character:{dead.name}"])

    def _recovery(self) -> Step | None:
        hans = self._hans
        if not hans or hans.death or _is_fit(hans):
            return None
        if _has_a_stump(hans) and self._campaign.now == FIRST_MORNING:
            hint = "An ambush has cost Hans a leg, and he has a day to live. See the surgeon’s odds."
            return Step(hint, ["/treat amputation"])
        week = Step("Let a week go by. Sawbones does the bookkeeping.", ["/rest days:7"])
        if self._campaign.now > FIRST_MORNING:
            return self._press(_CARE_BUTTONS) or week
        # Only a character's status has a picture.
        if any(embed.picture for post in self._posts for embed in post.embeds):
            return week
        return Step("Look Hans over: his wounds, his clocks and his profile.", ["/status character:Hans"])


def _has_a_stump(character: Character) -> bool:
    return any(each.stump for each in character.all_of(Bleeding))


def _is_fit(character: Character) -> bool:
    return character.category is Category.UNHURT and not character.laid_up
