"""Discord's ids and the objects that never change."""

import itertools
import time

TOKEN = "stand-in.not-a.token"
APPLICATION = "1000000000000000001"
EPHEMERAL = 1 << 6
EVERYONE = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 31 | 1 << 38
MANAGE_SERVER = 1 << 5

_serial = itertools.count()


def snowflake(seconds_ago=0):
    """The low bits are left clear, for a table to number its people and channels."""
    return str((int((time.time() - seconds_ago) * 1000) - 1420070400000) << 22 | next(_serial) % (1 << 18) << 4)


def user(id, name):
    return {"id": id, "username": name, "discriminator": "0", "avatar": None}


BOT = user(APPLICATION, "bot") | {"bot": True}
APPLICATION_INFO = {
    "id": APPLICATION,
    "name": "bot",
    "description": "",
    "icon": None,
    "bot_public": False,
    "bot_require_code_grant": False,
    "owner": user("2", "host"),
    "verify_key": "",
}
LOGINS = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}


def blank_message(channel, flags):
    lists = {"embeds": [], "components": [], "attachments": []}
    return {"id": snowflake(), "channel_id": channel, "type": 20, "author": BOT, "content": "", "flags": flags} | lists
