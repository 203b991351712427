"""Discord's gateway, and the servers that it says the bot is in."""

import json

from aiohttp import WSMsgType, web

from tests.standin.payloads import BOT

_EVENT, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _ACKNOWLEDGE = 0, 1, 2, 6, 10, 11
_LOWEST_CLOSE_CODE = 1000


class Gateway:
    """Each of `troubles` spoils one attempt to connect: it is an HTTP status, or a code to close with before HELLO."""

    def __init__(self):
        self.url = self._socket = self._request = None
        self.guilds, self.outages = {}, set()
        self.troubles = []
        self.sessions = self.sequence = 0

    async def dispatch(self, event, data):
        """Like Discord, it tells a bot that is away nothing."""
        if self._socket is not None:
            self.sequence += 1
            await self._socket.send_str(json.dumps({"op": _EVENT, "t": event, "s": self.sequence, "d": data}))

    async def join(self, guild):
        self.guilds[guild["id"]] = guild
        self.outages.discard(guild["id"])
        await self.dispatch("GUILD_CREATE", guild)

    async def remove(self, id):
        del self.guilds[id]
        await self.dispatch("GUILD_DELETE", {"id": id})

    async def begin_outage(self, id):
        self.outages.add(id)
        await self.dispatch("GUILD_DELETE", {"id": id, "unavailable": True})

    def cut(self):
        """Drop the connection without a goodbye."""
        self._request.transport.abort()

    async def hang_up(self, code):
        await self._socket.close(code=code)

    async def serve(self, request):
        trouble = self.troubles.pop(0) if self.troubles else None
        if trouble and trouble < _LOWEST_CLOSE_CODE:
            return web.Response(status=trouble)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        if trouble:
            await socket.close(code=trouble)
            return socket
        try:
            await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                op = json.loads(frame.data)["op"] if frame.type is WSMsgType.TEXT else None
                if op == _HEARTBEAT:
                    await socket.send_json({"op": _ACKNOWLEDGE})
                elif op in (_IDENTIFY, _RESUME):
                    self._socket, self._request = socket, request
                    await (self._greet() if op == _IDENTIFY else self.dispatch("RESUMED", {}))
                    self.sessions += 1
        finally:
            if self._socket is socket:
                self._socket = None
        return socket

    async def _greet(self):
        stubs = [{"id": id, "unavailable": True} for id in self.guilds]
        session = {"session_id": "s", "resume_gateway_url": self.url, "shard": [0, 1]}
        await self.dispatch("READY", session | {"user": BOT, "guilds": stubs})
        for guild in [guild for id, guild in self.guilds.items() if id not in self.outages]:
            await self.dispatch("GUILD_CREATE", guild)
