"""The campaign's settings, each explained in a line."""

from msgspec.structs import asdict

from bot.cards.card import Card, Section
from bot.cards.wording import text
from rules.campaign import Campaign, Settings

_MOST_CONVERSIONS = 12

MEANINGS: dict[str, dict[str | bool, str]] = {
    "treatment": {
        "tables": "operations are D100 plus modifiers on the treatment tables",
        "basic": "operations are Int tests, for surgeons only",
    },
    "pools": {"single": "one pool of W", "distributed": "each of six locations has its own pool"},
    "shock": {
        "off": "heavy blows cause no shock",
        "on": "losing half of current W in a blow risks a knock-out",
        "stagger": "a heavy blow risks a knock-out, and costs attacks even on a pass",
    },
    "toughness": {"on": "T comes off each blow", "off": "T does not reduce blows"},
    "coma": {
        "rising": "the chance of death grows by 10 a week, or 5 if attended",
        "flat": "the chance of death stays at 10% a week, or 5% if attended",
    },
    "criticals": {
        "ask": "a critical waits until someone presses Roll",
        "roll": "a blow resolves its own critical, by Sudden Death for extras",
    },
    "secret_rolls": {
        False: "operations are rolled openly unless the GM says secret",
        True: "only the GM sees the dice and row of any operation",
    },
}


def settings_card(before: Settings, after: Settings) -> Card:
    old, lines = asdict(before), []
    for name, value in asdict(after).items():
        was = f"{str(old[name]).lower()} → " * (old[name] != value)
        lines.append(f"`{name}` {was}**{str(value).lower()}**: {MEANINGS[name][value]}.")
    footer = "The GM changes them with this command's options."
    return Card("Settings" if before == after else "Settings changed", lines, footer=footer)


def conversions(before: Campaign, after: Campaign) -> Section:
    """What a change of pools has made of each wounded character's W."""
    wounded = [each for each in before.characters.values() if each.has_lost_wounds]
    lines = [
        f"{text.name(each)} {text.hurt_points(each)} → {text.hurt_points(after.characters[each.id])}"
        for each in wounded[:_MOST_CONVERSIONS]
    ]
    if len(wounded) > len(lines):
        lines.append(f"And {len(wounded) - len(lines)} more: see `/party`.")
    return Section("Wounds now", lines)
