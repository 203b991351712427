"""The fight's card: everyone in order of Initiative, with their W, what hinders them and what has just happened."""

from msgspec.structs import replace

from bot.cards.core import text
from bot.cards.core.card import Card, Colour
from bot.cards.fight.controls import controls_for_the_hidden
from bot.cards.wording.blows import readiness
from bot.cards.wording.conditions import how_died
from bot.cards.wording.deaths import keep_deaths_if_long
from bot.cards.wording.descriptions import brief, details
from bot.cards.wording.handicaps import handicap_text
from bot.cards.wording.standing import (
    restraint_without_clock,
    restraints_first,
    risk_of_death,
    untracked_rules,
)
from bot.cards.wording.story import by_character, story
from bot.parsing.bands import band_and_number, band_of
from rules.campaign.character import Character
from rules.campaign.conditions import Bleeding, Clock, Condition, Effect, Injury, Stun, UnnamedCritical
from rules.campaign.current import current_or_none
from rules.events import Died
from rules.gametime import DAY, count
from rules.injuries.bleeding import kills_at
from rules.profile import Stat
from rules.views import View

_MOST_FACTS = 8
_NO_FOE = "No foe is here. The GM adds some with `/character add`, or brings in hidden ones from the **GM screen**."


def fight_card(view: View) -> Card:
    """The card of `/fight` and of each new round. The GM's is about the hidden alone."""
    stories = by_character([entry for entry in view.log if not isinstance(entry.event, Died)])
    fallen = {entry.who for entry in view.log if isinstance(entry.event, Died)}
    everyone = [
        each
        for each in map(view.characters.__getitem__, view.order_of_acting())
        if each.hidden == view.for_gm and (each.id in fallen or each.id in stories or _is_in_the_fight(view, each))
    ]
    # A row holds characters, facts and events. Extras share one if they have nothing to report and differ only in W.
    rows: dict[object, tuple[list[Character], list[str], list[str]]] = {}
    for each in sorted(everyone, key=lambda each: bool(each.death) and each.id not in fallen):
        facts = _facts(view, each) if each.conditions or view.fighter(each).hits else []
        events = story(view, each, stories[each.id], dated=False) if each.id in stories else []
        band = band_of(each)
        shares_a_row = band and not (facts or events or each.death)
        key = (band, each.side, *_readiness(view, each)) if shares_a_row else each.id
        rows.setdefault(key, ([], facts, events))[0].append(each)
    lines = [_band(view, group) if len(group) > 1 else _row(view, group[0], *told) for group, *told in rows.values()]
    if view.world.round == 1 and not view.in_a_fight and not view.has_foe_in_view and not view.for_gm:
        lines.append(_NO_FOE)
    card = Card(f"Round {view.world.round}", lines, footer=view.date(), private=view.for_gm, is_fight_card=True)
    card.colour = Colour.DEAD if fallen else Colour.PLAIN
    card.controls = controls_for_the_hidden(view, everyone)
    keep_deaths_if_long(card, view, "By Initiative")
    return card


def _is_in_the_fight(view: View, character: Character) -> bool:
    """The living who are not away, and those of the party who have fallen in this fight."""
    if character.death:
        return character.in_party and character.death.at >= view.world.fight_began
    return not character.is_away


def _readiness(view: View, character: Character) -> list[str]:
    """Their weapon, what they can still do in this round, and their I."""
    initiative = current_or_none(character, Stat.I)
    return [*readiness(view, character, in_brief=True), *([] if initiative is None else [f"I\xa0{initiative}"])]


def _row(view: View, character: Character, facts: list[str], events: list[str]) -> str:
    head = f"{text.icon(character)} {text.name(character)}"
    if character.death:
        parts = [f"{head} {how_died(character.death)}"]
    else:
        if len(facts) > _MOST_FACTS:
            facts = [*facts[:_MOST_FACTS], f"{len(facts) - _MOST_FACTS} more"]
        parts = [f"{head} {text.hurt_points(character)}", *facts, *_readiness(view, character)]
    return "\n↳ ".join([" · ".join(filter(None, parts)), *events])


def _band(view: View, extras: list[Character]) -> str:
    numbers: dict[str, list[int]] = {}
    for extra in extras:
        numbers.setdefault(text.hurt_points(extra), []).append(band_and_number(extra.name)[1] or 0)
    groups = [f"#{_runs(each)}\xa0{points}" for points, each in numbers.items()]
    first = extras[0]
    head = f"👥 **{text.escape(band_of(first))}** {'; '.join(groups)}"
    return " · ".join([head, *_readiness(view, first)])


def _runs(numbers: list[int]) -> str:
    return ", ".join(f"{first}–{last}" if first < last else str(first) for first, last in text.runs(numbers))


def _facts(view: View, character: Character) -> list[str]:
    """What hinders or endangers them, as short phrases for their row."""
    now = view.now
    facts = [risk_of_death(character, now)]
    if hits := view.fighter(character).hits:
        facts.append(f"⏳ {count(len(hits), 'hit')} to answer")
    facts.append(restraint_without_clock(character))
    for condition in restraints_first(character):
        if view.world.round == 1 or not _is_long_and_harmless(condition, view):
            # Duplicate effects, such as two fires, are both listed. Any other duplicate is dropped.
            found = _meaning_in_a_fight(character, condition, now)
            facts += [fact for fact in found if isinstance(condition, Effect) or fact not in facts]
    return [*filter(None, facts), *untracked_rules(character)]


def _is_long_and_harmless(condition: Condition, view: View) -> bool:
    """Whether a condition is harmless and lasts for more than a day. Only the first round's card shows those."""
    if isinstance(condition, Injury) or condition.handicap.restraint or kills_at(condition):
        return False
    is_draining = isinstance(condition, Effect) and condition.loses
    return not is_draining and (condition.ends_at or 0) > view.now + DAY


def _meaning_in_a_fight(character: Character, condition: Condition, now: int) -> list[str]:
    handicap = condition.handicap
    if isinstance(condition, Effect):
        return [", ".join([brief(character, condition, now), *details(character, condition)])]
    if isinstance(condition, Stun | UnnamedCritical) or (isinstance(condition, Clock) and handicap.restraint):
        return [brief(character, condition, now)]
    facts = []
    if isinstance(condition, Bleeding) and not condition.staunched:
        facts.append(brief(character, condition, now) if condition.kills_at else f"bleeding {condition.loss}")
    if handicap.limb:
        facts.append(f"{condition.location} useless")
    return [*facts, handicap_text(replace(handicap, restraint=None, limb=None, sudden_death=False))]
