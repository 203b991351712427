"""State that loads and that `faults` accepts never crashes a rule, however little play could have made it."""

import random
from typing import get_args

import msgspec
from hypothesis import given
from msgspec import inspect

from rules.campaign import World
from rules.campaign.character import Bed, Character, FreshCritical, Pool, Recovery, Rest
from rules.campaign.conditions import Condition
from rules.campaign.current import current
from rules.campaign.equipment import Armour
from rules.campaign.fight import Fight, Fighter, ThisRound
from rules.gametime import END_OF_TIME
from rules.injuries.bleeding import chance_of_dying_next_round
from rules.timeline.until_fit import plan_rest
from rules.validation import faults, world_faults
from rules.views import players_view
from tests.rules.kit import DAY, ROUND, WEEK
from tests.rules.random_play import campaigns, examples, moves, play, reload, seeds, warned_of_foes


class Forger:
    """Makes values of any saved type, favouring the ends of each range and the times near now."""

    def __init__(self, seed, now):
        self.chance, self.now = random.Random(seed), now
        self.pick = self.chance.choice

    def value(self, kind):
        match kind:
            case inspect.Metadata():
                return self.value(kind.type)
            case inspect.UnionType():
                return self.value(self.pick(kind.types))
            case inspect.StructType():
                fields = [field for field in kind.fields if field.required or self.chance.random() < 0.4]
                return kind.cls(**{field.name: self.value(field.type) for field in fields})
            case inspect.ListType() | inspect.VarTupleType():
                return [self.value(kind.item_type) for _ in range(self.pick(range(3)))]
            case inspect.TupleType():
                return [self.value(each) for each in kind.item_types]
            case inspect.DictType():
                return {self.value(kind.key_type): self.value(kind.value_type) for _ in range(self.pick(range(3)))}
            case inspect.IntType():
                return self.number(kind)
            case inspect.EnumType():
                return self.pick(list(kind.cls))
            case inspect.LiteralType():
                return self.pick(kind.values)
            case inspect.BoolType():
                return self.pick([False, True])
            case inspect.StrType():
                return self.pick(["1", "D4", "Words"])
        return None

    def number(self, kind):
        least = kind.ge or 0
        most = kind.lt - 1 if kind.lt else kind.le or 20
        near = [least, most, 0, 1, 2, 3, *(self.now + ahead for ahead in (0, 1, ROUND, DAY, WEEK))]
        return self.pick([number for number in near if least <= number <= most])

    def forge(self, record):
        """Change one field, of this record or of one within it. A list gains a member."""
        field = self.pick([each for each in FIELDS[type(record)] if each.name != "id"])
        old = getattr(record, field.name)
        if type(old) in FIELDS and self.pick([False, True]):
            self.forge(old)
        elif isinstance(old, list) and old and type(old[0]) in FIELDS and self.pick([False, True]):
            self.forge(self.pick(old))
        elif isinstance(old, list):
            old.append(self.value(field.type.item_type))
        else:
            setattr(record, field.name, self.value(field.type))


RECORDS = (
    World,
    Fight,
    Fighter,
    ThisRound,
    Character,
    Pool,
    Recovery,
    Rest,
    Bed,
    Armour,
    FreshCritical,
    *get_args(Condition),
)
FIELDS = {kind: inspect.type_info(kind).fields for kind in RECORDS}


def forged(campaign, seed):
    """The campaign with as many forged fields as an import would let through."""
    forger = Forger(seed, campaign.now)
    for _ in range(40):
        attempt = reload(campaign)
        records = [attempt.world, *attempt.fighters.values(), attempt.characters[2], *[attempt.characters[1]] * 8]
        forger.forge(forger.pick(records))
        try:
            attempt = reload(attempt)
        except msgspec.ValidationError:
            continue
        if not any(world_faults(attempt)) and not any(
            any(faults(attempt, each)) for each in attempt.characters.values()
        ):
            campaign = attempt
    return campaign


@examples(100)
@given(campaigns(), seeds, moves)
def test_any_import_that_is_accepted_can_be_played(campaign, seed, sequence):
    imported = forged(campaign, seed)
    for state in (imported, *(after for *_, after in play(imported, sequence))):
        assert reload(state) == state
        view = players_view(state)
        if state.now + WEEK <= END_OF_TIME:  # Or else the rest is refused before anything is asked.
            assert not warned_of_foes(view)
        for character in view.characters.values():
            assert all(current(character, stat) >= 0 for stat in character.profile)
            assert 0 <= chance_of_dying_next_round(character, state.now) <= 1
            assert not (plan := plan_rest(view, character)) or plan.seconds > 0
