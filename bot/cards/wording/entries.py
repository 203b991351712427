"""Words for the 64 entries of the critical chart."""

from typing import NamedTuple

from bot.cards.core.text import sentence
from rules.tables.criticals import MUST_FLEE, Region


class EntryWords(NamedTuple):
    """An entry's name and flavour text.

    The last three fields are rules that the bot does not track, and leaves to the players.
    """

    name: str
    flavour: str
    at_once: str = ""
    # While the entry's injury is untreated, or if it has none, while its stun lasts.
    meanwhile: str = ""
    # During the weeks of weakness that follow treatment.
    afterwards: str = ""

    @property
    def untracked_rules(self) -> str:
        later = f"afterwards, {self.afterwards}" if self.afterwards else ""
        sentences = [f"{sentence(each)}." for each in (self.meanwhile, later) if each]
        return " ".join(filter(None, [self.at_once, *sentences]))


_DROPS = "Drops what that hand holds."
_NO_MOVEMENT = "no skills of movement"

_ARM = {
    1: EntryWords("Flinch", "The arm jerks back, a hair ahead of the edge.", _DROPS),
    2: EntryWords("Knuckles", "Skinned to the white, and the fingers spring open.", _DROPS),
    3: EntryWords("Hand struck", "The hand might as well be someone else's.", _DROPS),
    4: EntryWords("Wrist", "It bends where no wrist should.", _DROPS),
    5: EntryWords("Fingers", "They go like kindling, all together.", _DROPS),
    6: EntryWords(
        "Jarred", "The grip takes the blow, and the arm rings with it.", "What that hand holds is destroyed."
    ),
    7: EntryWords("Shoulder", "A wet pop, and the arm hangs long."),
    8: EntryWords("Deep cut", "Something that worked the hand has been parted.", _DROPS),
    9: EntryWords("Forearm", "There is a new joint below the elbow.", _DROPS),
    10: EntryWords("Upper arm", "The bone gives, loud enough to turn heads.", _DROPS),
    11: EntryWords("Bone and artery", "The splinters find the artery, and the sleeve fills.", _DROPS),
    12: EntryWords("Off at the wrist", "The hand lands first. Its owner follows."),
    13: EntryWords("Off at the elbow", "Half an arm lies in the dirt, still clenched."),
    14: EntryWords("Off at the shoulder", "There is nothing left to tie a cord around."),
    15: EntryWords("Through the shoulder", "The arm hardly slows it on its way to the heart."),
    16: EntryWords("Arm and ribs", "Arm, ribs and all behind them. It is quick."),
}
_HEAD = {
    1: EntryWords("Ear", "It whistles past, and takes a keepsake.", "Loses the tip of an ear."),
    2: EntryWords("Stunned", "A bell rings that nobody else can hear."),
    3: EntryWords("Stunned", "There are two of every enemy."),
    4: EntryWords("Dazed", "For a moment, nobody is at home."),
    5: EntryWords("Dazed", "Stands blinking, like a guest at the wrong wedding."),
    6: EntryWords(
        "Floored", "The ground arrives from an odd direction.", meanwhile="prone for the round after the blow"
    ),
    7: EntryWords("Scalp", "A red curtain comes down over the eyes."),
    8: EntryWords("Jaw and teeth", "Teeth patter on the ground like hail."),
    9: EntryWords("An eye", "Half the world goes out for good.", "Skills of sight are lost."),
    10: EntryWords("Concussion", "The eyes are open, and pointing different ways."),
    11: EntryWords("Bad concussion", "The skull holds. What is inside it may not."),
    12: EntryWords("Artery in the neck", "It leaves in spurts, each weaker than the last."),
    13: EntryWords("Jaw driven upwards", "The jaw goes up into the skull, and stays there."),
    14: EntryWords("Broken neck", "The head looks back over its own shoulder."),
    15: EntryWords("Skull", "It opens like a boiled egg."),
    16: EntryWords("Beheaded", "The body takes a step before it hears the news."),
}
_BODY = {
    1: EntryWords("Winded", "All the air leaves at once."),
    2: EntryWords("Groin", "Even the enemy winces."),
    3: EntryWords("Floored", "Sits down hard, without meaning to."),
    4: EntryWords("Floored", "Goes over in a clatter of belongings.", "Drops all.", "parries with a shield only"),
    5: EntryWords(
        "Thrown", "Leaves the ground, and is sorry to meet it again.", meanwhile="prone until the stun is over"
    ),
    6: EntryWords("Ribs", "Every breath has a knife in it."),
    7: EntryWords("Collar-bone", "It snaps, and the shoulder slides forward."),
    8: EntryWords(
        "Hip",
        "Something grinds at every step.",
        meanwhile=f"an I test each round, or falls and may only parry for D4 rounds; {_NO_MOVEMENT}",
    ),
    9: EntryWords("Abdomen", "Folds around the wound, and does not unfold."),
    10: EntryWords("Lung", "Pink froth, a whistle, and then the dark."),
    11: EntryWords(
        "Organs",
        "Little shows outside. Inside, nothing is where it was.",
        meanwhile="a T test each round, or faints",
        afterwards=f"half a cautious move, and {_NO_MOVEMENT}",
    ),
    12: EntryWords("Spine", "A crack in the small of the back, and the legs fall silent."),
    13: EntryWords("Pelvis", "It breaks like a dropped basin.", afterwards=_NO_MOVEMENT),
    14: EntryWords("Chest", "The ribs go in, and do not come out again."),
    15: EntryWords("Gutted", "Tries to hold it all in, briefly."),
    16: EntryWords("Cut in two", "The halves fall in their own time."),
}
_LEG = {
    1: EntryWords("Stumble", "A lurch, and a wild grab at the air."),
    2: EntryWords("Tripped", "One foot is suddenly behind the other."),
    3: EntryWords("Floored", "The legs are swept away like a tablecloth."),
    4: EntryWords("Numbed", "The leg turns to wood."),
    5: EntryWords("Ankle", "The foot points somewhere new."),
    6: EntryWords("Hip", "The thigh leaves its socket with a suck."),
    7: EntryWords("Shin", "It cracks like a green branch."),
    8: EntryWords("Deep cut", "The boot is filling from the top."),
    9: EntryWords(
        "Thigh and artery", "The bone breaks, and saws through the artery.", meanwhile="rises only on an I test"
    ),
    10: EntryWords("Hip and thigh", "From hip to knee it is gravel.", "Drops all.", "walks only with help"),
    11: EntryWords("Off at the ankle", "The boot stays standing where it was."),
    12: EntryWords("Off at the knee", "Steps back, and there is nothing to step on."),
    13: EntryWords("Pelvis", "The blow drives the leg up through the hip.", afterwards=_NO_MOVEMENT),
    14: EntryWords("Off at the hip", "The whole leg goes, and the blood goes after it."),
    15: EntryWords("Great artery", "Empty in a dozen heartbeats."),
    16: EntryWords("Hip and belly", "It goes in at the hip, and keeps going."),
}
ENTRY_WORDS = {Region.ARM: _ARM, Region.HEAD: _HEAD, Region.BODY: _BODY, Region.LEG: _LEG}
# By the name that an injury keeps in its `entry`, such as "Leg 9".
BY_ENTRY = {f"{region} {number}": words for region, table in ENTRY_WORDS.items() for number, words in table.items()}
FLEEING_ENTRIES = frozenset(f"{region} {number}" for region in Region for number in MUST_FLEE)
