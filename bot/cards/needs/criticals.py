"""The buttons and the menu that resolve a waiting critical."""

from bot.cards.core.card import Button, Menu, Option
from bot.cards.core.text import label, percent
from bot.orders.harm import NameCritical, ResolveCritical, ResolveCriticals
from rules.body import Location
from rules.campaign.character import Character, Side
from rules.campaign.conditions import UnnamedCritical
from rules.campaign.current import limbs_left
from rules.injuries import InjuryKind
from rules.injuries.criticals import chance_of_death, chance_of_sudden_death, only_sudden_death
from rules.injuries.recording import StatedLoss


def _outcome(name: str, kind: InjuryKind, loss: StatedLoss | None = None, *, about: str = "") -> Option:
    return Option(name, (kind, loss), about)


_NOTHING = _outcome("Nothing lasting", InjuryKind.NONE, about="Stunned, winded or disarmed; first aid will do")
_BLEEDING = [
    _outcome("Bleeding 1", InjuryKind.BLEEDING, "1", about="Loses 1 W a round, and needs an operation"),
    _outcome("Bleeding D4", InjuryKind.BLEEDING, "D4", about="Loses D4 W a round"),
    _outcome("Bleeding D6", InjuryKind.BLEEDING, "D6", about="Loses D6 W a round"),
]
_OF_A_LIMB = [
    _outcome("Broken", InjuryKind.BROKEN, about="An arm or a leg"),
    _outcome("Broken and bleeding 1", InjuryKind.BROKEN, "1"),
    _outcome("Broken and bleeding D4", InjuryKind.BROKEN, "D4"),
    _outcome("Broken and bleeding D6", InjuryKind.BROKEN, "D6"),
    _outcome("Dislocated", InjuryKind.DISLOCATED),
    _outcome("Severed", InjuryKind.SEVERED, "D4", about="The stump bleeds D4 a round"),
    _outcome("Severed, bleeding D6", InjuryKind.SEVERED, "D6"),
    _outcome("Severed, no bleeding", InjuryKind.SEVERED, "none", about="A skeleton's, for instance"),
]
_FATAL = _outcome("Fatal", InjuryKind.FATAL)


def _outcomes(victim: Character, location: Location | None) -> list[Option]:
    on_a_limb = location is None or location in limbs_left(victim)
    if on_a_limb:
        other = "Other injury"
    elif location is Location.HEAD:
        other = "Broken jaw, or other injury"
    else:
        other = "Broken ribs, or other injury"
    lesser = _outcome(other, InjuryKind.OTHER, about="An Int test treats it")
    return [_NOTHING, *_BLEEDING, *(_OF_A_LIMB if on_a_limb else ()), lesser, _FATAL]


def critical_words(victim: Character, critical: UnnamedCritical) -> str:
    """As in `critical (+3, left arm)`. Players do not see a veiled foe's Critical Value."""
    facts = ", ".join(filter(None, ["" if victim.masked else f"+{critical.critical}", critical.location]))
    return f"critical ({facts})" if facts else "critical"


def _odds(victim: Character, critical: UnnamedCritical) -> str:
    """Only the GM rolls for a veiled foe, and the odds would give away its Critical Value."""
    return "GM" if victim.masked else f"{percent(chance_of_death(victim, critical))} to die"


def _roll_button(victim: Character, critical: UnnamedCritical) -> Button:
    if only_sudden_death(victim):
        words = f"Roll Sudden Death ({_odds(victim, critical)})"
    else:
        words = f"Roll critical ({', '.join(filter(None, [critical.location, _odds(victim, critical)]))})"
    return Button(words, ResolveCritical(victim.id, critical.id), "danger")


def named_roll_button(victim: Character, critical: UnnamedCritical) -> Button:
    words = label(f"Roll ({_odds(victim, critical)}): {{}}’s {critical.location or 'critical'}", victim)
    return Button(words, ResolveCritical(victim.id, critical.id), "danger")


def knock_out_buttons(victim: Character, critical: UnnamedCritical) -> list[Button]:
    order = ResolveCritical(victim.id, critical.id, knock_out=True)
    return [Button(label("Knock out {}", victim), order, "main")] if critical.from_fists else []


def own_dice_button(victim: Character, critical: UnnamedCritical) -> Button:
    return Button("My dice", ResolveCritical(victim.id, critical.id, own_dice=True))


def critical_controls(victim: Character, critical: UnnamedCritical) -> list[Button | Menu]:
    """Roll, Knock out, My dice, Sudden Death and a menu of outcomes, with the chance of death on the buttons.

    There is no Sudden Death button when Roll would be Sudden Death anyway.
    """
    buttons = [_roll_button(victim, critical), *knock_out_buttons(victim, critical), own_dice_button(victim, critical)]
    if not only_sudden_death(victim):
        odds = "GM" if victim.masked else percent(chance_of_sudden_death(critical.critical))
        buttons.append(Button(f"Sudden Death ({odds})", ResolveCritical(victim.id, critical.id, sudden_death=True)))
    naming, options = NameCritical(victim.id, critical.id), _outcomes(victim, critical.location)
    return [*buttons, Menu("Or name it by hand", naming, field="outcome", options=options, replaces=False)]


def waiting_criticals(characters: list[Character]) -> list[tuple[Character, UnnamedCritical]]:
    return [(each, critical) for each in characters if not each.death for critical in each.all_of(UnnamedCritical)]


def shared_critical_controls(characters: list[Character]) -> list[Button | Menu]:
    """For a card about several characters. If several have a critical waiting, one button rolls them all."""
    waiting = waiting_criticals(characters)
    if len({victim.id for victim, _ in waiting}) < 2:
        return critical_controls(*waiting[0]) if waiting else []
    ids = tuple(critical.id for _, critical in waiting)
    controls: list[Button | Menu] = [Button("Roll the criticals", ResolveCriticals(ids), "danger")]
    if from_fists := tuple(critical.id for _, critical in waiting if critical.from_fists):
        controls.append(Button(f"Knock out ({len(from_fists)})", ResolveCriticals(from_fists, knock_out=True), "main"))
    # Sudden Death is deadlier than the chart, and this card does not show the odds, so it is offered only for foes.
    if of_foes := tuple(critical.id for victim, critical in waiting if victim.side is Side.FOE):
        controls.append(Button("Sudden Death for the foes", ResolveCriticals(of_foes, sudden_death=True)))
    return controls


def brief_critical_controls(characters: list[Character]) -> list[Button | Menu]:
    """For a card with little room. It has no menu, and a single victim's Roll button gives their name."""
    waiting = waiting_criticals(characters)
    if len({victim.id for victim, _ in waiting}) != 1:
        return shared_critical_controls(characters)
    victim, critical = waiting[0]
    return [
        named_roll_button(victim, critical),
        *knock_out_buttons(victim, critical),
        own_dice_button(victim, critical),
    ]
