"""The GM's corrections."""

from functools import partial

from msgspec.structs import replace

from bot.actions.core.context import Context, Question, run_action
from bot.actions.core.finding import find, find_several
from bot.actions.core.groups import cards_about, noting_left_out, titled
from bot.actions.gm.conditions import Overrulable, choose_conditions
from bot.cards.core import text
from bot.cards.core.card import Card, Option
from bot.cards.core.prompts import picker
from bot.orders.base import Order
from bot.orders.gm import AddEffect, Correct, Overrule
from bot.parsing.advances import read_changes
from bot.parsing.names import read_note
from rules import corrections, fate
from rules.campaign.character import Character
from rules.campaign.death import Death
from rules.campaign.effects import LIMB_EFFECTS
from rules.campaign.secrecy import as_players_see, is_secret
from rules.dice import formula
from rules.errors import Refusal
from rules.gametime import span

_TITLE = titled("The GM overrules: {}")


def _subjects(context: Context, order: Order) -> list[Character]:
    context.require_gm("use `/gm`")
    return find_several(context, order, partial(find, context, order, "character"))


def _private_card(character: Character, lines: list[str]) -> Card:
    return Card(_TITLE([character]), lines, footer="Only you see this.", private=True, notes=lines)


@run_action.register
async def correct(order: Correct, context: Context) -> list[Card]:
    context.require_gm("use `/gm`")
    character, lines = find(context, order, "character"), []
    if order.wounds is not None:
        if character.distributed and not order.location:
            options = [Option(text.pool_points(character, pool), pool.location) for pool in character.pools]
            raise Question(
                picker("Which location?", replace(order, character=character.id), "location", options=options)
            )
        pool = character.pool_at(order.location)
        before = pool.wounds
        corrections.set_wounds(context.scene, character, order.wounds, location=order.location)
        lines.append(text.points(pool.location, f"{before} → {pool.wounds}", character.maximum(pool)))
    if order.insanity is not None:
        lines.append(f"Insanity {character.insanity} → **{order.insanity}**")
        character.insanity = order.insanity
    if order.fate is not None:
        lines.append(f"Fate {character.fate} → **{order.fate}**")
        character.fate = order.fate
    if order.conscious is not None:
        character.require_alive()
        state = "awake" if order.conscious else "unconscious"
        if character.conscious != order.conscious:
            corrections.set_conscious(context.scene, character, order.conscious)
            lines.append(
                "Awake" if order.conscious else f"Out cold for {span(character.clocks[-1].ends - context.scene.now)}"
            )
        elif lines:
            lines.append(f"Already {state}")
        else:
            raise Refusal(f"{{}} is {state} already, so nothing was changed.", character.name)
    if not lines:
        raise Refusal("Give something to set: `wounds`, `insanity`, `fate` or `conscious`.")
    if character.veiled and not character.hidden and (order.wounds, order.fate) != (None, None):
        shows = as_players_see(character) != context.hosted.view.characters[character.id]
        public_cards = cards_about(context, [character], _TITLE) if shows else []
        return await context.commit(_private_card(character, lines), *public_cards)
    return await context.commit(*cards_about(context, [character], _TITLE, {character.id: lines}))


@run_action.register
async def overrule(order: Overrule, context: Context) -> list[Card]:
    characters = _subjects(context, order)
    chosen = choose_conditions(order, characters, context.scene.now)
    seen_before = {each.id: as_players_see(each).copy() for each in characters}
    card_lines: dict[int, list[str]] = {}
    secret_lines: dict[int, list[str]] = {}
    for entry in chosen:
        secret = not isinstance(entry.what, Death) and is_secret(entry.what) and not entry.owner.hidden
        line = _overrule(context, entry, order.seconds)
        (secret_lines if secret else card_lines).setdefault(entry.owner.id, []).append(line)
    cards = [_private_card(each, secret_lines[each.id]) for each in characters if each.id in secret_lines]
    worse = [each for each in characters if each.id in secret_lines and as_players_see(each) != seen_before[each.id]]
    turn = titled("{} takes a turn for the worse", "{} take a turn for the worse")
    cards += cards_about(context, [each for each in worse if each.id not in card_lines], turn)
    cards += cards_about(context, [each for each in characters if each.id in card_lines], _TITLE, card_lines)
    return await context.commit(*cards)


def _overrule(context: Context, entry: Overrulable, seconds: int | None) -> str:
    """Clear the condition, or set its time left. Returns the line for the card."""
    if isinstance(entry.what, Death):
        fate.revive(context.scene, entry.owner)
    elif seconds is None:
        corrections.clear(context.scene, entry.owner, entry.what)
    else:
        corrections.set_time_left(context.scene, entry.owner, entry.what, seconds=seconds)
    outcome = "cleared" if seconds is None else f"{span(seconds)} left" if seconds else "runs out"
    return f"**{text.sentence(text.escape(entry.label))}**: {outcome}"


@run_action.register
async def add_effect(order: AddEffect, context: Context) -> list[Card]:
    characters, scene = _subjects(context, order), context.scene
    note, changes = read_note(order.note), read_changes(order.changes or "")
    loses = formula(order.loses).text if order.loses else ""
    is_own = bool(note or changes or loses or order.fatal)
    if (order.kind or order.infection) and (is_own or order.seconds):
        raise Refusal("A `kind` brings its own rules. Leave it out to give your own note, changes or duration.")
    if order.seconds == 0:
        raise Refusal("Give a duration above 0, or none for an effect that lasts.")
    if order.location and not (order.infection or loses or order.kind in LIMB_EFFECTS):
        raise Refusal(
            "Only an infection, an injury to a limb or an effect that `loses` W has a `location`."
            " Put the place in your `note`."
        )
    if not (order.kind or order.infection or is_own):
        raise Refusal("Give a `note`, `changes` such as `WS -10`, or a `kind` such as an old injury.")
    for character in characters:
        if order.kind:
            corrections.add_old_injury(scene, character, order.kind, location=order.location)
        elif order.infection:
            corrections.add_infection(scene, character, order.location)
        else:
            corrections.add_own_effect(
                scene, character, note, changes, order.seconds, loses=loses, fatal=order.fatal, location=order.location
            )
        context.require_room(character)
    if not scene.log:
        raise Refusal("{} has that already, and a second would change nothing.", characters[0].name)
    logged = {entry.who for entry in scene.log}
    affected = [each for each in characters if each.id in logged]
    cards = cards_about(context, affected, titled(f"{{}}: {text.escape(text.clip(note, 60))}") if note else _TITLE)
    return await context.commit(*noting_left_out(cards, characters, affected, "{} had that already."))
