"""The answer to `lvhint`: the computer's choice, and what speaks for it."""

from __future__ import annotations

from collections.abc import Iterator

from gameroom.cpu.leviathan import Explanation, share_beaten
from gameroom.rules.leviathan import BEATS, SIGNS, Move, View, preview
from gameroom.rules.leviathan.pieces import HIDE, OPPOSITE, STREAK, TRAP, ZERO
from gameroom.rules.leviathan.previews import still_set
from gameroom.rules.leviathan.strength import OVERWHELMING
from gameroom.text import Scene, bold, listed, percent, sentences

from ..i18n import _, ngettext
from ..messages import terms


def hint(scene: Scene, view: View, advice: Explanation) -> str:
    return sentences(
        _("Hint: play {move}.").format(move=bold(scene, str(advice.move))),
        *reasons(view, advice),
        warning(scene, view, advice),
        _help(scene, advice.move),
    )


def reasons(view: View, advice: Explanation) -> list[str]:
    """What speaks for a move, if no trap springs."""
    return list(filter(None, (_prospect(view, advice), *_gains(view, advice), *_effects(advice))))


def warning(scene: Scene, view: View, advice: Explanation) -> str:
    return "" if advice.disarms else terms.trap_warning(scene, view)


def hit_gains(advice: Explanation) -> str:
    """What the move scores if it takes its hit."""
    gains = [terms.shape_gain(advice.formation)] if advice.formation else []
    if advice.streak:
        gains.append(terms.gain(advice.streak, STREAK))
    return _("The hit scores {gains}.").format(gains=listed(gains)) if gains else ""


def _help(scene: Scene, move: Move) -> str:
    topic = "challenge" if move.piece in SIGNS else move.piece or (move.mon and "mon")
    return _("Help: {command}.").format(command=scene.command(f"rules {topic}")) if topic else ""


def _prospect(view: View, advice: Explanation) -> str:
    move = advice.move
    if advice.wins or advice.odds == 1:
        return _("It takes the hit.")
    if advice.odds is not None:
        text = _("The challenge takes the hit {odds} of the time.")
        return text.format(odds=percent(min(advice.odds, 0.99)))
    if advice.wins is False:
        return _given_up(view)
    if move.piece == ZERO:
        return _("Only a zero can beat it.")
    share = share_beaten(view, move)
    if view.lead:
        text = _("The lead is face down, and this beats about {share} of what it could be.")
        return text.format(share=percent(round(share, 1)))
    assert view.seat is not None
    held = view.hand_sizes[1 - view.seat]
    text = _("It beats about {count} of the {held} in your opponent's hand.")
    return sentences(_holds(move), text.format(count=round(share * held), held=held))


def _given_up(view: View) -> str:
    if not any(each.wins for each in preview(view)):
        return _("It gives up this hit, which none of your characters would take alone.")
    if len(view.hand) > 1 and all(view.hand_sizes):
        return _("It gives up this hit, so you answer next and need not lead.")
    return _("It gives up this hit.")


def _holds(move: Move) -> str:
    if move.piece == OPPOSITE and move.character.number + move.mon > OVERWHELMING:
        return ""
    own = move.character.kind
    first, second = terms.hunters(own) if move.piece == OPPOSITE else BEATS[own]
    text = _("It holds against {first} and {second}.")
    return text.format(first=terms.kind_name(first), second=terms.kind_name(second))


def _gains(view: View, advice: Explanation) -> Iterator[str]:
    if advice.wins is not False:
        yield hit_gains(advice)
        yield _denied(view, advice)
    if advice.wins and view.seat is not None and view.streak(1 - view.seat) >= 2:
        yield _("It breaks your opponent's streak.")
    if advice.run and not advice.wins:
        yield _("Even in a lost hit it scores {gain}.").format(gain=terms.shape_gain(advice.run))


def _denied(view: View, advice: Explanation) -> str:
    # A trap of the seat's own could take those points even in a lost hit.
    if not advice.denies or advice.trap or any(move.trigger for move in still_set(view)):
        return ""
    text = ngettext(
        "The hit keeps {count} point from your opponent.",
        "The hit keeps {count} points from your opponent.",
        advice.denies,
    )
    return text.format(count=advice.denies)


def _effects(advice: Explanation) -> Iterator[str]:
    if advice.trap:
        yield {
            "kind": _("The trap catches the next character of its kind."),
            "number": _("The trap catches the next character of its number."),
            "side": _("The trap catches the next character of its side."),
            "run": _("The trap steals the next points for a run."),
            "pattern": _("The trap steals the next points for a pattern."),
            "alike": _("The trap steals the next points for alike."),
            "streak": _("The trap steals the next points for a streak."),
        }[advice.trap]
        if advice.move.piece == TRAP:
            yield _("A caught character loses its hit.")
    if advice.move.open:
        # Translators: Players type the word open, so it stays.
        yield _("With open, the trap lies face up.")
    if advice.move.piece == HIDE:
        yield _("Face down, it leaves no shape to build on.")
    if advice.regains:
        yield _("Its Motion takes back the hit lost to {winner}.").format(winner=advice.regains)
    if advice.motion_points:
        yield _("That adds {gain} for a streak.").format(gain=advice.motion_points)
    if advice.disarms:
        yield _("Its Rest clears what your opponent has set.")
    if advice.breaks_run:
        yield _("It breaks the run.")
