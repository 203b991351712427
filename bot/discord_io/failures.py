"""What the caller is told when a command does not go through."""

import logging
import sqlite3

import aiohttp
import discord
import msgspec

from bot.cards.core.card import Card
from bot.cards.core.prompts import error_card, refusal_card
from bot.storage.database import trouble
from rules.errors import Refusal

# The request may or may not have reached Discord. A timeout is an OSError too.
NO_ANSWER = (aiohttp.ClientError, OSError)
REQUEST_FAILED = (discord.HTTPException, *NO_ANSWER)

log = logging.getLogger(__name__)


def explain(error: Exception, acted: bool) -> Card:
    """A private card that says what went wrong, and whether anything was saved. The details are logged for the host."""
    if isinstance(error, Refusal):
        return refusal_card(error)
    outcome = "The change was saved, but its card is lost; `/history` has it." if acted else "Nothing was changed."
    if isinstance(error, sqlite3.Error | msgspec.DecodeError):
        cause = trouble(error) if isinstance(error, sqlite3.Error) else "the database holds a record that I cannot read"
        log.error("A command failed because %s: %s", cause, error)
        return error_card(f"That failed, because {cause}. {outcome} Please tell whoever hosts this bot.")
    if isinstance(error, REQUEST_FAILED):
        log.warning("A request to Discord failed: %r", error)
        return error_card(f"Discord did not answer me. {outcome} Try again.")
    log.error("A command crashed", exc_info=error)
    return error_card(f"Something went wrong on my side. {outcome}")
