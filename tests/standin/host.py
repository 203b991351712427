"""The host's machine: a folder, and real processes that run in it and can reach only the stand-in."""

import asyncio
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

from tests.standin.forking import ROOT, fork
from tests.standin.payloads import TOKEN
from tests.standin.waiting import PATIENCE, until

_LAUNCHER = Path(__file__).with_name("launch.py")
# Any other variable might be one that the system or Python reads at a start, which a fork would miss.
_READ_BY_THE_BOT = {"DISCORD_TOKEN", "SAWBONES_DB", "HOME"}


def query(database, statement, *parameters):
    with closing(sqlite3.connect(database, timeout=PATIENCE, isolation_level=None)) as sql:
        return sql.execute(statement, parameters).fetchall()


async def _execute(arguments, env, cwd):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    return await asyncio.create_subprocess_exec(
        sys.executable, "-P", _LAUNCHER, *arguments, env=env, cwd=cwd, **streams
    )


class Process:
    """`log` is all that it has printed. It comes through a pipe, which no limit on file size touches."""

    def __init__(self, child):
        self._child, self._printed = child, bytearray()
        self.pid = child.pid
        self._reader = asyncio.create_task(self._read())

    async def _read(self):
        while chunk := await self._child.stdout.read(1 << 16):
            self._printed += chunk
        await self._child.wait()

    @property
    def log(self):
        return self._printed.decode(errors="replace")

    @property
    def code(self):
        return self._child.returncode

    def __repr__(self):
        return f"<process with exit code {self.code} that printed {self.log[-1500:]!r}>"

    def send(self, number):
        if self.code is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def cap(self, name, most):
        """Set a limit such as `FSIZE`, or lift it with None. Linux only."""
        import resource

        limit = getattr(resource, f"RLIMIT_{name}")
        hard = resource.prlimit(self.pid, limit)[1]
        resource.prlimit(self.pid, limit, (hard if most is None else most, hard))

    async def ended(self):
        await asyncio.wait_for(asyncio.shield(self._reader), PATIENCE)
        return self

    async def stop(self, how=signal.SIGTERM):
        self.send(how)
        return (await self.ended()).code


class Host:
    """`bot` is the process that was last started to serve. In `settings`, None unsets a variable.

    While `forks` is true, a process starts with the bot already imported, which is several times quicker.
    """

    def __init__(self, discord, folder, module="bot", forks=sys.platform == "linux"):
        self.discord, self.folder, self.module, self.port = discord, folder, module, discord.port
        self.database = folder / "bot.db"
        self.settings = {"DISCORD_TOKEN": TOKEN, "SAWBONES_DB": str(self.database)}
        self.processes, self.forks = [], forks

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for process in self.processes:
            await process.stop(signal.SIGKILL)

    async def spawn(self, *arguments):
        variables = os.environ | {"PYTHONPATH": str(ROOT)} | self.settings
        child = await (fork if self.forks and self.settings.keys() <= _READ_BY_THE_BOT else _execute)(
            [str(self.port), self.module, *arguments],
            env={name: value for name, value in variables.items() if value is not None},
            cwd=self.folder,
        )
        self.processes.append(process := Process(child))
        return process

    async def run(self, *arguments):
        """Run `sawbones …` to its end."""
        return await (await self.spawn(*arguments)).ended()

    async def start(self):
        """Start the bot, and wait until it takes commands."""
        gateway, earlier = self.discord.gateway, self.discord.gateway.sessions
        bot = self.bot = await self.spawn()
        await until(lambda: bot.code is not None or (gateway.sessions > earlier and self.discord.commands), bot)
        assert bot.code is None, await bot.ended()

    async def restart(self):
        assert await self.bot.stop() == 0, self.bot
        await self.start()

    def query(self, statement, *parameters):
        return query(self.database, statement, *parameters)
