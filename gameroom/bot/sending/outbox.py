"""The lines that wait to be sent on one network.

Limnoria sends one line a second, first in, first out. So the outbox keeps only a ticket in that
queue, and chooses the real line in `outFilter` when the ticket's turn comes. Until then lines can
go stale or be packed together, and other plugins never wait behind more than one of ours. The
ticket is a PING, which does no harm if the plugin is gone by then.
"""

from __future__ import annotations

import uuid
from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, Callable, Optional

from supybot import ircmsgs, log

from ... import text as texts
from ...tables.names import fold
from ..network import Network

TICKET = "gameroom.ticket"
SEPARATOR = " | "

# Given the target and the bytes available; None means that the line has gone stale.
Worder = Callable[[str, int], Optional[str]]


@dataclass(eq=False)
class Line:
    owner: object
    # A string is sent whatever happens; a Worder is asked at the last moment.
    text: str | Worder
    # May share an IRC line with its neighbours.
    packs: bool = True
    # Only for the person who has the target nick now.
    personal: bool = False
    # A newer line with the same key replaces this one.
    key: Hashable = None
    on_sent: Callable[[], None] | None = None
    # A line to another target that has to go first.
    after: Line | None = None
    is_gone: bool = False


@dataclass
class _Lane:
    name: str
    target: str
    is_channel: bool
    lines: deque[Line] = field(default_factory=deque)


class Outbox:
    """Takes targets in turn, and keeps the order of the lines to each."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._lanes: dict[str, _Lane] = {}
        self._keyed: dict[Hashable, tuple[_Lane, Line]] = {}
        self._awaiting_pong: dict[str, tuple[object, Callable[[], None]]] = {}
        self._ticket = ircmsgs.ping(uuid.uuid4().hex)
        self._ticket.tag(TICKET, self._ticket.args[0])

    def __len__(self) -> int:
        return sum(len(lane.lines) for lane in self._lanes.values())

    def to_channel(self, channel: str, line: Line) -> None:
        self._add(_Lane(fold(channel), channel, is_channel=True), line)

    def to_nick(self, nick: str, line: Line) -> None:
        self._add(_Lane(self._network.fold(nick), nick, is_channel=False), line)

    def catch_up(self, owner: object, then: Callable[[], None]) -> None:
        """A server answers in order, so its PONG comes after all else that it had for us."""
        if self._network.has_socket:
            token = uuid.uuid4().hex
            self._awaiting_pong[token] = owner, then
            self._network.irc.queueMsg(ircmsgs.ping(token))
        else:
            then()

    def heard_pong(self, token: str) -> None:
        if token in self._awaiting_pong:
            self._awaiting_pong.pop(token)[1]()

    def wake(self) -> None:
        """Queue the ticket, if it is not there and something can be sent."""
        if self._lanes and self._network.is_up:
            irc = self._network.irc
            if self._ticket not in irc.queue and any(map(self._is_ready, self._lanes.values())):
                irc.queueMsg(self._ticket)

    def redeem(self, ticket: Any) -> Any:
        """The message to send in place of a ticket, or None."""
        # A quitting bot still empties its queue, but after its QUIT.
        if ticket.tagged(TICKET) != self._ticket.tagged(TICKET) or not self._network.is_up:
            return None
        line = self._next_line()
        self.wake()
        if line is None:
            return None
        msg = ircmsgs.IrcMsg(msg=ticket, command="PRIVMSG", args=line)
        del msg.tags[TICKET]
        return msg

    def follow(self, old_nick: str, new_nick: str) -> None:
        lane = self._lanes.pop(self._network.fold(old_nick), None)
        self.drop_personal(new_nick)
        for line in lane.lines if lane else ():
            self._keyed.pop(line.key, None)
            self.to_nick(new_nick, line)

    def drop_personal(self, nick: str | None = None) -> None:
        """We can no longer tell who has this nick, or with None any nick."""
        lanes = (
            self._lanes.values() if nick is None else [self._lanes.get(self._network.fold(nick))]
        )
        for lane in list(filter(None, lanes)):
            self._drop(lane, lambda line: line.personal)

    def abandon(self, owner: object, channel: str) -> None:
        """The bot is not coming back to this channel."""
        lane = self._lanes.get(fold(channel))
        if lane:
            self._drop(lane, lambda line: line.owner is owner)

    def disown(self, owner: object) -> None:
        """A plugin is unloading: its results stay, but nothing of it is called again."""
        self._awaiting_pong = {k: v for k, v in self._awaiting_pong.items() if v[0] is not owner}
        for lane in list(self._lanes.values()):
            will_send = self._can_reach(lane) and self._network.is_up
            for line in [line for line in lane.lines if line.owner is owner]:
                if will_send and isinstance(line.text, str):
                    _settle(line, sent=True)
                    line.owner = None
                else:
                    self._remove(lane, line, sent=False)

    def flush(self) -> None:
        """The last plugin is unloading: hand what is left to Limnoria's queue."""
        while self._network.is_up and (line := self._next_line()):
            self._network.irc.queueMsg(ircmsgs.privmsg(*line))

    def _add(self, new_lane: _Lane, line: Line) -> None:
        lane = self._lanes.setdefault(new_lane.name, new_lane)
        lane.lines.append(line)
        if line.key in self._keyed:
            self._remove(*self._keyed[line.key], sent=False)
        if line.key is not None:
            self._keyed[line.key] = lane, line
        self.wake()

    def _is_ready(self, lane: _Lane) -> bool:
        return self._can_reach(lane) and _is_due(lane.lines[0])

    def _can_reach(self, lane: _Lane) -> bool:
        return not lane.is_channel or self._network.is_in(lane.target)

    def _next_line(self) -> tuple[str, str] | None:
        while lane := next(filter(self._is_ready, self._lanes.values()), None):
            # To the back of the round.
            self._lanes[lane.name] = self._lanes.pop(lane.name)
            if text := self._pack(lane):
                return lane.target, text
        return None

    def _pack(self, lane: _Lane) -> str:
        space = self._network.space_for(lane.target)
        packed = ""
        while lane.lines and _is_due(lane.lines[0]) and (lane.lines[0].packs or not packed):
            line = lane.lines[0]
            text = self._word(lane, line, space)
            if not text:
                self._remove(lane, line, sent=False)
                continue
            joined = packed + SEPARATOR + text if packed else text
            if packed and texts.size(joined) > space:
                break
            packed, rest = texts.split(joined, space)
            if rest:
                line.text = rest
                break
            self._remove(lane, line, sent=True)
            if not line.packs:
                break
        return packed

    def _word(self, lane: _Lane, line: Line, space: int) -> str:
        try:
            text = line.text if isinstance(line.text, str) else line.text(lane.target, space)
        except Exception:
            # Left in place, a line that cannot be worded would block all behind it.
            log.exception("Could not word a line for %s:", lane.target)
            return ""
        return texts.sendable(text or "")

    def _drop(self, lane: _Lane, unwanted: Callable[[Line], bool]) -> None:
        for line in list(filter(unwanted, lane.lines)):
            self._remove(lane, line, sent=False)

    def _remove(self, lane: _Lane, line: Line, sent: bool) -> None:
        lane.lines.remove(line)
        line.is_gone = True
        self._keyed.pop(line.key, None)
        if not lane.lines:
            del self._lanes[lane.name]
        _settle(line, sent)


def _is_due(line: Line) -> bool:
    return line.after is None or line.after.is_gone


def _settle(line: Line, sent: bool) -> None:
    on_sent, line.on_sent = line.on_sent, None
    if on_sent and sent:
        on_sent()
