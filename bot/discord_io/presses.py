"""A click on a button or a choice from a menu, and the detection of double clicks."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import discord
from cachetools import LRUCache

from bot.storage.state import HostedCampaign
from rules.errors import Refusal

_PRESSES_REMEMBERED = 2000


class Press(NamedTuple):
    """`parts` is the control's id, matched against the template. `choices` are the values picked from a menu."""

    card: discord.Message
    user: int
    parts: re.Match[str]
    choices: tuple[str, ...]
    # Copied from the control's order, once that has been decoded.
    once_per_user: bool = False

    @classmethod
    def read(cls, interaction: discord.Interaction, parts: re.Match[str]) -> "Press":
        assert interaction.message
        values = dict(interaction.data or {}).get("values")
        return cls(
            card=interaction.message,
            user=interaction.user.id,
            parts=parts,
            choices=tuple(values) if isinstance(values, list) else (),
        )

    @property
    def custom_id(self) -> str:
        return self.parts.string

    @property
    def replaces(self) -> bool:
        return self.parts["effect"] == "="


class UsedControls:
    """Refuses duplicate presses. It is held in memory, so each action also checks that its order still applies."""

    def __init__(self) -> None:
        # Controls whose card was replaced, by message and custom id. Nobody may use them again.
        self._removed: LRUCache[tuple[int, str], bool] = LRUCache(_PRESSES_REMEMBERED)
        # The campaign's version after each press. The same press works again once the campaign has changed.
        self._versions: LRUCache[tuple[object, ...], tuple[int, int]] = LRUCache(_PRESSES_REMEMBERED)
        # Who has used a `once_per_user` control, by message and user.
        self._users: LRUCache[tuple[int, int], bool] = LRUCache(_PRESSES_REMEMBERED)

    def refuse_duplicate(self, press: Press, hosted: HostedCampaign) -> None:
        if press.once_per_user:
            if (press.card.id, press.user) in self._users:
                raise Refusal("You have already acted from this card, so that tap did nothing. Use the newest card.")
        elif (press.card.id, press.custom_id) in self._removed or self._versions.get(_key(press)) == _version(hosted):
            raise Refusal("That has just been done. See the newest card.")

    def record(self, press: Press, hosted: HostedCampaign, card_is_replaced: bool) -> None:
        if press.once_per_user:
            self._users[press.card.id, press.user] = True
            return
        self._versions[_key(press)] = _version(hosted)
        if card_is_replaced:
            self._removed[press.card.id, press.custom_id] = True

    def release(self, press: Press, by_form: bool) -> None:
        """Allow a control again after its answer was lost, since its card is then still the newest."""
        self._removed.pop((press.card.id, press.custom_id), None)
        if by_form:
            self._versions.pop(_key(press), None)
        elif press.once_per_user:
            self._users.pop((press.card.id, press.user), None)

    def offer_again(self, message: int, custom_ids: Iterable[str]) -> None:
        """Allow these controls again, since the card that replaces the message has them too."""
        for custom_id in custom_ids:
            self._removed.pop((message, custom_id), None)


def _key(press: Press) -> tuple[object, ...]:
    """If the control replaces its card, presses by different users count as duplicates."""
    return press.card.id, press.custom_id, frozenset(press.choices), None if press.replaces else press.user


def _version(hosted: HostedCampaign) -> tuple[int, int]:
    return hosted.history_length, hosted.undo_depth
