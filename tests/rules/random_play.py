"""Random sequences of rule calls, for the properties that must hold whatever is played."""

import random
from contextlib import suppress

import msgspec
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from rules import checks, corrections, fate, roster, timeline
from rules.attacks import taking_part
from rules.attacks.attack import Manner, attack
from rules.attacks.defences import answer, open_defences
from rules.attacks.foes import foes_attack
from rules.attacks.wielding import change_weapon, strike_with_bonus
from rules.body import LIMBS, Location
from rules.campaign import Campaign, Settings
from rules.campaign.character import Side
from rules.campaign.conditions import UnnamedCritical
from rules.campaign.effects import LASTING_EFFECTS
from rules.campaign.equipment import Weapon
from rules.dice import formula
from rules.errors import Refusal
from rules.injuries import blows, criticals, hazards, recording
from rules.profile import Skill, Stat
from rules.scene import Scene
from rules.tables.armour import Piece, add_up
from rules.tables.treatment import Procedure
from rules.tables.weapons import WEAPONS
from rules.timeline.warnings import Undefended, warnings
from rules.treatment import care, first_aid, magic
from rules.treatment.modifiers import Hygiene
from rules.treatment.operation import operate
from rules.treatment.plan import choose_site, plan_operation, sites
from tests.rules.kit import DAY, HOUR, MINUTE, ROUND, WEEK, Game

OPTIONS = {
    "treatment": ("tables", "basic"),
    "pools": ("single", "distributed"),
    "shock": ("off", "on", "stagger"),
    "toughness": ("on", "off"),
    "coma": ("rising", "flat"),
    "secret_rolls": (False, True),
    "criticals": ("ask", "roll"),
}
LENGTHS = (ROUND, MINUTE, 40 * MINUTE, HOUR, 5 * HOUR, 12 * HOUR, DAY, 26 * HOUR, 3 * DAY, WEEK, 3 * WEEK)


def examples(count):
    return settings(
        max_examples=count, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )


def reload(campaign):
    return msgspec.json.decode(msgspec.json.encode(campaign), type=Campaign)


def warned_of_foes(campaign):
    """The warnings about foes before a week's rest, but for waiting hits, which ask first whoever they wait for."""
    found = warnings(campaign, WEEK, timeline.Passage(timeline.Pace.REST))
    return [each for each in found if each.character.side is Side.FOE and not isinstance(each, Undefended)]


def seeded_dice(seed):
    chance = random.Random(seed)
    return lambda sides: chance.randint(1, sides)


class Move:
    """One call of a rule. A seed picks its arguments, mostly from those that fit, so that few calls are refused."""

    def __init__(self, campaign, seed):
        self.chance = random.Random(seed)
        self.pick = self.chance.choice
        self.campaign = campaign
        self.scene = Scene(campaign, seeded_dice(seed))
        self.cast = list(campaign.characters.values())
        self.who = self.pick([self.cast[0]] * 6 + self.cast)
        self.helper = self.pick(self.cast[1:] * 2 + self.cast)
        self.at = self.pick([None, *Location, *LIMBS])

    def maybe(self, value):
        return self.pick([None, None, value])

    def passage(self):
        active = frozenset(each.id for each in self.cast if self.chance.random() < 0.15)
        pace = self.pick([timeline.Pace.REST, *timeline.Pace])
        if pace is timeline.Pace.REST:
            return timeline.Passage(pace, self.pick([None, self.helper.id]), active)
        return timeline.Passage(pace)

    def damage(self):
        blows.damage(self.scene, self.who, self.pick([0, 1, 2, 3, 5, 9]), self.at)

    def hit(self):
        blows.hit(
            self.scene,
            self.who,
            self.pick(range(12)),
            armour=self.maybe(self.pick(range(3))),
            attack_roll=self.maybe(27),
        )

    def injure(self):
        kind = self.pick([*recording.InjuryKind, *list(recording.InjuryKind)[:4] * 2])
        loss = self.maybe(self.pick(["1", "D4", "D6", "none"]))
        recording.record_injury(
            self.scene, self.who, kind, self.at, critical=self.maybe(self.pick(range(8))), loss=loss
        )

    def swing(self):
        rolled = blows.roll_damage(self.scene, strike_with_bonus(self.helper, self.pick([-2, 0, 4])), self.who)
        blows.hit(self.scene, self.who, rolled, location=self.maybe(self.at))

    def arm(self):
        fighter = self.pick(self.cast)
        fighter.skills = tuple(skill for skill in Skill if skill in fighter.skills or self.chance.random() < 0.3)
        fighter.weapons = tuple(map(Weapon, self.chance.sample([*WEAPONS], 2)))

    def attack(self):
        attacker = self.pick([each for each in self.cast if each is not self.who])
        manner = self.pick([{}, {}, {"stun": True}, {"aim": self.at}, {"charge": True}, {"free": True}])
        attack(self.scene, attacker, self.who, Manner(modifier=self.pick([0, 60]), **manner))

    def change_weapon(self):
        change_weapon(self.campaign, self.pick(self.cast), Weapon(self.pick([*WEAPONS, *["fists", "pistol"] * 20])))

    def knock_out(self):
        blows.hit(self.scene, self.who, self.pick([8, 20]), fists=True)
        if waiting := self.who.all_of(UnnamedCritical):
            criticals.call_knock_out(self.scene, self.who, self.pick(waiting))

    def sit_out(self):
        if able := taking_part.can_sit_out(self.campaign):
            self.campaign.enlist(self.pick(able)).sits_out = True

    def send_off(self):
        """A foe's extra is spared, since the properties follow one cast throughout."""
        able = [each for each in taking_part.can_be_sent_off(self.campaign) if not each.is_hostile_extra]
        taking_part.send_off(self.campaign, self.chance.sample(able, len(able) // 2))

    def bring_in(self):
        for each in taking_part.can_be_brought_in(self.campaign):
            taking_part.take_part(self.campaign, each)
            roster.set_hidden(self.campaign, each, False)
        roster.bring_back(self.campaign, [each for each in self.cast if each.is_away])

    def foes_attack(self):
        roster.change_side(self.campaign, [self.helper], Side.FOE)
        foes_attack(self.scene)

    def defend(self):
        if not self.campaign.fighter(self.who).hits:
            self.attack()
        if hits := self.campaign.fighter(self.who).hits:
            answer(self.scene, self.who, hits[0], self.pick([None, *open_defences(self.campaign, self.who)]))

    def fall(self):
        hazards.fall(self.scene, self.who, self.pick(range(1, 8)))

    def critical(self):
        """Resolve a critical that waits, or else a new one."""
        waiting = self.who.all_of(UnnamedCritical)
        if not waiting:
            waiting = [criticals.sudden_critical(self.scene, self.who, self.pick(range(4)), location=self.at)]
        how = self.pick([{}, {"sudden_death": True}, *[{"result": self.pick(range(1, 15))}] * 6])
        criticals.resolve_critical(self.scene, self.who, self.pick(waiting), **how)

    def wear(self):
        self.who.armour = add_up(self.chance.sample([*Piece], 3))

    def change_sides(self):
        who = self.pick(self.cast)
        roster.change_side(self.campaign, [who], self.pick([*Side]))
        who.extra = self.pick([False, False, True])

    def hide(self):
        roster.set_hidden(self.campaign, self.pick(self.cast), self.pick([False, True]))

    def rounds(self):
        timeline.pass_time(self.scene, self.pick([1, 1, 2, 5]) * ROUND, timeline.Passage(timeline.Pace.ROUNDS))

    def wound_and_treat(self):
        self.pick([self.injure, self.critical])()
        with suppress(Refusal):
            first_aid.give_aid(self.scene, first_aid.Aid.STAUNCH, self.who, self.helper, modifier=100)
        self.operate()

    def aid(self):
        fitting = [aid for aid in first_aid.Aid if first_aid.open_tasks(aid, self.who, self.campaign.now)]
        first_aid.give_aid(
            self.scene, self.pick(fitting or [*first_aid.Aid]), self.who, self.helper, self.maybe(self.at)
        )

    def operate(self):
        fitting = [procedure for procedure in Procedure if sites(procedure, self.who)]
        site = choose_site(self.pick(fitting or [*Procedure]), self.who, None if fitting else self.at)
        hygiene, modifier = self.pick([*Hygiene]), self.pick([-30, 0, 30, 80])
        plan = plan_operation(
            self.campaign, site, self.who, self.helper, hygiene=hygiene, conscious=self.maybe(False), modifier=modifier
        )
        operate(self.scene, plan, secret=self.campaign.settings.secret_rolls)

    def magic(self):
        amount = self.maybe(formula(self.pick(["0", "1", "D4-2", "50"])))
        if self.pick([True, False]):
            magic.drink_potion(self.scene, self.who, amount)
        else:
            magic.cast_spell(self.scene, self.who, self.maybe(self.at), amount)

    def test(self):
        checks.take_test(self.scene, self.who, self.pick([Stat.CL, Stat.I, Stat.DEX, self.pick([*Stat])]))

    def bed(self):
        if self.who.bed:
            care.get_up(self.who)
        else:
            carer = self.pick([None, self.helper]) if self.helper.is_with(self.who) else None
            care.put_to_bed(self.who, carer, self.maybe(self.at))

    def time(self):
        timeline.pass_time(self.scene, self.pick(LENGTHS), self.passage())

    def fate(self):
        in_need = [each for each in self.cast if each.death or fate.cancellable(each)]
        fate.spend_fate(self.scene, self.pick(in_need or self.cast), on_credit=True)

    def settings(self):
        name = self.pick(["pools", "pools", "treatment", *OPTIONS])
        changed = msgspec.structs.replace(self.campaign.settings, **{name: self.pick(OPTIONS[name])})
        roster.change_settings(self.campaign, changed)

    def edit(self):
        roster.change_profile(self.scene, self.who, {self.pick([Stat.W, Stat.T, Stat.A]): self.pick(range(13))})

    def set_wounds(self):
        corrections.set_wounds(self.scene, self.who, self.pick(range(6)), self.at)

    def set_conscious(self):
        corrections.set_conscious(self.scene, self.who, not self.who.conscious)

    def set_clock(self):
        if self.who.conditions:
            corrections.set_time_left(self.scene, self.who, self.pick(self.who.conditions), self.pick([0, *LENGTHS]))

    def clear(self):
        if self.who.conditions:
            corrections.clear(self.scene, self.who, self.pick(self.who.conditions))

    def old_injury(self):
        corrections.add_old_injury(self.scene, self.pick(self.cast), self.pick(LASTING_EFFECTS), self.at)

    def infect(self):
        corrections.add_infection(self.scene, self.who, self.at)

    def own_effect(self):
        changes = {self.pick([*Stat]): self.pick([-50, -1, 2])}
        corrections.add_own_effect(self.scene, self.who, "Cursed", changes, self.maybe(self.pick(LENGTHS)))

    def hazard(self):
        corrections.add_own_effect(
            self.scene,
            self.who,
            "Burning",
            changes={},
            seconds=self.pick([ROUND, 3 * ROUND, MINUTE, HOUR, None]),
            loses=self.pick(["", "1", "D4", "D4-2"]),
            fatal=self.pick([False, False, True]),
            location=self.maybe(self.at),
        )


MOVES = [
    *("damage", "wound_and_treat", "time", "aid", "operate", "critical", "fate") * 3,
    *("hit", "injure", "settings", "bed", "rounds", "critical") * 2,
    *("magic", "test", "edit", "set_wounds", "set_conscious", "set_clock", "clear", "old_injury", "infect"),
    *("own_effect", "swing", "fall", "wear", "change_sides", "hide", "hazard"),
    *("arm", "attack", "attack", "defend", "defend", "foes_attack"),
    *("change_weapon", "knock_out", "sit_out", "send_off", "bring_in"),
]

seeds = st.integers(0, 2**32)
moves = st.lists(st.tuples(st.sampled_from(MOVES), seeds), min_size=8, max_size=30)
all_settings = st.builds(Settings, **{name: st.sampled_from(values) for name, values in OPTIONS.items()})
patients = st.fixed_dictionaries({"W": st.sampled_from([8, 1, 2, 3, 6, 25]), "T": st.sampled_from([3, 0, 5, 9])})


def begin(campaign_settings, patient):
    game = Game(**msgspec.structs.asdict(campaign_settings), **patient)
    game.add("Stranger", Skill.CURE_DISEASE, M=None, Dex=None, Cl=None)
    return game.campaign


def play(campaign, sequence):
    """Yield each move that was not refused, with the campaign before and after it."""
    for name, seed in sequence:
        after = reload(campaign)
        with suppress(Refusal):
            getattr(Move(after, seed), name)()
            yield name, campaign, after
            campaign = after


@st.composite
def campaigns(draw):
    """Any state that play can reach."""
    campaign = begin(draw(all_settings), draw(patients))
    return [campaign, *(after for *_, after in play(campaign, draw(moves)))][-1]
