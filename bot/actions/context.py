"""One command's hold on a campaign: who is asking, what they may see, and a copy to change."""

import time
from collections.abc import Callable, Iterable
from functools import cached_property, singledispatch
from typing import NamedTuple

from bot.cards.card import Card
from bot.cards.patient import patient_card, story
from bot.orders import Order
from bot.parsing.exports import FULL_RECORD, record_size
from bot.storage.history import Line, UndoStep, concerning
from bot.storage.state import HostedCampaign, Patch, Server, difference, random_id
from bot.storage.store import Commit, Store
from rules.campaign import Campaign
from rules.campaign.character import Character
from rules.campaign.secrecy import as_players_see, for_card
from rules.dice import Dice
from rules.errors import Refusal
from rules.scene import Scene

# The longest that a context, which holds its server's lock, waits on a request to Discord.
SECONDS_FOR_DISCORD = 10


class Caller(NamedTuple):
    """`channel` is a thread's parent. `typed` is false for a button, whose options were checked when it was made."""

    discord_id: int
    has_role: Callable[[int], bool]
    manages_server: bool
    channel: int
    typed: bool = True


class Question(Exception):
    """The order cannot go on until the caller has answered this card."""

    def __init__(self, card: Card) -> None:
        self.card = card


class Context:
    def __init__(self, store: Store, server: Server, caller: Caller, dice: Dice) -> None:
        self.store, self.server, self.caller, self.dice = store, server, caller, dice
        self.hosted = server.campaign_in(caller.channel)
        self.person = server.people.get(caller.discord_id)
        gms = self.hosted.gms
        named = self.person in gms.people or any(map(caller.has_role, gms.roles))
        self.is_gm = named if gms.people or gms.roles else caller.manages_server
        self.acted = False
        self._newcomers: dict[int, int] = {}
        self._involved: set[int] = set()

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
    def scene(self) -> Scene:
        """Its characters are still the published ones: a rule may change only those that went through `edit`."""
        published = self.hosted.campaign
        # Ids come from the wall clock, so that none is used again after an undo, and none counts hidden things.
        last_id = max(self.store.last_id, time.time_ns() // 1000)
        return Scene(Campaign(published.now, published.settings, published.characters.copy(), last_id), self.dice)

    def edit(self, character: Character) -> Character:
        characters = self.scene.campaign.characters
        if characters[character.id] is self.hosted.campaign.characters.get(character.id):
            characters[character.id] = characters[character.id].copy()
        return characters[character.id]

    def involve(self, character: Character) -> Character:
        """Edit, and list this command in the character's history even if nothing about them changes."""
        self._involved.add(character.id)
        return self.edit(character)

    def edit_all(self, characters: Iterable[Character]) -> None:
        for character in characters:
            self.edit(character)

    def require_room(self, character: Character) -> None:
        if record_size(as_players_see(character)) > FULL_RECORD:
            raise Refusal("{} can hold no more injuries or effects. Treat some, or `/gm clear` them.", character.name)

    def card_about(self, patient: Character, title: str, *opening: str) -> Card:
        """The card for what this command's rules did to one character."""
        campaign, seen = self.scene.campaign, for_card(patient)
        return patient_card(campaign, seen, title, [*opening, *story(campaign, seen, self.scene.log)])

    async def commit(self, *cards: Card) -> list[Card]:
        """Save what the scene changed, with the cards as its history.

        Even a blow that did no harm is a step to undo, or `/undo` would take back the one before it.
        """
        await self.save(self.hosted, cards, difference(self.hosted.campaign, self.scene.campaign))
        return [card for card in cards if self.is_gm or not card.private]

    async def save(
        self,
        hosted: HostedCampaign,
        cards: tuple[Card, ...] = (),
        patch: Patch | None = None,
        reverses: UndoStep | None = None,
    ) -> None:
        """Private cards are the GM's part of the history."""
        line = None
        if cards:
            public, private = ("\n".join([c.summary() for c in cards if c.private is side]) for side in (False, True))
            concerns = concerning(self._involved.union(patch.characters if patch else ()))
            line = Line(self.person_for(self.caller.discord_id), hosted.campaign.now, concerns, public, private)
        change = Commit(hosted, self._newcomers, line, patch, self.scene.rolled, reverses)
        self.hosted = await self.store.commit(self.server, change)
        self.store.last_id = max(self.store.last_id, self.scene.campaign.last_id)
        self._newcomers, self.acted = {}, True


@singledispatch
async def carry_out(order: Order, context: Context) -> list[Card]:
    raise NotImplementedError(type(order))
