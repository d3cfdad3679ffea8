"""What Undercut says during a game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Callable

from gameroom.cpu.undercut import Advice
from gameroom.rules.errors import GameError
from gameroom.rules.undercut import ALIASES, PICKS, VARIANTS, Round, View, pick_value
from gameroom.sessions.game import Settings, Wording
from gameroom.text import Scene, colored, percent, points, sentences, total

from .game import read_variant
from .i18n import _

_SUMMARY_ROUNDS = 60


def shown_pick(variant: str, pick: int, streak: int) -> str:
    """A pick with its streak, as the sum that gives its value."""
    if variant == "undercut" or streak == 1:
        return str(pick)
    if variant == "flaunt3":
        return f"{pick}+{streak - 1}"
    return f"{pick}{'x' if variant == 'flaunt1' else '^'}{streak}"


def repeats(variant: str) -> str:
    if variant == "undercut":
        return ""
    how = {
        "flaunt1": _("Repeating a pick multiplies it: 3, 3, 3 is worth {values}."),
        "flaunt2": _("Repeating a pick raises it to a power: 3, 3, 3 is worth {values}."),
        "flaunt3": _("Repeating a pick adds 1 each time: 3, 3, 3 is worth {values}."),
    }[variant]
    return how.format(values=", ".join(str(pick_value(variant, 3, streak)) for streak in (1, 2, 3)))


def scoring() -> str:
    return _(
        "You score your pick, unless the two picks differ by exactly 1: then the lower one"
        " undercuts, and scores both."
    )


class UndercutWording(Wording[View, int, Round]):
    has_review = True

    def title(self, settings: Settings) -> str:
        # Translators: A game's title: it is played until a score of {goal}.
        return _("{game} to {goal}").format(game=settings["variant"].title(), goal=settings["goal"])

    def introduction(self) -> str:
        return _(
            "Undercut is a duel of secret numbers: both players pick 1 to 5, and a pick just below"
            " the other scores both."
        )

    def other_ways(self, scene: Scene) -> str:
        return _("{party} is for the whole channel at once.").format(party=scene.command("party"))

    def start_choices(self) -> str:
        return _("A variant ({variants}) and a goal can go with that.").format(
            variants=", ".join(VARIANTS)
        )

    def rules(self, scene: Scene, topic: str | None, option: Callable[[str], Any]) -> list[str]:
        variant = read_variant((topic or option("variant")).replace(" ", ""))
        if variant is None:
            raise GameError(
                "The variants are: {variants}.", variants=", ".join((*VARIANTS, *ALIASES))
            )
        picking = _("{game}: each round, both players pick 1 to 5 in secret.")
        ending = _("The game ends when somebody reaches {goal}, and the higher score wins.")
        starting = _("{start} opens a table, and {cpu} plays the computer. Variants: {variants}.")
        return [
            sentences(picking.format(game=variant.title()), scoring(), repeats(variant)),
            sentences(
                ending.format(goal=option(f"{variant}_goal")),
                starting.format(
                    start=scene.command("start"),
                    cpu=scene.command("start cpu"),
                    variants=", ".join(VARIANTS),
                ),
            ),
        ]

    def opening(self, scene: Scene, view: View) -> str:
        if not scene.private:
            return self.blind_prompt(scene)
        picking = _("Each round, you both pick 1 to 5 in secret.")
        return sentences(picking, scoring(), repeats(view.variant))

    def narrate(self, scene: Scene, events: Sequence[Round], view: View) -> str:
        (played,) = events
        picks = [
            f"{name}: {shown_pick(view.variant, pick, streak)}"
            for name, pick, streak in zip(scene.names, played.picks, played.streaks)
        ]
        if played.undercutter is not None:
            picks[played.undercutter] += " " + colored(scene, _("(undercut!)"), "red")
        gains = [
            # Translators: {points} is a whole phrase, such as "7 points".
            _("{points} for {name}").format(points=points(gain), name=name)
            for name, gain in zip(scene.names, played.points)
        ]
        return f"{', '.join(picks)} // {', '.join(gains)}. {total(scene, played.scores)}"

    def status(self, scene: Scene, view: View) -> str:
        number = _("Round {number}.").format(number=len(view.rounds) + 1)
        if view.variant == "undercut" or not view.rounds:
            return sentences(number, total(scene, view.scores))
        last = view.rounds[-1]
        streaks = [
            # Translators: {pick} is the number that the player keeps picking.
            _("{name} {pick} ({streak} in a row)").format(name=name, pick=pick, streak=streak)
            for name, pick, streak in zip(scene.names, last.picks, last.streaks)
        ]
        return sentences(
            number,
            total(scene, view.scores),
            _("Streaks: {streaks}.").format(streaks=", ".join(streaks)),
        )

    def wants_prompt(self, events: Sequence[Round], awaited: bool) -> bool:
        return False

    def prompt(self, scene: Scene, view: View, seat: int, space: int) -> str:
        if view.rounds:
            return sentences(self.status(scene, view), self.blind_prompt(scene))
        text = _("You are playing {opponent}. Send me a number from 1 to 5 here, as in 3.")
        return text.format(opponent=scene.names[1 - seat])

    def blind_prompt(self, scene: Scene) -> str:
        if scene.private:
            return _("Send me your pick here, a number from 1 to 5.")
        return _("Send me your picks, 1 to 5, in private: /msg {bot} 3").format(bot=scene.bot)

    def keep_it_secret(self, scene: Scene) -> str:
        return sentences(
            _("Picks are secret, so that one is not played."), self.blind_prompt(scene)
        )

    def received(self, scene: Scene, seat: int) -> str:
        text = _("Got your pick. You can change it until {opponent} has picked.")
        return text.format(opponent=scene.names[1 - seat])

    def changed(self, move: int) -> str:
        return _("Your pick is changed to {pick}.").format(pick=move)

    def hint(self, scene: Scene, view: View, seat: int, advice: Advice) -> str:
        if advice.read:
            why = _("I expect {opponent} to pick {pick} ({chance}).").format(
                opponent=scene.names[1 - seat],
                pick=advice.read.pick,
                chance=percent(advice.read.chance),
            )
        else:
            mix = ", ".join(
                f"{pick} ({percent(chance)})"
                for pick, chance in zip(PICKS, advice.mix)
                if chance >= 0.005
            )
            why = _("I drew it from the mix that nothing can exploit here: {mix}.")
            why = (why if advice.exact else _("I drew it from this mix: {mix}.")).format(mix=mix)
        outlook = (
            _("With best play your winning chance is {chance}.")
            if advice.exact
            else _("With best play your winning chance is about {chance} (not exact).")
        )
        return sentences(
            _("Hint: pick {pick}.").format(pick=advice.move),
            why,
            outlook.format(chance=percent(advice.value)),
        )

    def summary(self, view: View) -> str:
        title = self.title({"variant": view.variant, "goal": view.goal})
        if not view.rounds:
            return _("{title}: no round was played.").format(title=title)
        rounds = [
            "-".join(
                f"{pick}{'!' * (seat == played.undercutter)}"
                for seat, pick in enumerate(played.picks)
            )
            for played in view.rounds[-_SUMMARY_ROUNDS:]
        ]
        skipped = "... " * (len(view.rounds) > _SUMMARY_ROUNDS)
        text = _("{title}, round by round (! is an undercut): {rounds}")
        return text.format(title=title, rounds=skipped + " ".join(rounds))
