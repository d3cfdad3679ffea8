"""The command that shows finished games, each only to those who may see it."""

from __future__ import annotations

import time

from ...i18n import _
from ...rules.errors import GameError
from ...rules.outcome import LEFT, RESIGNED, TIMEOUT
from ...store.values import Side, Standing, StoredGame
from ...text import quoted, sentences, unhighlighted
from ...web.labels import op_notes
from ...web.layout import game_path
from ..options import read_number
from .call import Call
from .lookup import find, look_up, shown_name

_LISTED_GAMES = 15


def replay(call: Call) -> list[str]:
    """[<id>|<nick>]

    Shows how a finished game went, by default your last one. With a nick, lists that player's
    latest games.
    """
    game_id = read_number(" ".join(call.words).lstrip("#"))
    if game_id is not None or not call.words:
        return _show(call, _last_game(call) if game_id is None else game_id)
    if len(call.names) != 1:
        raise GameError(
            "Give a game's number, as in {example}, or one nick.", example=call.command("replay 12")
        )
    return [_list(call, call.names[0])]


def _show(call: Call, game_id: int) -> list[str]:
    history = call.storage.history
    game = history.game(game_id, call.network.name)
    if not (game and _may_show(call, game)):
        # One answer for both, so that it does not tell that a hidden game exists.
        why = _("There is no such game to show here. Leave the number out for yours.")
        if call.channel is None and not all(call.records().values()):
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
    url = call.plugin.page_url(game_path(game.id)) if game.public else None
    tournament = history.tournaments.read(game.tournament or 0)
    notes = op_notes(game, tournament.stopped_by if tournament else None)
    summary = _("Its moves cannot be read.")
    if game.record:
        summary = call.wording.summary(call.game.restore(game.record).view(None))
    return list(filter(None, (sentences(heading, _ending(game), *notes, url), summary)))


def _list(call: Call, name: str) -> str:
    who, history = look_up(call, name), call.storage.history
    player = find(call, who)
    game_ids = _latest_games(call, player, _LISTED_GAMES) if player else []
    if not (player and game_ids):
        raise GameError(
            "I have no game of {name} to show here. Give a player's nick, or a game's number.",
            name=quoted(who.name),
        )
    entries = (_entry(call, game, player) for game in map(history.game, game_ids) if game)
    text = _("Latest games of {name}, by number: {games}.")
    return text.format(name=_quiet(call, shown_name(player)), games="; ".join(entries))


def _may_show(call: Call, game: StoredGame) -> bool:
    if game.public or call.channel:
        return game.public or call.is_typed_in(game.channel or "")
    has_played = (call.storage.history.has_played(each, game.id) for each in _proven(call))
    return game.id in _recent_games(call) or any(has_played)


def _proven(call: Call) -> list[Standing]:
    keys = [key for key, is_proven in call.records().items() if is_proven]
    return call.storage.history.find_all(call.network.name, keys)


def _recent_games(call: Call) -> list[int]:
    """List the finished games at which the caller still has a seat, which is proof for those."""
    places = [] if call.channel else call.lobby.past_players.find(call.who)
    return [place.table.game_id for place in places if not place.table.daily]


def _latest_games(call: Call, player: Standing, limit: int) -> list[int]:
    return call.storage.history.latest_games_of(player, limit, call.channel, _proven(call))


def _last_game(call: Call) -> int:
    history, network = call.storage.history, call.network.name
    selves = history.find_all(network, call.records())
    own = [game_id for each in selves for game_id in _latest_games(call, each, 1)]
    last = max((*own, *_recent_games(call)), default=0)
    if any(history.hidden_daily_of(each) > last for each in selves):
        raise GameError("Your last game was the daily deal. Its replay comes after midnight, UTC.")
    if not last and call.channel:
        last = history.last_game_in(network, call.channel) or 0
    if not last:
        raise GameError("There is no game to show yet. Finish one, or give a game's number.")
    return last


def _quiet(call: Call, name: str) -> str:
    return unhighlighted(name) if call.channel else name


def _entry(call: Call, game: StoredGame, player: Standing) -> str:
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
    other, gain = game.seats[1 - at], game.seats[at].gain
    opponent = _quiet(call, other.name) if other.name else _seat_name(other)
    entry = text.format(id=game.id, opponent=opponent)
    return f"{entry} ({gain:+})" if gain else entry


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
