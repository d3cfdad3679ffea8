"""What the commands about ratings and finished games say."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Callable

from ...i18n import _, ngettext
from ...rules.errors import GameError
from ...rules.fields import Record
from ...rules.outcome import LEFT, RESIGNED, TIMEOUT
from ...store import History
from ...store.values import Player, Side, Standing, StoredGame, Venue
from ...text import listed, quoted, sentences, unhighlighted
from ...web.labels import op_notes
from . import leaderboard_text

LISTED_GAMES = 15
_LISTED_KEYS = 10


@dataclass(frozen=True)
class Lookup:
    """A person to find: the name as typed, and the keys that may be theirs, the best first."""

    name: str
    keys: Sequence[str]
    # Of the caller's keys, the nicks whose records they have not shown to be theirs.
    unproven: Sequence[str] = ()
    # The games at which the caller still has a seat, which is proof enough for those.
    recent_games: Sequence[int] = ()


class Standings:
    """Answers questions about the history.

    Each method returns one or two lines, or raises GameError.
    """

    def __init__(
        self,
        history: History,
        summarise: Callable[[Record], str],
        url_of: Callable[[int], str | None],
    ) -> None:
        self._history = history
        self._summarise = summarise
        self._url_of = url_of

    def stats(self, network: str, who: Lookup) -> list[str]:
        player = self._look_up(network, who)
        text = _("Against the {level} computer: {wins} won, {losses} lost, {ties} tied.")
        against = [
            text.format(level=level, **tally._asdict())
            for level, tally in self._history.computer_tallies(player).items()
        ]
        won = self._history.tournaments.won_by(player.id)
        cups = ngettext("{count} tournament won.", "{count} tournaments won.", won)
        standing = sentences(self._standing(player), cups.format(count=won) if won else None)
        return _lines(standing, sentences(*against))

    def head_to_head(self, network: str, first: Lookup, second: Lookup) -> list[str]:
        player, opponent = self._look_up(network, first), self._look_up(network, second)
        if player.id == opponent.id:
            raise GameError("Name two different players.")
        tally = self._history.head_to_head(player, opponent)
        if any(tally):
            text = _("{first} against {second}: {wins} won, {losses} lost, {ties} tied.")
        else:
            text = _("{first} and {second} have played no rated game together.")
        return [text.format(first=_name(player), second=_name(opponent), **tally._asdict())]

    def top(
        self,
        network: str,
        *,
        channel: str | None = None,
        month_of: float | None = None,
        names_month: bool = False,
        asked_in: str | None = None,
        is_member: bool = False,
    ) -> list[str]:
        """Show the best ratings, or with `month_of` the best results in that time's month.

        The hidden games of `channel` count only when it is asked there, or in private by a member.
        """
        venue = None
        if channel is not None:
            venue = Venue(channel, is_member if asked_in is None else _same(asked_in, channel))
        rankings, in_channel = self._history.rankings, asked_in is not None
        if month_of is None:
            return leaderboard_text.by_rating(rankings, network, venue, in_channel)
        return leaderboard_text.by_month(
            rankings, network, venue, in_channel, month_of, names_month
        )

    def games_of(self, network: str, who: Lookup, asker: Lookup, channel: str | None) -> list[str]:
        """List a player's latest games: those that `replay` would show to the asker there."""
        history, player = self._history, self._find(network, who)
        selves = self._proven(network, asker)
        game_ids = history.latest_games_of(player, LISTED_GAMES, channel, selves) if player else []
        if not (player and game_ids):
            raise GameError(
                "I have no game of {name} to show here. Give a player's nick, or a game's number.",
                name=quoted(who.name),
            )
        show = unhighlighted if channel else str
        entries = (_entry(game, player, show) for game in map(history.game, game_ids) if game)
        text = _("Latest games of {name}, by number: {games}.")
        return [text.format(name=show(_name(player)), games="; ".join(entries))]

    def replay(
        self, network: str, game_id: int | None, asker: Lookup, channel: str | None
    ) -> list[str]:
        if game_id is None:
            game_id = self._last_game(network, asker, channel)
        game = self._history.game(game_id)
        if not game or not _same(game.network, network) or not self._may_show(game, asker, channel):
            # One answer for all three, so that it does not tell that a hidden game exists.
            why = _("There is no such game to show here. Leave the number out for yours.")
            if asker.unproven and channel is None:
                other_host = _("For a hidden game from another user@host, ask the bot's owner.")
                why = sentences(why, other_host)
            raise GameError("{why}", why=why)
        heading = _("Game {id}, {date}: {first}({first_score}), {second}({second_score}).").format(
            id=game.id,
            date=time.strftime("%Y-%m-%d", time.gmtime(game.ended_at)),
            first=_seat_name(game.seats[0]),
            second=_seat_name(game.seats[1]),
            first_score=game.scores[0],
            second_score=game.scores[1],
        )
        url = self._url_of(game.id) if game.public else None
        summary = self._summarise(self._history.record(game))
        tournament = self._history.tournaments.read(game.tournament or 0)
        notes = op_notes(game, tournament.stopped_by if tournament else None)
        return _lines(sentences(heading, _ending(game), *notes, url), summary)

    def void(
        self,
        network: str,
        game_ids: Sequence[int],
        op: Player,
        may_void: Callable[[StoredGame], bool],
    ) -> list[str]:
        """Make games void: all of them, or none if one is not the asker's to void."""
        games = {}
        for game_id in game_ids:
            game = self._history.game(game_id)
            if not game or not _same(game.network, network) or not may_void(game):
                # One answer for all three, so that it does not tell that a hidden game exists.
                raise GameError(
                    "There is no such game for you to void: {id}. Nothing has changed. That takes "
                    "the number of a finished game, and the bot's owner or an op of the channel "
                    "where it was played.",
                    id=game_id,
                )
            games[game_id] = game
        if not (done := [games[game_id] for game_id in self._history.void(*games, by=op)]):
            why = ngettext("Game {id} is already void.", "Games {id} are already void.", len(games))
            raise GameError("{why}", why=why.format(id=listed([str(each) for each in games])))
        text = ngettext(
            "Game {id} is void: it counts in no rating or tally.",
            "Games {id} are void: they count in no rating or tally.",
            len(games),
        ).format(id=listed([str(each) for each in games]))
        # This may be said in any channel, so it names nobody of a hidden game.
        is_public = all(game.public for game in done)
        seats = [seat for game in done for seat in game.seats if is_public]
        players = {seat.player_id: seat.name for seat in seats}
        gains = (
            (name, sum(_gain(seat) for seat in seats if seat.player_id == player))
            for player, name in players.items()
        )
        return [sentences(text, *(_taken_back(name, gain) for name, gain in gains if gain))]

    def merge(self, network: str, source: Lookup, target: Lookup) -> list[str]:
        old, kept = self._only_key(network, source), self._only_key(network, target)
        if not self._history.merge(network, old, kept):
            raise GameError(
                "Both names mean {key}. Name the record to give up, and then the one to keep.",
                key=kept,
            )
        done = _("The games of {old} now belong to {kept}.").format(old=old, kept=kept)
        return [sentences(done, *map(self._standing, self._history.find_all(network, [kept])))]

    def _standing(self, player: Standing) -> str:
        if player.rating is None:
            return _("{name} has played no rated game yet.").format(name=_name(player))
        if player.provisional:
            text = _("{name}: rating {rating} (provisional), number {place} of {rated}.")
        else:
            text = _("{name}: rating {rating}, number {place} of {rated}.")
        place, rated = self._history.rankings.place(player)
        return sentences(
            text.format(name=_name(player), rating=round(player.rating), place=place, rated=rated),
            # Translators: Counts of games. Word it so that any number fits.
            _("{wins} won, {losses} lost, {ties} tied.").format(**player.tally._asdict()),
        )

    def _only_key(self, network: str, who: Lookup) -> str:
        """Return the one record that a name means.

        A merge cannot be undone, so a name that leaves any doubt is refused.
        """
        keys = [key for key in who.keys if self._history.find(network, [key])]
        if len(keys) == 1:
            return keys[0]
        if keys:
            raise GameError(
                "{name} has more than one record. Write one of these instead: {keys}",
                name=who.name,
                keys=", ".join(keys),
            )
        if namesakes := self._history.keys_named(network, who.name):
            raise GameError(
                "There is no such record. For somebody who played as {name}, write: {keys}",
                name=who.name,
                keys=", ".join(namesakes[:_LISTED_KEYS]),
            )
        raise GameError(
            "{name} has not finished a game on this network. Both records need at least one.",
            name=who.name,
        )

    def _find(self, network: str, who: Lookup) -> Standing | None:
        history = self._history
        return history.find(network, who.keys) or history.find_by_name(network, who.name)

    def _look_up(self, network: str, who: Lookup) -> Standing:
        player = self._find(network, who)
        if player is None:
            raise GameError("{name} has not finished a game on this network.", name=who.name)
        return player

    def _may_show(self, game: StoredGame, asker: Lookup, channel: str | None) -> bool:
        if game.public:
            return True
        if channel is not None:
            return game.channel is not None and _same(game.channel, channel)
        selves, has_played = self._proven(game.network, asker), self._history.has_played
        return game.id in asker.recent_games or any(has_played(one, game.id) for one in selves)

    def _proven(self, network: str, asker: Lookup) -> list[Standing]:
        return self._history.find_all(network, (k for k in asker.keys if k not in asker.unproven))

    def _last_game(self, network: str, asker: Lookup, channel: str | None) -> int:
        history, proven = self._history, self._proven(network, asker)
        selves = history.find_all(network, asker.keys)
        own = [game for one in selves for game in history.latest_games_of(one, 1, channel, proven)]
        last = max((*own, *(() if channel else asker.recent_games)), default=0)
        if any(history.hidden_daily_of(one) > last for one in selves):
            raise GameError(
                "Your last game was the daily deal. Its replay comes after midnight, UTC."
            )
        if not last and channel is not None:
            last = history.last_game_in(network, channel) or 0
        if not last:
            raise GameError("There is no game to show yet. Finish one, or give a game's number.")
        return last


def _same(first: str, second: str) -> bool:
    """Whether two names are equal under every case mapping that a server may have."""
    return first.encode().lower() == second.encode().lower()


def _name(player: Standing) -> str:
    return player.name if player.verified else _("{name} (unverified)").format(name=player.name)


def _lines(*lines: str) -> list[str]:
    return [line for line in lines if line]


def _entry(game: StoredGame, player: Standing, show: Callable[[str], str]) -> str:
    at = int(game.seats[0].player_id != player.id)
    if game.void:
        text = _("{id} void against {opponent}")
    elif not game.outcome.has_result:
        text = _("{id} no result against {opponent}")
    elif game.outcome.winner is None:
        text = _("{id} tied with {opponent}")
    elif game.outcome.winner == at:
        text = _("{id} beat {opponent}")
    else:
        text = _("{id} lost to {opponent}")
    other, gain = game.seats[1 - at], _gain(game.seats[at])
    entry = text.format(id=game.id, opponent=show(other.name) if other.name else _seat_name(other))
    return f"{entry} ({gain:+})" if gain else entry


def _gain(seat: Side) -> int:
    return round(seat.rating.after) - round(seat.rating.before) if seat.rating else 0


def _taken_back(name: str | None, gain: int) -> str:
    if gain > 0:
        text = ngettext(
            "{name} gives back {count} point.", "{name} gives back {count} points.", gain
        )
    else:
        text = ngettext(
            "{name} gets back {count} point.", "{name} gets back {count} points.", -gain
        )
    return text.format(name=name, count=abs(gain))


def _seat_name(seat: Side) -> str:
    if seat.level is not None:
        # Translators: Stands where a player's name would. {level} is a typed word, such as hard.
        return _("the {level} computer").format(level=seat.level)
    return seat.name or _("a forgotten player")


def _ending(game: StoredGame) -> str:
    winner = game.outcome.winner
    if winner is None:
        return _("It was a tie.") if game.outcome.has_result else _("It had no result.")
    early = {
        RESIGNED: _("Won by {winner}: {loser} resigned."),
        TIMEOUT: _("Won by {winner}: {loser} ran out of time."),
        LEFT: _("Won by {winner}: {loser} left."),
    }
    return early.get(game.outcome.reason, _("Won by {winner}.")).format(
        winner=_seat_name(game.seats[winner]), loser=_seat_name(game.seats[1 - winner])
    )
