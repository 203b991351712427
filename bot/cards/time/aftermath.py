"""The card for the end of a fight: what each of the party needs, the most urgent first."""

from bot.cards.core import text
from bot.cards.core.card import Button, Card, Section
from bot.cards.needs.advice import advise, first_aid_wait, hazards_by_name, next_steps
from bot.cards.needs.resting import rest_buttons
from bot.cards.time.report import deaths_section, dismissal_buttons, stories_without_deaths
from bot.cards.treatment.patient import side_effects
from bot.cards.wording.standing import outlook, running, urgency
from bot.cards.wording.story import by_character, story
from bot.orders.base import Order
from bot.orders.time import FirstAidAllRound
from bot.orders.treatment import GiveAid
from rules.campaign import Campaign
from rules.campaign.character import Category, Character, Side
from rules.campaign.conditions import UnnamedCritical
from rules.campaign.secrecy import for_card
from rules.events import Entry
from rules.gametime import span
from rules.treatment.aftermath import AFTERMATH, can_have_first_aid
from rules.treatment.first_aid import Aid
from rules.wounds import needs_rest


def cleared_line(cleared: list[Character]) -> str:
    return f"🧹 The dead are cleared away: {text.listed(cleared)}."


def aftermath_card(campaign: Campaign, log: list[Entry], *, began: int, cleared: list[Character]) -> Card:
    """The party's needs after a fight that `began` at this game time.

    `campaign` is the players' view, and still holds the `cleared`, who are the dead now being removed.
    """
    stories = stories_without_deaths(log)
    party = campaign.those(lambda each: each.in_party and not (each.death and (each.extra or each.death.at < began)))
    needy = sorted((each for each in party if _needs_something(each) or each.id in stories), key=_priority)
    card = Card("The fight is over", sections=[deaths_section(campaign, log)], footer=campaign.date())
    card.sections += [_section(campaign, each, stories.get(each.id, [])) for each in needy]
    card.lines = [f"{span(AFTERMATH)} pass.{'' if needy else ' Nobody of the party needs anything.'}"]
    if cleared:
        card.lines.append(cleared_line(cleared))
    if needy:
        card.colour = text.colour(needy[0])
    # Foes and extras have no section, but may be dying of something that the GM can end, or have Fate to spend.
    listed = {each.id for each in needy}
    others = campaign.those(lambda each: not each.is_companion and each.id not in listed and _cannot_wait(each, began))
    steps = next_steps(campaign, needy + others)
    card.controls = [each for each in steps if not _is_first_aid(each.order)]
    if any(can_have_first_aid(campaign, each) for each in party):
        card.controls.append(Button("First aid all round", FirstAidAllRound(since=campaign.now), "main"))
    card.controls += rest_buttons(campaign, needy)
    card.controls += dismissal_buttons(list(campaign.characters.values()))
    return card


def _cannot_wait(character: Character, began: int) -> bool:
    """Whether a foe or an extra died in this fight with Fate to spend, or is a foe whose life is in doubt."""
    if character.death:
        return bool(character.fate) and character.death.at >= began
    return character.side is Side.FOE and bool(hazards_by_name(character) or character.all_of(UnnamedCritical))


def _needs_something(character: Character) -> bool:
    return character.category is not Category.UNHURT or bool(running(character))


def _priority(character: Character) -> tuple[bool, tuple[int, int]]:
    """A sort key. The dead come first, since they may still spend Fate."""
    return not character.death, urgency(character)


def _is_first_aid(order: Order) -> bool:
    return isinstance(order, GiveAid) and order.aid is Aid.FIRST_AID


def _section(campaign: Campaign, character: Character, entries: list[Entry]) -> Section:
    lines = story(campaign, character, entries, dated=False)
    if not character.death and (facts := outlook(character, campaign.now)):
        lines.append(text.sentence(", ".join(facts)))
    return Section(_heading(character), lines + advise(campaign, character).lines or ["Needs only rest."])


def _heading(character: Character) -> str:
    return f"{text.icon(character)} {text.escape(character.name)} · {text.hurt_points(character)}"


def first_aid_card(campaign: Campaign, patients: list[Character], log: list[Entry], *, left: list[Character]) -> Card:
    """`left` are the wounded who were not treated, because the caller controls no healer for them."""
    stories, seen = by_character(log), [for_card(each) for each in patients]
    card = Card("First aid all round", side_effects(campaign, log, seen), footer=campaign.date())
    for patient in seen:
        lines = story(campaign, patient, stories[patient.id], dated=False) + first_aid_wait(patient, campaign.now)
        card.sections.append(Section(_heading(patient), lines))
    if left:
        card.lines.append(f"Not treated, for want of a healer whom you may use: {text.listed(left)}.")
    hurt = campaign.those(lambda each: each.in_party and not each.hidden and needs_rest(each))
    party = sorted(map(for_card, hurt), key=urgency)
    card.controls = next_steps(campaign, party) + rest_buttons(campaign, party)
    return card
