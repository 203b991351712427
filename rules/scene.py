"""What every rule is given: the campaign to change, the dice to throw, and a log for what happens."""

from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.conditions import Condition
from rules.dice import D100, Dice, Formula, Roll
from rules.errors import Refusal
from rules.events import Began, Ended, Entry, Event


class Scene:
    """One run of the rules. They change its campaign in place, so pass a `Draft` to survive a refusal."""

    def __init__(self, campaign: Campaign, dice: Dice) -> None:
        self.campaign = campaign
        self.log: list[Entry] = []
        # Whether a die has decided anything, which a player may then not undo.
        self.rolled = False
        # While this is set, what is logged is for the GM alone.
        self.secret = False
        self._dice = dice

    @property
    def now(self) -> int:
        return self.campaign.now

    def roll(self, formula: Formula, *, decides: bool = True) -> Roll:
        """Throw the dice. A roll that `decides` nothing does not count towards `rolled`."""
        if decides and formula.dice:
            self.rolled = True
        return formula.roll(self._dice)

    def d100(self, typed: int | None = None) -> Roll:
        """Throw a D100, or take one that was thrown at the table."""
        if typed is None:
            return self.roll(D100)
        if not 1 <= typed <= 100:
            raise Refusal("A D100 shows 1 to 100. Type 100 for 00.")
        self.rolled = True
        return Roll(D100, (typed,), typed, typed=True)

    def record(self, character: Character, event: Event) -> None:
        self.log.append(Entry(at=self.now, who=character.id, event=event, secret=self.secret))

    def begin(self, character: Character, condition: Condition, roll: Roll | None = None) -> None:
        character.add(condition)
        self.record(character, Began(condition, roll))

    def end(self, character: Character, condition: Condition) -> None:
        character.remove(condition)
        self.record(character, Ended(condition))
