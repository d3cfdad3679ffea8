"""Sends one network's lines, each when Limnoria's throttle and the server allow.

Limnoria sends one line a second, first in, first out. So the outbox keeps only a ticket in that
queue, and chooses the real line in `outFilter` when the ticket's turn comes. Until then lines can
go stale or be packed together, and other plugins never wait behind more than one of ours. The
ticket is a PING, which does no harm if the plugin is gone by then.
"""

from __future__ import annotations

import time
import uuid
from collections import deque
from functools import partial
from itertools import count, islice
from typing import Any, NamedTuple

from supybot import ircmsgs, log, schedule

from ...tables.names import fold
from ...text import sendable, size, split
from ..network import Network
from .lanes import Kind, Lanes, Line
from .window import Window

TICKET = "gameroom.ticket"
# On a message that went out: the kind of its line.
KIND = "gameroom.kind"
SEPARATOR = " | "
# A pace that the strictest server takes, for when nobody is left to read its PONGs.
_BLIND_SECONDS = 7
_LOOK_AHEAD = 16


class _Draft(NamedTuple):
    lines: list[Line]
    text: str
    # What is left of a line that was too long.
    rest: str


class Outbox:
    def __init__(self, network: Network) -> None:
        self.window = Window(network)
        self._network = network
        self._lanes = Lanes()
        self._ticket = ircmsgs.ping(uuid.uuid4().hex)
        self._ticket.tag(TICKET, self._ticket.args[0])
        self._waits_for_pong = False

    def __bool__(self) -> bool:
        return bool(self._lanes)

    def add(self, line: Line) -> None:
        name = line.asker or line.target
        self._lanes.add(fold(name) if _is_channel(name) else self._network.fold(name), line)
        self.wake()

    def answers_owed(self, nick: str) -> int:
        lines = self._lanes.named(self._network.fold(nick))
        return sum(line.kind is Kind.ANSWER for line in lines)

    def wake(self) -> None:
        """Queue the ticket, if it is not there and something can be sent."""
        self.window.ping_if_due()
        if self._lanes and self._network.is_up and not self._waits_for_pong:
            irc = self._network.irc
            if self._ticket not in irc.queue and self._lanes.next(self._is_ready):
                irc.queueMsg(self._ticket)

    def redeem(self, ticket: Any) -> Any:
        """Return the message to send in place of a ticket, or None."""
        # A quitting bot still empties its queue, but after its QUIT.
        if ticket.tagged(TICKET) != self._ticket.tagged(TICKET) or not self._network.is_up:
            return None
        draft = None if self._waits_for_pong else self._next_draft()
        if draft is None:
            return None
        first = draft.lines[0]
        args = first.target, draft.text
        msg = ircmsgs.IrcMsg(msg=ticket, command=first.command, args=args)
        if not self.window.has_space(size(f"{first.command} {first.target} :{draft.text}\r\n")):
            self._waits_for_pong = True
            self.window.catch_up(self, self._go_on)
            return None
        del msg.tags[TICKET]
        msg.tag(KIND, first.kind)
        self._commit(draft)
        self.wake()
        return msg

    def reconnected(self) -> None:
        self.window.reset()
        self._waits_for_pong = False
        for line in self._lanes:
            if line.personal or line.kind is Kind.ANSWER:
                self._lanes.remove(line)

    def follow(self, old_nick: str, new_nick: str) -> None:
        lines = self._lanes.named(self._network.fold(old_nick))
        for line in lines:
            self._lanes.remove(line)
        self.drop_personal(new_nick)
        for line in lines:
            line.asker = line.asker and new_nick
            if self._network.same(line.target, old_nick):
                line.target = new_nick
            self.add(line)

    def drop_personal(self, nick: str) -> None:
        """Drop the personal lines to a nick whose owner we can no longer tell."""
        for line in self._lanes.named(self._network.fold(nick)):
            if line.personal:
                self._lanes.remove(line)

    def abandon(self, owner: object, channel: str) -> None:
        """Drop an owner's lines to a channel."""
        for line in self._lanes.named(fold(channel)):
            if line.owner is owner:
                self._lanes.remove(line)
        self.wake()

    def disown(self, owner: object) -> None:
        """Let go of a plugin that is unloading: its results stay, but nothing of it is called
        again."""
        self.window.disown(owner)
        for line in self._lanes:
            if line.owner is not owner:
                continue
            if self._network.is_up and self._can_reach(line) and isinstance(line.text, str):
                line.owner = None
                _report_sent(line)
            else:
                self._lanes.remove(line)

    def flush(self) -> None:
        """Hand what is left to Limnoria, because the last plugin is unloading."""
        delays = count(0, _BLIND_SECONDS)
        while self._network.is_up and (draft := self._next_draft()):
            self._commit(draft)
            first = draft.lines[0]
            msg = ircmsgs.IrcMsg(command=first.command, args=(first.target, draft.text))
            send = partial(self._network.irc.queueMsg, msg)
            if first.personal or first.kind is Kind.SPARE:
                continue
            if delay := next(delays):
                schedule.addEvent(send, time.time() + delay)
            else:
                send()

    def _go_on(self) -> None:
        # Past the throttle: the PING has waited for it already.
        self._waits_for_pong = False
        self._network.irc.sendMsg(self._ticket)

    def _is_ready(self, line: Line) -> bool:
        # A result waits for the bot's return to its channel; any other line is dropped.
        return line.is_due and (line.kind is not Kind.PLAY or self._can_reach(line))

    def _can_reach(self, line: Line) -> bool:
        channel = self._network.irc.stripChannelPrefix(line.target)
        return not _is_channel(channel) or self._network.is_in(channel)

    def _next_draft(self) -> _Draft | None:
        while lane := self._lanes.next(self._is_ready):
            if draft := self._draft(lane):
                return draft
        return None

    def _draft(self, lane: deque[Line]) -> _Draft | None:
        """Compose the next IRC line from a lane. Only stale lines leave the lane for it."""
        first = lane[0]
        space = self._network.space_for(first.target)
        text, rest = split(self._word(first, space), space)
        if not text:
            self._lanes.remove(first)
            return None
        lines, passed = [first], set()
        for line in list(islice(lane, 1, _LOOK_AHEAD)) if first.thread and not rest else ():
            if not (line.thread and line.is_due):
                break
            if line.thread in passed:
                continue
            more = self._word(line, space)
            if not more:
                self._lanes.remove(line)
            elif size(text + SEPARATOR + more) <= space:
                lines.append(line)
                text += SEPARATOR + more
            else:
                passed.add(line.thread)
        return _Draft(lines, f"\x01{text}\x01" if first.is_ctcp else text, rest)

    def _commit(self, draft: _Draft) -> None:
        self._lanes.take_turn(draft.lines[0])
        if draft.rest:
            draft.lines[0].text = draft.rest
            return
        for line in draft.lines:
            self._lanes.remove(line)
        for line in draft.lines:
            _report_sent(line)

    def _word(self, line: Line, space: int) -> str:
        try:
            text = line.text if isinstance(line.text, str) else line.text(line.target, space)
        except Exception:
            # Left in place, a line that cannot be worded would block all behind it.
            log.exception("Could not word a line for %s:", line.target)
            return ""
        return sendable(text or "") if self._can_reach(line) else ""


def _is_channel(name: str) -> bool:
    """Whether a name is a channel's. No nick starts with one of these characters."""
    return name[:1] in "#&+!"


def _report_sent(line: Line) -> None:
    on_sent, line.on_sent = line.on_sent, None
    if on_sent:
        on_sent()
