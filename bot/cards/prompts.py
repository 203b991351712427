"""Cards that refuse or ask."""

from msgspec.structs import replace

from bot import orders
from bot.cards.advice import treatments_for
from bot.cards.card import Button, Card, Colour, Menu, Option
from bot.cards.wording import text
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.conditions import Fracture
from rules.errors import Refusal
from rules.gametime import MINUTE, span
from rules.injuries.bleeding import open_wounds
from rules.timeline.loop import Danger

MOST_OPTIONS = 25
_MOST_DANGERS = 12


def apology(message: str) -> Card:
    return Card("", [message], private=True, refusal=True)


def refusal_card(refusal: Refusal) -> Card:
    return apology(refusal.template.format(*map(text.escape, refusal.quoted)))


def character_options(characters: list[Character]) -> list[Option]:
    return [
        Option(each.name, each.id, text.CATEGORIES[each.category][1] + ", hidden" * each.hidden) for each in characters
    ]


def picker(question: str, order: orders.Order, field: str, options: list[Option]) -> Card:
    lines = [f"These are {MOST_OPTIONS} of {len(options)}. For another, type the command with its name."]
    menu = Menu("Choose", order, field, options[:MOST_OPTIONS])
    return Card(question, lines * (len(options) > MOST_OPTIONS), controls=[menu], private=True)


def confirmation(question: str, consequence: str, order: orders.Order) -> Card:
    buttons: list[Button | Menu] = [
        Button("Confirm", order, "danger", replaces=True),
        Button("Cancel", orders.Cancel(), replaces=True),
    ]
    return Card(question, [consequence], controls=buttons, colour=Colour.GRAVE, private=True)


def warning_card(campaign: Campaign, dangers: list[Danger], order: orders.PassTime, private: bool) -> Card:
    lines = [f"{text.name(danger.character)}{_threat(danger, campaign.now)}" for danger in dangers[:_MOST_DANGERS]]
    if len(dangers) > _MOST_DANGERS:
        lines.append(f"And {len(dangers) - _MOST_DANGERS} more: see `/party`.")
    accepted = replace(order, accepted=max(order.accepted, *(danger.injury.id for danger in dangers)))
    controls: list[Button | Menu] = [Button(f"Confirm {span(order.seconds)}", accepted, "danger", replaces=True)]
    if (short := dangers[0].at - MINUTE - campaign.now) > 0:
        controls.append(Button(f"Stop just short: {span(short)}", replace(order, seconds=short), "main", replaces=True))
    controls.append(Button("Cancel", orders.Cancel(private), replaces=True))
    for patient in list({danger.character.id: danger.character for danger in dangers}.values())[:3]:
        steps = [control for control in treatments_for(campaign, patient) if isinstance(control, Button)]
        controls.append(steps[0]._replace(style="plain"))
    return Card(
        "⚠️ Before time passes", lines, [], controls, Colour.GRAVE, footer="No time has passed yet.", private=private
    )


def _threat(danger: Danger, now: int) -> str:
    injury = danger.injury
    if isinstance(injury, Fracture):
        return f"’s {injury.location} is useless for good in {span(danger.at - now)}, unless it is set."
    if injury in open_wounds(danger.character):
        return " is still bleeding, and may bleed to death."
    return f" dies in {span(danger.at - now)} without an operation."
