"""The fight's card: the round's number, what has just happened, and who is hindered, bleeding or dying."""

from msgspec.structs import replace

from bot.cards.advice import next_round, with_name
from bot.cards.blow import urgent_buttons
from bot.cards.card import Button, Card, Colour, Menu, Section
from bot.cards.critical_controls import roll_button, shared_critical_controls, waiting_criticals
from bot.cards.report import deaths_section
from bot.cards.wording import text
from bot.cards.wording.conditions import how_died
from bot.cards.wording.descriptions import brief, details
from bot.cards.wording.handicaps import handicap_text
from bot.cards.wording.standing import hindrances, risk_of_death, running, urgency
from bot.cards.wording.story import by_character, story
from bot.orders.time import EndFight
from rules.campaign import Campaign
from rules.campaign.character import Character, Side
from rules.campaign.conditions import Bleeding, Clock, Condition, Effect, Stun, UnnamedCritical
from rules.events import Died, Entry

_MOST_FACTS = 6
_MOST_ROWS_THAT_FIT = 20


def round_card(campaign: Campaign, log: list[Entry], who: list[Character]) -> Card:
    """`who` and `log` are all that this card's readers may know of."""
    stories = by_character([entry for entry in log if not isinstance(entry.event, Died)])
    fallen = {entry.who for entry in log if isinstance(entry.event, Died)}
    in_the_fight = [each for each in who if each.side is not Side.AWAY or each.id in stories]
    hindered = [each for each in in_the_fight if (each.conditions or each.spent_attacks) and not each.death]
    facts = {each.id: _facts(each, campaign.now) for each in hindered}
    told = [each for each in who if facts.get(each.id) or each.id in stories or each.id in fallen]
    told.sort(key=lambda each: (each.id not in fallen, urgency(each)))
    party, foes = Section("The party", []), Section("Foes", [])
    for character in told:
        events = story(campaign, character, stories.get(character.id, []), dated=False)
        section = foes if character.side is Side.FOE else party
        section.lines.append(_row(character, facts.get(character.id, []), events))
    card = Card(f"Round {campaign.world.round}", party.lines, [foes], colour=Colour.DEAD if fallen else Colour.PLAIN)
    card.footer = campaign.date()
    if not told:
        card.lines = ["Nobody is hindered or bleeding."]
    elif len(told) > _MOST_ROWS_THAT_FIT:
        # A long card is cut short, and a death must not be cut with it.
        card.lines, card.sections = [], [deaths_section(campaign, log), party, foes]
    card.controls = [next_round(campaign), Button("End the fight", EndFight(since=campaign.now))]
    card.controls += urgent_buttons(campaign, told) + _criticals(told)
    return card


def _criticals(told: list[Character]) -> list[Button | Menu]:
    """A single critical's button bears its victim's name, since this card is about everyone."""
    waiting = waiting_criticals(told)
    return [with_name(roll_button(*waiting[0]), waiting[0][0])] if len(waiting) == 1 else shared_critical_controls(told)


def _row(character: Character, facts: list[str], events: list[str]) -> str:
    icon = text.CATEGORIES[character.category].icon
    if character.death:
        head = f"{icon} {text.name(character)} {how_died(character.death)}"
    else:
        head = f"{icon} {text.name(character)} {text.hurt_points(character)}"
    return "\n".join([" · ".join([head, *facts[:_MOST_FACTS]]), *(f"↳ {line}" for line in events)])


def _facts(character: Character, now: int) -> list[str]:
    facts = [risk_of_death(character, now), *hindrances(character)]
    for condition in sorted(running(character), key=lambda each: not each.handicap.restraint):
        facts += _meaning_in_a_fight(character, condition, now)
    return list(dict.fromkeys(filter(None, facts)))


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
    # An injury's restraint is among the hindrances.
    penalties = replace(handicap, restraint=None, limb=None, sudden_death=False)
    return [*facts, handicap_text(penalties)]
