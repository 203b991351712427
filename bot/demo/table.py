"""Playing in the simulated server: all that a Discord client does for the GM and the player."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar, assert_never

import discord
import simcord

from bot.app import FAIR_DICE
from bot.demo import story
from bot.demo.guide import Advice, Guide
from bot.demo.lines import Choose, FileReader, Mistake, Press, Slash, Switch, UserMenu, matching, quote, read_line
from bot.demo.posts import Cause, Form, Post, read_form, read_post
from bot.demo.tavern import Person, Tavern, open_tavern
from rules.dice import Dice

Control = TypeVar("Control")

# The simulator's clock stands still by itself, so each answer would wait out the live board's pause between edits.
_SECONDS_BETWEEN_ACTIONS = 5


@dataclass(frozen=True)
class Outcome:
    """What came of a line, a press or a form."""

    viewer: Person
    """Who is at the keyboard afterwards."""
    answers: list[Post] = field(default_factory=list)
    edited: list[Post] = field(default_factory=list)
    """Other messages that changed meanwhile, such as the live board."""
    form: Form | None = None

    @property
    def refused(self) -> bool:
        """The bot refuses in private, and with no card."""
        return bool(self.answers) and all(post.private and not post.embeds for post in self.answers)


def no_files(name: str) -> bytes:
    raise Mistake("No file is attached. Attach one with the + beside the input.")


class DemoTable:
    def __init__(self, tavern: Tavern) -> None:
        self.tavern = tavern
        self.guide = Guide(story.EMPTY_TOUR)
        self._one_at_a_time = asyncio.Lock()  # The simulator cannot run two interactions at once.
        self._causes: dict[tuple[int, int], Cause] = {}  # By viewer and message.
        self._last_answers: dict[int, list[str]] = {}  # By viewer.
        self._open_forms: dict[int, simcord.InteractionResult] = {}  # By viewer.

    def posts(self, viewer: Person) -> list[Post]:
        """All that this person can see, oldest first."""
        return [
            read_post(message, self._causes.get((viewer.id, message.id)), self.tavern.names)
            for message in self._messages(viewer).values()
        ]

    def posts_at_hand(self, viewer: Person) -> list[Post]:
        """The last answer first, which may be an old card that was edited, and then the rest from the newest."""
        last = self._last_answers.get(viewer.id, [])
        return sorted(self.posts(viewer), key=lambda post: (post.id in last, int(post.id)), reverse=True)

    def advice(self, viewer: Person) -> Advice:
        last = self._last_answers.get(viewer.id, [])
        buttons = [button.label for post in self.posts(viewer) if post.id in last for button in post.buttons]
        return self.guide.advise(buttons, is_gm=viewer is self.tavern.gm)

    def attachment(self, viewer: Person, file_id: str) -> discord.Attachment | None:
        attachments = (each for message in self._messages(viewer).values() for each in message.attachments)
        return next((each for each in attachments if str(each.id) == file_id), None)

    async def send(self, person: Person, typed: str, read_file: FileReader = no_files) -> Outcome:
        """Act on a typed line. Raises `Mistake` if it cannot be sent."""
        channel = self.tavern.channel
        match line := read_line(self.tavern, typed, read_file):
            case Slash():
                # The options may hold a secret roll, so only whoever typed them sees them.
                outcome = await self._interact(
                    person,
                    partial(person.slash, channel, line.name, **line.options),
                    cause=Cause(person.name, "used", f"/{line.name}"),
                    own_cause=Cause(person.name, "used", line.typed),
                )
                if self._moves_the_tour(outcome):
                    self.guide.note_command(line.typed)
                return outcome
            case UserMenu():
                cause = Cause(person.name, "used", f"{line.name} on {line.target.name}")
                return await self._interact(
                    person, partial(person.context_menu, channel, line.name, line.target), cause
                )
            case Press():
                post, button = self._find(person, line.label, "button", lambda post: {b.label: b for b in post.buttons})
                return await self.use(person, post.id, button.id)
            case Choose():
                post, (menu_id, value) = self._find(person, line.label, "menu entry", _entries_by_label)
                return await self.use(person, post_id=post.id, control_id=menu_id, value=value)
            case Switch():
                return Outcome(line.person, answers=self.posts(line.person)[-1:])
            case _:
                assert_never(line)

    async def use(self, person: Person, post_id: str, control_id: str, value: str | None = None) -> Outcome:
        """Press a button, or pick the entry of a menu that has this value."""
        message = self._messages(person).get(post_id)
        if not message:
            raise Mistake("That message is gone.")
        if value is not None:
            pick = partial(person.select, message, [value], custom_id=control_id)
            return await self._interact(person, pick, Cause(person.name, "chose from a menu", ""))
        labels = {button.id: button.label for button in read_post(message, None, self.tavern.names).buttons}
        label = labels.pop(control_id, None)
        if label is None:
            raise Mistake("That button is gone.")
        # The button may be on a private card, so only whoever pressed it sees its label.
        outcome = await self._interact(
            person,
            partial(person.click, message, custom_id=control_id),
            cause=Cause(person.name, "pressed a button", ""),
            own_cause=Cause(person.name, "pressed", label),
        )
        if self._moves_the_tour(outcome):
            self.guide.note_press(label, beside=list(labels.values()))
        return outcome

    async def submit(self, person: Person, values: Mapping[str, str]) -> Outcome:
        """Send the form that this person was last shown, with its values by field."""
        shown = self._open_forms.pop(person.id, None)
        if not shown:
            raise Mistake("That form is closed. Open it again.")
        filled = {field_id: value for field_id, value in values.items() if value}
        cause = Cause(person.name, "sent a form", "")
        return await self._interact(person, partial(person.submit_modal, shown, filled), cause)

    async def autocomplete(
        self, person: Person, command: str, option: str, typed: str, filled: Mapping[str, object]
    ) -> list[dict[str, Any]]:
        async with self._one_at_a_time:
            return await person.autocomplete(self.tavern.channel, command, option, typed, **filled)

    def _moves_the_tour(self, outcome: Outcome) -> bool:
        """A player's refused try leaves the tour where it was. The GM's moves it on, or it could stick for good."""
        return outcome.viewer is self.tavern.gm or not outcome.refused

    def _messages(self, viewer: Person) -> dict[str, discord.Message]:
        return {str(message.id): message for message in self.tavern.channel.history(viewer=viewer)}

    def _find(
        self, person: Person, label: str, kind: str, controls_of: Callable[[Post], dict[str, Control]]
    ) -> tuple[Post, Control]:
        """The nearest card that has a control with this label, and that control."""
        posts = self.posts_at_hand(person)
        for post in posts:
            controls = controls_of(post)
            found = matching(controls, label)
            if len(found) > 1:
                raise Mistake(f"{quote(label)} could be {', '.join(found)}.")
            if found:
                return post, controls[found[0]]
        complaint = f"There is no {kind} {quote(label)}." if label else f"Say which {kind}."
        if nearest := next(filter(None, map(controls_of, posts)), None):
            complaint += f" The nearest are: {', '.join(nearest)}."
        raise Mistake(complaint)

    async def _interact(
        self,
        person: Person,
        interaction: Callable[[], Awaitable[simcord.InteractionResult]],
        cause: Cause,
        own_cause: Cause | None = None,
    ) -> Outcome:
        async with self._one_at_a_time:
            await self.tavern.simulator.advance_time(_SECONDS_BETWEEN_ACTIONS)
            before = {post.id: (post.content, post.embeds) for post in self.posts(person)}
            try:
                result = await interaction()
            except simcord.SetupError:
                raise Mistake("Discord would not send that. The card may have changed since it was shown.") from None
            if not result.acknowledged:
                raise Mistake("The bot did not answer.")
            if result.modal:
                self._open_forms[person.id] = result
                return Outcome(person, form=read_form(result.modal))
            replies = [each.id for each in (result.response, *result.followups) if each]
            if first_new := next((each for each in replies if str(each) not in before), None):
                self._causes |= {(viewer.id, first_new): cause for viewer in self.tavern.people.values()}
                self._causes[person.id, first_new] = own_cause or cause
            # A card that only lost its buttons, or had its menu reset, is not news.
            changed = [post for post in self.posts(person) if before.get(post.id) != (post.content, post.embeds)]
            answers = [post for post in changed if post.id not in before or int(post.id) in replies]
            self._last_answers[person.id] = [post.id for post in answers]
            return Outcome(person, answers, edited=[post for post in changed if post not in answers])


def _entries_by_label(post: Post) -> dict[str, tuple[str, str]]:
    return {entry.label: (menu.id, entry.value) for menu in post.menus for entry in menu.entries}


@asynccontextmanager
async def open_table(ambush: bool = True, dice: Dice = FAIR_DICE) -> AsyncIterator[DemoTable]:
    """A table that has just been ambushed, or else one with an empty campaign."""
    async with open_tavern(dice) as tavern:
        table = DemoTable(tavern)
        if ambush:
            for line in story.AMBUSH:
                await table.send(tavern.gm, line)
            table.guide = Guide(story.TOUR)
        yield table
