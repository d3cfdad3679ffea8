"""A tournament on the stage."""

from gameroom.text import unformatted
from gameroom.web.site import Site
from Undercut.pages import PAGES

START = 5.1


class Night:
    """Undercut to 1, so that one round settles a game."""

    def __init__(self, stage):
        self.stage, self.net, self.users = stage, stage.net, {}
        self.site = Site("undercut", lambda: self.history.public, PAGES)

    def __getitem__(self, nick):
        if nick not in self.users:
            self.users[nick] = self.net.user(nick)
        return self.users[nick]

    @property
    def room(self):
        return self.stage.room()

    @property
    def history(self):
        return self.room.storage.history

    @property
    def tournament(self):
        return self.room.lobby.tournament_in("#games")

    @property
    def games(self):
        """The pairs at the live tables."""
        return sorted(sorted(table.names) for table in self.stage.tables() if table.is_live)

    @property
    def channel(self):
        return unformatted("\n".join(line for line in self.net.said if line.to == "#games"))

    def open(self, nicks, words="1"):
        first, *others = nicks.split()
        self[first].say(f".uctournament open {words}")
        for nick in others:
            self[nick].say(".uctournament join")

    def begin(self, nicks, words="1"):
        self.open(nicks, words)
        self[nicks.split()[0]].say(".uctournament begin")
        self.stage.wait(START)

    def play(self, winner, loser, picks=(5, 1)):
        assert sorted((winner, loser)) in self.games
        self[winner].whisper(str(picks[0]))
        self[loser].whisper(str(picks[1]))
        self.stage.wait(START)

    def play_out(self):
        """The earlier in the alphabet always wins."""
        for _ in range(100):
            if not self.games:
                return
            self.play(*self.games[0])
        raise AssertionError("it does not end")

    def status(self, nick):
        return unformatted(" ".join(self[nick].say(".uctournament")))

    def crash(self):
        """Nothing that was waiting is sent."""
        self.net.disconnect()
        for name in ("Leviathan", "Undercut"):
            self.stage.unload(name)
        self.stage.load("Undercut")
        self.stage.load("Leviathan")
        self.net.connect()
        self.stage.wait(START)

    def page(self, path="tournaments/1"):
        return self.site.get(f"/undercut/{path}")
