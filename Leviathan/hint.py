"""The answer to `lvhint`: the computer's choice, and what speaks for it."""

from __future__ import annotations

from collections.abc import Iterator

from gameroom.cpu.leviathan import Explanation
from gameroom.rules.leviathan import BEATS, KIND_NAMES, KINDS, Formation, View
from gameroom.rules.leviathan.pieces import DEVASTATING, HIDE, OPPOSITE, TRAP, ZERO
from gameroom.text import Scene, bold, listed, percent, points, sentences

from . import terms
from .i18n import _


def hint(scene: Scene, view: View, advice: Explanation) -> str:
    return sentences(
        _("Hint: play {move}.").format(move=bold(scene, str(advice.move))),
        _prospect(view, advice),
        *_gains(advice),
        *_effects(advice),
        None if advice.disarms else terms.trap_warning(scene, view),
    )


def _prospect(view: View, advice: Explanation) -> str:
    move = advice.move
    if advice.wins or advice.odds == 1:
        return _("It takes the hit.")
    if advice.odds is not None:
        text = _("The challenge takes the hit {odds} of the time.")
        return text.format(odds=percent(min(advice.odds, 0.99)))
    if advice.wins is False:
        return _("It gives up this hit, but did best when I played the deal out.")
    if view.lead:
        return _("It did best against my guesses at the face-down lead.")
    if move.piece == ZERO:
        return _("Only a zero can beat it.")
    own = move.character.kind
    prey = [
        kind for kind in KINDS if kind != own and (kind in BEATS[own]) != (move.piece == OPPOSITE)
    ]
    text = _("It holds against {kinds}, and did best against my guesses at the other hand.")
    return text.format(kinds=listed([KIND_NAMES[kind] for kind in prey]))


def _gains(advice: Explanation) -> Iterator[str]:
    if advice.wins is not False:
        gains = [_gain(advice.formation)] if advice.formation else []
        if advice.streak:
            gains.append(_("{gain} for your streak").format(gain=advice.streak))
        if gains:
            yield _("The hit scores {gains}.").format(gains=listed(gains))
        if advice.denies:
            text = _("The hit keeps {points} from your opponent.")
            yield text.format(points=points(advice.denies))
    if advice.run and not advice.wins:
        yield _("Even in a lost hit it scores {gain}.").format(gain=_gain(advice.run))


def _gain(formation: Formation) -> str:
    what = terms.bonus(formation.name, formation.of, formation.length)
    return _("{gain} for {what}").format(gain=formation.points, what=what)


def _effects(advice: Explanation) -> Iterator[str]:
    piece = advice.move.piece
    if piece == TRAP:
        yield _("The trap catches the next character of its {trigger}.").format(trigger=advice.trap)
    if piece == DEVASTATING:
        yield _("The trap steals the next {trigger} points.").format(trigger=advice.trap)
    if piece == HIDE:
        yield _("Face down, it leaves no shape to build on.")
    if advice.regains:
        yield _("Its Motion takes back the hit lost to {winner}.").format(winner=advice.regains)
    if advice.motion_points:
        yield _("That adds {gain} for a streak.").format(gain=advice.motion_points)
    if advice.disarms:
        yield _("Its Rest clears what your opponent has set.")
    if advice.breaks_run:
        yield _("It breaks the run.")
