"""The rules of Leviathan.

    match = new_match(Settings.for_variant("even"), chance := RandomChance(rng))
    (seat,) = match.awaited
    move = read_move("r6y hide", match.view(seat))    # UnreadableMove, IllegalMove
    match, events = match.play(move, chance)

A `Match` is immutable and holds every secret. Its seats are those of the first deal throughout.
Two things may be shown: `match.view(seat)` to that seat (`view(None)` to anyone), and the events,
which are all public. `str()` gives the written form of a `Character`, a `Move`, a `Rate` and a
`Shown` place in the snake.

- From a view alone: `legal_moves`, `preview` and `read_move`, whose refusals may
  name the hand and so are private.
- From text alone: `looks_like_move` and `mentions_secret`.
- Records: `to_record`, `from_record`, and `replay` for each step with its events. `match.hits`
  lists each hit's winning seat.

A search plays on `deal.Deal`, the mutable state under a match.
"""

from .chance import Hands, RandomChance
from .events import (
    DealEnded,
    DealStarted,
    Event,
    HitSettled,
    Laid,
    MotionFought,
    Rested,
    Retired,
    Scored,
    TookBack,
    TrapSprung,
    TurnedUp,
)
from .formations import RING, Formation
from .legality import legal_moves
from .match import Match, new_match
from .notation import looks_like_move, mentions_secret, parse_move, read_move
from .pieces import (
    BEATS,
    EXTRAS,
    KIND_NAMES,
    KINDS,
    KIT,
    SIGNS,
    SUPERIORITIES,
    TRAP_POINTS,
    TRIGGERS,
    Character,
    Move,
)
from .previews import Preview, preview, run_ahead
from .rate import Rate, rate_of
from .records import Step, from_record, replay, to_record
from .settings import (
    DEFAULT_EXTRA_LIMIT,
    DEFAULT_ZERO_LIMIT,
    MAX_EXTRA_LIMIT,
    MAX_GOAL,
    MAX_HEAD_START,
    MAX_KNOCKOUT_LIMIT,
    MAX_ZERO_LIMIT,
    VARIANTS,
    Settings,
)
from .view import Lead, Shown, View

# The public interface. The other names are for this project's own use.
__all__ = [
    "RandomChance",
    "Settings",
    "from_record",
    "legal_moves",
    "new_match",
    "read_move",
    "to_record",
]
