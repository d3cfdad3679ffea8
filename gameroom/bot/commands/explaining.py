"""The commands that explain: the help, and the rules."""

from __future__ import annotations

from ...i18n import _
from ...sessions.party.party import Party
from ...sessions.session import Session
from ...sessions.table.table import Table
from ...text import sentences
from .call import Call
from .session_kinds import kind_of, own_groups

QUIT = "quit"


def introduce(call: Call) -> list[str]:
    """takes no arguments

    Says what the game is, and how to start. In private during a game, says what you can type now.
    """
    if call.channel is None and (session := _present_session(call)):
        return [_what_now(call, session)]
    if call.game.levels:
        text = _("Type {cpu} to play the computer, or {start} to open a table. {rules} explains.")
    else:
        text = _("Type {start} to open a table. {rules} explains.")
    names = {"cpu": "start cpu", "start": "start", "rules": "rules"}
    scene = call.scene
    how = text.format(**{key: scene.command(name) for key, name in names.items()})
    where = None if call.channel else _("Games between people start in a channel.")
    more = call.wording.other_ways(scene)
    return [sentences(call.wording.introduction(), how, more, where)]


def _present_session(call: Call) -> Session | None:
    """Return what the caller is playing, the most pressing first."""
    tables = [place.table for place in (call.place(), *call.slow_places()) if place]
    groups = [] if call.room.is_busy(call.who) else own_groups(call)
    return next(iter([*groups, *tables]), None)


def _what_now(call: Call, session: Session) -> str:
    """Tell a player what they can type, or after the word quit only how to stop."""
    table = session if isinstance(session, Table) and session.is_playing else None
    how = _("To resign, type {leave}") if table else _("To stop playing, type {leave}")
    how = how.format(leave=call.command("leave"))
    if call.words == [QUIT]:
        return how
    if table is None:
        return sentences(kind_of(session).describe(call, session).rstrip(".") + ".", how)
    uses = {
        "status": _("{command} shows the position."),
        "hand": _("{command} shows your hand."),
        "hint": _("{command} suggests a move.") if table.computer and not table.daily else "",
        "rules": _("{command} tells the rules."),
    }
    known = (name for name in uses if name in call.plugin.commands)
    listed = (uses[name].format(command=call.command(name)) for name in known)
    return sentences(_("To move, send me your move here."), *listed, how)


def rules(call: Call) -> list[str]:
    """[<topic>]

    Tells the rules.
    """
    topic = " ".join(call.words).lower() or None
    if topic == Party.name and call.game.party:
        missed = _(
            "A round that you miss scores as its worst pick, and a latecomer starts level with"
            " the last."
        )
        start = _("{party} in a channel opens one.").format(party=call.command("party"))
        lines = [call.game.party.explain(), sentences(missed, start)]
    else:
        lines = call.wording.rules(call.scene, topic, call.option)
    if call.channel:
        # In a channel, topic after topic would trip Limnoria's flood guard.
        command = call.room.scene_in(None).command("rules")
        text = _("To read on, ask me in private: /msg {bot} {rules}")
        lines[-1] = sentences(lines[-1], text.format(bot=call.network.nick, rules=command))
    return lines
