"""Words for the rows of the treatment tables."""

from typing import NamedTuple

from rules.tables.treatment import Row


class Words(NamedTuple):
    brief: str
    told: str


RESULTS = {
    "dies": Words("Dies", "The blood will not stop. It is over before the knife is down."),
    "internal bleeding": Words("Dies within hours", "Neat stitches, and under them it is still bleeding."),
    "coma": Words("Coma", "The wound is closed. The eyes do not open."),
    "migraines": Words("Migraines for life", "Alive, with a nail behind the eyes that will never come out."),
    "low blood pressure": Words("Low blood pressure for life", "Alive, but too much went on the floor."),
    "infection": Words("Infection", "Closed, with something foul sewn in."),
    "clot": Words("Clot on the lung", "Alive, and short of breath for good."),
    "recovers": Words("Recovers", "The stitches hold."),
    "recovers with luck": Words("Recovers, perhaps +D3 W", "Good work, with time left for a finishing touch."),
    "recovers well": Words("Recovers, +D3 W", "Fine work. The colour is coming back already."),
    "recovers quickly": Words("Up in 12 hours, +D3+1 W", "A masterpiece. There will hardly be a scar."),
    "dropped": Words("No complication", "The vessels are tied off."),
    "gangrene": Words("Limb must come off", "It looks straight. By nightfall it will smell."),
    "useless": Words("Useless for good", "The bone knits, and the limb hangs like rope."),
    "disabled": Words("Set, but disabled", "Set crooked. It will never be half what it was."),
    "stiff": Words("Set, but stiff", "Set, after a fashion. It will always know when rain is coming."),
    "locking": Words("Set, but it locks", "Set, though something in the joint catches."),
    "set": Words("Set, as good as new", "A pull, a crack, a scream. It is straight."),
    "set well": Words("Set, heals quickly", "Set at the first pull."),
    "set very well": Words("Heals quickly, +D3 W", "Set so deftly that the patient asks when it will start."),
    "set perfectly": Words("Heals quickly, +D3+1 W", "Straighter than the day it was born."),
    "try again": Words("Not set; may try again", "The ends grate and slip apart."),
    "stump infection": Words("Infected stump", "The iron was not hot enough."),
    "closed": Words("Up in D6+6 days", "A hiss, a stink of pitch, and it is done."),
    "closed well": Words("Up in D6+4 days", "Quick with the saw, and clean with the iron."),
    "closed very well": Words("Up in D4+4 days", "A tidy stump, fit for a peg or a hook."),
    "closed perfectly": Words("Up in D4+4 days, +D3 W", "They will show this stump to students."),
}


def totals(row: Row) -> str:
    if row.lowest is None:
        return f"up to {row.highest}"
    return f"{row.lowest}+" if row.highest is None else f"{row.lowest}–{row.highest}"
