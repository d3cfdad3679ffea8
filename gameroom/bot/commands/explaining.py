"""The commands that explain: the help, and the rules."""

from __future__ import annotations

from ...i18n import _
from ...sessions.party.party import Party
from ...sessions.table.table import Table
from ...text import sentences
from .call import Call
from .session_kinds import kind_of, own_groups


def introduce(call: Call) -> list[str]:
    """takes no arguments

    Says what the game is, and how to start. In private during a game, says what you can type now.
    """
    if call.channel is None and (advice := _what_now(call)):
        return advice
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


def _what_now(call: Call) -> list[str]:
    """Tell somebody who is playing what they can type, or with the word quit how to stop."""
    places = [call.place(), *call.slow_places()]
    table = next((place.table for place in places if place), None)
    groups = [] if call.room.is_busy(call.who) else own_groups(call)
    leave = call.command("leave")
    if groups:
        how = _("To stop playing, type {leave}").format(leave=leave)
        return [
            sentences(None if call.words else kind_of(groups[0]).describe(call, groups[0]), how)
        ]
    if table is None:
        return []
    how = _("To resign, type {leave}") if table.is_playing else _("To stop playing, type {leave}")
    return [sentences(None if call.words else _commands_at(call, table), how.format(leave=leave))]


def _commands_at(call: Call, table: Table) -> str:
    uses = {
        "status": _("{command} shows the position."),
        "hand": _("{command} shows your hand.") if table.is_playing else None,
        "hint": _("{command} suggests a move.") if table.computer and not table.daily else None,
        "rules": _("{command} tells the rules."),
    }
    return sentences(
        call.wording.blind_prompt(call.scene) if table.is_playing else None,
        *(
            text.format(command=call.command(name))
            for name, text in uses.items()
            if text and name in call.plugin.commands
        ),
    )


def rules(call: Call) -> list[str]:
    """[<topic>]

    Tells the rules.
    """
    topic = " ".join(call.names).lower() or None
    if topic == Party.name and call.game.party:
        missed = _(
            "A round that you miss scores as its worst pick, and a latecomer starts level with"
            " the last."
        )
        start = _("{party} in a channel opens one.").format(party=call.command("party"))
        lines = [call.game.party.explain(), sentences(missed, start)]
    else:
        lines = call.wording.rules(call.scene, topic, call.option)
    if call.channel and topic:
        # In a channel, topic after topic would trip Limnoria's flood guard.
        command = call.room.scene_in(None).command("rules")
        text = _("To read on, ask me in private: /msg {bot} {rules}")
        lines[-1] = sentences(lines[-1], text.format(bot=call.network.nick, rules=command))
    return lines
