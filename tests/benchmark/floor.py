"""The floor for timings: a discord.py bot that does nothing but answer."""

import gc
import os

import discord


def main():
    client = discord.Client(intents=discord.Intents(guilds=True))
    tree = discord.app_commands.CommandTree(client)
    client.setup_hook = tree.sync

    @tree.command(description="Answer.")
    async def ping(interaction: discord.Interaction, name: str = ""):
        await interaction.response.send_message("pong")

    @ping.autocomplete("name")
    async def complete(interaction: discord.Interaction, typed: str):
        return [discord.app_commands.Choice(name="pong", value="pong")]

    # asyncio reads into a new 256 KiB buffer each time, which glibc maps afresh from the kernel until the process has
    # once freed a larger block. Any real bot has, so without this the floor would be slower than one.
    bytearray(1 << 20)
    gc.freeze()
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)


if __name__ == "__main__":
    main()
