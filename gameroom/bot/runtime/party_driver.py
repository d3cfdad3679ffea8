"""Stores a party's steps, and carries out their effects."""

from __future__ import annotations

from dataclasses import dataclass

from ...sessions.effects import CallSubscribers, Effect, Say
from ...sessions.events import Event
from ...sessions.party import machine
from ...sessions.party.party import Party, dump
from .loop import Driver, Step
from .notices import call_subscribers
from .room import BotContext
from .speaker import Speaker


@dataclass
class PartyDriver(Driver[Party]):
    bot: BotContext
    speaker: Speaker

    def step(self, party: Party, event: Event, now: float) -> Step[Party]:
        bot = self.bot
        assert bot.game.party
        scene = bot.scene_in(party.channel, color=party.options.color)
        context = machine.Context(bot.game.party, bot.rng, scene, bot.can_speak(party.channel))
        return machine.step(party, event, now, context)

    def store(self, before: Party | None, step: Step[Party]) -> list[Step[Party]]:
        party, storage = step[0], self.bot.storage
        if before is None or (party.players, party.is_live) != (before.players, before.is_live):
            with storage.transaction():
                self._save(party)
        elif party.is_closed or dump(party) != dump(before):
            with storage.if_possible():
                self._save(party)
        return [step]

    def next_alarm(self, party: Party) -> float:
        return machine.next_alarm(party)

    def carry_out(self, party: Party, effects: list[Effect]) -> None:
        for effect in effects:
            if isinstance(effect, CallSubscribers):
                call_subscribers(self.speaker, party, effect)
            elif isinstance(effect, Say):
                self._say(party, effect)
        self.speaker.drop_if_unheard(party)

    def _say(self, party: Party, effect: Say) -> None:
        if isinstance(effect.to, str):
            self.speaker.whisper(effect.to, lambda space: effect.text, key=None)
        else:
            self.speaker.proclaim(party, effect)

    def _save(self, party: Party) -> None:
        """Keep no name once the last line is out."""
        if party.is_closed or not (party.is_live or party.last_line):
            self.bot.storage.journal.delete(party.id)
        else:
            self.bot.storage.journal.save(party.id, dump(party))
