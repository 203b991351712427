"""Adding, editing and removing characters."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from bot.actions.characters import extras
from bot.actions.characters.entered import Entered
from bot.actions.characters.names import require_free
from bot.actions.core.context import Context, Question, run_action
from bot.actions.core.finding import anyone, find, find_several_own
from bot.actions.core.groups import hidden_then_open
from bot.cards.characters import sheets
from bot.cards.characters.forms import correction_card, fits_a_form, form_card, has_lists
from bot.cards.core import text
from bot.cards.core.card import Button, Card
from bot.cards.core.prompts import confirmation, refusal_card
from bot.cards.needs.resting import return_buttons
from bot.orders.characters import (
    AddCharacter,
    AskToPlay,
    ClearExtras,
    CorrectCharacter,
    Details,
    EditAnswers,
    EditCharacter,
    RemoveCharacter,
)
from bot.parsing.bands import band_and_number
from bot.parsing.names import fold, read_name
from rules import gametime, roster
from rules.campaign.character import Character, Side
from rules.campaign.equipment import Armour
from rules.campaign.strikes import Visibility
from rules.errors import Refusal
from rules.profile import Stat, check_profile


@contextmanager
def _offering_the_form(order: AddCharacter | EditCharacter) -> Iterator[None]:
    """Give a refusal of pasted text a button that opens it in a form, so that it need not be pasted again."""
    try:
        yield
    except Refusal as refusal:
        from_form = isinstance(order, AddCharacter) and order.from_form
        if not (order.details.profile or from_form) or not fits_a_form(order.details):
            raise
        button = Button("Edit my answers", EditAnswers(replace(order, player_name="")))
        raise Question(replace(refusal_card(refusal), controls=[button])) from None


def _require_allowed(context: Context, details: Details) -> None:
    if details.hidden:
        context.require_gm("hide a character")
    if details.side:
        context.require_gm("change whose side a character is on")
    if details.player not in (None, context.caller.discord_id):
        context.require_gm("give a character to someone else")


def _apply(context: Context, character: Character, entered: Entered) -> None:
    """Apply the options that work the same way when adding and when editing."""
    details = entered.details
    if details.player is not None:
        character.owner = context.person_for(details.player)
    if entered.fate is not None:
        character.fate = entered.fate
    entered.equip(character)
    if details.left_handed is not None:
        character.left_handed = details.left_handed
    if character.hidden and (details.player or not context.is_npc(character)):
        raise Refusal("Only an NPC can be hidden, and {} is a player's.", character.name)


def _return_buttons(context: Context, characters: list[Character]) -> list[Button]:
    """Join the party, on a card about one character. The GM's screen brings in several."""
    if len(characters) > 1 or not characters[0].is_away:
        return []
    view = context.view_of(characters[0])
    return return_buttons(view, view.characters[characters[0].id])


def _new_names(context: Context, order: AddCharacter, name: str) -> list[str]:
    if order.count:
        return extras.numbered(context, name, order.count, hidden=bool(order.details.hidden))
    require_free(context, name)
    return [name]


@run_action.register
async def add_character(order: AddCharacter, context: Context) -> list[Card]:
    details = order.details
    _require_allowed(context, details)
    if details.name is None and not order.from_form and fits_a_form(details):
        return [form_card(order, gms_form=context.is_gm)]
    with _offering_the_form(order):
        entered = Entered(details, is_new=True, additions=order.additions)
        if not (details.name or entered.block.name):
            raise Refusal("Give the character a name, or begin the stat block with one.")
        if not details.name and entered.block.counts_several:
            raise Refusal("That heading has a number in it. Give the name of one, and how many if they are extras.")
        name, profile = read_name(details.name or entered.block.name), entered.block.new_profile()
        template = None if profile.keys() & {Stat.W, Stat.T} else extras.template_for(context, order, name)
        profile = template.profile | profile if template else profile
        check_profile(profile)
        names = _new_names(context, order, template.name if template else name)
    skills = entered.skills.given_to_newcomer(entered.block.skills.applied_to(template.skills if template else ()))
    added = []
    for name in names:
        character = roster.add_character(campaign=context.scene.campaign, name=name, profile=profile, skills=skills)
        character.extra, character.hidden = bool(order.count), bool(details.hidden)
        character.owner = None if context.is_gm else context.person_for(context.caller.discord_id)
        if template:
            character.armour, character.weapons = (template.armour or Armour()).copy(), template.weapons
        _apply(context, character, entered)
        character.side = details.side or roster.default_side(character)
        added.append(context.subject(character))
    first = added[0]
    extras.remember(context, first)
    player = order.player_name if context.is_gm else context.caller.name
    remarks = entered.remarks(first)
    if not order.count and first.name.split()[0].isdecimal():
        remarks.notes.append("This is one character. For several, give the name of one, and a `count`.")
    card = sheets.added_card(added, player, remarks)
    card.controls += _return_buttons(context, added)
    if first.visibility is Visibility.VEILED:
        return await context.commit(card, sheets.veiled_card(added, "New foe", []))
    return await context.commit(card)


@run_action.register
async def edit_answers(order: EditAnswers, context: Context) -> list[Card]:
    # The fault may be in one of the lists, which the GM's form does not show.
    return [form_card(order.refused, gms_form=context.is_gm and not has_lists(order.refused.details))]


@run_action.register
async def correct_character(order: CorrectCharacter, context: Context) -> list[Card]:
    found = find_several_own(context, order, anyone)
    if not sheets.share_a_sheet(found):
        raise Refusal("These no longer share one sheet. `/status` of each of them has Correct.")
    return [correction_card(found)]


def _require_npc_of_the_party(context: Context, character: Character) -> None:
    if not context.is_npc(character):
        raise Refusal("{} has a player now. The GM can change that with `player` on `/character edit`.", character.name)
    if character.hidden or not character.in_party:
        raise Refusal("{} is no longer an NPC of the party.", character.name)


@run_action.register
async def ask_to_play(order: AskToPlay, context: Context) -> list[Card]:
    character = find(context, order, "character")
    _require_npc_of_the_party(context, character)
    give = EditCharacter(character.id, Details(player=context.caller.discord_id), only_if_npc=True)
    question = f"{text.escape(context.caller.name)} asks to play {text.escape(character.name)}"
    return [confirmation(question, "The NPC would become their character.", give, private=False)]


@run_action.register
async def edit_character(order: EditCharacter, context: Context) -> list[Card]:
    details, campaign = order.details, context.scene.campaign
    _require_allowed(context, details)
    # A menu of names would store the order in the database, and the player's name must not be stored.
    found = find_several_own(context, replace(order, player_name=""), anyone, hidden_too=details.hidden is not None)
    if order.only_if_npc:
        _require_npc_of_the_party(context, found[0])
    if details == Details():
        raise Refusal("Give an option to change, such as `wounds`, `profile`, `skills` or `armour`.")
    if len(found) > 1 and details.name is not None and not order.replaces:
        raise Refusal("`name` is changed for one character at a time.")
    unattended = []
    with _offering_the_form(order):
        entered = Entered(details, is_new=False)
        if details.name is not None:
            _rename(context, found, details.name)
        if details.hidden is False:
            extras.reveal(context, found)
        for character in found:
            unattended += _edit(context, character, entered, replaces=order.replaces)
    before = context.hosted.campaign.characters
    won_over = [each for each in found if each.side is Side.FOE and each.owner != before[each.id].owner]
    unattended += roster.change_side(campaign, found if details.side else won_over, details.side or Side.PARTY)
    extras.remember_edit(context, found)
    return await _report_edit(context, order, entered, [(before[each.id], each) for each in found], unattended)


def _rename(context: Context, characters: list[Character], name: str) -> None:
    """Several who are renamed together keep their numbers."""
    for character in characters:
        number = band_and_number(character.name)[1] if len(characters) > 1 else None
        new_name = read_name(name if number is None else f"{name} {number}")
        if fold(new_name) != fold(character.name):
            require_free(context, new_name)
        character.name = new_name


def _edit(context: Context, character: Character, entered: Entered, *, replaces: bool) -> list[Character]:
    """Edit one character, and return the patients who lose their carer as a result."""
    fighter = context.draft.fighter(character)
    holds_own_weapon = fighter.weapon in character.weapons
    if replaces:
        character.skills, character.fate = (), 0
        # A box that is not empty replaces by itself, or else is a purchase.
        character.armour = character.armour if entered.details.armour else Armour()
        character.weapons = character.weapons if entered.details.weapons else ()
    character.skills = entered.skills.applied_to(entered.block.skills.applied_to(character.skills))
    profile = entered.block.applied_to(character.profile, replaces=replaces)
    check_profile(profile)
    character.profile = {stat: value for stat, value in character.profile.items() if stat in profile}
    changes = {stat: value for stat, value in profile.items() if value != character.profile.get(stat)}
    roster.change_profile(context.scene, character, changes)
    unattended = []
    if entered.details.hidden and not character.hidden:
        require_free(context, character.name, but=character.id)
        unattended = roster.set_hidden(context.scene.campaign, character, hidden=True)
    _apply(context, character, entered)
    if holds_own_weapon and fighter.weapon not in character.weapons:
        context.draft.enlist(character).weapon = None
    return unattended


async def _report_edit(
    context: Context, order: EditCharacter, entered: Entered, edits: list[sheets.Edit], unattended: list[Character]
) -> list[Card]:
    """Commit with a card for the hidden, one for the veiled and one for the rest, since each has its own readers."""
    cards: list[Card] = []
    only_side = order.details == Details(side=order.details.side)
    for visibility in (Visibility.HIDDEN, Visibility.VEILED, Visibility.OPEN):
        if not (group := [edit for edit in edits if _strictest(edit) is visibility]):
            continue
        edited, lines = [after for _, after in group], sheets.change_lines(group)
        shown = sheets.change_lines(group, shown_only=True) if visibility is Visibility.VEILED else []
        if not (shown and only_side):
            card = sheets.edited_card(edited, lines, order.player_name, entered.remarks(edited[0]))
            card.controls += _return_buttons(context, edited)
            card.private = visibility is not Visibility.OPEN
            if not lines and order.details.skills and not order.replaces:
                card.lines.append(sheets.SKILLS_KEPT)
            cards.append(card)
        if shown:
            cards.append(sheets.veiled_card(edited, "Edited", shown))
    cards[-1].add_noted(sheets.unattended_lines(unattended))
    return await context.commit(*cards)


def _strictest(edit: sheets.Edit) -> Visibility:
    """The more secret of the character's visibility before the edit and after it."""
    return max((each.visibility for each in edit), key=list(Visibility).index)


@run_action.register
async def remove_character(order: RemoveCharacter, context: Context) -> list[Card]:
    found = find_several_own(context, order, anyone)
    if not order.confirmed:
        confirmed = RemoveCharacter(tuple(each.id for each in found), confirmed=True)
        consequence = "Their injuries and clocks go too. `/undo` brings them back."
        return [confirmation(f"Remove {text.listed(found)}?", consequence, confirmed)]
    return await _remove(context, found, [sheets.removed_card(group) for group in hidden_then_open(found)])


@run_action.register
async def clear_extras(order: ClearExtras, context: Context) -> list[Card]:
    found = context.callers_view.those(lambda each: each.extra and not each.hidden and context.controls(each))
    if not found:
        whose = "in view. Hidden ones stay until `/character remove` names them" if context.is_gm else "of yours"
        raise Refusal(f"There are no extras {whose}. `/character add` makes them with `count`.")
    return await _remove(context, found, [Card(f"{gametime.count(len(found), 'extra')} cleared away")])


async def _remove(context: Context, characters: list[Character], cards: list[Card]) -> list[Card]:
    cards[-1].add_noted(sheets.unattended_lines(roster.remove_characters(context.scene.campaign, characters)))
    return await context.commit(*cards)
