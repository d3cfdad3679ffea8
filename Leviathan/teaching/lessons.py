"""What a tip can teach. A lesson is empty on a turn on which it would not help."""

from __future__ import annotations

from typing import Callable

from gameroom.cpu.leviathan import explain
from gameroom.rules import leviathan as rules
from gameroom.rules.leviathan import SIGNS, Character, Move, Preview, View
from gameroom.rules.leviathan.formations import streak_bonus
from gameroom.rules.leviathan.legality import allows
from gameroom.rules.leviathan.pieces import MOTION, NUMBERS, OPPOSITE, REST, TRAP, ZERO
from gameroom.rules.leviathan.previews import beats_lead, run_ahead, unseen_kinds
from gameroom.rules.leviathan.settings import COPIES_OF_A_KIND
from gameroom.rules.leviathan.strength import OVERWHELMING
from gameroom.text import Scene, percent, sentences

from ..i18n import _, ngettext
from ..messages import terms
from .hint import hit_gains

Lesson = Callable[[Scene, View], str]

_HINT_FROM_TURN = 3
_PIECES_FROM_TURN = 2
_FAIR_ODDS = 0.4


def lessons(can_hint: bool, is_first_game: bool) -> list[Lesson]:
    """The most urgent first."""
    first = [_moving, _face_down, _twin, _kinds, _scoring]
    basics = [*(first if is_first_game else [_face_down, _twin, _game]), _challenge, _run, _streak]
    pieces = [_mon, _opposite, _zero, _motion, _trap]
    return [*basics, *([_hint] if can_hint else []), _leading, *pieces]


def _moving(scene: Scene, view: View) -> str:
    best = max(rules.preview(view), key=lambda each: bool(each.wins)).character
    text = _(
        'To move, send me a character, such as "{move}": its kind is {kind}, its number {number}'
        " and its side {side}. One of you leads, the other answers, and the stronger character"
        " takes (wins) the hit."
    )
    kind = terms.lettered(best.kind)
    return text.format(move=best, kind=kind, number=best.number, side=best.side)


def _game(scene: Scene, view: View) -> str:
    text = _("{leave} resigns, and {rules} explains the clock and equal scores.")
    return text.format(leave=scene.command("leave"), rules=scene.command("rules game"))


def _twin(scene: Scene, view: View) -> str:
    for shown in view.snake[-2:]:
        if shown.seat != view.seat and shown.character in view.dealt:
            text = _(
                "You were both dealt {character}. That can happen: each character gets its number"
                " (1 to 20) and its side at random."
            )
            return text.format(character=shown.character)
    return ""


def _kinds(scene: Scene, view: View) -> str:
    text = _("{kinds}. Within a kind, the higher number is the stronger.")
    return text.format(kinds=terms.what_beats_what())


def _scoring(scene: Scene, view: View) -> str:
    rule = _(
        "A hit alone scores nothing. Points come from 3 hits in a row, and from shapes at the end"
        " of the snake, the line of all the characters laid."
    )
    for each in rules.preview(view):
        if each.formation and each.wins is not False:
            text = _('If "{move}" takes the hit, it scores {gain}.')
            example = text.format(move=each.character, gain=terms.shape_gain(each.formation))
            return sentences(rule, example, terms.trap_warning(scene, view))
    return sentences(rule, _("I mark the shape that a character would score if played alone."))


def _hint(scene: Scene, view: View) -> str:
    if len(view.own_moves) < _HINT_FROM_TURN or len(view.hand) < 2:
        return ""
    text = _("Not sure what to play? {hint} suggests a move, and says why.")
    return text.format(hint=scene.command("hint"))


def _face_down(scene: Scene, view: View) -> str:
    if not any(shown.is_face_down for shown in terms.set_by_opponent(view)):
        return ""
    rule = _(
        "[?] lies face down. It may only be hiding, or it may be a trap that makes one of your"
        " characters lose its hit, or steals your points."
    )
    for character in _able(view, REST)[:1]:
        text = _('"{move}" spends an extra to turn it up and disarm it.')
        return sentences(rule, text.format(move=Move(character, REST)))
    return rule


def _streak(scene: Scene, view: View) -> str:
    assert view.seat is not None
    if view.streak(view.seat) >= 2:
        text = _(
            "You have a streak going: the third hit in a row scores {third}, and each further one"
            " {further}. Losing a hit ends it."
        )
    elif view.streak(1 - view.seat) >= 2:
        text = _(
            "{name} has a streak going: the third hit in a row scores {third}, and each further"
            " one {further}. Taking a hit ends it."
        )
    else:
        return ""
    name = scene.names[1 - view.seat]
    return text.format(name=name, third=streak_bonus(3), further=streak_bonus(4))


def _run(scene: Scene, view: View) -> str:
    ahead = run_ahead(view, 1)
    able = [(each.character, each.run) for each in rules.preview(view) if each.run]
    if not (able or (ahead and view.tail[0].run)):
        return ""
    before = (shown.character for shown in view.snake[-2:])
    first, second = (terms.kind_name(character.kind) for character in before if character)
    order = _(
        "In a run, the kinds follow a fixed order in which each beats the next: after {first} and"
        " {second} comes {third}."
    ).format(first=first, second=second, third=terms.kind_name(ahead[0]))
    if not able:
        return sentences(order, _("You hold none, so your move ends this run."))
    character, run = able[0]
    example = _('"{move}" scores {gain}, even if it loses the hit.')
    warning = terms.trap_warning(scene, view)
    return sentences(order, example.format(move=character, gain=run.points), warning)


def _leading(scene: Scene, view: View) -> str:
    assert view.seat is not None
    if view.lead or len({character.kind for character in view.hand}) < 2:
        return ""
    copies = COPIES_OF_A_KIND[view.settings.deal]
    left = unseen_kinds(view)

    def unseen(*kinds: str) -> int:
        return sum(left[kind] for kind in kinds)

    def risk(character: Character) -> float:
        higher = 1 - character.number / max(NUMBERS)
        return unseen(*terms.hunters(character.kind)) + unseen(character.kind) * higher

    safest = min(view.hand, key=risk)
    count = unseen(*terms.hunters(safest.kind))
    text = ngettext(
        'Lead what is hard to beat. The kinds that beat "{move}" are {first} and {second}; with'
        " {copies} of each kind in the deck, {name} can hold only {count} such character.",
        'Lead what is hard to beat. The kinds that beat "{move}" are {first} and {second}; with'
        " {copies} of each kind in the deck, {name} can hold only {count} such characters.",
        count,
    )
    if not count:
        text = _(
            'Lead what is hard to beat. The kinds that beat "{move}" are {first} and {second};'
            " with {copies} of each kind in the deck, {name} can hold none of them."
        )
    first, second = map(terms.kind_name, terms.hunters(safest.kind))
    name = scene.names[1 - view.seat]
    lesson = text.format(
        move=safest, first=first, second=second, copies=copies, name=name, count=count
    )
    more = _("{status} shows the whole snake.").format(status=scene.command("status"))
    return sentences(lesson, more)


def _challenge(scene: Scene, view: View) -> str:
    if not view.kit.issuperset(SIGNS) or len(view.own_moves) < _PIECES_FROM_TURN:
        return ""
    losers = [each.character for each in _in_need(view)]
    moves = [Move(each, "*") for each in losers if allows(view.means, "*", each.side)]
    odds, move = max(((explain(view, move).odds or 0, move) for move in moves), default=(0, None))
    if move is None or odds < _FAIR_ODDS:
        return ""
    text = _(
        'A challenge lets numbers decide instead of kinds. "{move}" multiplies its number by a roll'
        " of the dice, and takes this hit {odds} of the time."
    )
    lesson = text.format(move=move, odds=percent(min(odds, 0.99) if odds < 1 else 1))
    limits = _("Each of + - * / works once, as does each superiority piece: {rules}.")
    limits = limits.format(rules=scene.command("rules kit"))
    return sentences(lesson, _if_won(scene, view, move), limits)


def _mon(scene: Scene, view: View) -> str:
    lead = view.lead
    if not (view.mon and lead and lead.shown.character):
        return ""
    kind, number = lead.shown.character.kind, lead.shown.character.number + lead.mon
    for each in _in_need(view):
        character = each.character
        mon = number - character.number + (1 if character.kind == kind else OVERWHELMING)
        if 0 < mon <= view.mon and beats_lead(lead, character, mon):
            text = _(
                'Mon adds to a number, and {margin} ahead beats any kind. "{move}" takes this hit.'
            )
            move = Move(character, mon=mon)
            lesson = text.format(move=move, margin=OVERWHELMING)
            return sentences(lesson, _if_won(scene, view, move))
    return ""


def _opposite(scene: Scene, view: View) -> str:
    for each in _in_need(view):
        if view.lead and beats_lead(view.lead, each.character, opposite=True):
            text = _('"{move}" turns the result round, and takes this hit.')
            lesson = _extra(scene, view, move := Move(each.character, OPPOSITE), text)
            return lesson and sentences(lesson, _if_won(scene, view, move))
    return ""


def _zero(scene: Scene, view: View) -> str:
    assert view.seat is not None
    weakest = min(view.hand, key=lambda character: character.number)
    if view.lead is None and view.streak(view.seat) >= 2:
        text = _('"{move}" leads a zero, which only another zero can beat.')
    elif view.lead and all(each.wins is False for each in rules.preview(view)):
        text = _('"{move}" takes this hit whatever the lead is, but makes no shape.')
    else:
        return ""
    return _extra(scene, view, Move(weakest, ZERO), text)


def _motion(scene: Scene, view: View) -> str:
    for character in _able(view, MOTION):
        if explain(view, move := Move(character, MOTION)).regains:
            text = _('"{move}" also fights your last lost hit again, and wins it back.')
            return _extra(scene, view, move, text)
    return ""


def _trap(scene: Scene, view: View) -> str:
    if view.lead or len(view.hand) < 2:
        return ""
    text = _(
        '"{move}" lies face down as a trap. The next character of its side that your opponent lays'
        " face up is caught, and a caught character loses its hit."
    )
    return _extra(scene, view, Move(view.hand[0], TRAP, "side"), text)


def _extra(scene: Scene, view: View, move: Move, text: str) -> str:
    """`text` is about `move`, which spends an extra."""
    assert move.piece is not None
    if len(view.own_moves) < _PIECES_FROM_TURN or move.character not in _able(view, move.piece):
        return ""
    more = _("That spends an extra; {hand} lists them.").format(hand=scene.command("hand"))
    return sentences(text.format(move=move), more)


def _if_won(scene: Scene, view: View, move: Move) -> str:
    """The prompt does not mark these points, since the character would lose alone."""
    return sentences(hit_gains(explain(view, move)), terms.trap_warning(scene, view))


def _able(view: View, piece: str) -> list[Character]:
    return [character for character in view.hand if allows(view.means, piece, character.side)]


def _losers(view: View) -> list[Preview]:
    return [each for each in rules.preview(view) if each.wins is False]


def _in_need(view: View) -> list[Preview]:
    """The characters that would lose, and would do better with the hit than any that takes it."""
    best = max((each.points_if_won for each in rules.preview(view) if each.wins), default=-1)
    return [each for each in _losers(view) if each.points_if_won > best]
