"""Each event in words, with its dice."""

from typing import assert_never

from bot.cards.core import text
from bot.cards.core.text import changed_points, dice, escape, sentence, typed_in
from bot.cards.wording import blows
from bot.cards.wording.conditions import ending, how_died, label
from bot.cards.wording.descriptions import details, how_long, label_for
from bot.cards.wording.entries import ENTRY_WORDS
from bot.cards.wording.handicaps import lost_limb_lines
from bot.cards.wording.results import FLAVOUR, result_words, totals
from rules import events
from rules.body import LIMBS
from rules.campaign.character import Character
from rules.campaign.conditions import Bleeding, Coma, Effect, Injury
from rules.campaign.strikes import MAX_WAITING_HITS
from rules.dice import Roll
from rules.events import Event, Purpose
from rules.gametime import count, span
from rules.tables.criticals import MUST_FLEE, Stake, deadly_from

_DISORDER_FROM = 6

# The result of passing a chart entry's test, and of failing it.
_STAKES = {
    Stake.GRIP: ("drops nothing", "drops what they hold"),
    Stake.FOOTING: ("stays upright", "goes down"),
    Stake.BRAIN: ("no brain damage", "brain damage"),
    Stake.SPINE: ("the spine holds", "the spine is broken"),
}
_DOWN = "goes down, may only parry for D4 rounds, and drops what they hold unless they pass a Dex test"


def narrate(event: Event, character: Character) -> list[str]:
    """The lines for an event that happened to this character."""
    match event:
        case events.Tested(purpose=Purpose.SAVE):  # `SaveTested` repeats it, with its result.
            return []
        case events.Tested():
            return [_test(event)]
        case events.DamageRolled():
            return [blows.swing_line(event)]
        case events.Verdict():
            is_plain = event.purpose is Purpose.TEST
            what = f"Test of {event.stat}" if is_plain else f"{event.purpose} by {escape(event.tester)}"
            return [f"🎲 {what}: **{'Passed' if event.passed else 'Failed'}**"]
        case events.Attacked() | events.Defended():
            parts = blows.headline(event, escape(character.name)), blows.roll_line(event)
            return [" · ".join(filter(None, parts))]
        case events.Fell():
            skill = f" − Acrobatics {event.acrobatics}" if event.acrobatics else ""
            return [f"🪂 2 × {count(event.yards, 'yard')} − {dice(event.roll)}{skill} = **{event.loss}**"]
        case events.Located():
            reversal = f"Attack roll {event.roll.total:02}, reversed {event.number:02}"
            return [f"🎯 {reversal if event.roll.typed else dice(event.roll)} → **{event.location}**"]
        case events.Damaged() | events.Struck() | events.StunRolled():
            return [blows.harm_line(event)]
        case events.ChartRead():
            return _reading(event, character)
        case events.SaveTested():
            return [_risk(event)]
        case events.SuddenDeath(roll=Roll() as roll):
            return [_sudden_death(event.value, roll)]
        case events.SuddenDeath():
            return [f"🎲 Sudden Death{'' if event.kills else ': lives'}"]
        case events.Overwhelmed():
            return [f"⏳ No defence, since {MAX_WAITING_HITS} hits are waiting already"]
        case events.HitsDropped():
            return [f"⏳ {count(event.hits, 'waiting hit')} dropped"]
        case events.DamageThrown():
            return [f"🎲 {dice(event.roll)}"]
        case events.Staggered():
            return [f"💫 Staggers, and **loses {count(event.attacks, 'attack')}**"]
        case events.Healed():
            rolled = f" ({dice(event.roll)})" if event.roll and event.roll.faces else ""
            gain = event.change.after - event.change.before
            return [f"❤️ {sentence(event.source)}{rolled}: **+{gain}** · {changed_points(event.change)}"]
        case events.Bled():
            return _bleeding(event)
        case events.Staunched():
            return ["🩹 **The bleeding stops.** It still needs an operation."]
        case events.Began():
            return _beginning(event, character)
        case events.Ended():
            return [f"▸ {ending(event.condition)}"]
        case events.Hastened():
            return [f"▸ {sentence(label(event.clock))}: {span(event.seconds)} saved"]
        case events.Fainted():
            return [f"💫 **Faints** ({dice(event.out)} min), and will come round groggy ({dice(event.groggy)} min)"]
        case events.ComaWeek():
            week = "attended" if event.attended else "unattended"
            verdict = "" if event.roll.total <= event.chance else ". Holds on"
            return [f"🎲 Coma, {week} week: **{event.roll.total}**, where {event.chance} or less kills{verdict}"]
        case events.OperationRolled():
            return _throw(event)
        case events.BonusPromised():
            return [f"❤️ Bonus W ({dice(event.roll)}), on top of the 1 W that recovery gives"]
        case events.InsanityGained():
            return [_insanity(event)]
        case events.Died():
            return [f"💀 **{sentence(how_died(event.death))}.**"]
        case _:
            assert_never(event)


def _test(test: events.Tested) -> str:
    what = "" if test.purpose is Purpose.TEST else f"{test.purpose}: "
    who = "" if test.purpose in (Purpose.TEST, Purpose.SHOCK) else f"{escape(test.tester)}, "
    verdict = "Passed" if test.passed else "Failed"
    return (
        f"🎲 {what}**{test.roll.total}**{typed_in(test.roll)} against {text.number(test.target)}"
        f" ({who}{blows.target_parts(test)}) · **{verdict}** by {abs(test.margin)}"
    )


def _reading(reading: events.ChartRead, victim: Character) -> list[str]:
    words, roll = ENTRY_WORDS[reading.region][reading.number], reading.roll
    how = f"**{roll.total}**{typed_in(roll)} at +{reading.value}" if roll else "As given"
    place = f" ({reading.location})" if reading.location in LIMBS else ""
    if reading.struck is not reading.location:
        place = f" (for want of a {reading.struck})"
    untracked = [words.untracked_rules] if words.untracked_rules else []
    if reading.number in MUST_FLEE and not reading.kills:
        untracked.append("Must flee if able.")
    lines = [f"*{words.flavour}*", *([f"👉 {' '.join(untracked)}"] if untracked else [])]
    opening = "💥" if victim.masked else f"🎲 {how} →"
    return [f"{opening} **{reading.name}**: {words.name}{place}", *lines]


def _risk(risk: events.SaveTested) -> str:
    spared, lost = _STAKES[risk.save.stake]
    if test := risk.test:
        verdict = spared if test.passed else lost
        return f"🎲 {blows.target_parts(test)}: **{test.roll.total}** against {test.target}, **{verdict}**"
    stat = f"half of {risk.save.stat}" if risk.save.halved else risk.save.stat
    failure = _DOWN if risk.save.stake is Stake.FOOTING else lost
    return f"👉 The GM tests {stat}, which is not entered. On a failure: {failure}."


def _sudden_death(value: int, roll: Roll) -> str:
    deadly = deadly_from(value)
    kills = "any roll" if deadly == 1 else f"{deadly} or more"
    verdict = "" if roll.total >= deadly else ". Lives"
    return f"🎲 Sudden Death +{value}: **{roll.total}**{typed_in(roll)}, where {kills} kills{verdict}"


def _bleeding(event: events.Bled) -> list[str]:
    losses = [
        f"{escape(label(cause)) + ' costs' if isinstance(cause, Effect) else 'bleeds'} {dice(roll)}"
        for cause, roll in event.losses
    ]
    line = f"🩸 {sentence(', '.join(losses))} · {changed_points(event.change)}"
    return [line, _sudden_death(event.excess, event.roll)] if event.roll else [line]


def _throw(event: events.OperationRolled) -> list[str]:
    """A roll on a treatment table. The first line has no bold, since it becomes a section's title."""
    outcome, die = event.row.outcome, event.roll.total
    if event.table.is_test:
        verdict = "Passed" if event.row is event.table.rows[0] else "Failed"
        working = f"{die}{typed_in(event.roll)} against {text.number(event.table.rows[0].highest or 0)}"
    else:
        verdict = sentence(totals(event.row))
        working = f"{die} {text.term(event.total - die)} = {text.number(event.total)}{typed_in(event.roll)}"
    return [
        f"🎲 {event.table.name}: {working}",
        f"{verdict}: **{result_words(outcome)}**",
        f"*{FLAVOUR[outcome.name]}*",
    ]


def _beginning(event: events.Began, character: Character) -> list[str]:
    condition, roll = event.condition, event.roll
    line = f"▸ {sentence(label_for(character, condition))}"
    if isinstance(condition, Injury) and condition.critical:
        line += f", crit +{condition.critical}"
    elif isinstance(condition, Coma):
        line += f" ({how_long(event)})"
    elif roll and not isinstance(condition, Injury):
        line += f": {how_long(event)}"
    if isinstance(condition, Bleeding) and roll:
        line += f": **dies in {count(roll.total, 'round')}** unless staunched ({dice(roll)})"
    is_stump = isinstance(condition, Bleeding) and condition.stump
    lost_limb = lost_limb_lines(character, condition.location) if is_stump else []
    return [" · ".join([line, *details(character, condition)]), *lost_limb]


def _insanity(event: events.InsanityGained) -> str:
    if event.roll:
        line = f"😱 Awake for all of it: **+{event.roll.total} Insanity** ({dice(event.roll)}), then passes out"
    else:
        line = "😱 **+1 Insanity**"
    return f"{line}. That makes {event.total}: the GM tests for a disorder" if event.total >= _DISORDER_FROM else line
