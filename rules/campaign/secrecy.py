"""The players' view of a campaign, which omits hidden NPCs, secret results and the numbers of veiled foes."""

from typing import ClassVar, TypeVar

from msgspec.structs import replace

from rules.campaign.afflictions import Afflictions
from rules.campaign.character import Category, Character, FreshCritical, Pool
from rules.campaign.conditions import Coma, Complication, Condition, Effect, Strapping
from rules.campaign.draft import Patch
from rules.campaign.state import Campaign
from rules.gametime import END_OF_TIME

Afflicted = TypeVar("Afflicted", bound=Afflictions)


class Masked(Character, kw_only=True):
    """A veiled foe as players see them. The profile is empty, so code that tries to show a number from it raises."""

    masked: ClassVar[bool] = True

    # Each pool's category, keyed by location. The single pool's key is "".
    categories: dict[str, Category]

    def category_of(self, pool: Pool) -> Category:
        return self.categories[pool.location or ""]

    def lost(self, pool: Pool) -> int:
        return int(self.category_of(pool) is not Category.UNHURT)

    def impaired(self, pool: Pool) -> bool:
        return False

    def severity_of(self, pool: Pool) -> tuple[Category, float]:
        return self.category_of(pool), 0


def _masked(foe: Character) -> Masked:
    """Copy only the fields that players may see, so that a new field of `Character` is private by default."""
    return Masked(
        id=foe.id,
        name=foe.name,
        profile={},
        pools=[replace(pool, wounds=0) for pool in foe.pools],
        categories={pool.location or "": foe.category_of(pool) for pool in foe.pools},
        injuries=foe.injuries,
        # A coma's length would give T away.
        clocks=[replace(each, ends=END_OF_TIME) if isinstance(each, Coma) else each for each in foe.clocks],
        effects=foe.effects,
        infections=foe.infections,
        left_handed=foe.left_handed,
        insanity=foe.insanity,
        bed=foe.bed,
        death=foe.death,
        side=foe.side,
        left_as_foe=foe.left_as_foe,
        ordinal=foe.ordinal,
        fresh_criticals=[FreshCritical(each.id) for each in foe.fresh_criticals],
        opponent=foe.opponent,
    )


def is_secret(condition: Condition) -> bool:
    """Whether players may not even know that it exists."""
    return isinstance(condition, Complication | Effect) and condition.secret


def secrets_of(afflicted: Afflictions) -> list[Condition]:
    """The conditions that are wholly or partly hidden from players."""
    return [each for each in afflicted.conditions if is_secret(each) or (isinstance(each, Strapping) and each.secret)]


def as_players_see(character: Character) -> Character:
    """The character without their secrets. The result shares state with the original, so treat it as read-only."""
    seen = _without_secrets(character)
    if character.veiled and not character.masked:
        return _masked(seen)
    if any(secrets_of(critical.displaced) for critical in character.fresh_criticals):
        criticals = [replace(each, displaced=_without_secrets(each.displaced)) for each in character.fresh_criticals]
        return replace(seen, fresh_criticals=criticals)
    return seen


def _without_secrets(afflicted: Afflicted) -> Afflicted:
    if not secrets_of(afflicted):
        return afflicted
    clocks = [
        replace(clock, leaves=None, earlier=(), secret=False)
        if isinstance(clock, Strapping) and clock.secret
        else clock
        for clock in afflicted.clocks
        if not is_secret(clock)
    ]
    return replace(afflicted, clocks=clocks, effects=[each for each in afflicted.effects if not is_secret(each)])


def for_card(character: Character) -> Character:
    """The character as a card may show them. A hidden NPC's cards go only to the GM, so nothing is removed."""
    return character if character.hidden else as_players_see(character)


def players_view(campaign: Campaign) -> Campaign:
    """The campaign as players know it. It shares its characters with the original, so it is for reading only."""
    visible = {id: as_players_see(character) for id, character in campaign.characters.items() if not character.hidden}
    return Campaign(campaign.world, visible)


def players_patch(patch: Patch) -> Patch:
    """What a change does to the players' view."""
    seen = {id: as_players_see(each) if each and not each.hidden else None for id, each in patch.characters.items()}
    return Patch(patch.world, seen)
