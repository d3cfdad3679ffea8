"""The command that shows a player's rating and results."""

from __future__ import annotations

from ...i18n import _, ngettext
from ...rules.errors import GameError
from ...store.values import Standing
from ...text import sentences
from .call import Call
from .lookup import look_up, require, shown_name


def stats(call: Call) -> list[str]:
    """[<nick> [<nick>]]

    Shows a player's rating and results, by default your own. With two nicks, shows how they have
    done against each other.
    """
    if call.is_relayed and not call.names:
        raise GameError("Name a player: another plugin runs this, so it cannot mean you.")
    if len(call.names) > 2:
        raise GameError("Name one player, or two for their games against each other.")
    player, *other = (require(call, look_up(call, each)) for each in call.names or [call.who.nick])
    if other:
        return [_head_to_head(call, player, other[0])]
    history = call.storage.history
    text = _("Against the {level} computer: {wins} won, {losses} lost, {ties} tied.")
    tallies = history.computer_tallies(player).items()
    against = sentences(*(text.format(level=level, **tally._asdict()) for level, tally in tallies))
    won = history.tournaments.won_by(player.id)
    titles = ngettext("{count} tournament won.", "{count} tournaments won.", won)
    first = sentences(rating_of(call, player), titles.format(count=won) if won else None)
    return [first, against] if against else [first]


def _head_to_head(call: Call, player: Standing, opponent: Standing) -> str:
    if player.id == opponent.id:
        raise GameError("Name two different players.")
    tally = call.storage.history.head_to_head(player, opponent)
    if any(tally):
        text = _("{first} against {second}: {wins} won, {losses} lost, {ties} tied.")
    else:
        text = _("{first} and {second} have played no rated game together.")
    return text.format(first=shown_name(player), second=shown_name(opponent), **tally._asdict())


def rating_of(call: Call, player: Standing) -> str:
    if player.rating is None:
        return _("{name} has played no rated game yet.").format(name=shown_name(player))
    if player.provisional:
        text = _("{name}: rating {rating} (provisional), number {place} of {rated}.")
    else:
        text = _("{name}: rating {rating}, number {place} of {rated}.")
    place, rated = call.storage.history.rankings.place(player.network, player.rating)
    return sentences(
        text.format(name=shown_name(player), rating=round(player.rating), place=place, rated=rated),
        # Translators: Counts of games. Word it so that any number fits.
        _("{wins} won, {losses} lost, {ties} tied.").format(**player.tally._asdict()),
    )
