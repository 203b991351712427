"""Numbered extras: their names, and the templates that a campaign keeps so that the GM can add more."""

from collections.abc import Sequence
from itertools import count, islice

from bot.actions.core.context import Context
from bot.parsing.bands import band_of
from bot.parsing.names import fold, read_name
from rules.campaign.character import Character
from rules.campaign.state import MAX_TEMPLATES, Template


def numbered(context: Context, name: str, many: int, *, hidden: bool) -> list[str]:
    """Numbered names that are not taken. Visible extras ignore hidden ones, since a gap would reveal those."""
    campaign = context.callers_view if hidden else context.hosted.view
    taken = {fold(each.name) for each in campaign.characters.values()}
    names = (read_name(f"{name} {number}") for number in count(1))
    return list(islice((each for each in names if fold(each) not in taken), many))


def template_called(context: Context, name: str) -> Template | None:
    templates = context.hosted.campaign.world.templates if context.is_gm else ()
    return next((template for template in templates if fold(template.name) == fold(name)), None)


def suggest_templates(context: Context, typed: str) -> list[str]:
    templates = context.hosted.campaign.world.templates if context.is_gm else ()
    return [template.name for template in templates if fold(typed) in fold(template.name)]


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
