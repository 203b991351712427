"""Discord's REST routes, as far as a slash-command bot uses them."""

import asyncio
import json
import re
import time
from contextlib import contextmanager

from aiohttp import web

from tests.standin import limits
from tests.standin.gateway import Gateway
from tests.standin.payloads import (
    APPLICATION,
    APPLICATION_INFO,
    BOT,
    EPHEMERAL,
    LOGINS,
    TOKEN,
    blank_message,
    snowflake,
)
from tests.standin.reply import Reply
from tests.standin.waiting import until

_MESSAGE, _THINKING, _DEFERRED_UPDATE, _UPDATE = 4, 5, 6, 7
_API = "/api/v10"
_SECONDS_TO_ANSWER = 3


def _answer(body, status=200):
    # discord.py wants exactly this content type, with no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, headers={"Content-Type": "application/json"})


def _refusal(status, code, message):
    return _answer({"code": code, "message": message}, status)


async def _read(request):
    """Its JSON and its files. aiohttp's own form reader spools to disk on a thread, which would count as the bot's."""
    if request.content_type != "multipart/form-data":
        return await request.json(), {}
    boundary, files = request.headers["Content-Type"].partition("boundary=")[2], {}
    for part in (await request.read()).split(f"--{boundary}".encode())[1:-1]:
        head, _, data = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
        name = re.search(r'filename="(.*?)"', head.decode())
        files[name and name[1]] = data
    return json.loads(files.pop(None)), files


def _pings(message):
    mentioned = set(re.findall(r"<@!?(\d+)>", message.get("content") or ""))
    allowed = message.get("allowed_mentions") or {"parse": ["users"]}
    return mentioned if "users" in allowed.get("parse", []) else mentioned & set(map(str, allowed.get("users", [])))


def _leaves(options, path=()):
    """Each command that can be typed, as its name and its options."""
    for option in options:
        below, here = option.get("options") or [], (*path, option["name"])
        if below and below[0]["type"] in (1, 2):
            yield from _leaves(below, here)
        else:
            yield " ".join(here), below


class Discord:
    """`async with Discord()` serves on a free port. Unless `strict`, it checks no limits, which would cost time.

    The next `rejections` replies are refused, whatever they hold, in the words of `rejection`. The next
    `logins_to_drop` logins get no answer. The next `receipts_to_drop` first answers, posts and edits take effect,
    but the bot does not hear so. The ids of interactions show a time `host_clock_ahead` seconds behind the host's.

    Each of `mishaps` befalls one first answer before it takes effect: it is "expired", its connection is "dropped",
    it meets "silence" until the bot hangs up, or Discord is "unavailable" for as long as the interaction lasts.
    """

    def __init__(self, strict=True):
        self.strict, self.gateway = strict, Gateway()
        self.commands, self.typeable, self.messages = [], {}, {}
        self.syncs = self.looks_at_commands = self.rejections = self.downloads = 0
        self.logins_to_drop = self.receipts_to_drop = self.posts = 0
        self.host_clock_ahead = self._delay = 0
        self.edits, self.mishaps = [], []
        self.rejection = "Message was blocked by automatic moderation"
        self._replies, self._uploads, self._nonces = {}, {}, {}
        self._flowing = asyncio.Event()
        self._flowing.set()

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20)
        app.add_routes(
            [
                web.get("/gateway", self.gateway.serve),
                web.get("/cdn/{id}", self._download),
                web.get(_API + "/users/@me", self._log_in),
                web.get(_API + "/oauth2/applications/@me", self._application),
                web.get(_API + "/gateway/bot", self._find_gateway),
                web.get(_API + "/applications/{app}/commands", self._list_commands),
                web.put(_API + "/applications/{app}/commands", self._sync),
                web.post(_API + "/interactions/{id}/{token}/callback", self._callback),
                web.post(_API + "/webhooks/{app}/{token}", self._webhook),
                web.get(_API + "/webhooks/{app}/{token}/messages/@original", self._original),
                web.patch(_API + "/webhooks/{app}/{token}/messages/@original", self._webhook),
                web.patch(_API + "/webhooks/{app}/{token}/messages/{message}", self._edit_by_token),
                web.post(_API + "/channels/{channel}/messages", self._channel_message),
                web.patch(_API + "/channels/{channel}/messages/{message}", self._channel_message),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def interact(self, payload):
        """Send an interaction, without waiting for its answer."""
        seen = payload.get("message")
        id, source = snowflake(self._delay + self.host_clock_ahead), seen and self.messages.get(seen["id"], seen)
        reply = Reply(id, payload["channel_id"], source, late=self._delay > _SECONDS_TO_ANSWER)
        self._replies[reply.id] = reply
        common = {"id": reply.id, "token": reply.id, "application_id": APPLICATION, "attachment_size_limit": 10 << 20}
        await self.gateway.dispatch("INTERACTION_CREATE", payload | common | {"version": 1})
        return reply

    def upload(self, name, data):
        self._uploads[id := snowflake()] = data
        url = f"http://127.0.0.1:{self.port}/cdn/{id}"
        return {"id": id, "filename": name, "size": len(data), "url": url, "proxy_url": url}

    @contextmanager
    def delayed(self, seconds):
        """Interactions in the block reach the bot this late. Past 3 seconds, an answer gets error 10062."""
        self._delay = seconds
        try:
            yield
        finally:
            self._delay = 0

    @contextmanager
    def stalled(self):
        """Until the block ends, no attachment is served and no message is posted or edited through its channel."""
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()

    async def _download(self, request):
        self.downloads += 1
        await self._flowing.wait()
        return web.Response(body=self._uploads.pop(request.match_info["id"]))

    def _receipt(self, request, body):
        if self.receipts_to_drop:
            self.receipts_to_drop -= 1
            request.transport.abort()
        return _answer(body)

    async def _log_in(self, request):
        if self.logins_to_drop:
            self.logins_to_drop -= 1
            request.transport.abort()
        known = request.headers.get("Authorization") == f"Bot {TOKEN}"
        return _answer(BOT) if known else _refusal(401, 0, "401: Unauthorized")

    async def _application(self, _):
        return _answer(APPLICATION_INFO)

    async def _find_gateway(self, _):
        return _answer({"url": self.gateway.url, "shards": 1, "session_start_limit": LOGINS})

    async def _list_commands(self, _):
        self.looks_at_commands += 1
        return _answer(self.commands)

    async def _sync(self, request):
        commands = await request.json()
        if fault := next(limits.command_faults(commands), None):
            return _refusal(400, 50035, fault)
        self.syncs += 1
        self.typeable = dict(_leaves(commands))
        self.commands = [
            {"description": ""} | each | {"id": snowflake(), "application_id": APPLICATION} for each in commands
        ]
        return _answer(self.commands)

    def _objection(self, reply, data, files):
        if self.rejections:
            self.rejections -= 1
            return _refusal(400, 200000, self.rejection)
        if self.strict:
            reply.faults += limits.message_faults(data, files)
        if reply.faults:
            reply.note()
            return _refusal(400, 50035, reply.faults[0])
        reply.files |= files
        return None

    def _write(self, channel, data, message=None):
        """Create a message, or edit one. Its privacy is fixed when it is created."""
        message = message or blank_message(channel, data.get("flags") or 0)
        for key, empty in (("content", ""), ("embeds", []), ("components", [])):
            if key in data:
                message[key] = data[key] or empty
        self.messages[message["id"]] = message
        return message

    async def _callback(self, request):
        body, files = await _read(request)
        reply, kind, data = self._replies[request.match_info["token"]], body["type"], body.get("data") or {}
        mishap = self.mishaps.pop(0) if self.mishaps and not reply.late else None
        if mishap == "dropped":
            request.transport.abort()
            return _answer({})
        if mishap:
            reply.late, reply.mishap = True, mishap
            reply.answered.set()
        if mishap == "silence":
            await until(lambda: request.transport is None, "the bot to hang up")
        if reply.mishap == "unavailable":
            reply.refused_answers += 1
            return _refusal(503, 0, "Service Unavailable")
        if reply.late:
            reply.refused_answers += 1
            return _refusal(404, 10062, "Unknown interaction")
        if reply.callback:
            reply.faults.append("it was answered twice")
        if (objection := self._objection(reply, data, files)) is not None:
            return objection
        reply.callback, reply.loading = body, kind == _THINKING
        reply.acknowledged_after = time.perf_counter() - reply.sent
        result = {"interaction": {"id": reply.id, "type": 2}}
        if kind in (_MESSAGE, _THINKING, _DEFERRED_UPDATE, _UPDATE):
            reply.original = self._write(reply.channel, data, None if kind in (_MESSAGE, _THINKING) else reply.source)
            result["interaction"] |= {
                "response_message_id": reply.original["id"],
                "response_message_loading": reply.loading,
                "response_message_ephemeral": bool(reply.original["flags"] & EPHEMERAL),
            }
        if kind == _MESSAGE:
            reply.pings |= _pings(data)
        if kind in (_MESSAGE, _UPDATE):
            result["resource"] = {"type": kind, "message": reply.original}
        if kind not in (_THINKING, _DEFERRED_UPDATE):
            reply.note(reply.original)
        return self._receipt(request, result)

    async def _original(self, request):
        reply = self._replies[request.match_info["token"]]
        return _answer(reply.original) if reply.original else _refusal(404, 10015, "Unknown Webhook")

    async def _webhook(self, request):
        """The first follow-up to a placeholder takes its place, and so its privacy."""
        reply = self._replies[request.match_info["token"]]
        if not reply.callback:
            return _refusal(404, 10015, "Unknown Webhook")
        data, files = await _read(request)
        if (objection := self._objection(reply, data, files)) is not None:
            return objection
        edits, reply.loading = request.method == "PATCH" or reply.loading, False
        if not edits:
            reply.pings |= _pings(data)
        reply.note(message := self._write(reply.channel, data, reply.original if edits else None))
        return _answer(message)

    async def _edit_by_token(self, request):
        reply = self._replies[request.match_info["token"]]
        if not (reply.callback and reply.source and reply.source["id"] == request.match_info["message"]):
            return _refusal(404, 10008, "Unknown Message")
        return _answer(self._write(reply.channel, await request.json(), reply.source))

    async def _channel_message(self, request):
        id = request.match_info.get("message")
        if id and id not in self.messages:
            return _refusal(404, 10008, "Unknown Message")
        data, files = await _read(request)
        nonce = data.get("nonce")
        if fault := next(limits.message_faults(data, files), None):
            return _refusal(400, 50035, fault)
        if id:
            self.edits.append((id, time.perf_counter()))
        else:
            self.posts += 1
        await self._flowing.wait()
        message = self._write(request.match_info["channel"], data, self.messages.get(id) or self._nonces.get(nonce))
        if nonce:
            self._nonces[nonce] = message
        return self._receipt(request, message)
