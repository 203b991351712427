"""Adding, editing and removing characters."""

from itertools import count, islice

from bot import orders
from bot.actions.context import Context, carry_out
from bot.actions.finding import anyone, find_own
from bot.cards.card import Card, Colour
from bot.cards.prompts import confirmation
from bot.cards.sheet import added_card, edited_card
from bot.cards.wording import text
from bot.parsing.names import fold, read_name
from bot.parsing.profiles import read_profile
from bot.parsing.skills import read_skills
from rules import gametime, roster
from rules.campaign.character import Character
from rules.errors import Refusal
from rules.profile import Profile, Stat


def _profile(details: orders.Details) -> Profile:
    given = {Stat.W: details.wounds, Stat.T: details.toughness, Stat.DEX: details.dex, Stat.INT: details.intelligence}
    pasted = read_profile(details.profile) if details.profile else {}
    return pasted | {stat: value for stat, value in given.items() if value is not None}


def _require_allowed(context: Context, details: orders.Details) -> None:
    if details.hidden:
        context.require_gm("hide a character")
    if details.player not in (None, context.caller.discord_id):
        context.require_gm("give a character to someone else")


def _apply(context: Context, character: Character, details: orders.Details) -> None:
    if details.player is not None:
        character.owner = context.person_for(details.player)
    if details.fate is not None:
        character.fate = details.fate
    if details.left_handed is not None:
        character.left_handed = details.left_handed
    if character.hidden and (details.player or not context.is_npc(character)):
        raise Refusal("Only an NPC can be hidden, and {} is a player's.", character.name)


def _require_free(context: Context, name: str, but: int = 0) -> None:
    if any(fold(each.name) == fold(name) and each.id != but for each in context.known.characters.values()):
        raise Refusal("There is already someone called {}. Pick another name, or use `/character edit`.", name)


def _numbered(context: Context, name: str, many: int, hidden: bool) -> list[str]:
    """A second band of goblins takes the numbers that are free. A gap would give hidden ones away."""
    taken = {fold(each.name) for each in (context.known if hidden else context.hosted.view).characters.values()}
    names = (read_name(f"{name} {number}") for number in count(1))
    return list(islice((each for each in names if fold(each) not in taken), many))


@carry_out.register
async def add_character(order: orders.AddCharacter, context: Context) -> list[Card]:
    details = order.details
    _require_allowed(context, details)
    name, profile, skills = read_name(details.name or ""), _profile(details), read_skills(details.skills or "")
    if not order.count:
        _require_free(context, name)
    added = []
    for each in _numbered(context, name, order.count, bool(details.hidden)) if order.count else [name]:
        added.append(character := roster.add_character(context.scene.campaign, each, profile, skills))
        character.extra, character.hidden = bool(order.count), bool(details.hidden)
        character.owner = None if context.is_gm else context.person_for(context.caller.discord_id)
        _apply(context, character, details)
    player = details.player or (None if context.is_gm else context.caller.discord_id)
    return await context.commit(added_card(added, player))


@carry_out.register
async def edit_character(order: orders.EditCharacter, context: Context) -> list[Card]:
    details = order.details
    character = find_own(context, order, anyone)
    before = character.copy()
    _require_allowed(context, details)
    if details == orders.Details():
        raise Refusal("Give an option to change, such as `wounds`, `profile` or `skills`.")
    if details.name is not None:
        character.name = read_name(details.name)
    if details.skills is not None:
        character.skills = read_skills(details.skills)
    if details.hidden is not None:
        roster.set_hidden(context.scene.campaign, character, details.hidden)
    roster.change_profile(context.scene, character, _profile(details))
    _apply(context, character, details)
    if fold(character.name) != fold(before.name) or character.hidden != before.hidden:
        _require_free(context, character.name, but=character.id)
    return await context.commit(edited_card(before, character, details.player))


def _remove(context: Context, characters: list[Character]) -> None:
    for character in characters:
        roster.remove_character(context.scene.campaign, character)


@carry_out.register
async def remove_character(order: orders.RemoveCharacter, context: Context) -> list[Card]:
    character = find_own(context, order, anyone)
    name = text.escape(character.name)
    if not order.confirmed:
        confirmed = orders.RemoveCharacter(character.id, confirmed=True)
        return [
            confirmation(f"Remove {name}?", "Their injuries and clocks go too. `/undo` brings them back.", confirmed)
        ]
    _remove(context, [character])
    return await context.commit(Card(f"{name} leaves the story", colour=Colour.DEAD, private=character.hidden))


@carry_out.register
async def clear_extras(order: orders.ClearExtras, context: Context) -> list[Card]:
    extras = [each for each in context.known.characters.values() if each.extra and context.controls(each)]
    if not extras:
        raise Refusal(
            f"There are no extras{'' if context.is_gm else ' of yours'}. `/character add` makes them with `count`."
        )
    _remove(context, extras)
    cards = [
        Card(f"{gametime.count(many, 'hidden extra' if hidden else 'extra')} cleared away", private=hidden)
        for hidden in (False, True)
        if (many := sum(each.hidden is hidden for each in extras))
    ]
    return await context.commit(*cards)
