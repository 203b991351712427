"""A card as the messages that discord.py sends."""

import asyncio
import io
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from typing import Any, NamedTuple

import discord

from bot.cards.card import Attachment, Card
from bot.cards.diagram.drawing import draw
from bot.cards.diagram.figure import Figure
from bot.cards.layout import Embed, lay_out
from bot.discord_io.components import Components

_PICTURE = "body.png"
# One thread, since each that draws keeps several MiB.
_EASEL = ThreadPoolExecutor(max_workers=1, thread_name_prefix="diagram")


class Message(NamedTuple):
    embed: Embed
    rows: list[dict[str, Any]]
    attachments: list[Attachment]
    private: bool
    refusal: bool = False

    def to_send(self) -> dict[str, Any]:
        arguments: dict[str, Any] = {"embed": discord.Embed.from_dict(self.embed)}
        if self.rows:
            arguments["view"] = Components(self.rows)
        if self.attachments:
            arguments["files"] = [discord.File(io.BytesIO(data), name) for name, data in self.attachments]
        return arguments

    def to_edit(self) -> dict[str, Any]:
        arguments = {"view": None, **self.to_send()}
        arguments["attachments"] = arguments.pop("files", [])
        return arguments


def plain(words: str) -> Message:
    return Message({"description": words}, [], [], private=True)


@lru_cache(maxsize=128)
def _drawing(figure: Figure) -> Future[bytes]:
    return _EASEL.submit(draw, figure)


async def _picture(figure: Figure) -> bytes:
    drawing = _drawing(figure)
    return drawing.result() if drawing.done() else await asyncio.shield(asyncio.wrap_future(drawing))


async def messages_for(card: Card, rows: list[dict[str, Any]]) -> list[Message]:
    """Controls and files go with the last."""
    embeds, overflow = lay_out(card)
    attachments = [each for each in (card.attachment, overflow) if each]
    if card.figure:
        attachments.append(Attachment(_PICTURE, await _picture(card.figure)))
        embeds[-1]["image"] = {"url": f"attachment://{_PICTURE}"}
    earlier = [Message(embed, [], [], card.private) for embed in embeds[:-1]]
    return [*earlier, Message(embeds[-1], rows, attachments, card.private, card.refusal)]
