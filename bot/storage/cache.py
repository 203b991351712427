"""The servers that are kept in memory."""

from collections import OrderedDict

from bot.storage.state import Server

CHARACTERS_IN_MEMORY = 4000
# Even an empty server takes as much room as a few characters.
_WEIGHT_OF_A_SERVER = 4


class ServerCache:
    """Keeps the most recently used, up to a cap on their characters. Only the very latest may exceed it, alone."""

    def __init__(self) -> None:
        self._servers: OrderedDict[int, tuple[Server, int]] = OrderedDict()
        self.weight = 0

    def get(self, server_id: int) -> Server | None:
        if server_id not in self._servers:
            return None
        self._servers.move_to_end(server_id)
        return self._servers[server_id][0]

    def put(self, server: Server) -> None:
        """Add a server, or weigh it again after a change, and let the least recently used make room."""
        self.drop(server.id)
        weight = _WEIGHT_OF_A_SERVER + sum(len(hosted.campaign.characters) for hosted in server.campaigns.values())
        while self._servers and self.weight + weight > CHARACTERS_IN_MEMORY:
            self.drop(next(iter(self._servers)))
        self._servers[server.id] = server, weight
        self.weight += weight

    def drop(self, server_id: int) -> None:
        if server_id in self._servers:
            _, weight = self._servers.pop(server_id)
            self.weight -= weight
