"""Scripted dice, a cast, and short names for the rules that set a test up."""

from rules import roster, timeline
from rules.body import Location
from rules.campaign import Campaign, Settings, World
from rules.campaign.character import Category
from rules.campaign.conditions import Effect
from rules.campaign.current import current
from rules.injuries import blows, criticals, recording
from rules.profile import Skill, Stat
from rules.scene import Scene
from rules.tables.criticals import InjuryKind
from rules.tables.treatment import Procedure
from rules.timeline import Pace, Passage
from rules.treatment import first_aid, operation
from rules.treatment.first_aid import Aid
from rules.treatment.plan import choose_site, plan_operation

# Typed afresh, so that a wrong constant in the rules cannot agree with itself.
ROUND, MINUTE, HOUR, DAY, WEEK = 10, 60, 3_600, 86_400, 604_800
START, YEAR = 8 * HOUR, 365 * DAY

HEAD, RIGHT_ARM, LEFT_ARM, BODY, RIGHT_LEG, LEFT_LEG = map(
    Location, ("head", "right arm", "left arm", "body", "right leg", "left leg")
)
UNHURT, LIGHT, HEAVY, SEVERE, DEAD = (Category[name] for name in ("UNHURT", "LIGHT", "HEAVY", "SEVERE", "DEAD"))
HEAL_WOUNDS, SURGERY, CURE_DISEASE = map(Skill, ("Heal Wounds", "Surgery", "Cure Disease"))

PROFILE = {"M": 4, "S": 3, "T": 3, "W": 8, "A": 1} | dict.fromkeys(
    ("WS", "BS", "I", "Dex", "Ld", "Int", "Cl", "WP", "Fel"), 40
)
PASS, FAIL = "D100=1 ", "D100=100 "


class Script:
    """Dice that fall as written, such as `D100=62 D4=3`, and fail the test if any other die is asked for."""

    def __init__(self, throws):
        self.left = [tuple(map(int, throw.removeprefix("D").split("="))) for throw in throws.split()]

    def __call__(self, sides):
        assert self.left, f"an unexpected D{sides} was thrown"
        expected, face = self.left.pop(0)
        assert sides == expected, f"a D{sides} was thrown in place of a D{expected}"
        assert 1 <= face <= sides
        return face


class Game:
    """Hans the patient, Greta the healer (Int 50) and Erich the surgeon (Dex 61, Int 55).

    Each keyword is a setting or one of Hans's characteristics. Every shortcut acts on Hans.
    """

    def __init__(self, **options):
        stats = {name: options.pop(name) for name in list(options) if name in PROFILE}
        self.campaign = Campaign(World(settings=Settings(**options)))
        self.hans = self.add("Hans", **stats)
        self.healer = self.add("Greta", HEAL_WOUNDS, Int=50)
        self.surgeon = self.add("Erich", HEAL_WOUNDS, SURGERY, Dex=61, Int=55)

    def add(self, name, *skills, **stats):
        """A characteristic given as None is left unknown."""
        profile = {Stat(stat): value for stat, value in (PROFILE | stats).items() if value is not None}
        return roster.add_character(self.campaign, name, profile, skills)

    def run(self, rule, *args, dice="", **options):
        """Call a rule, which must throw exactly these dice."""
        script = Script(dice)
        self.scene = Scene(self.campaign, script)
        result = rule(self.scene, *args, **options)
        assert not script.left, f"these dice were never thrown: {script.left}"
        return result

    def do(self, rule, *args, **options):
        return self.run(rule, self.hans, *args, **options)

    def events(self, kind):
        """From the last rule that was called."""
        return [entry.event for entry in self.scene.log if isinstance(entry.event, kind)]

    def hurt(self, loss, at=None, **options):
        self.do(blows.damage, loss, at, **options)
        return self

    def injure(self, kind, at=None, **options):
        self.do(recording.record_injury, InjuryKind(kind), at, **options)
        return self

    def critical(self, at, result=None, value=1, dice="", **options):
        """Inflict a critical, and resolve it at once."""

        def inflict(scene):
            unnamed = criticals.sudden_critical(scene, self.hans, value, at)
            criticals.resolve_critical(scene, self.hans, unnamed, result=result, **options)

        self.run(inflict, dice=dice)
        return self

    def resolve(self, **options):
        """Resolve the oldest critical that waits."""
        self.do(criticals.resolve_critical, recording.critical_to_name(self.hans, None), **options)
        return self

    def have(self, kind, at=None):
        self.hans.add(Effect(kind, at))
        return self

    def aid(self, aid="first-aid", by=None, at=None, **options):
        self.run(first_aid.give_aid, Aid(aid), self.hans, by or self.healer, at, **options)
        return self

    def plan(self, procedure, at=None, by=None, **options):
        site = choose_site(Procedure(procedure), self.hans, at)
        return plan_operation(self.campaign, site, self.hans, by or self.surgeon, **options)

    def operate(self, procedure, *totals, at=None, by=None, conscious=False, **options):
        """Land on these totals of the tables, with the GM's discretion making up the difference."""
        net = min(totals) - 1
        modifier = net - self.plan(procedure, at, by, conscious=conscious).net
        plan = self.plan(procedure, at, by, conscious=conscious, modifier=modifier)
        self.run(operation.operate, plan, *(total - net for total in reversed(totals)), **options)
        return self

    def throw(self, procedure, dice, at=None, **options):
        """Operate, and let the dice fall."""
        self.run(operation.operate, self.plan(procedure, at, **options), dice=dice)
        return self

    def rest(self, seconds, carer=None, active=(), dice=""):
        passage = Passage(Pace.REST, carer and carer.id, frozenset(each.id for each in active))
        return self._pass(seconds, passage, dice)

    def advance(self, seconds, dice=""):
        return self._pass(seconds, Passage(Pace.ADVANCE), dice)

    def rounds(self, count=1, dice=""):
        return self._pass(count * ROUND, Passage(Pace.ROUNDS), dice)

    def _pass(self, seconds, passage, dice):
        self.left_over = self.run(timeline.pass_time, seconds, passage, dice=dice)
        return self

    @property
    def elapsed(self):
        return self.campaign.now - START

    @property
    def state(self):
        """The single pool's W, and the category."""
        (pool,) = self.hans.pools
        return pool.wounds, self.hans.category

    @property
    def pools(self):
        """W from head to left leg."""
        return [pool.wounds for pool in self.hans.pools]

    @property
    def changed(self):
        """Each characteristic that is not at its usual value."""
        now = {stat: current(self.hans, stat) for stat in self.hans.profile}
        return {stat: value for stat, value in now.items() if value != self.hans.profile[stat]}

    @property
    def effects(self):
        return [effect.kind for effect in self.hans.effects]

    def the(self, kind):
        (condition,) = self.hans.all_of(kind)
        return condition

    def turns(self, seconds, read, dice="", carer=None):
        """Rest, and return what `read` gives one round before the end and at the end."""
        before = read(self.rest(seconds - ROUND, carer))
        return before, read(self.rest(ROUND, carer, dice=dice))


def state(game):
    return game.state


def changed(game):
    return game.changed


def awake(game):
    return game.hans.conscious
