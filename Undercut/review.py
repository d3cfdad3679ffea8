"""The `ucreview` command."""

from __future__ import annotations

from concurrent.futures import Future

from gameroom.bot import faults
from gameroom.bot.commands.call import Call
from gameroom.cpu import undercut as cpu
from gameroom.cpu.undercut import Habit, HabitKind, Loss, Review
from gameroom.rules.errors import GameError
from gameroom.text import clauses, percent, sentences

from .i18n import _, ngettext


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
    return clauses(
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
    count = habit.count
    text = {
        HabitKind.FAVOURITE: ngettext(
            "You picked {pick} {count} time out of {out_of}.",
            "You picked {pick} {count} times out of {out_of}.",
            count,
        ),
        HabitKind.REPEATS: ngettext(
            "You repeated your last pick {count} time out of {out_of}.",
            "You repeated your last pick {count} times out of {out_of}.",
            count,
        ),
        HabitKind.COPIES: ngettext(
            "You copied your opponent's last pick {count} time out of {out_of}.",
            "You copied your opponent's last pick {count} times out of {out_of}.",
            count,
        ),
        HabitKind.UNDERCUTS_LAST: ngettext(
            "You picked one below your opponent's last pick {count} time out of {out_of}.",
            "You picked one below your opponent's last pick {count} times out of {out_of}.",
            count,
        ),
        HabitKind.STEPS_UP: ngettext(
            "You picked one above your last pick {count} time out of {out_of}.",
            "You picked one above your last pick {count} times out of {out_of}.",
            count,
        ),
        HabitKind.STEPS_DOWN: ngettext(
            "You picked one below your last pick {count} time out of {out_of}.",
            "You picked one below your last pick {count} times out of {out_of}.",
            count,
        ),
        HabitKind.ALTERNATES: ngettext(
            "You went back to your pick of two rounds before {count} time out of {out_of}.",
            "You went back to your pick of two rounds before {count} times out of {out_of}.",
            count,
        ),
        HabitKind.FOLLOWS: ngettext(
            "You picked {pick} after your own {after} {count} time out of {out_of}.",
            "You picked {pick} after your own {after} {count} times out of {out_of}.",
            count,
        ),
        HabitKind.ANSWERS: ngettext(
            "You picked {pick} after your opponent's {after} {count} time out of {out_of}.",
            "You picked {pick} after your opponent's {after} {count} times out of {out_of}.",
            count,
        ),
        HabitKind.NEVER_REPEATS: ngettext(
            "You changed your pick {count} time out of {out_of}.",
            "You changed your pick {count} times out of {out_of}.",
            count,
        ),
    }[habit.kind].format(pick=habit.pick, after=habit.after, count=count, out_of=habit.out_of)
    return sentences(_("You have a habit that can be exploited."), text)
