"""Hans and an opponent."""

from rules.attacks.attack import Manner, attack
from rules.attacks.counts import attacks_left, attacks_used
from rules.attacks.defences import answer
from rules.campaign.character import Side
from rules.campaign.equipment import Weapon
from rules.events import Attacked, Defence
from rules.injuries.criticals import resolve_critical, sudden_critical
from rules.profile import Skill
from tests.rules.kit import Game

MISS = "D100=100 "


class Fight(Game):
    """Hans has WS 50, BS 60, S 4, I 35 and W 30. The orc is a foes' extra with WS 45, S 5, T 2 and W 90."""

    def __init__(self, weapon=None, *skills, **options):
        super().__init__(**{"WS": 50, "BS": 60, "S": 4, "I": 35, "W": 30} | options)
        self.hans.weapons = (Weapon(weapon),) if weapon else ()
        self.hans.skills = tuple(map(Skill, skills))
        self.orc = self.foe("Orc")

    def foe(self, name, *skills, extra=True, **stats):
        foe = self.add(name, *map(Skill, skills), **{"WS": 45, "S": 5, "T": 2, "W": 90} | stats)
        foe.side, foe.extra = Side.FOE, extra
        return foe

    def strikes(self, dice, target=None, **manner):
        """Hans attacks."""
        self.run(attack, self.hans, target or self.orc, Manner(**manner), dice=dice)
        return self

    def is_struck(self, dice="D100=6", by=None, **manner):
        """By default the orc hits Hans on the body."""
        self.run(attack, by or self.orc, self.hans, Manner(**manner), dice=dice)
        return self

    def answers(self, defence, dice):
        self.do(answer, self.hits[0], defence and Defence(defence), dice=dice)
        return self

    def gives_critical(self, victim, at, result, dice=""):
        self.run(
            lambda scene: resolve_critical(scene, victim, sudden_critical(scene, victim, 1, at), result=result),
            dice=dice,
        )
        return self

    def opponent(self, character):
        return self.campaign.characters.get(self.campaign.fighter(character).opponent)

    @property
    def hits(self):
        """Those that wait for Hans."""
        return self.campaign.fighter(self.hans).hits

    @property
    def count(self):
        """Of the attacks that Hans has spent or lost."""
        return attacks_used(self.campaign, self.hans)

    @property
    def attacks_left(self):
        return attacks_left(self.campaign, self.hans)

    @property
    def target(self):
        """Of the last roll to hit."""
        return self.events(Attacked)[0].test.target


def lost(character):
    return sum(map(character.lost, character.pools))
