"""The suggestions that lead a newcomer on. They follow the buttons that each answer offers, so any dice will do."""

from collections.abc import Sequence

from msgspec import Struct

from bot.demo import story
from bot.demo.lines import tidy


class Advice(Struct):
    hint: str
    lines: list[str]
    """Each can be sent as it stands. The first is the one that the hint is about."""
    chapters: dict[str, bool]
    """Each chapter of the tour, and whether it is done."""


class Guide:
    def __init__(self, tour: Sequence[story.Stop]) -> None:
        self._tour = tour
        self._ahead = list(tour)
        self._under_way: story.Stop | None = None
        self._put_off: list[str] = []

    def note_command(self, line: str) -> None:
        self._under_way = self._pass_stop(line)
        self._put_off = []

    def note_press(self, label: str, beside: Sequence[str]) -> None:
        """`beside` has the card's other buttons. Spending Fate only puts them off: a rest must still be continued."""
        self._under_way = self._pass_stop(f"press {label}") or self._under_way
        self._put_off = list(beside) if label.startswith(tuple(story.AFTER_A_DEATH)) else []

    def advise(self, buttons: Sequence[str], is_gm: bool) -> Advice:
        """What to do next, given the labels of the buttons on the last answer."""
        chapters = self._chapters()
        if not is_gm:
            return Advice(story.PLAYER_HINT, list(story.PLAYER_LINES), chapters)
        hints = story.BUTTON_HINTS
        if self._under_way and self._under_way.can_kill:
            hints = story.AFTER_A_DEATH | hints
        for beginning, hint in hints.items():
            for label in (*buttons, *self._put_off):
                if label.startswith(beginning):
                    if self._under_way:
                        chapters[self._under_way.chapter] = False
                    return Advice(hint, [f"press {label}"], chapters)
        if self._ahead:
            return Advice(self._ahead[0].hint, [self._ahead[0].line], chapters)
        return Advice(story.LAST_HINT, list(story.LAST_LINES), chapters)

    def _pass_stop(self, line: str) -> story.Stop | None:
        """Tick off the first stop that this line stands for. Stops may be passed in any order."""
        for stop in self._ahead:
            if tidy(line).startswith(stop.done_by):
                self._ahead.remove(stop)
                return stop
        return None

    def _chapters(self) -> dict[str, bool]:
        unfinished = {stop.chapter for stop in self._ahead}
        return {stop.chapter: stop.chapter not in unfinished for stop in self._tour}
