"""Answers to commands. They follow Limnoria's reply options, but go through the outbox."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

from supybot import conf

from ...sessions.effects import Priority
from ..irc.network import Network
from ..limnoria.i18n import _
from .outbox import Outbox
from .queues import Line

# The lines that one person can have waiting.
MAX_OWED = 8


@dataclass(frozen=True)
class Replies:
    """Answers one message."""

    network: Network
    outbox: Outbox
    nick: str
    channel: str | None
    # The channel as it was addressed, such as @#games.
    target: str | None
    # A player's talk with the bot about their game belongs in the query window, not in a notice.
    is_in_game: bool = False

    @classmethod
    def to(cls, msg: Any, network: Network, outbox: Outbox, is_in_game: bool = False) -> Replies:
        return cls(network, outbox, msg.nick, msg.channel, msg.channel and msg.args[0], is_in_game)

    def say(self, lines: Sequence[str]) -> None:
        if lines and self.outbox.answers_owed(self.nick) >= MAX_OWED:
            self.refuse(_("I am still answering you. Ask again in a moment."))
            return
        for line in lines:
            self._send(line, False, is_error=False)

    def refuse(self, why: str, in_private: bool = False) -> None:
        """Send an error.

        A player's newest refusal replaces the one before, and so does anybody's under load.
        """
        replaces = self.is_in_game or self.outbox.answers_owed(self.nick) >= MAX_OWED
        key = ("refusal", self.network.fold(self.nick)) if replaces else None
        self._send(_("Error: {why}").format(why=why), in_private, is_error=True, key=key)

    def _send(self, text: str, in_private: bool, is_error: bool, key: Hashable = None) -> None:
        def is_on(name: str) -> bool:
            groups = [conf.supybot.reply]
            if is_error and name != "withNickPrefix":
                groups.append(conf.supybot.reply.error)
            return any(conf.get(g.get(name), self.channel, self.network.name) for g in groups)

        is_muted = bool(self.channel and self.network.is_muted(self.channel))
        target = None if in_private or is_muted or is_on("inPrivate") else self.target
        is_notice = is_on("withNotice")
        if target is None:
            is_notice = not self.is_in_game and (
                is_notice or conf.supybot.reply.withNoticeWhenPrivate()
            )
        elif is_error and is_on("withNickPrefix"):
            text = f"{self.nick}: {text}"
        line = Line(None, target or self.nick, text, Priority.ANSWER, asker=self.nick, key=key)
        line.personal, line.command = target is None, "NOTICE" if is_notice else "PRIVMSG"
        self.outbox.add(line)
