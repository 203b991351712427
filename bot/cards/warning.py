"""The one card that asks before time kills, or is wasted."""

import zlib
from itertools import islice
from typing import assert_never

from msgspec.structs import replace

from bot.cards.advice import end_button, operation_button, staunch_button, with_name
from bot.cards.card import Button, Card, Colour, Menu
from bot.cards.critical_controls import roll_button
from bot.cards.wording import text
from bot.cards.wording.conditions import label
from bot.cards.wording.descriptions import in_rounds
from bot.orders.time import PassTime
from bot.orders.views import Cancel
from rules.campaign import Campaign
from rules.campaign.conditions import Bleeding, Effect, Infection, OtherInjury
from rules.gametime import MINUTE, span
from rules.timeline.warnings import Danger, HarderSetting, Peril, Unresolved, Untended, Warning, best_carer

_MOST_REMEDIES = 5


def mark_of_warning(warning: Warning) -> int:
    """Short enough for a button: which warning this is, about which injury of whom.

    Only a danger can share its cause with another warning, so its peril is enough to tell them apart.
    """
    peril = warning.peril if isinstance(warning, Danger) else None
    cause = None if isinstance(warning, Untended) else warning.cause.id
    return zlib.crc32(f"{peril} {warning.character.id} {cause}".encode())


def warning_card(campaign: Campaign, warnings: list[Warning], order: PassTime, private: bool) -> Card:
    lines = [_line(warning, campaign.now) for warning in warnings]
    dangers = [each for each in warnings if isinstance(each, Danger)]
    confirmed = replace(order, shown=(*order.shown, *map(mark_of_warning, warnings)))
    remedies = {button.label: button for warning in warnings for button in _remedies(warning)}
    controls: list[Button | Menu] = [*islice(remedies.values(), _MOST_REMEDIES)]
    if untended := [each for each in warnings if isinstance(each, Untended)]:
        carer = best_carer(untended)
        attended = replace(confirmed, carer=carer.id, carer_was_offered=True)
        have = Button(f"Have {text.clip(carer.name, 40)} attend", attended, style="main", replaces=True)
        # It lets the time pass, so it comes after whatever would prevent a danger.
        if dangers:
            controls.append(have._replace(style="danger"))
        else:
            controls.insert(0, have)
    if dangers and (short := dangers[0].at - MINUTE - campaign.now) > 0:
        shorter = replace(confirmed, seconds=short, ends_fight=False)
        controls.append(Button(f"Stop just short: {span(short)}", shorter, replaces=True))
    controls.append(
        Button(f"Confirm {span(order.seconds)}", confirmed, style="danger" if dangers else "plain", replaces=True)
    )
    controls.append(Button("Cancel", Cancel(private), replaces=True))
    colour = Colour.GRAVE if dangers else Colour.POOR
    return Card(
        "⚠️ Before time passes",
        lines,
        controls=controls,
        colour=colour,
        footer="No time has passed yet.",
        private=private,
    )


def _line(warning: Warning, now: int) -> str:
    name = text.name(warning.character)
    match warning:
        case Danger():
            return name + _threat(warning, now)
        case Unresolved():
            return f"{name}’s critical (+{warning.cause.critical}) has not been rolled, and may bleed or kill."
        case Untended(task=Infection()):
            return f"{name} has an infection and no carer, so only every second day will heal."
        case Untended(task=OtherInjury()):
            return f"{name} will heal nothing until the injury is treated, and has no carer."
        case Untended():
            return f"{name} will heal nothing without first aid, and has no carer."
        case HarderSetting():
            limb, surgeon = warning.cause.location, text.name(warning.surgeon)
            return f"{name}’s {limb} gets 10 harder to set with each day. {surgeon} could set it now."
        case _:
            assert_never(warning)


def _threat(danger: Danger, now: int) -> str:
    cause, wait = danger.cause, in_rounds(danger.at - now)
    if danger.peril is Peril.LOST_LIMB:
        return f"’s {cause.location} is useless for good in {wait}, unless it is set."
    if isinstance(cause, Effect):
        fate = f"loses {cause.loses} W a round" if danger.peril is Peril.DRAIN else f"dies in {wait}"
        return f" {fate} ({text.escape(label(cause))})."
    if danger.peril is Peril.DRAIN:
        return " is still bleeding, and may bleed to death."
    return f" dies in {wait} without an operation."


def _remedies(warning: Warning) -> list[Button]:
    """The buttons that deal with this very warning."""
    if isinstance(warning, Untended):
        return []
    patient, buttons = warning.character, []
    if isinstance(warning, Unresolved):
        buttons.append(roll_button(patient, warning.cause))
    elif isinstance(cause := warning.cause, Effect):
        buttons.append(end_button(patient, cause))
    else:
        if isinstance(cause, Bleeding) and not cause.staunched:
            buttons.append(staunch_button(patient, cause)._replace(style="main"))
        buttons.append(operation_button(patient, cause))
    return [with_name(button, patient) for button in buttons]
