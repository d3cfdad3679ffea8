"""What the stats, top, replay and forget commands say."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Callable

from ..rules.errors import GameError
from ..rules.fields import Record
from ..rules.outcome import LEFT, RESIGNED, TIMEOUT
from ..store import History
from ..store.values import Seat, Standing, StoredGame, Tally
from .i18n import _

# Five of the longest nicks that servers allow still fit in a line.
LEADERS_PER_LINE = 5


@dataclass(frozen=True)
class Lookup:
    """A person to find: the name as typed, and the keys that may be theirs, the best first."""

    name: str
    keys: Sequence[str]


class Standings:
    """Each method returns one or two lines, or raises GameError."""

    def __init__(
        self,
        history: History,
        summarise: Callable[[Record], str],
        link: Callable[[int], str | None],
    ) -> None:
        self._history = history
        self._summarise = summarise
        self._link = link

    def stats(self, network: str, who: Lookup) -> list[str]:
        player = self._look_up(network, who)
        if player.rating is None:
            lines = [_("{name} has played no rated game yet.").format(name=_name(player))]
        else:
            place, rated = self._history.rank(player)
            text = _("{name}: rating {rating}, number {place} of {rated}. {tally}.")
            lines = [
                text.format(
                    name=_name(player),
                    rating=_rating(player),
                    place=place,
                    rated=rated,
                    tally=_tally(player.tally),
                )
            ]
        against = [
            _("Against the {level} computer: {tally}.").format(level=level, tally=_tally(tally))
            for level, tally in self._history.computer_tallies(player).items()
        ]
        return [*lines, " ".join(against)] if against else lines

    def head_to_head(self, network: str, first: Lookup, second: Lookup) -> list[str]:
        player, opponent = self._look_up(network, first), self._look_up(network, second)
        if player.id == opponent.id:
            raise GameError(_("Name two different players."))
        tally = self._history.head_to_head(player, opponent)
        if any(tally):
            text = _("{first} against {second}: {tally}.")
        else:
            text = _("{first} and {second} have played no rated game together.")
        return [text.format(first=_name(player), second=_name(opponent), tally=_tally(tally))]

    def top(self, network: str) -> list[str]:
        leaders = self._history.leaders(network, 2 * LEADERS_PER_LINE)
        if not leaders:
            return [_("Nobody has a rating yet. Finish a game against another person to get one.")]
        entries = [
            f"{place}. {_name(player)} {player.rating:.0f}{'?' if player.provisional else ''}"
            for place, player in enumerate(leaders, 1)
        ]
        rows = entries[:LEADERS_PER_LINE], entries[LEADERS_PER_LINE:]
        return [", ".join(row) for row in rows if row]

    def replay(
        self, network: str, game_id: int | None, asker: Lookup, channel: str | None
    ) -> list[str]:
        selves = self._history.find_all(network, asker.keys)
        if game_id is None:
            game_id = self._last_game(network, selves, channel)
        game = self._history.game(game_id)
        if not game or not _same(game.network, network) or not _may_show(game, selves, channel):
            # One answer for all three, so that it does not tell that a hidden game exists.
            raise GameError(
                _("There is no such game to show here. Leave the number out for yours.")
            )
        heading = _("Game {id}, {date}: {first}({first_score}), {second}({second_score}).").format(
            id=game.id,
            date=time.strftime("%Y-%m-%d", time.gmtime(game.ended_at)),
            first=_seat_name(game.seats[0]),
            second=_seat_name(game.seats[1]),
            first_score=game.scores[0],
            second_score=game.scores[1],
        )
        link = self._link(game.id) if game.public else None
        summary = self._summarise(self._history.record(game))
        return [
            line for line in (f"{heading} {_ending(game)} {link or ''}".strip(), summary) if line
        ]

    def forget(self, network: str, who: Lookup) -> list[str]:
        if not self._history.forget(network, who.keys):
            raise GameError(
                _(
                    "Nothing is stored for {name}. Games played under an account or as a "
                    "registered user are found only while logged in."
                ),
                name=who.name,
            )
        text = _("The name and rating of {name} are forgotten. The games stay, without the name.")
        return [text.format(name=who.name)]

    def _look_up(self, network: str, who: Lookup) -> Standing:
        history = self._history
        player = history.find(network, who.keys) or history.find_by_name(network, who.name)
        if player is None:
            raise GameError(_("{name} has not finished a game on this network."), name=who.name)
        return player

    def _last_game(self, network: str, selves: list[Standing], channel: str | None) -> int:
        last = max((self._history.last_game_of(one, channel) or 0 for one in selves), default=0)
        if not last and channel is not None:
            last = self._history.last_game_in(network, channel) or 0
        if not last:
            raise GameError(_("There is no game to show yet. Finish one, or give a game's number."))
        return last


def _same(first: str, second: str) -> bool:
    """Whether two names are equal under every case mapping that a server may have."""
    return first.encode().lower() == second.encode().lower()


def _may_show(game: StoredGame, selves: list[Standing], channel: str | None) -> bool:
    if game.public:
        return True
    if channel is not None:
        return game.channel is not None and _same(game.channel, channel)
    return any(seat.player_id == player.id for seat in game.seats for player in selves)


def _name(player: Standing) -> str:
    return player.name if player.verified else _("{name} (unverified)").format(name=player.name)


def _rating(player: Standing) -> str:
    rating = f"{player.rating:.0f}"
    return _("{rating} (provisional)").format(rating=rating) if player.provisional else rating


def _tally(tally: Tally) -> str:
    return _("{wins} won, {losses} lost, {ties} tied").format(**tally._asdict())


def _seat_name(seat: Seat) -> str:
    if seat.level is not None:
        return _("the {level} computer").format(level=seat.level)
    return seat.name or _("a forgotten player")


def _ending(game: StoredGame) -> str:
    winner = game.outcome.winner
    if winner is None:
        return _("It was a tie.") if game.outcome.has_result else _("It ended with no result.")
    early = {
        RESIGNED: _("Won by {winner}: {loser} resigned."),
        TIMEOUT: _("Won by {winner}: {loser} ran out of time."),
        LEFT: _("Won by {winner}: {loser} left."),
    }
    return early.get(game.outcome.reason, _("Won by {winner}.")).format(
        winner=_seat_name(game.seats[winner]), loser=_seat_name(game.seats[1 - winner])
    )
