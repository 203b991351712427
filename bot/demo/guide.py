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
        self._passed: list[story.Stop] = []

    def note(self, line: str) -> None:
        """Pass the first stop that this line stands for. Stops may be passed in any order."""
        for stop in self._ahead():
            if tidy(line).startswith(stop.done_by):
                self._passed.append(stop)
                return

    def advise(self, buttons: Sequence[str], is_gm: bool) -> Advice:
        """What to do next, given the labels of the buttons on the last answer."""
        ahead = self._ahead()
        if not is_gm:
            return Advice(story.PLAYER_HINT, list(story.PLAYER_LINES), self._chapters(ahead))
        for beginning, hint in story.BUTTON_HINTS.items():
            for label in buttons:
                if label.startswith(beginning):
                    # The stop that brought this button up is not over yet, unless the whole tour is.
                    unfinished = [*self._passed[-1:], *ahead] if ahead else []
                    return Advice(hint, [f"press {label}"], self._chapters(unfinished))
        if ahead:
            return Advice(ahead[0].hint, [ahead[0].line], self._chapters(ahead))
        return Advice(story.LAST_HINT, list(story.LAST_LINES), self._chapters(ahead))

    def _ahead(self) -> list[story.Stop]:
        return [stop for stop in self._tour if stop not in self._passed]

    def _chapters(self, unfinished: Sequence[story.Stop]) -> dict[str, bool]:
        open_chapters = {stop.chapter for stop in unfinished}
        return {stop.chapter: stop.chapter not in open_chapters for stop in self._tour}
