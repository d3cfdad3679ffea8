"""Asking to be called when somebody wants a game."""

from __future__ import annotations

from ...rules.errors import GameError
from ..limnoria.i18n import _
from ..options import read_flag
from .call import Call


def notify(call: Call) -> list[str]:
    """[<channel>] [on|off]

    With on, I call you when somebody in the channel is waiting for an opponent or opens a
    tournament, at most once an hour. Alone, it shows your setting.
    """
    channel, words = call.channel_and_words("notify #channel on")
    network, subscriptions = call.network, call.storage.subscriptions
    keys, wish = call.identities.keys(call.who), read_flag(" ".join(words))
    if words and wish is None:
        raise GameError("Say on or off, as in {example}", example=call.command("notify on"))
    if wish and not (words == call.words or network.members.get(call.who.nick, channel)):
        raise GameError("Join {channel} first, and I have to be there too.", channel=channel)
    if words:
        with call.storage.transaction():
            if wish:
                call.identities.keep(call.identities.person(call.who))
            for key in keys:
                subscriptions.set(network.name, channel, key, on=bool(wish) and key == keys[0])
    if subscriptions.has(network.name, channel, keys):
        text = _(
            "{nick}: notices are on in {channel}. I call you when somebody there wants a game, at"
            " most once an hour. {off} ends that."
        )
    else:
        text = _("{nick}: notices are off in {channel}. {on} turns them on.")
    where = "" if words == call.words else f"{channel} "
    on, off = (call.command(f"notify {where}{word}") for word in ("on", "off"))
    return [text.format(nick=call.who.nick, channel=channel, on=on, off=off)]
