"""The campaign's settings, each explained in a line."""

from msgspec.structs import asdict

from bot.cards.core import text
from bot.cards.core.card import Card, Section
from rules.campaign import Settings
from rules.treatment.coma import weekly_risk
from rules.views import PlayersView

_MOST_CONVERSIONS = 12
_ALONE, _ATTENDED = weekly_risk(attended=False), weekly_risk(attended=True)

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
        "rising": f"the chance of death grows by {_ALONE} a week, or {_ATTENDED} if attended",
        "flat": f"the chance of death stays at {_ALONE}% a week, or {_ATTENDED}% if attended",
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


def _setting_line(name: str, before: Settings, after: Settings) -> str:
    old, new = getattr(before, name), getattr(after, name)
    was = "" if old == new else f"{str(old).lower()} → "
    return f"`{name}` {was}**{str(new).lower()}**: {MEANINGS[name][new]}."


def settings_card(before: Settings, after: Settings) -> Card:
    lines = {name: _setting_line(name, before, after) for name in asdict(after)}
    changed = [line for name, line in lines.items() if getattr(before, name) != getattr(after, name)]
    footer = "The GM changes them with this command's options."
    return Card("Settings changed" if changed else "Settings", list(lines.values()), footer=footer, notes=changed)


def conversions(before: PlayersView, after: PlayersView) -> Section:
    """Each wounded character's W before and after a change of the `pools` setting."""
    wounded = [each for each in before.characters.values() if each.has_lost_wounds and not each.veiled]
    lines = [
        f"{text.name(each)} {text.hurt_points(each)} → {text.hurt_points(after.characters[each.id])}"
        for each in wounded[:_MOST_CONVERSIONS]
    ]
    return Section("Wounds now", lines + text.and_more(len(wounded) - len(lines), ": see `/party`"))
