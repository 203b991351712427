"""Adding, editing and removing characters."""

from itertools import count, islice

from bot import orders
from bot.actions.finding import anyone, find_own
from bot.actions.turn import Turn, carry_out
from bot.cards import text
from bot.cards.card import Card, Colour
from bot.cards.prompts import confirmation
from bot.cards.sheet import added_card, edited_card
from bot.reading.names import fold, read_name
from bot.reading.profiles import read_profile
from bot.reading.skills import read_skills
from rules import gametime, roster
from rules.character import Character
from rules.errors import Refusal
from rules.profile import Profile, Stat


def _profile(details: orders.Details) -> Profile:
    given = {Stat.W: details.wounds, Stat.T: details.toughness, Stat.DEX: details.dex, Stat.INT: details.intelligence}
    pasted = read_profile(details.profile) if details.profile else {}
    return pasted | {stat: value for stat, value in given.items() if value is not None}


def _require_allowed(turn: Turn, details: orders.Details) -> None:
    if details.hidden:
        turn.require_gm("hide a character")
    if details.player not in (None, turn.caller.discord_id):
        turn.require_gm("give a character to someone else")


def _apply(turn: Turn, character: Character, details: orders.Details) -> None:
    if details.player is not None:
        character.owner = turn.person_for(details.player)
    if details.fate is not None:
        character.fate = details.fate
    if details.left_handed is not None:
        character.left_handed = details.left_handed
    if character.hidden and (details.player or not turn.is_npc(character)):
        raise Refusal("Only an NPC can be hidden, and {} is a player's.", character.name)


def _require_free(turn: Turn, name: str, but: int = 0) -> None:
    if any(fold(each.name) == fold(name) and each.id != but for each in turn.known.characters.values()):
        raise Refusal("There is already someone called {}. Pick another name, or use `/character edit`.", name)


def _numbered(turn: Turn, name: str, many: int, hidden: bool) -> list[str]:
    """A second band of goblins takes the numbers that are free. A gap would give hidden ones away."""
    taken = {fold(each.name) for each in (turn.known if hidden else turn.game.view).characters.values()}
    names = (read_name(f"{name} {number}") for number in count(1))
    return list(islice((each for each in names if fold(each) not in taken), many))


@carry_out.register
async def add_character(order: orders.AddCharacter, turn: Turn) -> list[Card]:
    details = order.details
    _require_allowed(turn, details)
    name, profile, skills = read_name(details.name or ""), _profile(details), read_skills(details.skills or "")
    if not order.count:
        _require_free(turn, name)
    added = []
    for each in _numbered(turn, name, order.count, bool(details.hidden)) if order.count else [name]:
        added.append(character := roster.add_character(turn.scene.campaign, each, profile, skills))
        character.extra, character.hidden = bool(order.count), bool(details.hidden)
        character.owner = None if turn.is_gm else turn.person_for(turn.caller.discord_id)
        _apply(turn, character, details)
    player = details.player or (None if turn.is_gm else turn.caller.discord_id)
    return await turn.commit(added_card(added, player))


@carry_out.register
async def edit_character(order: orders.EditCharacter, turn: Turn) -> list[Card]:
    details = order.details
    before = find_own(turn, order, anyone)
    _require_allowed(turn, details)
    if details == orders.Details():
        raise Refusal("Give an option to change, such as `wounds`, `profile` or `skills`.")
    character = turn.involve(before)
    if details.name is not None:
        character.name = read_name(details.name)
    if details.skills is not None:
        character.skills = read_skills(details.skills)
    if details.hidden is not None:
        turn.edit_all(roster.patients_of(turn.scene.campaign, character))
        roster.set_hidden(turn.scene.campaign, character, details.hidden)
    roster.change_profile(turn.scene, character, _profile(details))
    _apply(turn, character, details)
    if fold(character.name) != fold(before.name) or character.hidden != before.hidden:
        _require_free(turn, character.name, but=character.id)
    return await turn.commit(edited_card(before, character, details.player))


def _remove(turn: Turn, characters: list[Character]) -> None:
    for character in characters:
        turn.edit_all(roster.patients_of(turn.scene.campaign, character))
        roster.remove_character(turn.scene.campaign, character)


@carry_out.register
async def remove_character(order: orders.RemoveCharacter, turn: Turn) -> list[Card]:
    character = find_own(turn, order, anyone)
    name = text.escape(character.name)
    if not order.confirmed:
        confirmed = orders.RemoveCharacter(character.id, confirmed=True)
        return [
            confirmation(f"Remove {name}?", "Their injuries and clocks go too. `/undo` brings them back.", confirmed)
        ]
    _remove(turn, [character])
    return await turn.commit(Card(f"{name} leaves the story", colour=Colour.DEAD, private=character.hidden))


@carry_out.register
async def clear_extras(order: orders.ClearExtras, turn: Turn) -> list[Card]:
    extras = [each for each in turn.known.characters.values() if each.extra and turn.controls(each)]
    if not extras:
        raise Refusal(
            f"There are no extras{'' if turn.is_gm else ' of yours'}. `/character add` makes them with `count`."
        )
    _remove(turn, extras)
    cards = [
        Card(f"{gametime.count(many, 'hidden extra' if hidden else 'extra')} cleared away", private=hidden)
        for hidden in (False, True)
        if (many := sum(each.hidden is hidden for each in extras))
    ]
    return await turn.commit(*cards)
