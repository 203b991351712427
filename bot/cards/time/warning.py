"""The card that asks for confirmation before time passes, if someone may die or would miss care."""

import zlib
from typing import assert_never

from msgspec.structs import replace

from bot.cards.core import text
from bot.cards.core.card import Button, Card, Colour
from bot.cards.needs.buttons import named_buttons_for, without_repeats
from bot.cards.needs.criticals import critical_words
from bot.cards.wording.conditions import label
from bot.cards.wording.descriptions import in_rounds
from bot.orders.overview import Cancel
from bot.orders.time import PassTime
from rules.campaign.character import Side
from rules.campaign.conditions import Bleeding, Effect
from rules.campaign.strikes import PendingHit
from rules.gametime import MINUTE, count, span
from rules.needs import needs_of
from rules.timeline.warnings import (
    Danger,
    HarderSetting,
    Help,
    LastChance,
    Peril,
    Undefended,
    Unresolved,
    Untended,
    Warning,
)
from rules.treatment.choosing import best_carer
from rules.treatment.modifiers import PER_DAY_UNSET
from rules.treatment.plan import Site
from rules.views import PlayersView, View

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


def warning_card(view: PlayersView, warnings: list[Warning], order: PassTime, private: bool) -> Card:
    lines = [_line(view, warning) for warning in warnings]
    dangers = [each for each in warnings if isinstance(each, Danger)]
    does_harm = any(isinstance(each, Danger | Undefended | LastChance) for each in warnings)
    confirmed = replace(order, shown=(*order.shown, *map(warning_checksum, warnings)))
    remedies = (button for each in warnings[:_MOST_WARNINGS_WITH_REMEDIES] for button in _remedies(view, each))
    controls = without_repeats(remedies)[:_MOST_REMEDIES]
    untended = [each for each in warnings if isinstance(each, Untended)]
    carers = {carer.id: carer for each in untended for carer in each.carers}
    if carer := best_carer([*carers.values()], [each.character for each in untended]):
        attended = replace(confirmed, carer=carer.id, carer_was_offered=True)
        attend = Button(
            text.label(f"Have {{}} attend{', and confirm' if dangers else ''}", carer),
            attended,
            style="main",
            replaces=True,
        )
        # This button also lets the time pass, so it goes after any button that would prevent a danger.
        if dangers:
            controls.append(attend._replace(style="danger"))
        else:
            controls.insert(0, attend)
    if dangers and 0 < (short := min(each.at for each in dangers) - MINUTE - view.now) < order.seconds:
        shorter = replace(confirmed, seconds=short, ends_fight=False, until_fit=None)
        controls.append(Button(f"Stop just short: {span(short)}", shorter, replaces=True))
    controls.append(
        Button(f"Confirm {span(order.seconds)}", confirmed, style="danger" if does_harm else "plain", replaces=True)
    )
    controls.append(Button("Cancel", Cancel(private), replaces=True))
    colour = Colour.GRAVE if does_harm else Colour.POOR
    return Card(
        "⚠️ Before the fight ends" if order.ends_fight else "⚠️ Before time passes",
        lines,
        controls=controls,
        colour=colour,
        footer="No time has passed yet.",
        private=private,
    )


def _line(view: View, warning: Warning) -> str:
    name = text.name(warning.character)
    match warning:
        case Danger():
            return name + _threat(warning, view.now)
        case Unresolved():
            critical = critical_words(warning.character, warning.cause)
            return f"{name}’s {critical} has not been rolled, and may bleed or kill."
        case Undefended():
            hits = count(len(view.fighter(warning.character).hits), "hit")
            return f"{name} has {hits} to answer, and would get no defence."
        case LastChance():
            return f"{name} could still save a limb with Fate, but not once the fight is over."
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


def _remedies(view: View, warning: Warning) -> list[Button]:
    """The buttons that would remove the cause of this warning. A foe is offered no treatment."""
    if isinstance(warning, Untended):
        return []
    patient, buttons = warning.character, []
    for need in needs_of(view, patient, after_the_fight=True):
        cause = need.what.injury if isinstance(need.what, Site) else need.what
        meets_it = cause is warning.cause or (
            isinstance(cause, Bleeding | PendingHit) and type(cause) is type(warning.cause)
        )
        if meets_it and not (patient.side is Side.FOE and isinstance(need.what, Site)):
            buttons += named_buttons_for(view, need)
    return buttons
