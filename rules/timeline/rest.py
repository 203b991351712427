"""Counting days and weeks of rest, and the W that they bring."""

from rules.campaign.character import Category, Character, Pool
from rules.campaign.current import current
from rules.events import Source
from rules.gametime import DAY, HOUR, WEEK
from rules.profile import Stat
from rules.scene import Scene
from rules.wounds import break_rest, heal

DAILY_GAIN = 1


def mending(character: Character) -> list[Pool]:
    """The pools that heal by themselves."""
    return [pool for pool in character.pools if character.category_of(pool) is Category.LIGHT]


def spend_time(character: Character, seconds: int, resting: bool) -> bool:
    """Count a stretch of time towards days and weeks of rest. True if a day of rest ends with it."""
    pools, rest = mending(character), character.rest
    # Distributed pools need only a night's sleep for their daily point, and get that on the road too.
    if resting or character.distributed:
        for pool in pools:
            pool.day += seconds
    if not resting:
        if rest.rested or any(pool.week for pool in pools):
            rest.active += seconds
        if rest.active >= HOUR:
            break_rest(character)
        return False
    for pool in pools:
        pool.week += seconds
    days, rest.rested = divmod(rest.rested + seconds, DAY)
    if days:
        rest.active = 0
    return not rest.rested


def next_gain(character: Character, resting: bool) -> int | None:
    """Seconds until a pool ends a day or a week."""
    if resting:
        return min([min(DAY - pool.day, WEEK - pool.week) for pool in mending(character)], default=None)
    return min([DAY - pool.day for pool in mending(character)], default=None) if character.distributed else None


def end_day(scene: Scene, character: Character, pool: Pool, amount: int, source: Source) -> None:
    pool.day = 0
    infected = any(character.pool_at(infection.location) is pool for infection in character.infections)
    pool.lost_a_day = infected and not pool.lost_a_day
    if not pool.lost_a_day:
        heal(scene, character, pool, amount=amount, source=source)


def gain_from_care(scene: Scene, character: Character, pool: Pool, amount: int) -> None:
    """Heal by a day's care, which includes the usual daily W.

    A distributed pool's day may end later than the visit. It then gets the daily W at that time, and the rest now.
    """
    if pool.day >= DAY:
        end_day(scene, character, pool, amount=amount, source=Source.CARE)
    elif not pool.lost_a_day:
        heal(scene, character, pool, amount=amount - DAILY_GAIN, source=Source.CARE)


def collect_gains(scene: Scene, character: Character) -> None:
    for pool in character.pools:
        if pool.day >= DAY:
            end_day(scene, character, pool, amount=DAILY_GAIN, source=Source.REST)
        if pool.week >= WEEK:
            pool.week = 0
            if character.lost(pool):
                heal(scene, character, pool, amount=current(character, Stat.T), source=Source.WEEK)
