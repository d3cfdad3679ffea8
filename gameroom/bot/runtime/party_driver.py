"""Stores a party's steps, and carries out their effects."""

from __future__ import annotations

from dataclasses import dataclass

from ...sessions.effects import CallSubscribers, Effect, Say
from ...sessions.events import Event, Noticed
from ...sessions.party import machine
from ...sessions.party.party import Party, dump
from . import speaker
from .loop import Driver, Step
from .notices import call_subscribers
from .room import Room


@dataclass
class PartyDriver(Driver[Party]):
    room: Room

    def step(self, party: Party, event: Event, now: float) -> Step[Party]:
        room = self.room
        assert room.game.party
        scene = room.scene_in(party.channel, color=party.options.color)
        can_speak, deaf_seconds = room.can_speak(party.channel), room.outbox.inbound.deaf_seconds
        context = machine.Context(room.game.party, room.rng, scene, can_speak, deaf_seconds)
        return machine.step(party, event, now, context)

    def store(self, before: Party | None, step: Step[Party]) -> list[Step[Party]]:
        party, storage = step[0], self.room.storage
        if before is None or (party.players, party.is_live) != (before.players, before.is_live):
            with storage.transaction():
                self._save(party)
        elif party.is_closed or dump(party) != dump(before):
            self.store_presence(party)
        return [step]

    def store_presence(self, party: Party) -> None:
        with self.room.storage.if_possible():
            self._save(party)

    def ignores(self, party: Party, event: Noticed) -> bool:
        return True

    def next_alarm(self, party: Party) -> float:
        return machine.next_alarm(party, self.room.alarms.now())

    def carry_out(self, party: Party, effects: list[Effect]) -> None:
        for effect in effects:
            if isinstance(effect, CallSubscribers):
                call_subscribers(self.room, party, effect)
            elif isinstance(effect, Say):
                self._say(party, effect)
        speaker.drop_if_unheard(self.room, party)

    def _say(self, party: Party, effect: Say) -> None:
        def in_this_round(space: int) -> str | None:
            present = self.room.lobby.parties.get(party.id)
            return effect.text if present and present.round == party.round else None

        if isinstance(effect.to, str):
            speaker.whisper(self.room, effect.to, in_this_round, key=None)
        else:
            speaker.proclaim(self.room, party, effect)

    def _save(self, party: Party) -> None:
        """Keep no name once the last line is out."""
        if party.is_closed or not (party.is_live or party.last_line):
            self.room.storage.journal.delete(party.id)
        else:
            self.room.storage.journal.save(party.id, dump(party))
