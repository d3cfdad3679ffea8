"""What a table chooses before the first deal."""

from __future__ import annotations

from dataclasses import dataclass

EVEN = "even"
UNEVEN = "uneven"
END = "end"
KNOCKOUT = "knockout"
CONTINUED = "continued"

HAND_SIZES = {EVEN: (10, 10), UNEVEN: (13, 27)}
COPIES_OF_A_KIND = {EVEN: 4, UNEVEN: 8}
MODES = (END, KNOCKOUT, CONTINUED)
_VARIANTS = {
    "even": (EVEN, END),
    "knockout": (EVEN, KNOCKOUT),
    "uneven": (UNEVEN, END),
    "uneven-knockout": (UNEVEN, KNOCKOUT),
    "continued": (UNEVEN, CONTINUED),
}
VARIANTS = tuple(_VARIANTS)

DEFAULT_EXTRA_LIMIT = 3
DEFAULT_ZERO_LIMIT = 2
DEFAULT_KNOCKOUT_LIMITS = {EVEN: 0, UNEVEN: 2}
# Higher limits would change nothing: there are 7 extras, and no seat can win more than 27 hits.
MAX_EXTRA_LIMIT = 7
MAX_ZERO_LIMIT = 27
MAX_KNOCKOUT_LIMIT = 27
MAX_GOAL = 1000
MAX_HEAD_START = 100


@dataclass(frozen=True)
class Settings:
    """A `knockout_limit` of 0 is no limit, and a `goal` of 0 is one deal.

    `head_start` is the points that each deal gives its first leader before any move.
    """

    deal: str = EVEN
    mode: str = END
    extra_limit: int = DEFAULT_EXTRA_LIMIT
    zero_limit: int = DEFAULT_ZERO_LIMIT
    knockout_limit: int = 0
    goal: int = 0
    head_start: int = 0

    def __post_init__(self) -> None:
        if (self.deal, self.mode) not in _VARIANTS.values():
            raise ValueError(f"no variant has the deal {self.deal!r} and the mode {self.mode!r}")
        for name, highest in (
            ("extra_limit", MAX_EXTRA_LIMIT),
            ("zero_limit", MAX_ZERO_LIMIT),
            ("knockout_limit", MAX_KNOCKOUT_LIMIT),
            ("goal", MAX_GOAL),
            ("head_start", MAX_HEAD_START),
        ):
            if not 0 <= getattr(self, name) <= highest:
                raise ValueError(f"{name} must be from 0 to {highest}")

    @classmethod
    def for_variant(
        cls, variant: str, *, knockout_limit: int | None = None, **others: int
    ) -> Settings:
        """Make a named variant's settings. A `knockout_limit` of None is its deal's default."""
        if variant not in _VARIANTS:
            raise ValueError(f"the variant must be one of: {', '.join(VARIANTS)}")
        deal, mode = _VARIANTS[variant]
        if mode != KNOCKOUT:
            knockout_limit = 0
        elif knockout_limit is None:
            knockout_limit = DEFAULT_KNOCKOUT_LIMITS[deal]
        return cls(deal, mode, knockout_limit=knockout_limit, **others)

    @property
    def variant(self) -> str:
        return next(name for name, pair in _VARIANTS.items() if pair == (self.deal, self.mode))
