"""`python launch.py PORT MODULE [ARGUMENT…]`: run a discord.py program against the stand-in, and nothing else."""

import runpy
import sys
from functools import partialmethod


def launch(port, module, *arguments):
    def refuse_other_hosts(event, args):
        if event == "socket.getaddrinfo" and args[0] != "127.0.0.1":
            raise RuntimeError(f"refused to look up {args[0]!r}")
        if event == "socket.connect" and args[1] != ("127.0.0.1", int(port)):
            raise RuntimeError(f"refused to connect to {args[1]!r}")

    sys.addaudithook(refuse_other_hosts)

    import discord
    import yarl

    discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    discord.Asset.BASE = f"http://127.0.0.1:{port}/cdn"
    # discord.py waits 2 s for more servers after the last, and a random time of up to 2, 4, 8… s to reconnect.
    discord.Client.__init__ = partialmethod(discord.Client.__init__, guild_ready_timeout=0.5)
    discord.backoff.ExponentialBackoff.delay = lambda _: 0.05
    sys.argv = [module, *arguments]
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    launch(*sys.argv[1:])
