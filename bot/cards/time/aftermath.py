"""The card for the end of a fight: what each of the party needs, the most urgent first."""

from bot.cards.core import text
from bot.cards.core.card import Button, Card, Section
from bot.cards.needs.advice import advise, line_for
from bot.cards.needs.buttons import next_steps
from bot.cards.needs.resting import rest_buttons
from bot.cards.time.report import dismissal_buttons, stories_without_deaths
from bot.cards.treatment.patient import side_effects
from bot.cards.wording.deaths import deaths_section
from bot.cards.wording.standing import is_hurt, outlook
from bot.cards.wording.story import by_character, story
from bot.orders.time import FirstAidAllRound
from rules.campaign.character import Character
from rules.events import Entry
from rules.gametime import span
from rules.needs import Wait, needs_of, urgency, urgent_needs
from rules.treatment.aftermath import AFTERMATH, can_have_first_aid, dead_to_clear
from rules.views import PlayersView, View
from rules.wounds import needs_rest


def aftermath_card(view: PlayersView, *, began: int) -> Card:
    """The party's needs after a fight that `began` at this game time, before the dead are cleared away."""
    stories = stories_without_deaths(view.log)
    party = view.those(lambda each: each.in_party and not (each.death and (each.extra or each.death.at < began)))
    needy = sorted((each for each in party if is_hurt(each) or each.id in stories), key=_priority)
    card = Card("The fight is over", sections=[deaths_section(view)], footer=view.date())
    card.sections += [_section(view, each, stories.get(each.id, [])) for each in needy]
    card.lines = [f"{span(AFTERMATH)} pass.{'' if needy else ' Nobody of the party needs anything.'}"]
    if cleared := dead_to_clear(view):
        card.add_noted([f"🧹 The dead are cleared away: {text.listed(cleared)}."])
    if needy:
        card.colour = text.colour(needy[0])
    # Foes and extras have no section, but may be dying of something that the GM can end, or have Fate to spend.
    listed = {each.id for each in (*needy, *cleared)}
    others = view.those(
        lambda each: not each.is_companion and each.id not in listed and _cannot_wait(view, each, began)
    )
    card.controls = next_steps(view, needy + others, but_first_aid=True)
    if any(can_have_first_aid(view, each) for each in party):
        card.controls.append(Button("First aid all round", FirstAidAllRound(since=view.now), "main"))
    card.controls += [*rest_buttons(view, needy), *dismissal_buttons(view)]
    return card


def _cannot_wait(view: View, character: Character, began: int) -> bool:
    died_earlier = character.death and character.death.at < began
    return not died_earlier and not character.is_away and bool(urgent_needs(view, character))


def _priority(character: Character) -> tuple[bool, tuple[int, int]]:
    """A sort key. The dead come first, since they may still spend Fate."""
    return not character.death, urgency(character)


def _section(view: View, character: Character, entries: list[Entry]) -> Section:
    lines = story(view, character, entries, dated=False)
    if not character.death and (facts := outlook(view, character)):
        lines.append(text.sentence(", ".join(facts)))
    return Section(_heading(character), lines + advise(view, character).lines or ["Needs only rest."])


def _heading(character: Character) -> str:
    return f"{text.icon(character)} {text.escape(character.name)} · {text.hurt_points(character)}"


def first_aid_card(view: PlayersView, who: list[int], *, left: list[Character]) -> Card:
    """`left` are the wounded who were not treated, because the caller controls no healer for them."""
    stories = by_character(view.log)
    card = Card("First aid all round", side_effects(view, who), footer=view.date())
    for patient in map(view.characters.__getitem__, who):
        lines = story(view, patient, stories[patient.id], dated=False)
        lines += [line_for(view, need) for need in needs_of(view, patient) if need.wait is Wait.FOR_ANOTHER_TRY]
        card.sections.append(Section(_heading(patient), lines))
    if left:
        card.lines.append(f"Not treated, for want of a healer whom you may use: {text.listed(left)}.")
    party = sorted(view.those(lambda each: each.in_party and needs_rest(each)), key=urgency)
    card.controls = next_steps(view, party) + rest_buttons(view, party)
    return card
