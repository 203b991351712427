"""The GM's corrections."""

import zlib

import msgspec
from msgspec.structs import replace

from bot import orders
from bot.actions.context import Context, Question, carry_out
from bot.actions.finding import anyone, find
from bot.cards.card import Card, Option
from bot.cards.prompts import MOST_OPTIONS, picker
from bot.cards.wording import text
from bot.cards.wording.conditions import changes_text, countdown, label
from bot.parsing.names import fold, read_note
from bot.parsing.profiles import read_changes
from rules import corrections, fate
from rules.campaign.character import Character
from rules.campaign.conditions import LIMB_EFFECTS, Condition, Convalescence, Death
from rules.campaign.secrecy import as_players_see, is_secret
from rules.errors import Refusal
from rules.gametime import span
from rules.timeline.clocks import end_of


def _subject(context: Context, order: orders.Order) -> Character:
    context.require_gm("use `/gm`")
    return find(context, order, "character", fits=anyone)


def _title(character: Character) -> str:
    return f"The GM overrules: {text.escape(character.name)}"


@carry_out.register
async def correct(order: orders.Correct, context: Context) -> list[Card]:
    character, lines = _subject(context, order), []
    if order.wounds is not None:
        if character.distributed and not order.location:
            options = [Option(text.pool_points(character, pool), pool.location) for pool in character.pools]
            raise Question(picker("Which location?", replace(order, character=character.id), "location", options))
        pool = character.pool_at(order.location)
        before = pool.wounds
        corrections.set_wounds(context.scene, character, order.wounds, order.location)
        lines.append(text.points(pool.location, f"{before} → {pool.wounds}", character.maximum(pool)))
    if order.insanity is not None:
        lines.append(f"Insanity {character.insanity} → **{order.insanity}**")
        character.insanity = order.insanity
    if order.fate is not None:
        lines.append(f"Fate {character.fate} → **{order.fate}**")
        character.fate = order.fate
    if order.conscious is not None:
        corrections.set_conscious(context.scene, character, order.conscious)
        lines.append("Awake" if order.conscious else "Out cold")
    if not lines:
        raise Refusal("Give something to set: `wounds`, `insanity`, `fate` or `conscious`.")
    return await context.commit(context.card_about(character, _title(character), *lines))


def _held(character: Character, clocks_only: bool) -> list[tuple[str, Condition | Death]]:
    """All that can be overruled, by label."""
    if clocks_only:
        timed = [each for each in character.conditions if end_of(each) or isinstance(each, Convalescence)]
        return [(label(each), each) for each in timed]
    held: list[tuple[str, Condition | Death]] = [("death", character.death)] if character.death else []
    return held + [(label(each), each) for each in character.conditions]


def _mark(held: Condition | Death) -> int:
    return zlib.crc32(msgspec.json.encode(held))


def suggest_conditions(context: Context, name: str, typed: str, clocks_only: bool) -> list[str]:
    everyone = context.known.characters.values() if context.is_gm else ()
    labels = [
        words[:100]
        for character in everyone
        if fold(character.name).startswith(fold(name))
        for words, _ in _held(character, clocks_only)
        if fold(typed) in fold(words)
    ]
    return list(dict.fromkeys(labels))[:MOST_OPTIONS]


def _choose(order: orders.Overrule, character: Character, now: int) -> tuple[str, Condition | Death]:
    held = _held(character, clocks_only=order.seconds is not None)
    if not held:
        raise Refusal(
            f"{{}} has {'nothing to clear' if order.seconds is None else 'no clock running'}.", character.name
        )
    if isinstance(order.what, int):
        found = [pair for pair in held if _mark(pair[1]) == order.what][:1]
    else:
        wanted = fold(order.what or "")
        found = [pair for pair in held if fold(pair[0]) == wanted]
        found = found or [(words, each) for words, each in held if wanted in fold(f"{words} {type(each).__name__}")]
    if len(found) == 1:
        return found[0]
    options = {
        _mark(each): Option(text.sentence(words), _mark(each), "" if isinstance(each, Death) else countdown(each, now))
        for words, each in found or held
    }
    card = picker("Which one?", replace(order, character=character.id), "what", list(options.values()))
    card.lines[:0] = [] if found else [f"{text.name(character)} has nothing by that name now."]
    raise Question(card)


@carry_out.register
async def overrule(order: orders.Overrule, context: Context) -> list[Card]:
    character, scene = _subject(context, order), context.scene
    words, held = _choose(order, character, scene.now)
    secret = not isinstance(held, Death) and is_secret(held)
    seen_before, line = as_players_see(character).copy(), f"**{text.sentence(text.escape(words))}**"
    if isinstance(held, Death):
        fate.revive(scene, character)
    elif order.seconds is None:
        corrections.clear(scene, character, held)
    else:
        corrections.set_time_left(scene, character, held, order.seconds)
    if order.seconds is None:
        line += ": cleared"
    else:
        line += f": {span(order.seconds)} left" if order.seconds else ": runs out"
    if not secret or character.hidden:
        return await context.commit(context.card_about(character, _title(character), line))
    cards = [Card(_title(character), [line], footer="Only you see this.", private=True)]
    if as_players_see(character) != seen_before:
        cards.append(context.card_about(character, f"{text.escape(character.name)} takes a turn for the worse"))
    return await context.commit(*cards)


@carry_out.register
async def add_effect(order: orders.AddEffect, context: Context) -> list[Card]:
    character, scene = _subject(context, order), context.scene
    note, changes = read_note(order.note), read_changes(order.changes or "")
    if (order.kind or order.infection) and (note or changes or order.seconds):
        raise Refusal("A `kind` brings its own rules. Leave it out to give your own note, changes or duration.")
    if order.seconds == 0:
        raise Refusal("Give a duration above 0, or none for an effect that lasts.")
    if order.location and not order.infection and order.kind not in LIMB_EFFECTS:
        raise Refusal("Only an infection or an injury to a limb has a `location`. Put the place in your `note`.")
    if order.kind:
        corrections.add_old_injury(scene, character, order.kind, order.location)
    elif order.infection:
        corrections.add_infection(scene, character, order.location)
    elif note or changes:
        corrections.add_own_effect(scene, character, note, changes, order.seconds)
    else:
        raise Refusal("Give a `note`, `changes` such as `WS -10`, or a `kind` such as an old injury.")
    context.require_room(character)
    what = f"**{text.escape(note or order.kind or ('infection' if order.infection else 'an effect'))}**"
    card = context.card_about(character, _title(character))
    card.lines = ["Added: " + ", ".join(filter(None, [what, order.location, changes_text(changes)]))]
    return await context.commit(card)
