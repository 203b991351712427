"""Starting the bot by a fork of a process that has already imported it, since imports are most of a start.

`multiprocessing` has such a server, but its children skip the interpreter's own exit, which the tests watch.
"""

import asyncio
import gc
import importlib
import json
import os
import signal
import socket
import subprocess
import sys
from functools import cache
from pathlib import Path

from tests.standin.launch import launch

ROOT = Path(__file__).parents[2]


class Forked:
    """What the tests use of `asyncio.subprocess.Process`."""

    def __init__(self, pid, stdout, status, streams):
        self.pid, self.stdout, self.returncode = pid, stdout, None
        self._status, self._streams = status, streams

    async def wait(self):
        self.returncode = int(await self._status.readline())
        for stream in self._streams:
            stream.close()


async def fork(arguments, env, cwd):
    """`arguments` are those of `launch`."""
    ours, theirs = zip(socket.socketpair(), socket.socketpair(), strict=True)
    with theirs[0], theirs[1]:
        request = json.dumps([list(map(str, arguments)), env, str(cwd)]).encode()
        socket.send_fds(_server()[0], [request], [each.fileno() for each in theirs])
    (stdout, status), streams = zip(*[await asyncio.open_connection(sock=each) for each in ours], strict=True)
    return Forked(int(await status.readline()), stdout, status, streams)


@cache
def _server():
    """The socket to the server, which ends when that closes, and its process."""
    ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
    with theirs:
        return ours, subprocess.Popen([sys.executable, "-m", __name__], stdin=theirs, cwd=ROOT)


def _serve():
    """Returns only in a new process, with its arguments."""
    requests = socket.socket(fileno=sys.stdin.fileno())
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # So that its children leave no zombies.
    while True:
        request, descriptors, _, _ = socket.recv_fds(requests, 1 << 20, 2)
        if not request:
            os._exit(0)
        if not os.fork():
            break
        for descriptor in descriptors:
            os.close(descriptor)
    output, status = descriptors
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    if pid := os.fork():
        os.close(output)
        _report(pid, status)
    arguments, env, cwd = json.loads(request)
    os.dup2(os.open(os.devnull, os.O_RDONLY), requests.detach())
    os.dup2(output, 1)
    os.dup2(output, 2)
    for descriptor in descriptors:
        os.close(descriptor)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    return arguments


def _report(pid, status):
    """Only a parent can learn an exit code, so each process has one that passes on its id and then its code."""
    try:
        os.write(status, b"%d\n" % pid)
        os.write(status, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    finally:
        os._exit(0)


if __name__ == "__main__":
    importlib.import_module("bot.cli")
    gc.freeze()
    launch(*_serve())
