"""Each event in a line or two, with its dice."""

from bot.cards.wording import text
from bot.cards.wording.conditions import how_died, label
from bot.cards.wording.results import RESULTS, totals
from bot.cards.wording.text import changed_points, dice, escape, sentence, signed, typed_in
from rules import events
from rules.campaign.conditions import (
    Blackout,
    Coma,
    Complication,
    Convalescence,
    Effect,
    Fracture,
    Infection,
    Injury,
    OtherInjury,
    Sleep,
    Strapping,
)
from rules.events import Event, Purpose
from rules.gametime import WEEK, count, span
from rules.profile import SMALL

_UNITS = {Convalescence: "day", Strapping: "week"}


def narrate(event: Event) -> str:
    match event:
        case events.Tested():
            return _test(event)
        case events.Located():
            how = (
                f"Attack roll {event.roll.total:02}, reversed {event.number:02}"
                if event.roll.typed
                else dice(event.roll)
            )
            return f"🎯 {how} → **{event.location}**"
        case events.Damaged():
            return _damage(event)
        case events.Staggered():
            return f"💫 Staggers, and **loses {count(event.attacks, 'attack')}**"
        case events.Healed():
            rolled = f" ({dice(event.roll)})" if event.roll and event.roll.faces else ""
            gain = event.change.after - event.change.before
            return f"❤️ {sentence(event.source)}{rolled}: **+{gain}** · {changed_points(event.change)}"
        case events.Bled():
            return _bleeding(event)
        case events.Staunched():
            return "🩹 **The bleeding stops.** It still needs an operation."
        case events.Began():
            return _beginning(event)
        case events.Ended():
            return f"▸ {_ending(event)}"
        case events.Hastened():
            return f"▸ {sentence(label(event.clock))}: {span(event.seconds)} saved"
        case events.Fainted():
            return f"💫 **Faints** ({dice(event.out)} min), and will come round groggy ({dice(event.groggy)} min)"
        case events.ComaWeek():
            week = "attended" if event.attended else "unattended"
            verdict = "" if event.roll.total <= event.chance else ". Holds on"
            return f"🎲 Coma, {week} week: **{event.roll.total}**, where {event.chance} or less kills{verdict}"
        case events.Thrown():
            return _throw(event)
        case events.Promised():
            return f"❤️ Bonus W ({dice(event.roll)})"
        case events.Maddened():
            return f"😱 Awake for all of it: **+{event.roll.total} Insanity** ({dice(event.roll)}), then passes out"
        case events.Died():
            return f"💀 **{sentence(how_died(event.death))}.**"


def _test(test: events.Tested) -> str:
    base = f"{test.stat} {test.value // 10} × 10" if test.stat in SMALL else f"{test.stat} {test.value}"
    working = ", ".join([base, *(f"{name} {signed(value)}" for name, value in test.modifiers)])
    what = "" if test.purpose is Purpose.TEST else f"{test.purpose}: "
    who = "" if test.purpose in (Purpose.TEST, Purpose.SHOCK) else f"{escape(test.tester)}, "
    verdict = "Passed" if test.passed else "Failed"
    return (
        f"🎲 {what}**{test.roll.total}**{typed_in(test.roll)} against {text.number(test.target)} ({who}{working})"
        f" · **{verdict}** by {abs(test.margin)}"
    )


def _damage(event: events.Damaged) -> str:
    lines = []
    if blow := event.blow:
        less = [f" − T {blow.toughness}" * (blow.toughness is not None), f" − armour {blow.armour}" * bool(blow.armour)]
        lines.append(f"⚔️ Damage {blow.damage}{''.join(less)} = **{event.loss}**")
    place = f" to the {event.location}" if event.location and not event.change.location else ""
    loss = f"🩸 **−{event.loss}**{place}" if event.loss else f"🛡️ No harm done{place}"
    lines.append(f"{loss} · {changed_points(event.change)}")
    if event.critical:
        lines.append(f"💥 **Critical +{event.critical}**")
    return "\n".join(lines)


def _bleeding(event: events.Bled) -> str:
    line = f"🩸 Bleeds {' + '.join(map(dice, event.losses))} · {changed_points(event.change)}"
    if event.roll:
        line += f"\n🎲 Sudden death +{event.excess}: **{event.roll.total}**, where {event.deadly_from} or more kills"
    return line


def _throw(event: events.Thrown) -> str:
    words, die = RESULTS[event.row.outcome.name], event.roll.total
    if event.table.is_test:
        verdict = "Passed" if event.row is event.table.rows[0] else "Failed"
        working = f"**{die}**{typed_in(event.roll)} against {text.number(event.table.rows[0].highest or 0)}"
    else:
        verdict = sentence(totals(event.row))
        working = f"**{die} {text.term(event.total - die)} = {text.number(event.total)}**{typed_in(event.roll)}"
    return f"🎲 {event.table.name}: {working}\n{verdict}: **{words.brief}**\n*{words.told}*"


def _beginning(event: events.Began) -> str:
    line = f"▸ {sentence(escape(label(event.condition)))}"
    if isinstance(event.condition, Injury) and event.condition.critical:
        return f"{line}, crit +{event.condition.critical}"
    if isinstance(coma := event.condition, Coma):
        return f"{line} ({count((coma.ends - coma.starts) // WEEK, 'week')}: 10 − T, at least 1)"
    if not event.roll:
        return line
    unit = _UNITS.get(type(event.condition), "hour")
    after = " after the operation" if isinstance(event.condition, Complication) else ""
    return f"{line}: {dice(event.roll)} {unit}{'s' * (event.roll.total != 1)}{after}"


def _ending(event: events.Ended) -> str:
    condition = event.condition
    match condition:
        case Sleep() | Coma() | Blackout():
            return "Wakes"
        case Convalescence():
            return "Convalescence is over"
        case Strapping():
            return f"The strapping comes off the {condition.location}"
        case Fracture():
            return f"Nobody set the {condition.location} in time"
        case Infection():
            return "**The infection is cured**"
        case OtherInjury():
            return "**The injury is seen to**"
    note = label(condition)
    return f"Over: {escape(note) if isinstance(condition, Effect) else note}"
