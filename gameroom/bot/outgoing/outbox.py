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
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from itertools import count, islice
from typing import Any, NamedTuple

from supybot import ircmsgs, log, schedule

from ...sessions.effects import Priority
from ...sessions.players.names import fold
from ...text import sendable, size, split
from .. import uptime
from ..irc.network import Network
from ..limnoria.timer import Timer
from .flow_control import FlowControl
from .inbound_limit import InboundLimit
from .queues import Line, Queues
from .recipient_limit import RecipientLimit

TICKET = "gameroom.ticket"
# On a message that went out: the priority of its line.
PRIORITY = "gameroom.priority"
SEPARATOR = " | "
# A pace that the strictest server takes, for when no plugin is left to read the PONGs.
_BLIND_SECONDS = 7
_LOOK_AHEAD = 16
# A line of play that has waited for longer shows a backlog.
_BACKLOG_SECONDS = 10
# An error that names a line's target is taken for its refusal within this time and so many lines.
_RECENT_SECONDS, _RECENT_LINES = 60, 32
# How often lines that are held for a limit of the server are looked at.
_HOLD_POLL_SECONDS = 0.5


class _Draft(NamedTuple):
    lines: list[Line]
    text: str
    # What is left of a line that was too long.
    rest: str

    @property
    def targets(self) -> list[str]:
        first, last = self.lines[0], self.lines[-1]
        return [first.target] if last.queue == first.queue else [first.target, last.target]

    def repetition(self, target: str, command: str) -> Line:
        """Return a line that says the same to this target again, and reports nothing."""
        asks = tuple(nick for line in self.lines for nick in line.asks)
        line = replace(self.lines[0], target=target, text=self.text, asks=asks)
        line.owner = line.key = line.twin = line.thread = line.on_sent = line.after = None
        line.is_commentary = all(each.is_commentary for each in self.lines)
        line.command, line.queued_at = command.removeprefix("C"), uptime.seconds()
        return line


class Outbox:
    def __init__(self, network: Network) -> None:
        self.flow = FlowControl(network)
        self.inbound, self.recipients = InboundLimit(network), RecipientLimit(network)
        self._network, self._timer = network, Timer("outbox")
        self._queues = Queues()
        # What has gone out lately, each with the folded target that it had then.
        self._sent: deque[tuple[str, Line]] = deque(maxlen=_RECENT_LINES)
        self._ticket = ircmsgs.ping(uuid.uuid4().hex)
        self._ticket.tag(TICKET, self._ticket.args[0])
        self._waits_for_pong = self._is_behind = False

    def __bool__(self) -> bool:
        return bool(self._queues)

    def add(self, line: Line, is_first: bool = False) -> None:
        self._is_behind &= bool(self._queues)
        self._queues.add(self._fold(line.asker or line.target), line, is_first)
        self.wake()

    def last_sent(self, target: str) -> Line | None:
        recent = (each for each in reversed(self._sent) if each[1].age < _RECENT_SECONDS)
        return next((line for name, line in recent if name == self._fold(target)), None)

    def send_again(self, target: str, delay: float = 0) -> None:
        """Repeat the last line to a target, which the server has dropped, before all later ones."""
        if line := self.last_sent(target):
            self._sent.remove((self._fold(target), line))
            line.not_before = uptime.seconds() + delay
            self.add(line, is_first=True)

    def holds_back(self, key: Hashable) -> bool:
        line = self._queues.keyed.get(key)
        return bool(line and self.recipients.must_wait(line.target))

    def answers_owed(self, nick: str) -> int:
        lines = self._queues.named(self._network.fold(nick))
        return sum(line.priority is Priority.ANSWER for line in lines)

    def wake(self) -> None:
        """Queue the ticket, if it is not there and something can be sent."""
        self.flow.ping_if_due()
        if self._queues and self._network.is_up and not self._waits_for_pong:
            irc = self._network.irc
            if self._ticket not in irc.queue and self._is_time() and self._next_queue():
                irc.queueMsg(self._ticket)

    def heard(self, nick: str) -> bool:
        """Note a private line to the bot. Return whether the server may now drop the next ones."""
        self.flow.heard_message()
        self.recipients.heard_from(nick)
        return self.inbound.heard(nick)

    def redeem(self, ticket: Any) -> Any:
        """Return the message to send in place of a ticket, or None."""
        # A quitting bot still empties its queue, but after its QUIT.
        if ticket.tagged(TICKET) != self._ticket.tagged(TICKET) or not self._network.is_up:
            return None
        draft = self._next_draft() if not self._waits_for_pong and self._is_time() else None
        if draft is None:
            return None
        command, *args = self._message(draft)
        msg = ircmsgs.IrcMsg(msg=ticket, command=command, args=tuple(args))
        if not self.flow.has_space(size(f"{command} :{' '.join(args)}\r\n")):
            self._waits_for_pong = True
            self.flow.catch_up(self, self._go_on)
            return None
        del msg.tags[TICKET]
        msg.tag(PRIORITY, draft.lines[0].priority)
        self._commit(draft)
        self.wake()
        return msg

    def reconnected(self) -> None:
        self.flow.reset()
        self.inbound, self.recipients = InboundLimit(self._network), RecipientLimit(self._network)
        self._waits_for_pong = False
        for line in self._queues:
            if line.personal or line.priority is Priority.ANSWER:
                self._queues.remove(line)

    def follow(self, old_nick: str, new_nick: str) -> None:
        lines = self._queues.named(self._network.fold(old_nick))
        for line in lines:
            self._queues.remove(line)
        self.drop_personal(new_nick)
        self.recipients.renamed(old_nick, new_nick)
        for line in [*lines, *(line for _, line in self._sent)]:
            if self._network.same(line.asker or "", old_nick):
                line.asker = new_nick
            if self._network.same(line.target, old_nick):
                line.target = new_nick
        for line in lines:
            self.add(line)

    def drop_personal(self, nick: str) -> None:
        """Drop the personal lines to a nick whose owner we can no longer tell."""
        for each in [each for each in self._sent if self._network.same(each[1].target, nick)]:
            self._sent.remove(each)
        for line in self._queues.named(self._network.fold(nick)):
            if line.personal:
                self._queues.remove(line)

    def abandon(self, owner: object, channel: str) -> None:
        """Drop an owner's lines to a channel."""
        for line in self._queues.named(fold(channel)):
            if line.owner is owner:
                self._queues.remove(line)
        self.wake()

    def disown(self, owner: object) -> None:
        """Let go of a plugin that is unloading: its results stay, but nothing of it is called
        again."""
        self.flow.disown(owner)
        for line in self._queues:
            if line.owner is not owner:
                continue
            if self._network.is_up and self._can_reach(line) and isinstance(line.text, str):
                line.owner = None
                _report_sent(line)
            else:
                self._queues.remove(line)

    def flush(self) -> None:
        """Hand what is left to Limnoria, because the last plugin is unloading."""
        delays = count(0, _BLIND_SECONDS)
        for line in self._queues:
            line.asks, line.not_before = (), 0
        while self._network.is_up and (draft := self._next_draft()):
            first, (command, *args) = draft.lines[0], self._message(draft)
            self._commit(draft)
            msg = ircmsgs.IrcMsg(command=command, args=tuple(args))
            send = partial(self._network.irc.queueMsg, msg)
            if first.personal or first.priority is Priority.LATER:
                continue
            if delay := next(delays):
                schedule.addEvent(send, time.time() + delay)
            else:
                send()
        self._timer.cancel()

    def _go_on(self) -> None:
        # Skip Limnoria's throttle: the ticket has already waited for it once.
        self._waits_for_pong = False
        self._network.irc.sendMsg(self._ticket)

    def _wake_in(self, seconds: float) -> None:
        if not self._timer.is_set:
            self._timer.set(time.time() + seconds, self.wake)

    def _is_time(self) -> bool:
        """Whether the server would read a line now. If not, look again when it would."""
        if wait := self.flow.wait:
            self._wake_in(wait)
        return not wait

    def _is_ready(self, line: Line) -> bool:
        """Whether a line can go out. One that a limit of the server holds is looked at again."""
        # A result waits for the bot's return to its channel; any other line is dropped.
        if not (line.is_due and (line.priority is not Priority.NOW or self._can_reach(line))):
            return False
        is_refused = not _is_channel(line.target) and self.recipients.must_wait(line.target)
        can_ask = self.inbound.can_ask(line.asks) or self.inbound.is_overdue(line.age)
        if is_refused or not can_ask or uptime.seconds() < line.not_before:
            self._wake_in(_HOLD_POLL_SECONDS)
            return False
        return True

    def _can_merge(self, line: Line, lines: Sequence[Line]) -> bool:
        """Whether a line asks nobody twice, and for no more moves than can be heard."""
        others = {nick for each in lines for nick in each.asks}
        return others.isdisjoint(line.asks) and self.inbound.can_ask(line.asks, others)

    def _fold(self, name: str) -> str:
        return fold(name) if _is_channel(name) else self._network.fold(name)

    def _can_reach(self, line: Line) -> bool:
        channel = self._network.irc.stripChannelPrefix(line.target)
        return not _is_channel(channel) or self._network.is_in(channel)

    def _next_queue(self) -> deque[Line] | None:
        return self._queues.next(self._is_ready, bool(self._network.server.intake))

    def _next_draft(self) -> _Draft | None:
        while queue := self._next_queue():
            if draft := self._draft(queue):
                return draft
        return None

    def _draft(self, queue: deque[Line]) -> _Draft | None:
        """Compose the next IRC line from a queue. Only stale lines leave the queue for it."""
        first = queue[0]
        space = self._network.space_for(" ".join(self._address(first)[1:]))
        text, rest = split(self._word(first, space), space)
        if not text:
            self._queues.remove(first)
            return None
        if not rest and (twin := self._twin(first, text)):
            return _Draft([first, twin], text, rest)
        lines, passed = [first], set()
        for line in list(islice(queue, 1, _LOOK_AHEAD)) if first.thread and not rest else ():
            if not (line.thread and line.is_due):
                break
            if line.thread in passed:
                continue
            more = self._word(line, space)
            if not more:
                self._queues.remove(line)
            elif size(text + SEPARATOR + more) <= space and self._can_merge(line, lines):
                lines.append(line)
                text += SEPARATOR + more
            else:
                passed.add(line.thread)
        return _Draft(lines, f"\x01{text}\x01" if first.is_ctcp else text, rest)

    def _twin(self, line: Line, text: str) -> Line | None:
        """Return a line to another nick that can go out in the same PRIVMSG."""
        twin, network = self._queues.twin_of(line), self._network
        if not (twin and twin.is_due and network.takes_two_targets):
            return None
        if not all(self.recipients.takes_plain_privmsg(each.target) for each in (line, twin)):
            return None
        is_same = self._word(twin, network.space_for(twin.target)) == text
        fits = size(text) <= network.space_for(f"{line.target},{twin.target}")
        return twin if is_same and fits else None

    def _address(self, line: Line) -> tuple[str, ...]:
        """Return the command and all its arguments but the text."""
        if channel := self.recipients.channel_for(line.target):
            return f"C{line.command}", line.target, channel
        needs_notice = self._fold(line.target) in self.recipients.by_notice and not line.is_ctcp
        return "NOTICE" if needs_notice else line.command, line.target

    def _message(self, draft: _Draft) -> tuple[str, ...]:
        if len(draft.targets) > 1:
            return draft.lines[0].command, ",".join(draft.targets), draft.text
        return *self._address(draft.lines[0]), draft.text

    def _commit(self, draft: _Draft) -> None:
        first = draft.lines[0]
        self._queues.take_turn(first)
        command = self._message(draft)[0]
        for target in draft.targets:
            self._sent.append((self._fold(target), draft.repetition(target, command)))
            if not (_is_channel(target) or command.startswith("C")):
                self.recipients.wrote_to(target)
        if first.priority is Priority.NOW and not first.is_commentary:
            self._is_behind = first.age > _BACKLOG_SECONDS
        if draft.rest:
            first.text, first.is_commentary, first.twin = draft.rest, False, None
            return
        for line in draft.lines:
            self._queues.remove(line)
            self.inbound.expect(line.asks)
        for line in draft.lines:
            _report_sent(line)

    def _word(self, line: Line, space: int) -> str:
        if line.is_commentary and (self._is_behind or line.age > _BACKLOG_SECONDS):
            return ""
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
