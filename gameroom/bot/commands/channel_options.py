"""Showing and setting options."""

from __future__ import annotations

from ...rules.errors import GameError
from ...text import plain, quoted, sentences
from ..limnoria.i18n import _
from ..options import can_hold_options
from .call import Call

_UNSET = "unset"


def set_option(call: Call) -> list[str]:
    """[<channel>] <option> <value>|unset

    Sets an option for the channel; unset returns it to the default. For channel ops. A table keeps
    the options that it opened with.
    """
    options, network = call.plugin.options, call.network.name
    usage = "setoption " + _("#channel <option> <value>")
    if call.words and call.words[0].lower() in options.by_owner and not call.channel:
        channel, words = "", call.words
    else:
        channel, words = call.channel_and_words(usage)
        call.require_op(channel)
    if not words:
        raise GameError(
            "Give an option and its value, as in {example}. The options are: {names}.",
            example=call.command("setoption allow_game true"),
            names=", ".join(options.by_channel),
        )
    name, text = options.resolve(words[0], network, channel), plain(" ".join(words[1:]))
    before = call.option(name, channel)
    if name in options.by_owner:
        _set_for_bot(call, name, text)
    elif not can_hold_options(channel):
        raise GameError(
            "Limnoria cannot store options for a channel named {channel}. The bot's owner can set"
            " them for the whole network with config network.",
            channel=quoted(channel),
        )
    elif text.lower() == _UNSET:
        options.unset(name, network, channel)
    else:
        options.set(name, options.by_channel[name].parse(text), network, channel)
    after = call.option(name, channel)
    if name in options.by_owner:
        # Translators: Reports a change that has been made.
        done = _("Set {name} {before}-->{after} for the whole bot.")
    else:
        done = _("Set {name} {before}-->{after} for {channel}.")
    done = done.format(
        name=name, before=str(before) or '""', after=str(after) or '""', channel=channel
    )
    try:
        options.save()
    except OSError as error:
        raise GameError(
            "{name} is {value} for now, but I cannot write my config file ({cause}), so a crash"
            " would undo it. The bot's owner needs to check the disk.",
            name=name,
            value=after,
            cause=error.strerror,
        ) from None
    if (name, after) == ("grace", 0):
        return [sentences(done, _("Whoever leaves a game now loses it at once."))]
    return [done]


def show_options(call: Call) -> list[str]:
    """[<channel>]

    Shows the channel's options.
    """
    usage = "showoptions " + _("#channel")
    channel, words = call.channel_and_words(usage)
    if words:
        raise GameError("Name a channel or nothing, as in {usage}", usage=call.command(usage))
    is_public = call.network.is_in(channel) and not call.network.is_secret(channel)
    if not (is_public or call.is_inside(channel) or (not call.channel and call.is_op(channel))):
        # The same for a channel that does not exist, so that it does not tell of a secret one.
        raise GameError("Ask in that channel, or in private while you are in it.")
    names = [*call.plugin.options.by_channel, "moves_per_minute"]
    return [", ".join(f"{name}={call.option(name, channel)}" for name in names)]


def _set_for_bot(call: Call, name: str, text: str) -> None:
    options = call.plugin.options
    if not call.is_owner:
        raise GameError(
            "{name} is for the whole bot. Its owner sets it with: config plugins.{plugin}.{name}",
            name=name,
            plugin=options.plugin,
        )
    option = options.by_owner[name]
    options.group.get(name).setValue(
        option.default if text.lower() == _UNSET else option.parse(text)
    )
