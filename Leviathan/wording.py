"""What Leviathan says during a game."""

from __future__ import annotations

from collections.abc import Sequence

from gameroom.cpu.leviathan.advice import Advice
from gameroom.rules.leviathan import DealStarted, Event, Move, View
from gameroom.rules.leviathan.settings import CONTINUED, EVEN, KNOCKOUT, UNEVEN
from gameroom.sessions.game import News, Settings, Wording
from gameroom.text import Scene, sentences, total

from .i18n import _
from .messages import narration, terms, verdict
from .messages.prompt import hand, prompt
from .teaching import rulebook
from .teaching.hint import hint
from .teaching.tips import tip


def _title(variant: str, knockout_limit: int, goal: int) -> str:
    title = "Leviathan"
    if variant.endswith(KNOCKOUT) and knockout_limit:
        title = _("Leviathan ({variant}, limit {limit})").format(
            variant=variant, limit=knockout_limit
        )
    elif variant != EVEN:
        title += f" ({variant})"
    # Translators: A game's title: it is played until a score of {goal}.
    return _("{game} to {goal}").format(game=title, goal=goal) if goal else title


def _by_seat(text: str, counts: Sequence[int]) -> str:
    return text.format(first=counts[0], second=counts[1])


class LeviathanWording(Wording[View, Move, Event]):
    has_review = True

    rules = staticmethod(rulebook.look_up)
    narrate = staticmethod(narration.narrate)
    next_up = staticmethod(narration.next_up)
    tip = staticmethod(tip)

    def title(self, settings: Settings) -> str:
        return _title(settings["variant"], settings["knockout_limit"], settings["goal"])

    def introduction(self) -> str:
        return _(
            "Leviathan is a battle of sea creatures: two players lay them in one long snake, and"
            " score the shapes that it makes."
        )

    def other_ways(self, scene: Scene) -> str:
        text = _("{daily} plays the deal of the day, the same for everybody.")
        return text.format(daily=scene.command("daily"))

    def start_choices(self) -> str:
        return _(
            "These can go with that: even or uneven, knockout [limit] or continued, goal <points>."
        )

    def opening(self, scene: Scene, view: View) -> str:
        uneven = _by_seat(_("{first} characters and mon play against {second}."), view.hand_sizes)
        how = _("One leads, one answers, and the stronger character takes the hit.")
        where = _("I send your hands in private; reply there with a character.")
        return sentences(
            None if scene.private and view.settings.mode != KNOCKOUT else how,
            _("It stays to be answered again.") if view.settings.mode == KNOCKOUT else None,
            uneven if view.settings.deal == UNEVEN else None,
            _("The small hand comes back.") if view.settings.mode == CONTINUED else None,
            narration.head_start(scene, view),
            None if scene.private else where,
            _("Help: {rules}.").format(rules=scene.command("rules")),
        )

    def status(self, scene: Scene, view: View) -> str:
        return sentences(
            _("Deal {number}.").format(number=view.deal_number) if view.settings.goal else None,
            total(scene, view.scores),
            _by_seat(_("Hits: {first} and {second}."), view.hit_counts),
            _by_seat(_("In hand: {first} and {second}."), view.hand_sizes),
            terms.snake_end(view, len(view.snake)),
            _("The lead is {lead}.").format(lead=terms.lead(view.lead)) if view.lead else None,
        )

    def wants_prompt(self, events: Sequence[Event], awaited: bool) -> bool:
        return awaited or any(isinstance(event, DealStarted) for event in events)

    def prompt(self, scene: Scene, view: View, seat: int, space: int) -> str:
        return prompt(scene, view, space)

    def recap(self, scene: Scene, view: View, news: Sequence[News]) -> str:
        return narration.recap(scene, view, [each.events for each in news])

    def hand(self, scene: Scene, view: View, seat: int, space: int) -> str:
        return hand(scene, view, space)

    def blind_prompt(self, scene: Scene) -> str:
        return scene.updated(_("To see your hand: /msg {bot} lvhand")).format(bot=scene.bot)

    def keep_it_secret(self, scene: Scene) -> str:
        text = _(
            "Hide, traps and zero are secret, so that move is not played. Send such moves in"
            " private: /msg {bot} <move>"
        )
        return text.format(bot=scene.bot)

    def hint(self, scene: Scene, view: View, seat: int, advice: Advice) -> str:
        return hint(scene, advice)

    def summary(self, view: View) -> str:
        title = _title(view.settings.variant, view.settings.knockout_limit, view.settings.goal)
        if view.deal_number > 1:
            title = _("{title}, deal {number}").format(title=title, number=view.deal_number)
        if not view.fights:
            return _("{title}: no hit was played.").format(title=title)
        text = _("{title}, hit by hit (> and < open towards the winner): {fights}")
        return text.format(title=title, fights=" ".join(verdict.fights(view)))
