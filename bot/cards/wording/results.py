"""Words for the rows of the treatment tables. Every figure and effect in them is read from the row."""

from bot.cards.core.text import sentence
from bot.cards.wording.handicaps import EFFECT_NAMES
from rules.campaign.conditions import ComplicationKind
from rules.campaign.effects import LIMB_EFFECTS
from rules.gametime import DAY, HOUR, count
from rules.tables.treatment import Outcome, Row

_COMPLICATIONS = {
    ComplicationKind.INTERNAL_BLEEDING: "dies within hours",
    ComplicationKind.GANGRENE: "limb must come off",
    ComplicationKind.INFECTION: "infection",
    ComplicationKind.STUMP_INFECTION: "infected stump",
}
FLAVOUR = {
    "dies": "The blood will not stop. It is over before the knife is down.",
    "internal bleeding": "Neat stitches, and under them it is still bleeding.",
    "coma": "The wound is closed. The eyes do not open.",
    "migraines": "Alive, with a nail behind the eyes that will never come out.",
    "low blood pressure": "Alive, but too much went on the floor.",
    "infection": "Closed, with something foul sewn in.",
    "clot": "Alive, and short of breath for good.",
    "recovers": "The stitches hold.",
    "recovers with luck": "Good work, with time left for a finishing touch.",
    "recovers well": "Fine work. The colour is coming back already.",
    "recovers quickly": "A masterpiece. There will hardly be a scar.",
    "dropped": "The vessels are tied off.",
    "gangrene": "It looks straight. By nightfall it will smell.",
    "useless": "The bone knits, and the limb hangs like rope.",
    "disabled": "Set crooked. It will never be half what it was.",
    "stiff": "Set, after a fashion. It will always know when rain is coming.",
    "locking": "Set, though something in the joint catches.",
    "set": "A pull, a crack, a scream. It is straight.",
    "set well": "Set at the first pull.",
    "set very well": "Set so deftly that the patient asks when it will start.",
    "set perfectly": "Straighter than the day it was born.",
    "try again": "The ends grate and slip apart.",
    "stump infection": "The iron was not hot enough.",
    "closed": "A hiss, a stink of pitch, and it is done.",
    "closed well": "Quick with the saw, and clean with the iron.",
    "closed very well": "A tidy stump, fit for a peg or a hook.",
    "closed perfectly": "They will show this stump to students.",
}


def result_words(outcome: Outcome) -> str:
    facts = _harms(outcome) or [_recovery(outcome)]
    if outcome.bonus:
        facts.append(f"{'perhaps ' if outcome.bonus_needs_test else ''}+{outcome.bonus.text} W")
    return sentence(", ".join(facts))


def _harms(outcome: Outcome) -> list[str]:
    facts = [words for words, holds in (("dies", outcome.dies), ("coma", outcome.coma)) if holds]
    if outcome.complication:
        facts.append(_COMPLICATIONS[outcome.complication])
    if outcome.lasting:
        name, how_long = EFFECT_NAMES[outcome.lasting], "for good" if outcome.lasting in LIMB_EFFECTS else "for life"
        facts.append(f"set, but {name}" if outcome.strapped_weeks else f"{name} {how_long}")
    return facts


def _recovery(outcome: Outcome) -> str:
    if outcome.try_again:
        return "not set; may try again"
    if outcome.strapped_weeks:
        return f"set, as good as new in {outcome.strapped_weeks.text} weeks"
    if outcome.convalescence_days:
        return f"up in {outcome.convalescence_days.text} days"
    if not outcome.sleep_hours:
        return "no complication"
    return "recovers" if outcome.sleep_hours * HOUR == DAY else f"up in {count(outcome.sleep_hours, 'hour')}"


def totals(row: Row) -> str:
    if row.lowest is None:
        return f"up to {row.highest}"
    return f"{row.lowest}+" if row.highest is None else f"{row.lowest}–{row.highest}"
