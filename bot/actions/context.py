"""One command's hold on a campaign: who is asking, what they may see, and a copy to change."""

from collections.abc import Callable, Sequence
from functools import cached_property, singledispatch
from typing import NamedTuple

from bot.account import Accounts
from bot.cards.accounts import accounts_of
from bot.cards.card import Card
from bot.cards.patient import card_of_events
from bot.orders import Order
from bot.parsing.exports import FULL_RECORD, record_size
from bot.storage.history import Line, UndoStep, concerning
from bot.storage.state import HostedCampaign, Server, random_id
from bot.storage.store import Commit, Store
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.draft import Draft, Patch
from rules.campaign.secrecy import as_players_see
from rules.dice import Dice
from rules.errors import Refusal
from rules.scene import Scene

# The longest that a context, which holds its server's lock, waits on a request to Discord.
SECONDS_FOR_DISCORD = 10


class Caller(NamedTuple):
    """Who is asking, and where."""

    discord_id: int
    name: str
    roles: frozenset[int]
    manages_server: bool
    # Where `/campaign new` would put a campaign.
    channel: int
    # Where a campaign may be, nearest first: the channel or thread itself, then a thread's parent.
    places: tuple[int, ...]
    # False for a button, whose options were checked when it was made.
    typed: bool = True
    # Whether the server still has a role. True where that cannot be known.
    role_exists: Callable[[int], bool] = lambda role: True


class Question(Exception):
    """The order cannot go on until the caller has answered this card."""

    def __init__(self, card: Card) -> None:
        self.card = card


class Context:
    def __init__(self, store: Store, server: Server, caller: Caller, dice: Dice) -> None:
        self.store, self.server, self.caller, self.dice = store, server, caller, dice
        self.hosted = server.campaign_in(*caller.places)
        self.person = server.people.get(caller.discord_id)
        gms = self.hosted.gms
        named = self.person in gms.people or bool(caller.roles & gms.roles)
        self.is_gm = named if gms.people or gms.roles else caller.manages_server
        self.acted = False
        self.deleted: HostedCampaign | None = None
        self._newcomers: dict[int, int] = {}
        self.recorded: Accounts | None = None
        self._subjects: set[int] = set()

    @property
    def known(self) -> Campaign:
        """All that the caller may know of, for reading only."""
        return self.hosted.campaign if self.is_gm else self.hosted.view

    def owns(self, character: Character) -> bool:
        return self.person is not None and character.owner == self.person

    def controls(self, character: Character) -> bool:
        return self.is_gm or self.owns(character)

    def is_npc(self, character: Character) -> bool:
        return character.owner is None or character.owner not in self.server.people.values()

    def require_gm(self, what: str) -> None:
        if not self.is_gm:
            named = self.hosted.gms.people or self.hosted.gms.roles
            who = "`/campaign gm` shows who that is" if named else "that is whoever has Manage Server"
            raise Refusal(f"Only the GM may {what}: {who}.")

    def require_gm_options(self, **options: object) -> None:
        for option, value in options.items():
            if value is not None and self.caller.typed:
                self.require_gm(f"give `{option}`")

    def require_control(self, character: Character) -> None:
        if not self.controls(character):
            raise Refusal("{} is not your character. Ask their player or the GM.", character.name)

    def person_for(self, discord_id: int) -> int:
        return self.server.people.get(discord_id) or self._newcomers.setdefault(discord_id, random_id())

    @cached_property
    def draft(self) -> Draft:
        # Ids start from a random number, so that none is used again after an undo, and none counts hidden things.
        return Draft(self.hosted.campaign, last_id=random_id())

    @cached_property
    def scene(self) -> Scene:
        """What the rules are given. Nothing that they do to it is seen by anyone until `commit`."""
        return Scene(self.draft, self.dice)

    def subject(self, character: Character) -> Character:
        """The scene's own copy of someone whom the command is about. Their history will list the command."""
        self._subjects.add(character.id)
        return self.draft.characters[character.id]

    def require_room(self, character: Character) -> None:
        if record_size(as_players_see(character)) > FULL_RECORD:
            raise Refusal("{} can hold no more injuries or effects. Treat some, or `/gm clear` them.", character.name)

    def card_about(self, patient: Character, title: str, *opening: str) -> Card:
        """The card for what this command's rules did to one character."""
        return card_of_events(self.draft.as_it_stands(), patient, self.scene.log, title=title, opening=opening)

    async def commit(self, *cards: Card, notes: Sequence[str] = (), gm_notes: Sequence[str] = ()) -> list[Card]:
        """Save what the scene changed, and return the cards that the caller may see.

        History gets the headline of the cards and the scene's events. `notes` adds what no event says, and
        `gm_notes` what only the GM may read. Even a blow that did no harm is a step to undo, or `/undo` would take
        back the one before it.
        """
        accounts = accounts_of(self.draft.as_it_stands(), self.scene.log, cards=cards, notes=notes, gm_notes=gm_notes)
        await self.save(self.hosted, accounts, self.draft.patch())
        return [card for card in cards if self.is_gm or not card.private]

    async def save(
        self,
        hosted: HostedCampaign,
        accounts: Accounts | None = None,
        patch: Patch | None = None,
        reverses: UndoStep | None = None,
    ) -> None:
        line = None
        if accounts:
            public, private = (each.as_text() if each else "" for each in accounts)
            concerns = concerning(self._subjects.union(patch.characters if patch else ()))
            line = Line(self.person_for(self.caller.discord_id), hosted.campaign.now, concerns, public, private)
        change = Commit(hosted, self._newcomers, line, patch, self.scene.rolled, reverses)
        self.hosted = await self.store.commit(self.server, change)
        self._newcomers, self.acted, self.recorded = {}, True, accounts


@singledispatch
async def carry_out(order: Order, context: Context) -> list[Card]:
    raise NotImplementedError(type(order))
