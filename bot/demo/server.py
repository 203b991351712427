"""The demo in a browser: the files in `page/`, and the few requests that they make."""

import asyncio
import os
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from pathlib import PurePath
from typing import TypeVar

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import Struct

from bot.demo.completion import complete
from bot.demo.guild import Person
from bot.demo.lines import Mistake
from bot.demo.table import DemoTable, Outcome, no_files, open_table
from bot.errors import HostError
from bot.serve import stop_signal

Body = TypeVar("Body")

_ADDRESS = "127.0.0.1"
_LARGEST_REQUEST = 16 * 2**20  # Room for Discord's largest file, 10 MiB, in base64.
# Not from `mimetypes`, which on Windows may call a script plain text.
_CONTENT_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Line(Struct):
    line: str
    file: bytes | None = None

    def read_file(self, name: str) -> bytes:
        """Return the file that was uploaded with the line. The page may never read a path on this machine."""
        return no_files(name) if self.file is None else self.file


class _Control(Struct):
    post: str
    control: str
    values: list[str] = []


@web.middleware
async def _only_our_own_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse requests from other sites: the Host check stops DNS rebinding, and the Origin check stops CSRF.

    Any port will do, so that the page works through an SSH tunnel.
    """
    is_local = request.host.partition(":")[0] in (_ADDRESS, "localhost")
    own_origin = f"http://{request.host}"
    if not is_local or request.headers.get("Origin", own_origin) != own_origin:
        raise web.HTTPForbidden(text="The demo answers only its own page.")
    return await handler(request)


@web.middleware
async def _explain_mistakes(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except Mistake as mistake:
        return _json({"mistake": str(mistake)})


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _json(data: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(data), content_type="application/json")


async def _body(request: web.Request, shape: type[Body]) -> Body:
    try:
        return msgspec.json.decode(await request.read(), type=shape)
    except web.HTTPRequestEntityTooLarge:
        raise Mistake("That is too large to send. Discord takes files of up to 10 MiB.") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise web.HTTPBadRequest(text=str(error)) from None


class _Site:
    """Each request names its viewer, so one tab can be the GM while another is a player."""

    def __init__(self, table: DemoTable) -> None:
        self._table = table
        self._page_files = {each.name: each for each in files("bot.demo").joinpath("page").iterdir()}

    def application(self) -> web.Application:
        app = web.Application(middlewares=[_only_our_own_page, _explain_mistakes], client_max_size=_LARGEST_REQUEST)
        app.on_response_prepare.append(_add_headers)
        app.router.add_get("/", self._page_file)
        app.router.add_get("/{name}", self._page_file)
        app.router.add_get("/as/{viewer}/view", self._view)
        app.router.add_get("/as/{viewer}/files/{id}", self._attachment)
        app.router.add_post("/as/{viewer}/complete", self._complete)
        app.router.add_post("/as/{viewer}/send", self._send)
        app.router.add_post("/as/{viewer}/use", self._use)
        app.router.add_post("/as/{viewer}/submit", self._submit)
        return app

    def _viewer(self, request: web.Request) -> Person:
        if viewer := self._table.guild.people.get(request.match_info["viewer"]):
            return viewer
        raise web.HTTPNotFound

    async def _show(self, outcome: Outcome) -> web.Response:
        table, viewer = self._table, outcome.viewer
        view = {
            "viewer": viewer.name,
            "people": list(table.guild.people),
            "userMenus": table.guild.user_menus,
            "posts": table.posts(viewer),
            "advice": await table.advice(viewer),
            "chapters": (await table.guide(viewer)).chapters(),
            "answers": [post.id for post in outcome.answers],
            "refused": outcome.refused,
            "form": outcome.form,
        }
        return _json(view)

    async def _page_file(self, request: web.Request) -> web.Response:
        name = request.match_info.get("name", "index.html")
        content_type = _CONTENT_TYPES.get(PurePath(name).suffix)
        if name not in self._page_files or not content_type:
            raise web.HTTPNotFound
        return web.Response(body=self._page_files[name].read_bytes(), content_type=content_type, charset="utf-8")

    async def _view(self, request: web.Request) -> web.Response:
        return await self._show(Outcome(self._viewer(request)))

    async def _attachment(self, request: web.Request) -> web.Response:
        attachment = self._table.attachment(self._viewer(request), request.match_info["id"])
        if not attachment:
            raise web.HTTPNotFound
        content_type = "image/png" if attachment.filename.endswith(".png") else "application/octet-stream"
        return web.Response(body=await attachment.read(), content_type=content_type)

    async def _complete(self, request: web.Request) -> web.Response:
        body = await _body(request, _Line)
        return _json(await complete(self._table, self._viewer(request), body.line))

    async def _send(self, request: web.Request) -> web.Response:
        body = await _body(request, _Line)
        return await self._show(await self._table.send(self._viewer(request), body.line, body.read_file))

    async def _use(self, request: web.Request) -> web.Response:
        body = await _body(request, _Control)
        viewer = self._viewer(request)
        return await self._show(await self._table.use(viewer, body.post, body.control, body.values))

    async def _submit(self, request: web.Request) -> web.Response:
        values = await _body(request, dict[str, str])
        return await self._show(await self._table.submit(self._viewer(request), values))


@asynccontextmanager
async def serve_page(table: DemoTable, port: int = 0) -> AsyncIterator[str]:
    """Serve the table's page, and give its address. Port 0 is any free one."""
    runner = web.AppRunner(_Site(table).application(), access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, _ADDRESS, port).start()
        except OSError as error:
            reason = os.strerror(error.errno or 0)
            raise HostError(f"The demo cannot use port {port}: {reason}. Without --port it finds a free one.") from None
        yield f"http://{_ADDRESS}:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()


async def play_in_browser(port: int, open_browser: bool, ambush: bool) -> None:
    stop = stop_signal()
    async with open_table(ambush) as table, serve_page(table, port) as address:
        print(f"The demo is at {address}")
        print("Ctrl-C ends it. With no browser at hand, add --terminal to play here instead.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, address)
        await stop.wait()
