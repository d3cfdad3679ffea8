"""Errors that are meant for a person to read."""

from __future__ import annotations

from typing import Callable


class GameError(Exception):
    """A refusal. The template is kept apart from its values so that it can be translated."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values

    def translated(self, translate: Callable[[str], str]) -> str:
        values = {
            name: value.translated(translate) if isinstance(value, GameError) else value
            for name, value in self.values.items()
        }
        return translate(self.template).format(**values)


class UnreadableMove(GameError):
    """The text is not a move. The message never quotes it: it may be a mistyped password."""


class IllegalMove(GameError):
    """The move is understood, but the rules do not allow it now."""


class BadRecord(GameError):
    """A record cannot be replayed; `move` is the index of the move at fault, if one is."""

    def __init__(self, template: str, /, *, move: int | None = None, **values: object) -> None:
        super().__init__(template, **values)
        self.move = move
