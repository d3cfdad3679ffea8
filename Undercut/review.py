"""The answer to `ucreview`."""

from __future__ import annotations

from gameroom.cpu import undercut as cpu
from gameroom.cpu.undercut import Habit, HabitKind, Loss
from gameroom.rules.undercut import Game
from gameroom.sessions.game import KeepGoing
from gameroom.text import Scene, percent, sentences

from .i18n import _, ngettext


def review(
    scene: Scene, game: Game, seat: int, level: str | None, keep_going: KeepGoing
) -> list[str]:
    """Lead with what cost most: a habit that was punished, else the mistakes, else luck."""
    if not game.public.rounds:
        return [_("You played no round in that game, so there is nothing to review.")]
    found = cpu.review(game.public, seat)
    caveat = None if found.exact else _("The chances are not exact at this goal.")
    mistakes = sentences(*map(_mistake, found.mistakes), caveat) if found.mistakes else ""
    if found.habit:
        # A pick that could be foreseen was not unlucky.
        lines = [_habit(found.habit), mistakes]
        return list(filter(None, lines if _was_costly(found.habit) else reversed(lines)))
    luck = _luck(found.luck) if found.luck else ""
    if mistakes:
        return [mistakes, sentences(luck, _("I found no clear habit."))]
    return [sentences(_("I found no mistake and no clear habit."), luck, luck and caveat)]


def _mistake(loss: Loss) -> str:
    text = _(
        "Round {round}: {pick} was a mistake. Against best play it left you a {after} chance to"
        " win, and {best} would have kept {before}."
    )
    return _filled(text, loss)


def _luck(loss: Loss) -> str:
    text = _(
        "Round {round} was bad luck: your {pick} was sound but met a {other}, and your chance to"
        " win fell from {before} to {after}."
    )
    return _filled(text, loss)


def _filled(text: str, loss: Loss) -> str:
    picks = {"pick": loss.pick, "other": loss.other_pick, "best": loss.best}
    chances = {"before": percent(loss.before), "after": percent(loss.after)}
    return text.format(round=loss.round, **picks, **chances)


def _was_costly(habit: Habit) -> bool:
    return habit.conceded > habit.scored


def _habit(habit: Habit) -> str:
    rounds = ngettext("{count} of {out_of} round", "{count} of {out_of} rounds", habit.out_of)
    rounds = rounds.format(count=habit.count, out_of=habit.out_of)
    what = {
        # Translators: {rounds} is "7 of 9 rounds".
        HabitKind.FAVOURITE: _("You picked {pick} in {rounds}."),
        HabitKind.REPEATS: _("You repeated your last pick in {rounds}."),
        HabitKind.COPIES: _("You copied your opponent's last pick in {rounds}."),
        HabitKind.UNDERCUTS_LAST: _("You picked one below your opponent's last pick in {rounds}."),
        HabitKind.STEPS_UP: _("You picked one above your last pick in {rounds}."),
        HabitKind.STEPS_DOWN: _("You picked one below your last pick in {rounds}."),
        HabitKind.ALTERNATES: _("You went back to your last pick but one in {rounds}."),
        HabitKind.FOLLOWS: _("After your own {after}, you picked {pick} in {rounds}."),
        HabitKind.ANSWERS: _("After your opponent's {after}, you picked {pick} in {rounds}."),
        HabitKind.NEVER_REPEATS: _("You changed your pick in {rounds}."),
    }[habit.kind].format(pick=habit.pick, after=habit.after, rounds=rounds)
    cost = _("That habit cost you nothing on balance, but an opponent can exploit it.")
    if _was_costly(habit):
        cost = _(
            "That habit cost you: in those {count} rounds together you scored {scored} and your"
            " opponent {conceded}, and you were undercut in {undercuts} of them."
        )
    cost = cost.format(**vars(habit))
    return sentences(what, cost, _("Make your picks harder to foresee."))
