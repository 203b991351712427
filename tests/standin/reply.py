"""One interaction, and all that the bot has sent in answer to it so far."""

import asyncio
import re
import time

from tests.bot.buttons import order_of
from tests.standin import limits
from tests.standin.payloads import EPHEMERAL
from tests.standin.waiting import until

_MODAL = 9
_PLAIN = str.maketrans({"−": "-", "–": "-", "—": "-", "\xa0": " ", "*": None, "`": None, "\\": None})


def _is_wanted(button, wanted):
    if isinstance(wanted, str):
        return button["label"].startswith(wanted)
    return isinstance(order_of(button, long_orders={}), wanted)


def text(*messages):
    """Their words, without bold marks, escapes, command ids, typographic dashes or padding."""
    parts = (part for message in messages for part in [message["content"], *limits.embed_text(message)])
    words = re.sub(r"<(/[-\w ]+):\d+>", r"\1", "\n".join(filter(None, parts)))
    return re.sub(" +", " ", words.translate(_PLAIN))


class Reply:
    """It is live: follow-ups appear in it as they arrive. `source` is the message whose button was pressed.

    `pings` has the ids of the users whom its new messages notified. If it reached the bot `late`, `refused_answers`
    counts the bot's attempts to answer.
    """

    def __init__(self, id, channel, source, late):
        self.id, self.channel, self.source, self.late = id, channel, source, late
        self.pings, self.refused_answers = set(), 0
        self.messages, self.files, self.faults = {}, {}, []
        self.callback = self.original = self.mishap = None
        self.loading = False
        self.sent = time.perf_counter()
        self.acknowledged_after = self.seconds = None
        self.answered = asyncio.Event()

    def note(self, message=None):
        if message:
            self.messages[message["id"]] = message
        self.seconds = time.perf_counter() - self.sent
        self.answered.set()

    @property
    def text(self):
        return text(*self.messages.values())

    @property
    def public(self):
        return text(*(message for message in self.messages.values() if not message["flags"] & EPHEMERAL))

    @property
    def private(self):
        return not self.public

    @property
    def rows(self):
        """The labels of its buttons and menus, row by row."""
        rows = (row["components"] for message in self.messages.values() for row in message["components"])
        return [[control.get("label") or control["placeholder"] for control in row] for row in rows]

    @property
    def choices(self):
        return [choice["value"] for choice in self.callback["data"]["choices"]]

    @property
    def form(self):
        """The modal that the answer opened, if it did."""
        return self.callback["data"] if self.callback["type"] == _MODAL else None

    def __contains__(self, phrase):
        return bool(re.search(rf"(?<!\w){re.escape(phrase)}(?!\d)", self.text, re.IGNORECASE))

    def __repr__(self):
        return repr(self.text[:1500])

    async def shows(self, phrase):
        """Wait for the follow-up that says this."""
        await until(lambda: phrase in self, (phrase, self))
        return self

    async def shows_the_table(self, phrase):
        """Wait for the public message that says this. On a busy machine it follows a deferral's private one."""
        await until(lambda: phrase in self.public, (phrase, self))
        return self

    def button(self, wanted):
        """The button with this label or class of order: its message as the user saw it, and its id."""
        for message in self.messages.values():
            for part in limits.walk(message["components"]):
                if part.get("type") == 2 and _is_wanted(part, wanted):
                    return dict(message), part["custom_id"]
        return None
