"""Shock and stagger: a heavy blow may knock its victim out, or cost them attacks."""

from rules.campaign.character import Character
from rules.campaign.conditions import Blackout
from rules.campaign.current import attacks_per_round
from rules.checks import take_test
from rules.events import Purpose, Staggered
from rules.gametime import HOUR
from rules.profile import Stat
from rules.scene import Scene


def suffer_shock(scene: Scene, victim: Character, loss: int, *, pool_before: int, roll: int | None) -> None:
    setting = scene.campaign.settings.shock
    if setting == "off" or 2 * loss < pool_before or not victim.conscious:
        return
    test = take_test(scene, victim, Stat.T, roll=roll, purpose=Purpose.SHOCK)
    if not test.passed:
        knock_out(scene, victim)
    elif setting == "stagger":
        half = (max(1, attacks_per_round(victim)) + 1) // 2
        if test.margin >= 20:
            lost = 1
        elif test.margin >= 10:
            lost = half
        else:
            lost = half + 1
        victim.lost_attacks += lost
        scene.record(victim, Staggered(lost))


def knock_out(scene: Scene, victim: Character) -> None:
    scene.begin_or_extend(victim, Blackout(starts=scene.now, ends=scene.now + HOUR))
