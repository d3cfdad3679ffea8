"""What is said at a party. A dozen players have to fit in one line, and no list alerts anybody."""

from __future__ import annotations

from collections.abc import Mapping

from ...i18n import _
from ...text import Scene, bold, listed, sentences, unhighlighted
from .party import Party


def invitation(party: Party, scene: Scene, rules: str) -> str:
    return sentences(
        _("A party of {rounds} rounds begins, for everybody here!").format(rounds=party.rounds),
        rules,
        _("To play: /msg {bot} 3").format(bot=scene.bot),
    )


def welcome(party: Party, pick: int) -> str:
    text = _(
        "Got your {pick}; you can change it until the round closes. Results come in {channel}:"
        " send me a new number after each. I will not answer those."
    )
    return text.format(pick=pick, channel=party.channel)


def result(party: Party, scene: Scene, scores: Mapping[int, int]) -> str:
    """Word a round whose picks the players still hold, and whose scores are in their totals."""
    groups = (
        f"{bold(scene, str(number))} ({score:+}): "
        + " ".join(unhighlighted(each.who.nick) for each in party.players if each.pick == number)
        for number, score in scores.items()
    )
    picks = "; ".join(groups) or _("nobody picked")
    text = _("Round {round}/{rounds}: {picks}.")
    return sentences(text.format(round=party.round, rounds=party.rounds, picks=picks), total(party))


def total(party: Party) -> str:
    """Word the totals. Scripts read this sentence, so it is never translated."""
    ranked = sorted(party.players, key=lambda player: -player.total)
    entries = ", ".join(f"{unhighlighted(each.who.nick)}({each.total})" for each in ranked)
    return f"Total: {entries}." if ranked else ""


def next_round(party: Party) -> str:
    return _("The last round counts double!") if party.round == party.rounds else ""


def status(party: Party, scene: Scene) -> str:
    text = _("The party is in round {round} of {rounds}. To play: /msg {bot} 3")
    return text.format(round=party.round, rounds=party.rounds, bot=scene.bot)


def reminder(party: Party) -> str:
    names = listed([player.who.nick for player in party.missing])
    return _("No pick yet from {names}.").format(names=names)


def verdict(party: Party, scene: Scene) -> str:
    best = max((player.total for player in party.players), default=0)
    names = [player.who.nick for player in party.players if player.total == best]
    if not any(player.total for player in party.players):
        return _("The party is over, with no winner.")
    if len(names) > 1:
        return bold(scene, _("The party is a tie between {names}!").format(names=listed(names)))
    return bold(scene, _("{name} wins the party!").format(name=names[0]))
