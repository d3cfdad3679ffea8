"""The `ucreview` command."""

from __future__ import annotations

from concurrent.futures import Future

from gameroom.bot import faults
from gameroom.bot.commands.call import Call
from gameroom.cpu import undercut as cpu
from gameroom.cpu.undercut import Habit, HabitKind, Loss, Review
from gameroom.rules.errors import GameError
from gameroom.text import percent, sentences

from .i18n import _


def review(call: Call) -> None:
    runner, nick = call.runner, call.who.nick
    if call.place():
        raise GameError("Finish your game first, then ask again.")
    place = runner.lobby.last_place(call.who)
    if place is None or not place.view.rounds:
        raise GameError("You have played no round in the last few minutes. Ask after a game.")
    view, seat = place.view, place.at

    def deliver(result: Future[Review]) -> None:
        try:
            lines = review_lines(result.result())
        except Exception as error:
            call.replies.refuse(faults.explain(error))
            return
        call.replies.say([f"{nick}: {line}" if call.channel else line for line in lines])

    key = place.table.id, seat, "review"
    runner.thinker.submit(key, lambda keep_going: cpu.review(view, seat), lambda: True, deliver)


def review_lines(found: Review) -> list[str]:
    if found.mistakes:
        picks = _("Mistakes, with the winning chance that each gave away: {losses}.").format(
            losses=_losses(
                found.mistakes, _("round {round}, {pick} instead of {better} ({amount})")
            )
        )
    else:
        picks = _("No mistakes: every pick was part of best play.")
    if found.hindsight:
        loss = _("round {round}, {pick} against {other} where {better} was best ({amount})")
        losses = _losses(found.hindsight[:1] if found.mistakes else found.hindsight, loss)
        picks = sentences(picks, _("Costliest in hindsight: {losses}.").format(losses=losses))
    caveat = None if found.exact else _("The figures are not exact at this goal.")
    return [sentences(picks, caveat), _habit(found.habit)]


def _losses(losses: tuple[Loss, ...], form: str) -> str:
    return "; ".join(
        form.format(
            round=loss.round,
            pick=loss.pick,
            better=loss.better,
            other=loss.other_pick,
            amount=percent(loss.amount),
        )
        for loss in losses
    )


def _habit(habit: Habit | None) -> str:
    if habit is None:
        return _("I found no habit to exploit.")
    what = {
        HabitKind.FAVOURITE: _("picked {pick}"),
        HabitKind.REPEATS: _("repeated your last pick"),
        HabitKind.COPIES: _("copied your opponent's last pick"),
        HabitKind.UNDERCUTS_LAST: _("picked one below your opponent's last pick"),
        HabitKind.STEPS_UP: _("picked one above your last pick"),
        HabitKind.STEPS_DOWN: _("picked one below your last pick"),
        HabitKind.ALTERNATES: _("went back to your pick of two rounds before"),
        HabitKind.FOLLOWS: _("picked {pick} after your own {after}"),
        HabitKind.ANSWERS: _("picked {pick} after your opponent's {after}"),
        HabitKind.NEVER_REPEATS: _("changed your pick"),
    }[habit.kind].format(pick=habit.pick, after=habit.after)
    text = _("A habit that can be exploited: you {what} {count} times out of {out_of}.")
    return text.format(what=what, count=habit.count, out_of=habit.out_of)
