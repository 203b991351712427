"""The demo's opening, and the tour that suggests each next step.

A suggestion is worked out afresh from the campaign and the cards on screen, so it holds after any dice, detour or undo.
"""

from typing import NamedTuple

from msgspec import Struct

from bot.demo.posts import Button, Post
from rules.attacks.attack import cannot_attack
from rules.attacks.wielding import cannot_wield
from rules.campaign import Campaign
from rules.campaign.character import Category, Character, Side
from rules.campaign.conditions import Bleeding
from rules.gametime import FIRST_MORNING

AMBUSH = (
    "/character add name:Hans profile:4 41 30 4 4 8 35 1 31 27 30 38 30 26 fate:2 player:Player"
    " armour:mail shirt, helmet weapons:sword, dagger skills:Strike Mighty Blow",
    "/character add name:Greta profile:4 33 42 3 3 7 44 1 38 30 35 33 31 40 fate:1 player:Ann"
    " armour:leather jacket weapons:rapier, bow skills:Dodge Blow, Marksmanship",
    "/character add name:Erich profile:4 28 25 3 3 6 32 1 61 35 55 41 40 33 weapons:dagger skills:Heal Wounds, Surgery",
    "/hit damage:8 character:Greta attack_roll:24",
    "/hit damage:14 character:Hans attack_roll:39",
    "/critical roll:55",
    "/treat staunch roll:31",
)
# Only two, so that none is left over to attack the surgeon.
BANDITS = "/character add name:Bandit profile:WS 50, S 3, T 3, W 5, I 30 count:2"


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
    "Roll critical": "That is a critical. The chart is built in, so no rulebook is needed.",
    "Roll": "Those are the exact odds. Nothing happens until you roll.",
    "Staunch": "Stop the bleeding first.",
    "Continue": "Time stopped, because something happened. Let it run on.",
}
_CARE_BUTTONS = {
    "Operate": "That needs the surgeon. See the odds.",
    "Set the limb": "That needs the surgeon. See the odds.",
    "Amputate": "That needs the surgeon. See the odds.",
    "First aid all round": "One press patches up everyone who needs it.",
    "Rest": "One press rests the patient with the best carer, until they are fit or something needs deciding.",
}
_DEFENCES = ("Dodge", "Parry", "Shield", "Take it")
_REST_A_WEEK = Step("Let a week go by. Sawbones does the bookkeeping.", ["/rest days:7"])


def is_fighting(campaign: Campaign) -> bool:
    """True from the first attack until the fight is ended, even if no foe is left alive."""
    return campaign.in_a_fight


class Guide:
    """`campaign` is the players' view. `posts` are all that the viewer can see, and `buttons` the latest answer's."""

    def __init__(self, campaign: Campaign, posts: list[Post], buttons: dict[str, Button], *, has_fought: bool) -> None:
        self._campaign, self._posts, self._buttons, self._has_fought = campaign, posts, buttons, has_fought
        self._party = campaign.those(lambda each: each.in_party)
        self._foes = campaign.those(lambda each: each.side is Side.FOE and not each.death)
        self._hans = next((each for each in self._party if each.name == "Hans"), None)

    def for_the_gm(self) -> Advice:
        if not self._campaign.characters:
            return Advice("The help walks through a first fight.", ["/help"], {})
        step = self._warning() or self._death() or self._press(_URGENT_BUTTONS) or self._fight() or self._recovery()
        return Advice(*(step or self._start_or_finish()), self._chapters())

    def for_a_player(self, character: Character | None) -> Advice:
        step = character and (self._defence(character) or self._attack(character))
        return Advice(*(step or AS_A_PLAYER), self._chapters())

    def _chapters(self) -> dict[str, bool]:
        if not self._hans:
            return {}
        saved = not self._hans.death and not _has_a_stump(self._hans)
        fought = self._has_fought and not is_fighting(self._campaign)
        return {
            "Saving Hans": saved,
            "His recovery": saved and (self._has_fought or _is_fit(self._hans)),
            "A fight by taps": fought,
            "The aftermath": fought and not self._patients(),
        }

    def _patients(self) -> list[Character]:
        return [each for each in self._party if not each.death and not _is_fit(each)]

    def _press(self, hints: dict[str, str]) -> Step | None:
        """Suggest the first of these buttons that is on the latest answer."""
        for start, hint in hints.items():
            for name in self._buttons:
                if name.startswith(start):
                    return Step(hint, [f"press {name}"])
        return None

    def _warning(self) -> Step | None:
        """If the latest card is a warning, suggest its buttons, except the red ones that accept the harm."""
        if not any(name.startswith("Confirm") for name in self._buttons):
            return None
        safe = [
            f"press {name}"
            for name, button in self._buttons.items()
            if not (button.style == "danger" and name.startswith(("Confirm", "Have")))
        ]
        return Step("Sawbones asks first when something is at stake, and offers the remedy.", safe)

    def _death(self) -> Step | None:
        dead = next((each for each in self._party if each.death and each.fate), None)
        if not dead:
            return None
        hint = f"{dead.name} is dead, but a Fate Point cancels a death."
        return self._press({f"Spend Fate: {dead.name}": hint}) or Step(hint, [f"/fate character:{dead.name}"])

    def _recovery(self) -> Step | None:
        if not self._hans or not self._patients():
            return None
        if self._campaign.now > FIRST_MORNING:
            return self._press(_CARE_BUTTONS) or _REST_A_WEEK
        if _has_a_stump(self._hans):
            hint = "An ambush has cost Hans a leg, and he has a day to live. See the surgeon’s odds."
            return Step(hint, ["/treat amputation"])
        # Only a character's status has a picture.
        if any(embed.picture for post in self._posts for embed in post.embeds):
            return _REST_A_WEEK
        return Step("Look Hans over: his wounds, his clocks and his profile.", ["/status character:Hans"])

    def _fight(self) -> Step | None:
        """One round, in which Hans's player attacks and the foes strike back."""
        if not is_fighting(self._campaign) and (self._has_fought or not self._foes):
            return None
        if not any(name.startswith("Next round") for name in self._buttons):
            return Step("Show the fight’s card. From here on, nobody types.", ["/fight"])
        if victim := next((each for each in self._party if self._campaign.fighter(each).hits), None):
            if victim is self._hans:
                return Step("A hit waits for Hans’s defence, and his player has been pinged.", ["as Player"])
            return self._defence(victim)
        if self._campaign.world.round > 1 or not self._foes:
            return Step("Fight on for as long as you like. Then see who needs what.", ["press End the fight"])
        if self._hans and self._attack(self._hans):
            return Step("A player’s attack is one tap. Take the seat of Hans’s player.", ["as Player"])
        foes_turn = self._press({"Foes attack": "One tap makes all of the foes’ attacks."})
        return foes_turn or Step("A new round gives everyone their attacks again.", ["press Next round"])

    def _attack(self, attacker: Character) -> Step | None:
        if cannot_attack(self._campaign, attacker) or cannot_wield(attacker, self._campaign.in_hand(attacker)):
            return None
        return self._press({foe.name: f"Tap a foe, and {attacker.name} attacks it." for foe in self._foes})

    def _defence(self, victim: Character) -> Step | None:
        own = [name for name in self._buttons if name.startswith(_DEFENCES) and victim.name in name]
        if not own:
            return None
        return Step(f"{victim.name} is hit. Each defence shows its chance and its cost.", [f"press {own[0]}"])

    def _start_or_finish(self) -> Step:
        """With the party fit, bring on the bandits, or after the fight clear away those who are left."""
        if self._hans and not self._has_fought:
            return Step("The party is fit, and the bandits are back. One command adds them.", [BANDITS])
        if self._foes and any(name.startswith("Send off") for post in self._posts for name in post.buttons):
            return Step("The foes who are left have run.", ["press Send off"])
        return AFTER_THE_TOUR


def _has_a_stump(character: Character) -> bool:
    return any(each.stump for each in character.all_of(Bleeding))


def _is_fit(character: Character) -> bool:
    return character.category is Category.UNHURT and not character.laid_up
