"""The card that asks for confirmation before time passes, if someone may die or would miss care."""

import zlib
from itertools import islice
from typing import assert_never

from msgspec.structs import replace

from bot.cards.core import text
from bot.cards.core.card import Button, Card, Colour, Menu
from bot.cards.needs.advice import end_button, hazards_by_name, operation_buttons, staunch_buttons, with_name
from bot.cards.needs.criticals import named_roll_button
from bot.cards.wording.conditions import label
from bot.cards.wording.descriptions import in_rounds
from bot.orders.overview import Cancel
from bot.orders.time import PassTime
from rules.campaign import Campaign
from rules.campaign.conditions import Bleeding, Effect
from rules.gametime import MINUTE, span
from rules.timeline.warnings import Danger, HarderSetting, Help, Peril, Unresolved, Untended, Warning
from rules.treatment.choosing import best_carer
from rules.treatment.modifiers import PER_DAY_UNSET

_MOST_REMEDIES = 5
_MOST_WARNINGS_WITH_REMEDIES = 20
_UNTENDED = {
    Help.SURVIVAL: "has no carer, who would make the coma less likely to kill",
    Help.CURE: "has no carer to cure the infection",
    Help.TREATMENT: "will heal nothing until the injury is treated, and has no carer",
    Help.FIRST_AID: "will heal nothing without first aid, and has no carer",
}


def warning_checksum(warning: Warning) -> int:
    """A checksum of a warning's character and cause, by which a button remembers that the GM has seen it.

    One cause can bring several dangers, so a danger's `peril` is included too.
    """
    peril = warning.peril if isinstance(warning, Danger) else None
    cause = None if isinstance(warning, Untended) else warning.cause.id
    return zlib.crc32(f"{peril} {warning.character.id} {cause}".encode())


def warning_card(campaign: Campaign, warnings: list[Warning], order: PassTime, private: bool) -> Card:
    lines = [_line(warning, campaign.now) for warning in warnings]
    dangers = [each for each in warnings if isinstance(each, Danger)]
    confirmed = replace(order, shown=(*order.shown, *map(warning_checksum, warnings)))
    remedies = {
        button.label: button
        for warning in warnings[:_MOST_WARNINGS_WITH_REMEDIES]
        for button in _remedies(campaign, warning)
    }
    controls: list[Button | Menu] = [*islice(remedies.values(), _MOST_REMEDIES)]
    untended = [each for each in warnings if isinstance(each, Untended)]
    carers = {carer.id: carer for each in untended for carer in each.carers}
    if carer := best_carer([*carers.values()], [each.character for each in untended]):
        attended = replace(confirmed, carer=carer.id, carer_was_offered=True)
        attend = Button(f"Have {text.short_name(carer)} attend", attended, style="main", replaces=True)
        # This button also lets the time pass, so it goes after any button that would prevent a danger.
        if dangers:
            controls.append(attend._replace(label=f"{attend.label}, and confirm", style="danger"))
        else:
            controls.insert(0, attend)
    if dangers and (short := dangers[0].at - MINUTE - campaign.now) > 0:
        shorter = replace(confirmed, seconds=short, ends_fight=False, until_fit=None)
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
            place = f", {warning.cause.location}" if warning.cause.location else ""
            return f"{name}’s critical (+{warning.cause.critical}{place}) has not been rolled, and may bleed or kill."
        case Untended():
            return f"{name} {_UNTENDED[warning.missed]}."
        case HarderSetting():
            limb, surgeon = warning.cause.location, text.name(warning.surgeon)
            return f"{name}’s {limb} gets {-PER_DAY_UNSET} harder to set with each day. {surgeon} could set it now."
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


def _remedies(campaign: Campaign, warning: Warning) -> list[Button]:
    """The buttons that would remove the cause of this warning."""
    if isinstance(warning, Untended):
        return []
    patient, buttons = warning.character, []
    if isinstance(warning, Unresolved):
        return [named_roll_button(patient, warning.cause)]
    if isinstance(cause := warning.cause, Effect):
        buttons += [end_button(patient, name, each) for name, each in hazards_by_name(patient).items() if each is cause]
    else:
        if isinstance(cause, Bleeding) and not cause.staunched:
            buttons += [each._replace(style="main") for each in staunch_buttons(campaign, patient)]
        buttons += operation_buttons(campaign, patient, cause)
    return [with_name(button, patient) for button in buttons]
