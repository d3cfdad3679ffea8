"""A real Limnoria in the test's own process, with a pretend server and a clock that can jump."""

from .bot import Stage
from .network import CHANNEL, Said

__all__ = ["CHANNEL", "Said", "Stage"]
