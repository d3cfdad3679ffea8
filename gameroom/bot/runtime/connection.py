"""What exists once for each network, and is shared by all the game plugins."""

from __future__ import annotations

from ..irc.network import Network
from ..irc.playback import Playback
from ..outgoing.outbox import Outbox
from ..outgoing.spotlight import Spotlight


class Connection:
    """The bot's connection to one network."""

    def __init__(self, name: str) -> None:
        self.network = Network(name)
        self.outbox = Outbox(self.network)
        self.spotlight = Spotlight()
        self.playback = Playback(self.network, self.outbox.flow.catch_up)
        # The last QUIT that was only a change of host: the nick, the old user@host and when.
        self.host_change = "", "", 0.0


# By network, in lower case. They last for as long as any game plugin is loaded.
CONNECTIONS: dict[str, Connection] = {}


def connection_to(network: str) -> Connection:
    if network.lower() not in CONNECTIONS:
        CONNECTIONS[network.lower()] = Connection(network)
    return CONNECTIONS[network.lower()]
