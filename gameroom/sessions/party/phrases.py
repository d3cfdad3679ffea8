"""What is said at a party. No list of names alerts anybody."""

from __future__ import annotations

from collections.abc import Mapping

from ...i18n import _, ngettext
from ...text import Scene, bold, listed, sentences, unhighlighted
from .party import Party


def invitation(party: Party, scene: Scene, rules: str) -> str:
    text = _("A party of {rounds} rounds begins, for everybody here!")
    return sentences(text.format(rounds=party.rounds), rules, _pick_now(scene))


def _pick_now(scene: Scene) -> str:
    return _("Pick now, in private: /msg {bot} 3").format(bot=scene.bot)


def receipt(party: Party, pick: int, is_first: bool) -> str:
    """Tell somebody who did not play in the last round which round their pick is in."""
    text = _("Got your {pick} for round {round}.").format(pick=pick, round=party.round)
    advice = _(
        "You can change it until the round closes. Results come in {channel}: send me a new number"
        " after each. I will not answer those."
    )
    level = _("You start level with the last player.") if party.round > 1 else None
    return sentences(text, level, advice.format(channel=party.channel)) if is_first else text


def result(party: Party, scene: Scene, scores: Mapping[int, int]) -> str:
    """Word a round whose picks the players still hold, and whose scores are in their totals."""

    def names(pick: int | None) -> list[str]:
        return [unhighlighted(each.seat.nick) for each in party.playing if each.pick == pick]

    groups = []
    for pick, score in sorted(scores.items(), key=lambda each: -each[1]):
        text = ngettext(
            "{names} picked {pick} ({score})", "{names} picked {pick} ({score})", len(names(pick))
        )
        shown = bold(scene, str(pick))
        groups.append(text.format(names=", ".join(names(pick)), pick=shown, score=f"{score:+}"))
    if scores and names(None):
        groups.append(_("no pick scores {score}").format(score=f"{min(scores.values()):+}"))
    picks = "; ".join(groups) or _("nobody picked")
    text = _("Round {round}/{rounds}: {picks}.")
    return sentences(text.format(round=party.round, rounds=party.rounds, picks=picks), total(party))


def total(party: Party) -> str:
    """Word the totals. Scripts read this sentence, so it is never translated."""
    ranked = sorted(party.playing, key=lambda player: -(player.total or 0))
    entries = ", ".join(f"{unhighlighted(each.seat.nick)}({each.total})" for each in ranked)
    return f"Total: {entries}." if ranked else ""


def next_round(party: Party, scene: Scene) -> str:
    text = _("Pick again now: /msg {bot} 3")
    if party.round == party.rounds:
        text = _("Pick now for the last round: /msg {bot} 3")
    return text.format(bot=scene.bot)


def status(party: Party, scene: Scene) -> str:
    text = _("The party is in round {round} of {rounds}.")
    text = text.format(round=party.round, rounds=party.rounds)
    return sentences(text, total(party), _pick_now(scene))


def reminder(party: Party) -> str:
    names = listed([player.seat.nick for player in party.missing])
    return _("No pick yet from {names}.").format(names=names)


def ask_again(party: Party, scene: Scene) -> str:
    names = [unhighlighted(each.seat.nick) for each in party.playing if each.pick is not None]
    return sentences(
        _("The server may have dropped picks on their way to me."),
        _("I have a pick from {names}.").format(names=listed(names)) if names else None,
        _("If I do not have yours, send it again: /msg {bot} 3").format(bot=scene.bot),
    )


def farewell(nick: str) -> str:
    return _("{nick} leaves the party.").format(nick=nick)


def verdict(party: Party, scene: Scene) -> str:
    best = max((player.total or 0 for player in party.playing), default=0)
    names = [player.seat.nick for player in party.playing if player.total == best]
    if not (party.has_winner and any(player.total for player in party.playing)):
        return _("The party is over, with no winner.")
    if len(names) > 1:
        return bold(scene, _("The party is a tie between {names}!").format(names=listed(names)))
    return bold(scene, _("{name} wins the party!").format(name=names[0]))
