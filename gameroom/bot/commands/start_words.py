"""The words of a start command, as people type them."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ...rules.errors import GameError
from ...sessions.game import Settings
from ...sessions.players.people import COMPUTER, Person
from ...sessions.players.presence import Who
from ...sessions.table.series import MOST_GAMES
from ...text import plain, quoted, sentences
from ..limnoria.i18n import _
from .call import Call

_FILLERS = {"vs", "v", "versus", "against", "with", "and", "a", "an", "the", "of", "on", "at"}
_FILLERS |= {"play", "game", "match", "first", "level", "variant", "please", "points", "to"}
_FOR_COMPUTER = ("computer", "bot", "ai")
_BEFORE_GOAL = ("to", "until", "till")
_SERIES = re.compile(r"(?:bo|best-?of-?)(\d+)")
_LONGEST_ACCOUNT = 32
_ACCOUNT = re.compile(rf"[\w\[\]\\`^{{|}}][\w\[\]\\`^{{|}}.-]{{,{_LONGEST_ACCOUNT - 1}}}")


@dataclass(frozen=True)
class Request:
    settings: Settings
    guest: Who | None = None
    wants_computer: bool = False
    # None leaves it to the channel's option.
    level: str | None = None
    best_of: int = 1
    slow: bool = False
    unrated: bool = False
    # For a slow game's guest who may be offline.
    guest_login: Person | None = None


def read_request(call: Call, typed: list[str], channel: str | None) -> Request:
    """Read the words of a start command.

    A filler such as `vs`, or a word such as `slow`, means a nick if somebody in the channel has it.
    """
    game, words = call.game, _Words(call, channel, typed)
    for phrase, meaning in game.phrases.items():
        words.replace(phrase, meaning)
    best_of = words.take_series()
    slow, unrated = words.take("slow"), words.take("unrated")
    words.tidy()
    settings, rest = game.read_settings(words.left, lambda name: call.option(name, channel))
    wants_computer, level, rest = take_computer(call, rest, channel)
    rest = [word for word in rest if not words.is_word(word, game.name)]
    guests = [_guest(call, word, channel, slow) for word in rest]
    if len(guests) + wants_computer > 1:
        raise GameError("Name one opponent.")
    if slow and wants_computer:
        raise GameError("A slow game is for two people. Leave out slow, or name a nick.")
    guest, login = guests[0] if guests else (None, None)
    return Request(settings, guest, wants_computer, level, best_of, slow, unrated, login)


def without_fillers(call: Call, channel: str | None) -> list[str]:
    words = _Words(call, channel, call.names)
    words.tidy()
    return [word for word in words.left if not words.is_word(word, "table")]


def take_computer(
    call: Call, words: list[str], channel: str | None
) -> tuple[bool, str | None, list[str]]:
    """Whether the words ask for the computer, at which level, and the words left.

    The bot's own nick asks for it too, and so does a level that is nobody's nick.
    """
    game, network = call.game, call.network
    rest = [word for word in words if word.lower() != COMPUTER and not network.is_me(word)]
    levels = [word.lower() for word in rest if word.lower() in game.levels]
    is_nick = bool(levels and channel and network.members.get(levels[0], channel))
    if not game.levels or (len(rest) == len(words) and (is_nick or not levels)):
        return False, None, words
    if len(levels) > 1:
        raise GameError("Name one level: {levels}.", levels=", ".join(game.levels))
    rest = [word for word in rest if word.lower() not in game.levels]
    return True, levels[0] if levels else None, rest


class _Words:
    def __init__(self, call: Call, channel: str | None, typed: list[str]) -> None:
        self.left = list(filter(None, typed))
        self._call, self._channel = call, channel

    def is_word(self, word: str, *meanings: str) -> bool:
        members, channel = self._call.network.members, self._channel
        return plain(word).lower() in meanings and not (channel and members.get(word, channel))

    def take(self, meaning: str) -> bool:
        count = len(self.left)
        self.left = [word for word in self.left if not self.is_word(word, meaning)]
        return len(self.left) < count

    def replace(self, phrase: str, meaning: str) -> None:
        """Replace a phrase, whether its words stand apart or are joined by hyphens."""
        for parts in (phrase.split(), [phrase.replace(" ", "-")]):
            for start in range(len(self.left) - len(parts) + 1):
                if all(map(self.is_word, self.left[start:], parts)):
                    self.left[start : start + len(parts)] = [meaning]
                    return

    def take_series(self) -> int:
        self.replace("best of", "bestof")
        for at, word in enumerate(self.left):
            if self.is_word(word, "bo", "bestof"):
                self.left[at : at + 2] = [word := "".join(self.left[at : at + 2])]
            elif not (_SERIES.fullmatch(word.lower()) and self.is_word(word, word.lower())):
                continue
            found = _SERIES.fullmatch(word.lower())
            if not (found and len(found[1]) < 4 and 1 <= int(found[1]) <= MOST_GAMES):
                raise GameError(
                    "A series has up to {most} games, as in best of 3.", most=MOST_GAMES
                )
            del self.left[at]
            return int(found[1])
        return 1

    def tidy(self) -> None:
        """Drop the fillers, and give the rest the forms that the games read."""
        tidied: list[str] = []
        for before, word, after in zip(["", *self.left], self.left, [*self.left[1:], ""]):
            is_goal = self.is_word(before, *_BEFORE_GOAL) or self.is_word(after, "points")
            if word.isdigit() and is_goal and tidied[-1:] != ["goal"]:
                tidied.append("goal")
            if self.is_word(word, *_FOR_COMPUTER) and self._call.game.levels:
                tidied.append(COMPUTER)
            elif not self.is_word(word, *_FILLERS, *_BEFORE_GOAL):
                tidied.append(word)
        self.left = tidied


def _guest(call: Call, word: str, channel: str | None, is_slow: bool) -> tuple[Who, Person | None]:
    """Find who is challenged, with their login if they are not in the channel."""
    member = call.network.members.get(word, channel) if channel else None
    may_be_offline = is_slow and not member and _ACCOUNT.fullmatch(word.rpartition(":")[2])
    if is_slow and not may_be_offline and word.startswith("account:"):
        raise GameError(
            "That cannot be an account's name, which is like a nick, of {most} characters at most.",
            most=_LONGEST_ACCOUNT,
        )
    if may_be_offline and (found := call.identities.look_up(word)):
        return found
    if member is None:
        levels = ", ".join(call.game.levels)
        opponents = _("You can name a nick in the channel.")
        if levels:
            opponents = _("You can name a nick in the channel, or cpu ({levels}).")
        why = sentences(
            _("I do not know {word}.").format(word=quoted(word)),
            opponents.format(levels=levels),
            _("For somebody who is offline, write account:<name>.") if is_slow else None,
            call.wording.start_choices(),
            _("Other words: best of 3, slow, unrated."),
        )
        raise GameError("{why}", why=why)
    if call.network.same(member.nick, call.who.nick):
        raise GameError("You cannot challenge yourself. Name somebody else, or nobody.")
    return call.network.identify(member), None
