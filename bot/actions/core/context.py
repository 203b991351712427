"""The context of one command: who is asking, what they may see, and a draft of the campaign to change."""

from collections.abc import Awaitable, Callable, Sequence
from functools import cached_property, singledispatch
from typing import NamedTuple

from bot.account import Accounts
from bot.cards.core.card import Card
from bot.cards.fight.attacks import attack_cards
from bot.cards.history.accounts import accounts_of
from bot.cards.treatment.patient import card_of_events
from bot.orders.base import Order
from bot.parsing.exports import FULL_RECORD, record_size
from bot.storage.commits import Commit
from bot.storage.database import Statement
from bot.storage.history import Author, Concern, NewEntry, StepFacts, UndoStep
from bot.storage.state import GMs, HostedCampaign, Server, random_id
from bot.storage.store import Store
from rules.attacks.defences import has_indefensible_hits, land_waiting_hits
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.draft import Draft, Patch
from rules.campaign.secrecy import as_players_see, players_patch
from rules.dice import Dice
from rules.errors import Refusal
from rules.events import Entry
from rules.reporting import players_log
from rules.scene import Scene

# The longest that a command waits on a request to Discord.
SECONDS_FOR_DISCORD = 10


class Caller(NamedTuple):
    """Who is asking, and where."""

    discord_id: int
    name: str
    roles: frozenset[int]
    manages_server: bool
    # Where `/campaign new` would put a campaign.
    channel: int
    # The channels in which to look for a campaign, in order: this channel or thread, then a thread's parent.
    places: tuple[int, ...]
    # False for a button, whose options were checked when it was made.
    typed: bool = True
    # Whether the server still has a role. True where that cannot be known.
    role_exists: Callable[[int], bool] = lambda role: True


class Question(Exception):
    """Raised to abandon an action and reply with this card, which is usually a question or a menu."""

    def __init__(self, card: Card) -> None:
        self.card = card


class Context:
    """What an action is given. `hosted` is the campaign that is played where the command was typed."""

    def __init__(self, store: Store, server: Server, caller: Caller, dice: Dice) -> None:
        self.store, self.server, self.caller, self.dice = store, server, caller, dice
        self.hosted = server.campaign_in(*caller.places)
        self.person = server.people.get(caller.discord_id)
        # What the command has done so far: whether it saved anything, its history text, and the campaign it deleted.
        self.acted = False
        self.recorded: Accounts | None = None
        self.deleted: HostedCampaign | None = None
        # Whether it rolled dice without saving anything. A second press of its button is still a duplicate.
        self.rolled_unsaved = False
        # Whether the typed options may reveal a secret, such as a hidden NPC's name. Discord shows them beside the
        # first reply, which must then be private.
        self.options_are_secret = False
        self._newcomers: dict[int, int] = {}
        self._subjects: set[int] = set()
        self.is_gm = self.is_gm_of(self.hosted)
        store.note_use(server.id)

    def named_gms(self, hosted: HostedCampaign) -> GMs:
        """The campaign's named GMs, without any role that has since been deleted."""
        return GMs(hosted.gms.people, frozenset(filter(self.caller.role_exists, hosted.gms.roles)))

    def is_gm_of(self, hosted: HostedCampaign) -> bool:
        """Where nobody is named, whoever has Manage Server is the GM."""
        person = self.person or self._newcomers.get(self.caller.discord_id)
        if person in hosted.gms.people or self.caller.roles & hosted.gms.roles:
            return True
        return self.caller.manages_server and not self.named_gms(hosted).anyone

    @property
    def callers_view(self) -> Campaign:
        """The campaign as the caller may see it: whole for a GM, and otherwise the players' view. Do not change it."""
        return self.hosted.campaign if self.is_gm else self.hosted.view

    def owns(self, character: Character) -> bool:
        return self.person is not None and character.owner == self.person

    def controls(self, character: Character) -> bool:
        return self.is_gm or self.owns(character)

    def is_npc(self, character: Character) -> bool:
        return character.owner is None or character.owner not in self.server.people.values()

    def require_gm(self, what: str, of: HostedCampaign | None = None) -> None:
        """Refuse anyone but a GM of this channel's campaign, or of another. `what` ends "Only the GM may …"."""
        hosted = of or self.hosted
        if self.is_gm_of(hosted):
            return
        if not self.named_gms(hosted).anyone:
            who = "that is whoever has Manage Server"
        elif hosted.id == self.hosted.id:
            who = "`/campaign gm` shows who that is"
        else:
            who = "`/campaign gm` with the option `campaign` shows who that is, and lets Manage Server name another"
        raise Refusal(f"Only the GM may {what}: {who}.")

    def require_gm_options(self, **options: object) -> None:
        for option, value in options.items():
            if value is not None and self.caller.typed:
                self.require_gm(f"give `{option}`")

    def require_control(self, character: Character) -> None:
        if not self.controls(character):
            raise Refusal("{} is not your character. Ask their player or the GM.", character.name)

    def person_for(self, discord_id: int) -> int:
        """The internal id of a Discord user in this server. A new one is saved with the next commit."""
        return self.server.people.get(discord_id) or self._newcomers.setdefault(discord_id, random_id())

    @cached_property
    def draft(self) -> Draft:
        # Ids start from a random number, so that none is reused after an undo, and gaps reveal no hidden NPCs.
        return Draft(self.hosted.campaign, last_id=random_id())

    @cached_property
    def scene(self) -> Scene:
        """What the rules are given. Nothing that they do to it is seen by anyone until `commit`."""
        return Scene(self.draft, self.dice)

    def subject(self, character: Character) -> Character:
        """Note that the command is about this character, for their history, and return the draft's copy of them."""
        self._subjects.add(character.id)
        self.options_are_secret = self.options_are_secret or character.hidden
        return self.draft.characters[character.id]

    def require_room(self, character: Character) -> None:
        if record_size(as_players_see(character)) > FULL_RECORD:
            raise Refusal("{} can hold no more injuries or effects. Treat some, or `/gm clear` them.", character.name)

    def log_for(self, character: Character) -> list[Entry]:
        """The events that a card about this character may show. A hidden NPC's card is private, so it has them all."""
        return self.scene.log if character.hidden else players_log(self.draft.as_it_stands(), self.scene.log)

    def card_about(self, patient: Character, title: str, *opening: str) -> Card:
        """The card for what this command's rules did to one character."""
        return card_of_events(self.draft.as_it_stands(), patient, self.log_for(patient), title=title, opening=opening)

    def land_hits(self, of: Callable[[Character], object]) -> list[Card]:
        """Apply the waiting hits of each character for whom `of` is true, and return the cards that report them."""
        logged = len(self.scene.log)
        for victim in self.draft.those(lambda each: each.hits and of(each)):
            land_waiting_hits(self.scene, victim)
        landed = self.scene.log[logged:]
        return attack_cards(self.draft.as_it_stands(), landed) if landed else []

    async def commit(self, *cards: Card, notes: Sequence[str] = (), gm_notes: Sequence[str] = ()) -> list[Card]:
        """Save what the scene changed, and return the cards that the caller may see.

        Any waiting hit whose victim can no longer defend is applied first.

        History gets the headline of the cards and the scene's events. `notes` adds what no event says, and
        `gm_notes` what only the GM may read. Even a command that changed nothing adds an undo step, or `/undo`
        would reverse the command before it.
        """
        cards = (*cards, *self.land_hits(has_indefensible_hits))
        accounts = self.accounts(*cards, notes=notes, gm_notes=gm_notes)
        await self.save(self.hosted, accounts, patch=self.draft.patch())
        return [card for card in cards if self.is_gm or not card.private]

    def accounts(self, *cards: Card, notes: Sequence[str] = (), gm_notes: Sequence[str] = ()) -> Accounts:
        """The history text for what the scene changed."""
        return accounts_of(self.draft.as_it_stands(), self.scene.log, cards=cards, notes=notes, gm_notes=gm_notes)

    async def save(
        self,
        hosted: HostedCampaign,
        accounts: Accounts | None = None,
        *,
        patch: Patch | None = None,
        takes_back: int | None = None,
        is_import: bool = False,
        also: Sequence[Statement] = (),
    ) -> None:
        """Save a campaign of this server, which need not be this channel's. `accounts` adds a history entry."""
        facts = StepFacts(self.scene.rolled, takes_back, is_import)
        change = Commit(hosted, patch=patch, facts=facts, throws=self.scene.throws or [])
        if accounts:
            change.entry = NewEntry(self._author(hosted), accounts, self._concerns(hosted, accounts, patch))
        await self._publish(change, accounts, also)

    async def reverse(self, step: UndoStep, accounts: Accounts) -> None:
        """Undo a step, or redo one that is undone. History marks the step's own entry, and shows no new one."""
        entry = NewEntry(self._author(self.hosted), Accounts(None), concerns={})
        await self._publish(Commit(self.hosted, entry=entry, patch=step.patch, reverses=step), accounts)

    async def delete(self, hosted: HostedCampaign) -> None:
        """Delete a campaign of this server, which need not be this channel's."""
        await self.store.delete(self.server, hosted)
        self._note_acted(await self.store.load(self.server.id, *self.caller.places))
        self.deleted = hosted

    async def forget_caller(self) -> None:
        await self.store.forget(self.server, self.caller.discord_id)
        self._note_acted(await self.store.load(self.server.id, *self.caller.places))

    async def _publish(self, change: Commit, accounts: Accounts | None, also: Sequence[Statement] = ()) -> None:
        change.newcomers = self._newcomers
        await self.store.commit(self.server, change, *also)
        self._note_acted(self.server)
        self._newcomers, self.recorded = {}, accounts

    def _note_acted(self, server: Server) -> None:
        self.server, self.hosted, self.acted = server, server.campaign_in(*self.caller.places), True

    def _author(self, hosted: HostedCampaign) -> Author:
        # `hosted` may already have its new GMs, so a GM who has just stepped down is still recorded as one.
        is_gm = self.is_gm or self.is_gm_of(hosted)
        return Author(self.person_for(self.caller.discord_id), is_gm)

    def _concerns(self, hosted: HostedCampaign, accounts: Accounts, patch: Patch | None) -> dict[int, Concern]:
        """The characters whose history lists this change, and for each whether players may see it there."""
        changed = patch.characters if patch else {}
        public: set[int] = set()
        if accounts.public:
            before, after = hosted.view.characters, players_patch(patch).characters if patch else {}
            public.update(accounts.public.parts)
            public.update(id for id in self._subjects if id in before)
            public.update(id for id, character in after.items() if character != before.get(id))
        concerned = public.union(self._subjects, changed, accounts.fullest.parts)
        return {id: Concern(is_public=id in public, is_subject=id in self._subjects) for id in concerned}


Action = Callable[[Context], Awaitable[list[Card]]]
"""What a command does while it holds its server's lock."""


@singledispatch
async def run_action(order: Order, context: Context) -> list[Card]:
    """Call the action that is registered for this type of order."""
    raise NotImplementedError(type(order))
