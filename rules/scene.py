"""The context that every rule is given: the campaign to change, the dice, and a log of events."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct

from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.conditions import Blackout, Coma, Condition, Sleep
from rules.dice import D100, Dice, Formula, Roll
from rules.errors import Refusal
from rules.events import Began, Ended, Entry, Event


class SavedRoll(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A roll kept for replaying combat rounds: its game time, character id, cause and faces."""

    at: int
    who: int
    cause: str
    faces: tuple[int, ...]
    typed: bool = False


class Scene:
    """One command's use of the rules. Rules change the campaign in place, so pass a `Draft` that can be discarded."""

    def __init__(self, campaign: Campaign, dice: Dice) -> None:
        self.campaign = campaign
        self.began = campaign.now
        self.log: list[Entry] = []
        # Whether any roll has affected the result. If so, a player may not undo the command.
        self.rolled = False
        # While this is set, what is logged is for the GM alone.
        self.secret = False
        # The rolls made inside `dice_for`, kept for replaying combat rounds. None turns this off.
        self.throws: list[SavedRoll] | None = []
        # An estimate of the computation spent on passing time, which `timeline.loop` limits.
        self.work = 0
        self._dice = dice
        self._saving_for: tuple[Character, str] | None = None
        self._to_replay: dict[tuple[int, int, str], deque[SavedRoll]] | None = None

    @property
    def now(self) -> int:
        return self.campaign.now

    def roll(self, formula: Formula, *, decides: bool = True, cause: str = "") -> Roll:
        """Roll the dice. Pass `decides=False` for a roll that cannot affect the result, so that `rolled` is not set.

        `cause` distinguishes rolls of the same formula inside one `dice_for` block.
        """
        if not formula.dice:
            return formula.roll(self._dice)
        self.rolled = self.rolled or decides
        if self._to_replay is not None:
            return self._replayed(formula, cause, self._to_replay)
        return self._save(formula.roll(self._dice), cause)

    def d100(self, typed: int | None = None, *, cause: str = "") -> Roll:
        """Roll a D100, or use the `typed` result of one that was rolled at the table."""
        if typed is None:
            return self.roll(D100, cause=cause)
        if not 1 <= typed <= 100:
            raise Refusal("A D100 shows 1 to 100. Type 100 for 00.")
        self.rolled = True
        return self._save(Roll(D100, (typed,), typed, typed=True), cause)

    @contextmanager
    def dice_for(self, character: Character, cause: str) -> Iterator[None]:
        """Save the rolls of this block under this character and cause. The cause is stored, so never reword one."""
        outer, self._saving_for = self._saving_for, (character, cause)
        try:
            yield
        finally:
            self._saving_for = outer

    def replay(self, throws: Iterable[SavedRoll]) -> None:
        """Switch to replay: each later roll reuses the saved one with its time, character and cause, or refuses."""
        self._to_replay = {}
        for throw in throws:
            self._to_replay.setdefault((throw.at, throw.who, throw.cause), deque()).append(throw)

    def _save(self, roll: Roll, cause: str) -> Roll:
        if self._saving_for and self.throws is not None:
            character, label = self._label(roll.formula, cause)
            self.throws.append(SavedRoll(self.now, character.id, label, roll.faces, roll.typed))
        return roll

    def _replayed(self, formula: Formula, cause: str, saved: dict[tuple[int, int, str], deque[SavedRoll]]) -> Roll:
        character, label = self._label(formula, cause)
        if not (throws := saved.get((self.now, character.id, label))):
            raise Refusal(
                f"Running the rounds since then again would need a die for {{}} ({formula.text}) that was never thrown,"
                " or never saved, and I throw no new ones. A plain `/undo` goes back one change at a time,"
                " and `/gm set` corrects a number.",
                character.name,
            )
        throw = throws.popleft()
        return Roll(formula, throw.faces, sum(throw.faces) + formula.bonus, throw.typed)

    def _label(self, formula: Formula, cause: str) -> tuple[Character, str]:
        assert self._saving_for, "a combat round throws dice only inside dice_for"
        character, outer_cause = self._saving_for
        return character, f"{outer_cause}:{cause}:{formula.text}"

    def record(self, character: Character, event: Event) -> None:
        self.log.append(Entry(at=self.now, who=character.id, event=event, secret=self.secret))

    def begin(self, character: Character, condition: Condition, roll: Roll | None = None) -> None:
        character.add(condition)
        self.record(character, Began(condition, roll))

    def begin_or_extend(self, character: Character, clock: Sleep | Coma | Blackout) -> None:
        """Start the clock. If one of its kind is already running, keep that one and give it the later end."""
        if running := character.all_of(type(clock)):
            running[0].ends = max(running[0].ends, clock.ends)
            self.record(character, Began(running[0]))
        else:
            self.begin(character, clock)

    def end(self, character: Character, condition: Condition) -> None:
        character.remove(condition)
        self.record(character, Ended(condition))
