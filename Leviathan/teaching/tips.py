"""The tips that a newcomer gets. Each lesson is empty on a turn on which it would not help."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from gameroom.cpu.leviathan.advice import obvious_moves, ways_to_win
from gameroom.cpu.leviathan.learners import liked_moves
from gameroom.cpu.leviathan.reasons import forecast
from gameroom.rules import leviathan as rules
from gameroom.rules.leviathan import Move, View
from gameroom.rules.leviathan.pieces import MOTION, OPPOSITE, REST, RUN, TRAP, ZERO
from gameroom.rules.leviathan.previews import run_ahead
from gameroom.sessions.game import Tip
from gameroom.text import Scene, listed, percent, sentences

from ..i18n import _
from ..messages import terms
from .hint import topic_of

# No hand has come back by then, in any variant.
_TURNS_WITH_TIPS = 12
_HINT_FROM_TURN = 3
_PIECES_FROM_TURN = 2


def tip(
    scene: Scene, view: View, given: Collection[str], can_hint: bool, is_first_game: bool = True
) -> Tip | None:
    """Return the most urgent lesson that suits this turn and has not been given."""
    if not view.is_my_turn or view.deal_number > 1 or len(view.own_moves) >= _TURNS_WITH_TIPS:
        return None
    for name, text in _lessons(scene, view, can_hint, is_first_game):
        if text and name not in given:
            return Tip(name, _("Tip: {text}").format(text=text))
    return None


def _lessons(
    scene: Scene, view: View, can_hint: bool, is_first_game: bool
) -> Iterator[tuple[str, str]]:
    """Each with its name, the most urgent first."""
    if is_first_game:
        yield "moving", _moving(view)
    yield "face_down", _face_down(view)
    yield "twin", _twin(view)
    if is_first_game:
        text = _("{kinds}. Within a kind, the higher number is the stronger.")
        yield "kinds", text.format(kinds=terms.what_beats_what())
        text = _(
            "A hit alone scores nothing. Points come from 3 hits in a row, and from shapes at the"
            " end of the snake, the line of all the characters laid. A mark such as (+3) is the"
            " shape that a character would score if played alone. A loser scores only a run."
        )
        yield "scoring", text
    else:
        text = _("{leave} resigns, and {rules} explains the clock and equal scores.")
        yield "game", text.format(leave=scene.command("leave"), rules=scene.command("rules game"))
    yield "challenge", _piece(scene, view, "challenge")
    yield "run", _run(view)
    yield "streak", _streak(scene, view)
    if can_hint and len(view.own_moves) >= _HINT_FROM_TURN and len(view.hand) > 1:
        text = _("Not sure what to play? {hint} suggests a move, and says why.")
        yield "hint", text.format(hint=scene.command("hint"))
    yield "leading", _leading(scene, view)
    for topic in ("mon", OPPOSITE, ZERO, MOTION, TRAP):
        yield topic, _piece(scene, view, topic)


def _moving(view: View) -> str:
    best = obvious_moves(view)[0].character
    text = _(
        'To move, send me a character, such as "{move}": its kind is {kind}, its number {number}'
        " and its side {side}. One of you leads, the other answers, and the stronger character"
        " takes (wins) the hit."
    )
    kind = terms.lettered(best.kind)
    return text.format(move=best, kind=kind, number=best.number, side=best.side)


def _twin(view: View) -> str:
    for shown in view.snake[-2:]:
        if shown.seat != view.seat and shown.character in view.dealt:
            text = _(
                "You were both dealt {character}. That can happen: each character gets its number"
                " (1 to 20) and its side at random."
            )
            return text.format(character=shown.character)
    return ""


def _face_down(view: View) -> str:
    if not any(shown.is_face_down for shown in terms.set_by_opponent(view)):
        return ""
    rule = _(
        "[?] lies face down. It may only be hiding, or it may be a trap that makes one of your"
        " characters lose its hit, or steals your points."
    )
    if move := next((each for each in liked_moves(view) if each.piece == REST), None):
        text = _('"{move}" spends an extra to turn it up and disarm it.')
        return sentences(rule, text.format(move=move))
    return rule


def _streak(scene: Scene, view: View) -> str:
    if not view.hits or view.streak(holder := view.hits[-1]) < 2:
        return ""
    whose = _("{name} has a streak going.")
    if holder == view.seat:
        whose = _("You have a streak going.")
    rule = _("The third hit in a row scores 5, and each further one 2. A lost hit ends a streak.")
    return sentences(whose.format(name=scene.names[holder]), rule)


def _run(view: View) -> str:
    if not any(each.run for each in rules.preview(view)):
        return ""
    before = (shown.character.kind for shown in view.snake[-2:] if shown.character)
    first, second, third = map(terms.kind_name, (*before, *run_ahead(view, 1)))
    return _(
        "In a run, the kinds follow a fixed order in which each beats the next: after {first} and"
        " {second} comes {third}. A run scores its length, even in a lost hit."
    ).format(first=first, second=second, third=third)


def _leading(scene: Scene, view: View) -> str:
    text = _(
        "Unless a shape pays more, lead what is hard to beat, and leaves your opponent nothing to"
        " score. {status} shows the whole snake, so you can count the kinds that are gone."
    )
    return "" if view.lead or len(view.hand) < 2 else text.format(status=scene.command("status"))


def _piece(scene: Scene, view: View, topic: str) -> str:
    """The rule of a challenge, mon or an extra, with the use of it that the computer likes best."""
    if len(view.own_moves) < _PIECES_FROM_TURN or (topic == TRAP and view.lead):
        return ""
    moves = liked_moves(view) if topic in (MOTION, TRAP) else ways_to_win(view)
    move = next((each for each in moves if topic_of(each) == topic), None)
    if move is None:
        return ""
    rule = {
        "challenge": _("A challenge lets numbers and dice decide, instead of kinds."),
        "mon": _("Mon adds to a number, and 200 ahead beats any kind."),
        OPPOSITE: _("With the extra Opposite, the weaker character takes the hit."),
        ZERO: _("The extra zero beats any lead, but makes no shape."),
        MOTION: _('"{move}" also fights your last lost hit again, and wins it back.'),
        TRAP: _(
            '"{move}" sets a trap for its own kind, number or side, as you choose. The next'
            " such character that your opponent lays face up is caught, and loses its hit."
        ),
    }[topic]
    spent = _("What you spend is gone for this deal, so it may be better kept. Help: {command}.")
    return sentences(
        rule.format(move=move),
        None if topic in (MOTION, TRAP) else _outcome(scene, view, move),
        spent.format(command=scene.command(f"rules {topic}")),
    )


def _outcome(scene: Scene, view: View, move: Move) -> str:
    """The prompt does not mark these points, since the character would lose alone."""
    _move, chance, points, _beats = forecast(view, move)
    text = _('"{move}" takes this hit.')
    if chance < 1:
        text = _('"{move}" takes this hit {odds} of the time.')
    # A run that is not sure is scored only in a lost hit.
    won = (each for each, is_sure in points.values() if is_sure or each.bonus != RUN)
    gains = listed([terms.scored_gain(each.points, each) for each in won if each.seat == view.seat])
    return sentences(
        text.format(move=move, odds=percent(min(chance, 0.99))),
        _("The hit scores {gains}.").format(gains=gains) if gains else None,
        terms.trap_warning(scene, view),
    )
