"""Adding, editing and removing characters."""

from itertools import count, islice

from msgspec.structs import replace

from bot.actions.context import Context, carry_out
from bot.actions.finding import anyone, find_several_own, hidden_then_open
from bot.actions.naming import known_as
from bot.cards import sheet
from bot.cards.card import Card
from bot.cards.prompts import confirmation
from bot.cards.wording import text
from bot.orders.characters import AddCharacter, ClearExtras, Details, EditCharacter, RemoveCharacter
from bot.parsing.armour import read_armour
from bot.parsing.names import fold, read_name
from bot.parsing.profiles import StatBlock, read_stat_block
from bot.parsing.skills import SkillList, read_skills
from bot.parsing.trappings import armour_among_trappings
from bot.parsing.weapons import read_weapons
from rules import gametime, roster
from rules.campaign.character import Character, Side
from rules.campaign.equipment import Armour
from rules.errors import Refusal
from rules.profile import Stat


class _Entered:
    """The options of an add or an edit, with their texts read. An option overrules what a pasted profile says."""

    def __init__(self, details: Details) -> None:
        self.details = details
        given = {
            Stat.W: details.wounds,
            Stat.T: details.toughness,
            Stat.DEX: details.dex,
            Stat.INT: details.intelligence,
        }
        overruling = {stat: value for stat, value in given.items() if value is not None}
        self.block = read_stat_block(details.profile, overruling) if details.profile else StatBlock(overruling)
        self.skills = read_skills(details.skills) if details.skills else SkillList()
        self.armour: Armour | None = read_armour(details.armour) if details.armour else None
        self.weapons = read_weapons(details.weapons) if details.weapons else None
        self.fate = self.block.fate if details.fate is None else details.fate
        # Trappings may be carried, stowed or loot, so armour among them is only offered.
        self.unworn = armour_among_trappings(details.profile) if details.profile and not details.armour else []

    def assumed_for(self, character: Character) -> list[str]:
        """What the card must say of anything that was taken on trust or passed over."""
        withheld = self.block.skills.notes(character.skills) + self.skills.notes(character.skills)
        if self.details.skills and self.skills == SkillList():
            withheld.append("Those skills have no Heal Wounds, Surgery or Cure Disease, the only ones that are kept.")
        return self.block.notes + list(dict.fromkeys(withheld))


def _require_allowed(context: Context, details: Details) -> None:
    if details.hidden:
        context.require_gm("hide a character")
    if details.side:
        context.require_gm("change whose side a character is on")
    if details.player not in (None, context.caller.discord_id):
        context.require_gm("give a character to someone else")


def _apply(context: Context, character: Character, entered: _Entered) -> None:
    """Sets what adding and editing treat alike."""
    details = entered.details
    if details.player is not None:
        character.owner = context.person_for(details.player)
    if entered.fate is not None:
        character.fate = entered.fate
    if entered.armour is not None:
        character.armour = entered.armour.copy()
    if entered.weapons is not None:
        character.weapons = entered.weapons
    if details.left_handed is not None:
        character.left_handed = details.left_handed
    if character.hidden and (details.player or not context.is_npc(character)):
        raise Refusal("Only an NPC can be hidden, and {} is a player's.", character.name)


def _require_free(context: Context, name: str, but: int = 0) -> None:
    if any(fold(each.name) == fold(name) and each.id != but for each in context.known.characters.values()):
        raise Refusal("There is already someone called {}. Pick another name, or use `/character edit`.", name)


def _numbered(context: Context, name: str, many: int, *, hidden: bool) -> list[str]:
    """Names for extras, with the numbers that are free. Those in the open ignore hidden ones, or a gap would tell."""
    rivals = context.known if hidden else context.hosted.view
    taken = {fold(each.name) for each in rivals.characters.values()}
    names = (read_name(f"{name} {number}") for number in count(1))
    return list(islice((each for each in names if fold(each) not in taken), many))


def _new_names(context: Context, order: AddCharacter) -> list[str]:
    if order.details.name is None:
        raise Refusal("Give the character a `name`, or send `/character add` with no options to open a form.")
    name = read_name(order.details.name)
    if order.count:
        return _numbered(context, name, order.count, hidden=bool(order.details.hidden))
    _require_free(context, name)
    return [name]


@carry_out.register
async def add_character(order: AddCharacter, context: Context) -> list[Card]:
    details = order.details
    if details == Details() and not order.count:
        return [sheet.form_card()]
    _require_allowed(context, details)
    names, entered = _new_names(context, order), _Entered(details)
    profile = entered.block.new_profile()
    skills = entered.skills.given_to_newcomer(entered.block.skills.applied_to(()))
    added = []
    for name in names:
        character = roster.add_character(campaign=context.scene.campaign, name=name, profile=profile, skills=skills)
        character.extra, character.hidden = bool(order.count), bool(details.hidden)
        character.owner = None if context.is_gm else context.person_for(context.caller.discord_id)
        _apply(context, character, entered)
        character.side = details.side or (Side.FOE if character.extra and not character.owner else Side.PARTY)
        added.append(character)
    player = order.player_name if context.is_gm else context.caller.name
    card = sheet.added_card(added, player, entered.assumed_for(added[0]))
    sheet.offer_armour(card, added, entered.unworn)
    return await context.commit(card, notes=sheet.sheet_lines(added[0]))


@carry_out.register
async def edit_character(order: EditCharacter, context: Context) -> list[Card]:
    details = order.details
    _require_allowed(context, details)
    # A menu of names would carry the order, and a long order is saved, which a display name must never be.
    found = find_several_own(context, replace(order, player_name=""), anyone)
    if details == Details():
        raise Refusal("Give an option to change, such as `wounds`, `profile`, `skills` or `armour`.")
    if len(found) > 1 and (details.name is not None or details.hidden is not None):
        raise Refusal("`name` and `hidden` are changed for one character at a time.")
    entered, before = _Entered(details), context.hosted.campaign.characters
    for character in found:
        _edit(context, character, entered)
    won_over = [each for each in found if each.side is Side.FOE and each.owner != before[each.id].owner]
    moving = found if details.side else won_over
    unattended = roster.change_side(context.scene.campaign, moving, details.side or Side.PARTY)
    cards = []
    for group in hidden_then_open(found):
        lines = sheet.change_lines([(before[each.id], each) for each in group]) + sheet.unattended_lines(unattended)
        card = sheet.edited_card(group, lines, player=order.player_name, assumed=entered.assumed_for(group[0]))
        # The old values are secret if they were hidden, and the new ones if they are.
        card.private = group[0].hidden or before[group[0].id].hidden
        sheet.offer_armour(card, group, entered.unworn)
        cards.append(card)
    return await context.commit(*cards, notes=lines)


def _edit(context: Context, character: Character, entered: _Entered) -> None:
    details, was_known_as = entered.details, known_as(character)
    if details.name is not None:
        character.name = read_name(details.name)
    if details.hidden is not None:
        roster.set_hidden(context.scene.campaign, character, details.hidden)
    character.skills = entered.skills.applied_to(entered.block.skills.applied_to(character.skills))
    profile = entered.block.applied_to(character.profile)
    character.profile = {stat: value for stat, value in character.profile.items() if stat in profile}
    changes = {stat: value for stat, value in profile.items() if value != character.profile.get(stat)}
    roster.change_profile(context.scene, character, changes)
    _apply(context, character, entered)
    if known_as(character) != was_known_as:
        _require_free(context, character.name, but=character.id)


@carry_out.register
async def remove_character(order: RemoveCharacter, context: Context) -> list[Card]:
    found = find_several_own(context, order, anyone)
    if not order.confirmed:
        confirmed = RemoveCharacter(tuple(each.id for each in found), confirmed=True)
        consequence = "Their injuries and clocks go too. `/undo` brings them back."
        return [confirmation(f"Remove {text.listed(found)}?", consequence, confirmed)]
    roster.remove_characters(context.scene.campaign, found)
    return await context.commit(*map(sheet.removed_card, hidden_then_open(found)))


@carry_out.register
async def clear_extras(order: ClearExtras, context: Context) -> list[Card]:
    extras = [each for each in context.known.characters.values() if each.extra and context.controls(each)]
    if not extras:
        whose = "" if context.is_gm else " of yours"
        raise Refusal(f"There are no extras{whose}. `/character add` makes them with `count`.")
    roster.remove_characters(context.scene.campaign, extras)
    cards = []
    for group in hidden_then_open(extras):
        many = gametime.count(len(group), "hidden extra" if group[0].hidden else "extra")
        cards.append(Card(f"{many} cleared away", private=group[0].hidden))
    return await context.commit(*cards)
