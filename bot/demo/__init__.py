"""The real bot on a throwaway database, in a simulated server, played from a browser or a terminal.

`tavern` is the server and `table` plays in it, as a Discord client would. `lines` reads what is typed, and `posts` is
what a person sees. `server` with `page/`, and `terminal`, are the two ways in.
"""
