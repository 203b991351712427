"""The demo's stand-in for a Discord client: it sends commands, presses and forms, and reads the answers."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import discord
import simcord

from bot.demo.guide import Guide, Step
from bot.demo.guild import Guild, Person, open_guild
from bot.demo.lines import FileReader, Mistake, names_matching, one_of, quote, read_person, read_slash
from bot.demo.posts import Cause, Form, Post, read_form, read_post
from bot.dice import FAIR_DICE
from bot.orders.base import Order
from rules.dice import Dice

Control = TypeVar("Control")
Interaction = Callable[[], Awaitable[simcord.InteractionResult]]

# The simulator's clock only moves when told to. Without this, each answer waits for the live board's rate limit.
_SECONDS_BETWEEN_ACTIONS = 5
_AMBUSH = (
    "/character add name:Hans profile:4 41 30 4 4 8 35 1 31 27 30 38 30 26 fate:2 player:Player"
    " armour:mail shirt, helmet weapons:sword, dagger skills:Strike Mighty Blow",
    "/character add name:Greta profile:4 33 42 3 3 7 44 1 38 30 35 33 31 40 fate:1 player:Ann"
    " armour:leather jacket weapons:rapier, bow skills:Dodge Blow, Marksmanship",
    "/character add name:Erich profile:4 28 25 3 3 6 32 1 61 35 55 41 40 33 weapons:dagger skills:Heal Wounds, Surgery",
    "/hit damage:8 character:Greta attack_roll:24",
    "/hit damage:14 character:Hans attack_roll:39",
    "/critical roll:55",
    "/treat staunch roll:31",
)


@dataclass(frozen=True)
class Outcome:
    """The result of a line, a press or a form."""

    # Who is at the keyboard afterwards.
    viewer: Person
    answers: list[Post] = field(default_factory=list)
    # Other messages that changed meanwhile, such as the live board.
    edited: list[Post] = field(default_factory=list)
    form: Form | None = None

    @property
    def refused(self) -> bool:
        """A refusal is a private message with no embed."""
        return bool(self.answers) and all(post.private and not post.embeds for post in self.answers)


def no_files(name: str) -> bytes:
    raise Mistake("No file is attached. Attach one with the + beside the input.")


class DemoTable:
    def __init__(self, guild: Guild, *, is_tour: bool) -> None:
        self.guild, self._is_tour = guild, is_tour
        self._one_at_a_time = asyncio.Lock()  # The simulator cannot run two interactions at once.
        self._causes: dict[tuple[int, int], Cause] = {}  # By viewer and message.
        self._last_answers: dict[int, list[str]] = {}  # By viewer: the latest answer to anyone that they can see.
        self._open_forms: dict[int, simcord.InteractionResult] = {}  # By viewer.
        self._orders: dict[str, Order | None] = {}  # By button id. A long order takes a read of the database.
        self._has_fought = False  # A campaign keeps no record of a fight once it is over.

    def posts(self, viewer: Person) -> list[Post]:
        """All that this person can see, oldest first."""
        posts = [
            read_post(message, viewer.id, self._causes.get((viewer.id, message.id)), self.guild.names)
            for message in self._messages(viewer).values()
        ]
        for button in (button for post in posts for button in post.buttons.values()):
            button.order = self._orders.get(button.id)
        return posts

    def recent_posts(self, viewer: Person) -> list[Post]:
        """The last answer first, which may be an old card that was edited, and then the rest from the newest."""
        last = self._last_answers.get(viewer.id, [])
        return sorted(self.posts(viewer), key=lambda post: (post.id in last, int(post.id)), reverse=True)

    def last_answers(self, viewer: Person) -> list[Post]:
        return [post for post in self.posts(viewer) if post.id in self._last_answers.get(viewer.id, [])]

    async def guide(self, viewer: Person) -> Guide:
        view, latest = await self.guild.campaign(), self.last_answers(viewer)
        hans = await self.guild.character_of(self.guild.players[0]) if self._is_tour else None
        return Guide(view, self.posts(viewer), latest=latest, hans=hans, has_fought=self._has_fought)

    async def advice(self, viewer: Person) -> Step:
        guide = await self.guide(viewer)
        if viewer is self.guild.gm:
            return guide.for_the_gm()
        return guide.for_a_player(await self.guild.character_of(viewer))

    def attachment(self, viewer: Person, file_id: str) -> discord.Attachment | None:
        attachments = (each for message in self._messages(viewer).values() for each in message.attachments)
        return next((each for each in attachments if str(each.id) == file_id), None)

    async def send(self, person: Person, typed: str, read_file: FileReader = no_files) -> Outcome:
        """Send a command, `press Roll`, `choose Broken`, `as player` or `@Player Wounds`. May raise `Mistake`."""
        guild, typed = self.guild, typed.strip().strip("`")
        first = next(iter(typed.split()), "")
        rest = typed.removeprefix(first).strip()
        match first.casefold():
            case "press":
                post, button = self._find(person, rest, "button", lambda post: post.buttons)
                return await self.use(person, post.id, button.id)
            case "choose":
                return await self._choose(person, rest)
            case "as":
                viewer = read_person(guild, rest)
                return Outcome(viewer, answers=self.last_answers(viewer))
            case _ if first.startswith("@"):
                menu = one_of(guild.user_menus, rest, complaint=f"After {quote(first)} comes one of")
                target = read_person(guild, first)
                open_menu = partial(person.context_menu, guild.channel, menu, target)
                return await self._interact(person, open_menu, "used", f"{menu} on {target.name}")
        slash = read_slash(guild, typed, read_file)
        send = partial(person.slash, guild.channel, slash.name, **slash.options)
        return await self._interact(person, send, "used", f"/{slash.name}", in_private=slash.typed)

    async def use(self, person: Person, post_id: str, control_id: str, values: Sequence[str] = ()) -> Outcome:
        """Press a button, or pick the entries of a menu that have these values."""
        message = self._messages(person).get(post_id)
        if not message:
            raise Mistake("That message is gone.")
        if values:
            pick = partial(person.select, message, values, custom_id=control_id)
            return await self._interact(person, pick, "chose from", "a menu")
        buttons = read_post(message, person.id, None, self.guild.names).buttons.values()
        label = next((button.label for button in buttons if button.id == control_id), "")
        click = partial(person.click, message, custom_id=control_id)
        return await self._interact(person, click, "pressed", "a button", in_private=label)

    async def submit(self, person: Person, values: Mapping[str, str]) -> Outcome:
        """Send the form that this person was last shown, with its values by field. It stays open if that fails."""
        shown = self._open_forms.get(person.id)
        if not shown or not shown.modal:
            raise Mistake("That form is closed. Open it again.")
        menus = [each.id for each in read_form(shown.modal).fields if each.entries]
        filled = {key: [value] if key in menus else value for key, value in values.items() if value}
        outcome = await self._interact(person, partial(person.submit_modal, shown, filled), "sent", "a form")
        if not outcome.form:
            self._open_forms.pop(person.id, None)
        return outcome

    async def autocomplete(
        self, person: Person, command: str, option: str, typed: str, filled: Mapping[str, object]
    ) -> list[dict[str, Any]]:
        async with self._one_at_a_time:
            return await person.autocomplete(self.guild.channel, command, option, typed, **filled)

    def _messages(self, viewer: Person) -> dict[str, discord.Message]:
        return {str(message.id): message for message in self.guild.channel.history(viewer=viewer)}

    async def _choose(self, person: Person, typed: str) -> Outcome:
        """Commas separate entries, unless they are part of one entry's label. The first entry decides the menu."""
        is_one_entry = any(names_matching(post.entries, typed) for post in self.posts(person))
        first, *others = [typed] if is_one_entry else map(str.strip, typed.split(","))
        post, (menu, entry) = self._find(person, first, "menu entry", lambda post: post.entries)
        if others and not menu.several:
            raise Mistake(f"{quote(menu.label)} takes only one entry.")
        values = {each.label: each.value for each in menu.entries}
        more = [self._find(person, label, "menu entry", lambda _: values)[1] for label in others]
        return await self.use(person, post.id, menu.id, list(dict.fromkeys([entry.value, *more])))

    def _find(
        self, person: Person, label: str, kind: str, controls_of: Callable[[Post], dict[str, Control]]
    ) -> tuple[Post, Control]:
        """The most recent message that has a control with this label, and that control."""
        posts = self.recent_posts(person)
        for post in posts:
            controls = controls_of(post)
            found = names_matching(controls, label)
            if len(found) > 1:
                raise Mistake(f"{quote(label)} could be {', '.join(found)}.")
            if found:
                return post, controls[found[0]]
        complaint = f"There is no {kind} {quote(label)}." if label else f"Say which {kind}."
        if nearest := next(filter(None, map(controls_of, posts)), None):
            complaint += f" The nearest are: {', '.join(nearest)}."
        raise Mistake(complaint)

    async def _interact(
        self, person: Person, interaction: Interaction, verb: str, what: str, *, in_private: str = ""
    ) -> Outcome:
        """Only this person sees `in_private` in place of `what`, since options and labels may hold secrets."""
        async with self._one_at_a_time:
            await self.guild.simulator.advance_time(_SECONDS_BETWEEN_ACTIONS)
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
            self._has_fought |= (await self.guild.campaign()).in_a_fight
            replies = [each.id for each in (result.response, *result.followups) if each]
            if first_new := next((each for each in replies if str(each) not in before), None):
                for viewer in self.guild.people.values():
                    shown = in_private if viewer is person and in_private else what
                    self._causes[viewer.id, first_new] = Cause(person.name, verb, shown)
            ids = {button.id for post in self.posts(person) for button in post.buttons.values()}
            self._orders |= {each: await self.guild.order_of(each) for each in ids - self._orders.keys()}
            # A card that only lost its buttons, or had its menu reset, does not count as changed.
            changed = [post for post in self.posts(person) if before.get(post.id) != (post.content, post.embeds)]
            answers = [post for post in changed if post.id not in before or int(post.id) in replies]
            for viewer in self.guild.people.values():
                if seen := [post.id for post in answers if viewer is person or not post.private]:
                    self._last_answers[viewer.id] = seen
            return Outcome(person, answers, edited=[post for post in changed if post not in answers])


@asynccontextmanager
async def open_table(ambush: bool = True, dice: Dice = FAIR_DICE) -> AsyncIterator[DemoTable]:
    """Start the demo, with the party just after the ambush or with an empty campaign."""
    async with open_guild(dice) as guild:
        table = DemoTable(guild, is_tour=ambush)
        if ambush:
            for line in _AMBUSH:
                await table.send(guild.gm, line)
        yield table
