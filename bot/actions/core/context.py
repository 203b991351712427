"""The context of one command: who is asking, what they may see, and a draft of the campaign to change."""

from collections.abc import Awaitable, Callable, Sequence
from functools import cached_property, singledispatch
from typing import NamedTuple

from msgspec.structs import replace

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
from rules.attacks.defences import cannot_choose_defence, land_waiting_hits, with_waiting_hits
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.draft import Draft, Patch
from rules.campaign.secrecy import as_players_see
from rules.dice import Dice
from rules.errors import Refusal
from rules.scene import Scene
from rules.views import GMView, PlayersView, View, gm_view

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
        # What the command has done so far: whether it saved anything, and the campaign that it deleted.
        self.acted = False
        self.deleted: HostedCampaign | None = None
        # Whether it rolled dice without saving anything. A second press of its button is still a duplicate.
        self.rolled_unsaved = False
        # The order being carried out, and each character whom it names, with the field that names them.
        self.order: Order | None = None
        self._named: list[tuple[str, Character]] = []
        self._newcomers: dict[int, int] = {}
        self.is_gm = self.is_gm_of(self.hosted)
        # The saved campaign as the caller may see it.
        self.callers_view = self._view_for_caller()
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

    def _view_for_caller(self) -> View:
        return gm_view(self.hosted.campaign) if self.is_gm else self.hosted.view

    def players_view(self) -> PlayersView:
        """The campaign as this command has left it so far, and its events, for a public card."""
        return self.hosted.view.after(self.draft.patch(), self.draft.as_it_stands(), self.scene.log)

    def gm_view(self) -> GMView:
        """The same in full, for a private card."""
        return gm_view(self.draft.as_it_stands(), self.scene.log)

    def view_of(self, character: Character) -> View:
        """The view for a card about this character. A hidden NPC's cards are the GM's alone."""
        return self.gm_view() if character.hidden else self.players_view()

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

    def subject(self, character: Character, field: str = "character") -> Character:
        """Note that this field of the order names the character, and return the draft's copy of them."""
        copy = self.draft.characters[character.id]
        self.note_named(character, field)
        self.note_named(copy, field)  # The command may hide or veil them.
        return copy

    def note_named(self, character: Character, field: str = "character") -> None:
        self._named.append((field, character))

    @property
    def options_are_secret(self) -> bool:
        """Whether the order names a hidden NPC, or gives a figure for a veiled foe.

        Discord shows a command's options beside its first reply, which must then be private.
        """
        order, veiled_in = self.order, {field for field, each in self._named if each.veiled}
        gives_figures = order and any(map(order.gives_figures_for, veiled_in))
        return bool(gives_figures) or any(each.hidden for _, each in self._named)

    def require_room(self, character: Character) -> None:
        if record_size(as_players_see(character)) > FULL_RECORD:
            raise Refusal("{} can hold no more injuries or effects. Treat some, or `/gm clear` them.", character.name)

    def card_about(self, patient: Character, title: str, *opening: str) -> Card:
        """The card for what this command's rules did to one character."""
        return card_of_events(self.view_of(patient), patient.id, title, opening)

    def end_waiting_hits(self, of: Callable[[Campaign, Character], bool]) -> list[Card]:
        """Land or drop the waiting hits of each character for whom `of` is true, and return the cards for that."""
        campaign, logged = self.draft.as_it_stands(), len(self.scene.log)
        for victim in with_waiting_hits(campaign):
            if of(campaign, victim):
                land_waiting_hits(self.scene, self.draft.characters[victim.id])
        if not (log := self.scene.log[logged:]):
            return []
        return attack_cards(self.hosted.view.after(self.draft.patch(), campaign, log), gm_view(campaign, log))

    async def commit(self, *cards: Card) -> list[Card]:
        """Save what the scene changed, and return the cards that the caller may see.

        Any waiting hit whose victim can no longer defend is applied first.

        History gets the cards' headline and notes, and the scene's events. Even a command that changed nothing adds
        an undo step, or `/undo` would reverse the command before it.
        """
        landed = self.end_waiting_hits(cannot_choose_defence)
        if any(not card.private for card in landed):
            # The buttons of the earlier cards may be out of date. The last card gets those of the fight.
            cards = tuple(card if card.private else replace(card, controls=[]) for card in cards)
        cards = (*cards, *landed)
        await self.save(self.hosted, self.accounts(*cards), patch=self.draft.patch())
        return [card for card in cards if self.is_gm or not card.private]

    def accounts(self, *cards: Card) -> Accounts:
        """The history text for what the scene changed."""
        return accounts_of(self.players_view(), self.gm_view(), cards)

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
        await self._publish(change, also)

    async def reverse(self, step: UndoStep) -> None:
        """Undo a step, or redo one that is undone. History marks the step's own entry, and shows no new one."""
        entry = NewEntry(self._author(self.hosted), Accounts(None), concerns={})
        await self._publish(Commit(self.hosted, entry=entry, patch=step.patch, reverses=step))

    async def delete(self, hosted: HostedCampaign) -> None:
        """Delete a campaign of this server, which need not be this channel's."""
        await self.store.delete(self.server, hosted)
        self._note_acted(await self.store.load(self.server.id, *self.caller.places))
        self.deleted = hosted

    async def forget_caller(self) -> None:
        await self.store.forget(self.server, self.caller.discord_id)
        self._note_acted(await self.store.load(self.server.id, *self.caller.places))

    async def _publish(self, change: Commit, also: Sequence[Statement] = ()) -> None:
        change.newcomers = self._newcomers
        await self.store.commit(self.server, change, *also)
        self._note_acted(self.server)
        self._newcomers = {}

    def _note_acted(self, server: Server) -> None:
        self.server, self.hosted, self.acted = server, server.campaign_in(*self.caller.places), True
        self.callers_view = self._view_for_caller()

    def _author(self, hosted: HostedCampaign) -> Author:
        # `hosted` may already have its new GMs, so a GM who has just stepped down is still recorded as one.
        is_gm = self.is_gm or self.is_gm_of(hosted)
        return Author(self.person_for(self.caller.discord_id), is_gm)

    def _concerns(self, hosted: HostedCampaign, accounts: Accounts, patch: Patch | None) -> dict[int, Concern]:
        """The characters whose history lists this change, and for each whether players may see it there."""
        changed, subjects = patch.characters if patch else {}, {each.id for _, each in self._named}
        public: set[int] = set()
        if accounts.public:
            before, after = hosted.view.characters, hosted.patched(patch).view.characters if patch else {}
            public.update(accounts.public.parts)
            public.update(id for id in subjects if id in before)
            public.update(id for id in changed if after.get(id) != before.get(id))
        concerned = public.union(subjects, changed, accounts.fullest.parts)
        return {id: Concern(is_public=id in public, is_subject=id in subjects) for id in concerned}


Action = Callable[[Context], Awaitable[list[Card]]]
"""What a command does while it holds its server's lock."""


@singledispatch
async def run_action(order: Order, context: Context) -> list[Card]:
    """Call the action that is registered for this type of order."""
    raise NotImplementedError(type(order))
