"""Cards for blows, falls and criticals, cut down to what matters in a melee."""

from bot.cards.core import text
from bot.cards.core.card import Button, Card, Menu
from bot.cards.needs.advice import advise
from bot.cards.needs.buttons import next_round, urgent_steps
from bot.cards.needs.criticals import shared_critical_controls
from bot.cards.treatment.patient import side_effects
from bot.cards.wording.blows import swing_line
from bot.cards.wording.standing import risk_lines, risk_of_death
from bot.cards.wording.story import begins_minor_critical, by_character, moment
from rules.campaign.character import Category, Character, Side
from rules.events import Damaged, DamageRolled, Entry, Struck
from rules.injuries.bleeding import is_bleeding_or_drained
from rules.views import GMView, View

_MOST_URGENT_STEPS = 4


def _lines(victim: Character, entries: list[Entry]) -> list[str]:
    """The dice and what they did. Unless the victim is severely wounded, the damage line ends with their category."""
    events = [entry.event for entry in entries if not begins_minor_critical(entry.event)]
    blows = [index for index, event in enumerate(events) if isinstance(event, Damaged | Struck)]
    if not blows or victim.category >= Category.SEVERE:
        return moment(victim, events)
    lines = moment(victim, events[: blows[0] + 1])
    lines[-1] += f" · {text.category(victim)}"
    if any(isinstance(event, Damaged) and victim.impaired(victim.pool_at(event.location)) for event in events):
        lines[-1] += ", impaired"
    return lines + moment(victim, events[blows[0] + 1 :])


def blow_card(view: View, who: int, title: str) -> Card:
    victim = view.characters[who]
    lines = (
        risk_lines(victim, view.now) + _lines(victim, by_character(view.log).get(who, [])) + side_effects(view, [who])
    )
    return Card(title, lines, controls=_controls(view, victim), colour=text.colour(victim), private=view.for_gm)


def _controls(view: View, victim: Character) -> list[Button | Menu]:
    """Buttons only for what is urgent. Light wounds wait for the aftermath, and no treatment is offered for a foe."""
    dying = is_bleeding_or_drained(victim)
    if victim.side is Side.FOE and not victim.death and not victim.fate:
        return shared_critical_controls([victim]) + ([next_round(view)] if dying else [])
    return advise(view, victim).controls if dying or victim.category >= Category.HEAVY else []


def group_blow_card(view: View, who: list[int], title: str) -> Card:
    seen, stories = [view.characters[id] for id in who], by_character(view.log)
    lines = []
    for victim in seen:
        first, *rest = _lines(victim, stories.get(victim.id, [])) or [text.standing(victim)]
        risk = risk_of_death(victim, view.now)
        lines.append("\n".join([f"{text.name(victim)} {first}", *(f"↳ {line}" for line in (*rest, risk) if line)]))
    worst = max(seen, key=lambda each: each.category)
    controls = [*shared_critical_controls(seen), *urgent_steps(view, seen)[:_MOST_URGENT_STEPS]]
    return Card(title, lines, controls=controls, colour=text.colour(worst), private=view.for_gm, covers=frozenset(who))


def hidden_attacker_card(view: GMView, title: str) -> Card:
    """The dice of a hidden attacker against those in view, for the GM alone."""
    swings = [(view.characters[entry.who], entry.event) for entry in view.log if isinstance(entry.event, DamageRolled)]
    lines = [f"{text.name(victim)} {swing_line(swing)}" for victim, swing in swings if not victim.hidden]
    return Card(title, lines, footer="The table is not told who struck.", private=True)
