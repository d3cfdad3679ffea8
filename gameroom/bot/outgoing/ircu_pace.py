"""Computes ircu's pace: it charges seconds for each line, and stops reading a client in debt."""

from __future__ import annotations

from .. import uptime

_SECONDS_A_LINE = 2
_BYTES_A_SECOND = 120
# ircu stops reading at a debt of 10, and counts in whole seconds.
_CREDIT_SECONDS = 9
_UNCHARGED_BYTES = len("PRIVMSG \r\n")
# Less than ircu charges for any line, so that ircu is never taken for a faster server.
_LEAST_SECONDS_A_LINE = 1.5
_NEVER_OWED_SECONDS = 60


class Pace:
    def __init__(self) -> None:
        # When the debt is paid off, and the earliest that it could be.
        self._paid_at = self._paid_at_best = 0.0

    def charge(self, size: int) -> None:
        now, length = uptime.seconds(), max(0, size - _UNCHARGED_BYTES)
        self._paid_at = max(self._paid_at, now) + _SECONDS_A_LINE + length // _BYTES_A_SECOND
        self._paid_at_best = max(self._paid_at_best, now) + _LEAST_SECONDS_A_LINE

    def use_up_credit(self) -> None:
        """Correct the debt, because the server has just read a line that it had held back."""
        self._paid_at = max(self._paid_at, uptime.seconds() + _CREDIT_SECONDS + 1 + _SECONDS_A_LINE)

    @property
    def wait(self) -> float:
        """The seconds until ircu would read a further line at once."""
        return max(0.0, self._paid_at - _CREDIT_SECONDS - uptime.seconds())

    @property
    def is_beyond_ircu(self) -> bool:
        """Whether far more has been sent than ircu would have read by now."""
        return self._paid_at_best - uptime.seconds() > _NEVER_OWED_SECONDS
