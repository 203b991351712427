"""Numbered extras: their names, and the templates that a campaign keeps so that the GM can add more."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, islice

from bot.actions.core.context import Context
from bot.orders.characters import AddCharacter
from bot.parsing.bands import band_and_number, band_of
from bot.parsing.names import fold, near, read_name
from rules import roster
from rules.campaign.character import Character
from rules.campaign.state import MAX_TEMPLATES, Template
from rules.errors import Refusal, Verbatim


def numbered(context: Context, name: str, many: int, *, hidden: bool) -> list[str]:
    """Numbered names that are not taken. Visible extras ignore hidden ones, since a gap would reveal those."""
    campaign = context.callers_view if hidden else context.hosted.view
    return list(islice(_free_names(name, {fold(each.name) for each in campaign.characters.values()}), many))


def _free_names(band: str, taken: set[str]) -> Iterator[str]:
    names = (read_name(f"{band} {number}") for number in count(1))
    return (each for each in names if fold(each) not in taken)


def reveal(context: Context, characters: Sequence[Character]) -> None:
    """Bring these characters of the draft into view. An extra whose name is taken gets the next free number."""
    hidden = [each for each in characters if each.hidden]
    in_view = {fold(each.name) for each in context.draft.as_it_stands().characters.values() if not each.hidden}
    taken = in_view | {fold(each.name) for each in hidden}
    free_names = cache(lambda band: _free_names(band, taken))
    for character in hidden:
        if fold(character.name) in in_view:
            if not character.extra:
                cause = "There is already someone called {}. Rename one of the two with `/character edit`."
                raise Refusal(cause, character.name)
            character.name = next(free_names(band_and_number(character.name)[0]))
            taken.add(fold(character.name))
        roster.set_hidden(context.scene.campaign, character, hidden=False)


def _templates(context: Context) -> Sequence[Template]:
    return context.hosted.campaign.world.templates if context.is_gm else ()


def template_called(context: Context, name: str) -> Template | None:
    return next((template for template in _templates(context) if fold(template.name) == fold(name)), None)


def template_for(context: Context, order: AddCharacter, name: str) -> Template | None:
    """The template for an add that gave no W or T. A near miss is refused with the command that would work."""
    if order.count and (template := template_called(context, name)):
        return template
    for kind in near(name, [each.name for each in _templates(context)]):
        command = f"/character add name:{{}} count:{order.count or 1}{' hidden:True' if order.details.hidden else ''}"
        raise Refusal(
            f"A new character needs W and T. I remember {{}}, and `{command}` adds more.", kind, Verbatim(kind)
        )
    return None


def suggest_templates(context: Context, typed: str) -> list[str]:
    return [template.name for template in _templates(context) if fold(typed) in fold(template.name)]


def remember(context: Context, first: Character, in_place_of: Template | None = None) -> None:
    """Save the first extra of a new batch as the template for its name. Past the limit, the oldest is dropped."""
    if context.is_gm and not first.owner and band_of(first):
        world, template = context.scene.campaign.world, Template.of(band_of(first), first)
        others = [each for each in world.templates if fold(each.name) != fold(template.name) and each != in_place_of]
        world.templates = (template, *others)[:MAX_TEMPLATES]


def remember_edit(context: Context, edited: Sequence[Character]) -> None:
    """Update a template if the edit covers its whole newest batch. Editing only some of the batch leaves it alone."""
    before, ids = context.hosted.campaign, {each.id for each in edited}
    for name in dict.fromkeys(band_of(before.characters[each.id]) for each in edited if each.extra):
        if template := template_called(context, name):
            band = [
                each for each in before.characters.values() if each.extra and each.ordinal >= template.first_ordinal
            ]
            newest = [each for each in band if fold(band_of(each)) == fold(name)]
            if newest and newest[0].ordinal == template.first_ordinal and ids.issuperset(each.id for each in newest):
                remember(context, context.scene.campaign.characters[newest[0].id], in_place_of=template)
