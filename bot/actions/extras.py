"""Numbered extras: their names, and the templates (kinds) that a campaign keeps so that the GM can add more."""

from collections.abc import Sequence
from itertools import count, islice

from bot.actions.context import Context
from bot.parsing.bands import band_and_number
from bot.parsing.names import fold, read_name
from rules.campaign.character import Character
from rules.campaign.state import MAX_KINDS, Kind


def numbered(context: Context, name: str, many: int, *, hidden: bool) -> list[str]:
    """Numbered names that are not taken. Visible extras ignore hidden ones, since a gap would reveal those."""
    campaign = context.known if hidden else context.hosted.view
    taken = {fold(each.name) for each in campaign.characters.values()}
    names = (read_name(f"{name} {number}") for number in count(1))
    return list(islice((each for each in names if fold(each) not in taken), many))


def band_of(extra: Character) -> str:
    return band_and_number(extra.name)[0]


def kind_called(context: Context, name: str) -> Kind | None:
    kinds = context.hosted.campaign.world.kinds if context.is_gm else ()
    return next((kind for kind in kinds if fold(kind.name) == fold(name)), None)


def suggest_kinds(context: Context, typed: str) -> list[str]:
    kinds = context.hosted.campaign.world.kinds if context.is_gm else ()
    return [kind.name for kind in kinds if fold(typed) in fold(kind.name)]


def remember(context: Context, first: Character, in_place_of: Kind | None = None) -> None:
    """Save the first extra of a new batch as the template for its name. Past the limit, the oldest is dropped."""
    if context.is_gm and first.extra and not first.owner and band_of(first) not in ("", first.name):
        world, kind = context.scene.campaign.world, Kind.of(band_of(first), first)
        others = [each for each in world.kinds if fold(each.name) != fold(kind.name) and each != in_place_of]
        world.kinds = (kind, *others)[:MAX_KINDS]


def remember_edit(context: Context, edited: Sequence[Character]) -> None:
    """Update a kind if the edit covers its whole newest batch. Editing only some of the batch leaves it alone."""
    before, ids = context.hosted.campaign, {each.id for each in edited}
    for name in dict.fromkeys(band_of(before.characters[each.id]) for each in edited if each.extra):
        if kind := kind_called(context, name):
            band = [each for each in before.characters.values() if each.extra and each.ordinal >= kind.first_ordinal]
            newest = [each for each in band if fold(band_of(each)) == fold(name)]
            if newest and newest[0].ordinal == kind.first_ordinal and ids.issuperset(each.id for each in newest):
                remember(context, context.scene.campaign.characters[newest[0].id], in_place_of=kind)
