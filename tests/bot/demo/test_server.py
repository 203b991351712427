from contextlib import asynccontextmanager

import aiohttp
import pytest
from yarl import URL

from bot.demo.server import serve_page
from bot.demo.table import open_table
from bot.errors import HostError


@asynccontextmanager
async def served():
    async with open_table() as table, serve_page(table) as address, aiohttp.ClientSession(address) as client:
        yield table, client, URL(address)


async def test_the_page_is_local_and_loads_nothing_from_outside():
    async with served() as (_, client, address):
        page = await client.get("/")
        assert address.host == "127.0.0.1"
        assert (page.status, page.content_type) == (200, "text/html")
        assert "default-src 'self'" in page.headers["Content-Security-Policy"]
        assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.com"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "example.com", "Origin": "http://example.com"},
        {"Host": "127.0.0.1.example.com"},
    ],
)
async def test_other_sites_cannot_drive_it(headers):
    async with served() as (table, client, _):
        before = table.posts(table.guild.gm)
        response = await client.post("/as/GM/send", json={"line": "/party"}, headers=headers)
        assert (response.status, await response.text()) == (403, "The demo answers only its own page.")
        assert table.posts(table.guild.gm) == before


async def test_it_works_through_a_tunnel_on_another_port():
    async with served() as (_, client, _):
        headers = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
        response = await client.post("/as/GM/send", json={"line": "/party"}, headers=headers)
        assert len((await response.json())["answers"]) == 1


async def test_a_private_file_is_only_its_owners():
    async with served() as (table, client, _):
        (export,) = (await table.send(table.guild.gm, "/campaign export")).answers[0].files
        assert b"Hans" in await (await client.get(f"/as/GM/files/{export.id}")).read()
        assert (await client.get(f"/as/Player/files/{export.id}")).status == 404


async def test_requests_that_the_page_would_not_make():
    async with served() as (_, client, _):
        assert (await client.get("/server.py")).status == 404
        assert (await client.get("/as/Karl/view")).status == 404
        assert (await client.post("/as/GM/send", data="{")).status == 400
        assert "form is closed" in (await (await client.post("/as/GM/submit", json={})).json())["mistake"]


async def test_a_port_in_use_is_explained():
    async with served() as (table, _, address):
        with pytest.raises(HostError, match=f"cannot use port {address.port}"):
            async with serve_page(table, address.port):
                pass
