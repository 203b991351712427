"""The `/status` card."""

from bot.cards.core import text
from bot.cards.core.card import Card, Section
from bot.cards.diagram.figure import BodyPart, Figure, Mark
from bot.cards.needs.resting import advise_with_rest, return_buttons
from bot.cards.wording.armour import armour_words
from bot.cards.wording.blows import attacks_if_used
from bot.cards.wording.conditions import how_died, words_for
from bot.cards.wording.descriptions import describe
from bot.cards.wording.standing import bed_line, is_lasting, particulars, risk_lines, running, untracked_rules
from bot.cards.wording.weapons import weapon_words
from rules.body import Location
from rules.campaign.character import Character
from rules.campaign.current import Penalties
from rules.campaign.equipment import Armour
from rules.injuries.blows import armour_points, holds_shield
from rules.profile import Stat
from rules.views import View

_HALVINGS = {1: "halved", 2: "halved twice"}


def status_card(view: View, who: int, private: bool) -> Card:
    character = view.characters[who]
    advice, now = advise_with_rest(view, character), view.now
    conditions = [describe(character, each, now) for each in running(character)]
    sections = [
        Section(
            "Injuries and clocks", conditions + [f"👉 {text.sentence(each)}" for each in untracked_rules(character)]
        ),
        Section("Next", advice.lines),
        Section("Lasting", [describe(character, each, now) for each in character.effects if is_lasting(each)]),
        Section("Profile", _profile_lines(view, character)),
    ]
    return Card(
        text.escape(character.name),
        _opening_lines(view, character),
        sections,
        controls=[*advice.controls, *return_buttons(view, character)],
        colour=text.colour(character),
        kicker=f"{text.category(character)} · {view.date()}",
        private=private or view.for_gm,
        figure=_figure_of(view, character),
    )


def _opening_lines(view: View, character: Character) -> list[str]:
    lines = risk_lines(character, view.now)
    for pool in () if character.masked else character.pools:
        line = f"{text.bar(pool.wounds, character.maximum(pool))} **{text.pool_points(character, pool)}**"
        lines.append(f"{line} · impaired" if character.impaired(pool) else line)
    if character.death:
        lines.append(f"{text.sentence(how_died(character.death))} on {view.day(character.death.at)}.")
    if character.bed and not character.death:
        lines.append(bed_line(view, character))
    return lines + [f"⚔️ {text.sentence(each)}" for each in attacks_if_used(view, character)]


def _profile_lines(view: View, character: Character) -> list[str]:
    penalties = Penalties(character)
    stats = [_characteristic(character, penalties, stat) for stat in Stat]
    facts = particulars(character)
    if not character.in_party:
        facts.append(text.sentence(character.side))
    lines = [" · ".join(filter(None, stats)), " · ".join(facts)]
    if character.weapons or view.fighter(character).weapon:
        weapons = [
            text.escape(weapon_words(each)) for each in dict.fromkeys([view.in_hand(character), *character.weapons])
        ]
        lines.append(f"🗡️ {', '.join([f'{text.sentence(weapons[0])} (in hand)', *weapons[1:]])}")
    if character.armour != Armour():
        unheld = ", which they cannot hold" if character.armour.shield and not holds_shield(view, character) else ""
        lines.append(f"🛡️ Armour: {armour_words(character.armour)}{unheld}")
    return [line for line in lines if line]


def _characteristic(character: Character, penalties: Penalties, stat: Stat) -> str:
    """Its base and current value. If it was never entered, only its penalties are shown."""
    if (base := character.profile.get(stat)) is not None:
        value = penalties.value(stat)
        return f"{stat}\xa0{base}" if value == base else f"**{stat}\xa0{base}\xa0→\xa0{value}**"
    if stat in penalties.caps:
        return f"**{stat}\xa0→\xa0{penalties.caps[stat]}**"
    changes = [text.signed(penalties.sums[stat])] if penalties.sums[stat] else []
    if halvings := penalties.halvings[stat]:
        changes.append(_HALVINGS.get(halvings, f"halved {halvings} times"))
    return f"**{stat}\xa0{', '.join(changes)}**" if changes else ""


def _armour_by_location(view: View, character: Character) -> dict[Location, str]:
    """Points as the book writes them, with the shield: `2`, or `0/1` for leather."""
    leather = character.armour.leather
    return {
        location: f"{points}/{points + 1}" if location in leather else str(points)
        for location, points in armour_points(view, character).items()
        if points or location in leather
    }


def _figure_of(view: View, character: Character) -> Figure:
    marks: dict[Location, set[Mark | None]] = {location: set() for location in Location}
    for condition in character.effects if character.death else character.conditions:
        marks[condition.location or Location.BODY].add(words_for(condition).mark)
    pools = {}
    for pool in character.pools:
        if pool.location and not character.masked:
            pools[pool.location] = pool.wounds, character.maximum(pool)
            marks[pool.location].add(Mark.IMPAIRED if character.impaired(pool) else None)
    armour = _armour_by_location(view, character)
    parts = [
        BodyPart(
            location,
            tuple(mark for mark in Mark if mark in found),
            pool=pools.get(location),
            armour=armour.get(location, ""),
        )
        for location, found in marks.items()
    ]
    return Figure(tuple(parts), dead=bool(character.death))
