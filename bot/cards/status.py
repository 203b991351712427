"""The `/status` card."""

from bot.cards.advice import advise
from bot.cards.card import Button, Card, Section
from bot.cards.diagram.figure import Figure, Mark, Part
from bot.cards.patient import running
from bot.cards.wording import text
from bot.cards.wording.conditions import describe, how_died
from bot.orders import PassTime
from rules.body import Location
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.conditions import (
    Bleeding,
    Condemned,
    Condition,
    Effect,
    EffectKind,
    Fracture,
    Infection,
    Injury,
    Strapping,
)
from rules.campaign.current import Penalties
from rules.gametime import DAY, count, date, day_of
from rules.profile import Stat
from rules.timeline.loop import Pace


def status_card(campaign: Campaign, character: Character, private: bool) -> Card:
    advice, now = advise(campaign, character), campaign.now
    lasting = [describe(character, effect, now) for effect in character.effects if not effect.ends]
    sections = [
        Section("Injuries and clocks", [describe(character, each, now) for each in running(character)]),
        Section("Lasting", lasting),
        Section("Profile", profile_lines(character)),
        Section("Next", advice.lines),
    ]
    if 0 < (days := advice.days_until_fit) <= 365:
        advice.controls.append(Button(f"Rest {count(days, 'day')}", PassTime(Pace.REST, days * DAY, since=now)))
    return Card(
        text.escape(character.name),
        _condition(campaign, character),
        sections,
        advice.controls,
        text.colour(character),
        kicker=f"{text.category(character)} · {date(now)}",
        private=private,
        figure=figure_of(character),
    )


def _condition(campaign: Campaign, character: Character) -> list[str]:
    lines = [
        f"{text.bar(pool.wounds, character.maximum(pool))} **{text.pool_points(character, pool)}**"
        + " · impaired" * character.impaired(pool)
        for pool in character.pools
    ]
    if character.death:
        lines.append(f"{text.sentence(how_died(character.death))} on Day {day_of(character.death.at)}.")
    if bed := character.bed:
        carer = campaign.carer_of(character)
        place = f" ({bed.location})" if bed.location and character.distributed else ""
        lines.append(f"🛏️ In bed, attended by {text.name(carer)}{place}" if carer else "🛏️ In bed, unattended")
    if character.lost_attacks:
        lines.append(f"💫 Staggered: loses {count(character.lost_attacks, 'attack')}")
    return lines


def profile_lines(character: Character) -> list[str]:
    penalties = Penalties(character)
    stats = [words for stat in Stat if (words := _characteristic(character, penalties, stat))]
    facts = [*character.skills, f"Fate\xa0{character.fate}" * bool(character.fate)]
    facts += [f"Insanity\xa0{character.insanity}" * bool(character.insanity)]
    facts += ["Left-handed" * character.left_handed, "Hidden" * character.hidden]
    return [" · ".join(filter(None, line)) for line in (stats, facts) if any(line)]


def _characteristic(character: Character, penalties: Penalties, stat: Stat) -> str:
    if (base := character.profile.get(stat)) is not None:
        value = penalties.value(stat)
        return f"{stat}\xa0{base}" if value == base else f"**{stat}\xa0{base}\xa0→\xa0{value}**"
    if stat in penalties.fixed:
        return f"**{stat}\xa0→\xa0{penalties.fixed[stat]}**"
    changes = [text.signed(penalties.sums[stat])] * bool(penalties.sums[stat])
    changes += filter(None, [("", "halved", "halved twice")[penalties.halvings[stat]]])
    return f"**{stat}\xa0{', '.join(changes)}**" if changes else ""


def figure_of(character: Character) -> Figure:
    marks: dict[Location, set[Mark | None]] = {location: set() for location in Location}
    for condition in character.effects if character.death else character.conditions:
        marks[condition.location or Location.BODY].add(_mark(condition))
    pools = {}
    for pool in character.pools:
        if pool.location:
            pools[pool.location] = pool.wounds, character.maximum(pool)
            marks[pool.location].add(Mark.IMPAIRED if character.impaired(pool) else None)
    parts = [
        Part(location, tuple(mark for mark in Mark if mark in found) if found else (), pools.get(location))
        for location, found in marks.items()
    ]
    return Figure(tuple(parts), dead=bool(character.death))


def _mark(condition: Condition) -> Mark | None:
    match condition:
        case Bleeding():
            return Mark.STAUNCHED if condition.staunched else Mark.BLEEDING
        case Fracture():
            return Mark.DISLOCATED if condition.dislocated else Mark.BROKEN
        case Effect():
            return {EffectKind.USELESS: Mark.USELESS, EffectKind.MISSING: Mark.MISSING}.get(condition.kind)
    others = {Condemned: Mark.CONDEMNED, Infection: Mark.INFECTED, Strapping: Mark.STRAPPED}
    return others.get(type(condition), Mark.INJURED if isinstance(condition, Injury) else None)
