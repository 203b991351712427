"""The real bot on a temporary database, in a simulated Discord server, played from a browser or a terminal.

`guild` sets up the simulated server, and `table` sends commands and presses to it as a Discord client would. `lines`
parses a typed command, `posts` turns the bot's messages into plain data, and `guide` suggests the next step. The two
front ends are `server`, with `page/`, and `terminal`.
"""
