"""A card as the messages that discord.py sends."""

import asyncio
import io
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple

import discord
from cachetools import LRUCache

from bot.cards.core.card import Attachment, Card
from bot.cards.core.layout import Embed, as_content, lay_out
from bot.cards.core.markup import CommandIds
from bot.cards.diagram.drawing import draw
from bot.cards.diagram.figure import Figure
from bot.discord_io.components import form_button_view
from bot.discord_io.forms import OpenForm

_PICTURE = "body.png"
_MOST_PINGS = 80  # As many mentions as fit in a message's 2,000 characters.
# One thread, since every thread that draws holds on to several MiB.
_DRAWING_THREAD = ThreadPoolExecutor(max_workers=1, thread_name_prefix="diagram")
_DRAWINGS: LRUCache[Figure, Future[bytes]] = LRUCache(128)


class Message(NamedTuple):
    """One Discord message. If it has a `modal` and is the interaction's first answer, the modal opens instead."""

    content: str | None = None
    embed: Embed | None = None
    view: discord.ui.View | None = None
    attachments: tuple[Attachment, ...] = ()
    private: bool = True
    refusal: bool = False
    modal: discord.ui.Modal | None = None
    pings: tuple[int, ...] = ()
    # Whether its answer has the fight's newest buttons, which the tapped card then gives up.
    takes_fight_buttons: bool = False

    def to_send(self) -> dict[str, Any]:
        arguments: dict[str, Any] = {"content": self.content, "ephemeral": self.private}
        if self.embed:
            arguments["embed"] = discord.Embed.from_dict(self.embed)
        if self.view:
            arguments["view"] = self.view
        if self.attachments:
            arguments["files"] = self._files()
        if self.pings:
            users = [discord.Object(user) for user in self.pings]
            arguments["content"] = " ".join(f"<@{user}>" for user in self.pings)
            arguments["allowed_mentions"] = discord.AllowedMentions(
                users=users, everyone=False, roles=False, replied_user=False
            )
        return arguments

    def to_edit(self) -> dict[str, Any]:
        """Every part is given, so that nothing of the earlier message is left."""
        embed = discord.Embed.from_dict(self.embed) if self.embed else None
        return {"content": self.content, "embed": embed, "view": self.view, "attachments": self._files()}

    def _files(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(data), name) for name, data in self.attachments]


async def messages_for(card: Card, view: discord.ui.View | None, command_ids: CommandIds) -> list[Message]:
    """The messages that a card needs. Its controls, files and pings go on the last one."""
    attachments = [card.attachment] if card.attachment else []
    if content := as_content(card, command_ids):
        messages = [Message(content, private=card.private, refusal=card.refusal)]
    else:
        embeds, overflow = lay_out(card, command_ids)
        if overflow:
            attachments.append(overflow)
        if card.figure:
            attachments.append(Attachment(_PICTURE, await _picture(card.figure)))
            embeds[-1]["image"] = {"url": f"attachment://{_PICTURE}"}
        messages = [Message(embed=embed, private=card.private) for embed in embeds]
    pings = tuple(dict.fromkeys(card.pings))[:_MOST_PINGS]
    messages[-1] = messages[-1]._replace(view=view, attachments=tuple(attachments), pings=pings)
    return messages


def form_message(opened: OpenForm) -> Message:
    """The form itself, or a button that opens it if the interaction has been deferred, which rules out a modal."""
    view = form_button_view("Open the form", opened.id)
    return Message("The form is ready.", view=view, modal=opened.as_modal())


async def _picture(figure: Figure) -> bytes:
    """The figure as a PNG. Drawings are cached, unless they failed."""
    drawing = _DRAWINGS[figure] = _DRAWINGS.get(figure) or _DRAWING_THREAD.submit(draw, figure)
    try:
        # Shielded, since other commands may be waiting for the same picture.
        return drawing.result() if drawing.done() else await asyncio.shield(asyncio.wrap_future(drawing))
    except Exception:
        _DRAWINGS.pop(figure, None)
        raise
