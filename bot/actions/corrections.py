"""The GM's corrections."""

from msgspec.structs import replace

from bot.actions.context import Context, Question, carry_out
from bot.actions.finding import find
from bot.actions.held import choose_held
from bot.cards.card import Card, Option
from bot.cards.prompts import picker
from bot.cards.wording import text
from bot.orders.base import Order
from bot.orders.gm import AddEffect, Correct, Overrule
from bot.parsing.names import read_note
from bot.parsing.profiles import read_changes
from rules import corrections, fate
from rules.campaign.character import Character
from rules.campaign.death import Death
from rules.campaign.effects import LIMB_EFFECTS
from rules.campaign.secrecy import as_players_see, is_secret
from rules.dice import formula
from rules.errors import Refusal
from rules.gametime import span


def _subject(context: Context, order: Order) -> Character:
    context.require_gm("use `/gm`")
    return find(context, order, "character")


def _title(character: Character) -> str:
    return f"The GM overrules: {text.escape(character.name)}"


async def _report(context: Context, character: Character, lines: list[str]) -> list[Card]:
    return await context.commit(context.card_about(character, _title(character), *lines), notes=lines)


@carry_out.register
async def correct(order: Correct, context: Context) -> list[Card]:
    character, lines = _subject(context, order), []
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
            lines.append("Awake" if order.conscious else "Out cold for an hour")
        elif lines:
            lines.append(f"Already {state}")
        else:
            raise Refusal(f"{{}} is {state} already, so nothing was changed.", character.name)
    if not lines:
        raise Refusal("Give something to set: `wounds`, `insanity`, `fate` or `conscious`.")
    return await _report(context, character, lines)


@carry_out.register
async def overrule(order: Overrule, context: Context) -> list[Card]:
    character, scene = _subject(context, order), context.scene
    name, held = choose_held(order, character, scene.now)
    secret = not isinstance(held, Death) and is_secret(held)
    seen_before = as_players_see(character).copy()
    if isinstance(held, Death):
        fate.revive(scene, character)
    elif order.seconds is None:
        corrections.clear(scene, character, held)
    else:
        corrections.set_time_left(scene, character, held, seconds=order.seconds)
    if order.seconds is None:
        outcome = "cleared"
    elif order.seconds:
        outcome = f"{span(order.seconds)} left"
    else:
        outcome = "runs out"
    line = f"**{text.sentence(text.escape(name))}**: {outcome}"
    if not secret or character.hidden:
        return await _report(context, character, [line])
    cards = [Card(_title(character), [line], footer="Only you see this.", private=True)]
    if as_players_see(character) != seen_before:
        cards.append(context.card_about(character, f"{text.escape(character.name)} takes a turn for the worse"))
    return await context.commit(*cards, gm_notes=[line])


@carry_out.register
async def add_effect(order: AddEffect, context: Context) -> list[Card]:
    character, scene = _subject(context, order), context.scene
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
    if order.kind:
        corrections.add_old_injury(scene, character, order.kind, location=order.location)
    elif order.infection:
        corrections.add_infection(scene, character, order.location)
    elif is_own:
        corrections.add_own_effect(
            scene,
            character,
            note,
            changes=changes,
            seconds=order.seconds,
            loses=loses,
            fatal=order.fatal,
            location=order.location,
        )
    else:
        raise Refusal("Give a `note`, `changes` such as `WS -10`, or a `kind` such as an old injury.")
    if not scene.log:
        raise Refusal("{} has that already, and a second would change nothing.", character.name)
    context.require_room(character)
    title = f"{text.escape(character.name)}: {text.escape(text.clip(note, 60))}" if note else _title(character)
    return await context.commit(context.card_about(character, title))
