"""Imitations of the stock limits of servers that the tests cannot install.

The relay and the stage both use them. Times are in seconds, on any clock.
"""

from .client import BOT


class FloodCount:
    """Solanum's count of the lines to one client or channel, which runs down by one a second."""

    MOST, PENALTY = 10, 2

    def __init__(self):
        self._count = self._counted_at = 0
        self._is_deaf = False

    def admits(self, now):
        second = int(now)
        if second > self._counted_at + 1:
            self._count = max(0, self._count - (second - self._counted_at))
            self._counted_at = second
            self._is_deaf &= self._count > 0
        if self._is_deaf:
            return False
        self._is_deaf = self._count >= self.MOST
        self._count += self.PENALTY if self._is_deaf else 1
        return not self._is_deaf


class Lenient:
    version = ""

    def passes(self, sender, target, now):
        """Whether somebody else's line reaches the bot or its channel."""
        return True

    def refusal(self, command, target, now):
        """The server's answer to a line of the bot's that it drops, without a prefix, or None."""

    def cost(self, line):
        """The seconds of debt for a line of the bot's. At ten the server stops reading."""
        return 0


class Ircu(Lenient):
    """Undernet and QuakeNet. Only its pace is imitated."""

    version = "u2.10.12.19"

    def cost(self, line):
        return 2 + len(line.partition(b" ")[2].rstrip()) // 120


class _Counting(Lenient):
    def __init__(self):
        self._counts = {}

    def passes(self, sender, target, now):
        return self._counts.setdefault(target, FloodCount()).admits(now)

    def refusal(self, command, target, now):
        if target.startswith("#") and not self.passes(BOT, target, now):
            return f"NOTICE {BOT} :*** Message to {target} throttled due to flooding"
        return None


class Solanum(_Counting):
    """Libera.Chat, with nobody voiced. It remembers 15 targets, of which the last five can be
    people who wrote first, and allows ten new ones and then one a minute."""

    version = "solanum-1.0-dev"

    def __init__(self):
        super().__init__()
        self._targets, self._paid_at = [None] * 15, float("-inf")

    def passes(self, sender, target, now):
        is_passed = super().passes(sender, target, now)
        if is_passed and target == BOT and sender not in self._targets[:10]:
            _put(self._targets, sender, 10)
        return is_passed

    def refusal(self, command, target, now):
        if target not in self._targets:
            if self._paid_at > now + 9 * 60:
                return f"707 {BOT} {target} :Targets changing too fast, message dropped"
            self._paid_at = max(self._paid_at, now) + 60
        _put(self._targets, target, 0)
        return super().refusal(command, target, now)


class Oftc(_Counting):
    """It takes a PRIVMSG for 20 different people in all."""

    version = "hybrid-7.2.2+oftc1.7.3"

    def __init__(self):
        super().__init__()
        self._accepted = set()

    def refusal(self, command, target, now):
        if command == "PRIVMSG" and not target.startswith("#"):
            if len(self._accepted | {target}) > 20:
                return f"494 {BOT} {target} :cannot answer you while you are +g"
            self._accepted.add(target)
        return super().refusal(command, target, now)


class Unreal(Lenient):
    """UnrealIRCd, for a client that it does not know: four recipients, then one in 15 seconds."""

    version = "UnrealIRCd-6.1.8"

    def __init__(self):
        self._targets, self._next_at = [None] * 4, float("-inf")

    def refusal(self, command, target, now):
        if target.startswith("#"):
            return None
        if target not in self._targets:
            if now < self._next_at:
                self._next_at += 2
                wait = f"Please wait {int(self._next_at - now)} seconds."
                return f"439 {BOT} {target} :Message target change too fast. {wait}"
            self._next_at = max(self._next_at, now - 3 * 15) + 15
        _put(self._targets, target, 0)
        return None

    def cost(self, line):
        return 1 + len(line.rstrip()) // 90


def _put(targets, target, place):
    """Move a target to a place in a list of fixed length. A new one pushes the last one out."""
    targets.pop(targets.index(target) if target in targets else -1)
    targets.insert(place, target)


LIMITS = {None: Lenient, "ircu": Ircu, "solanum": Solanum, "oftc": Oftc, "unreal": Unreal}
