"""What is known of each family of IRC servers, as they come, with their stock limits."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple


class Intake(NamedTuple):
    """A limit on the private lines that reach one client. The server drops the rest, and tells only
    their senders."""

    burst: int
    lines_a_second: float
    # From a burst until the server surely passes lines again.
    deaf_seconds: float
    # Whether a sender who has voice or ops in a shared channel is exempt.
    spares_voiced: bool


@dataclass(frozen=True)
class ServerProfile:
    """The defaults are careful enough for a server that we do not know."""

    # A pattern for the version in the server's greeting.
    version: str = ""
    # How much the bot may send before the server has answered a PING. Both limits leave
    # room for a reply of another plugin. ircu disconnects a client at 1,024 bytes, and charges 2
    # seconds for the shortest line, which an urgent one would wait behind.
    unread_bytes: int = 600
    unread_lines: int = 5
    # The server reads a client at the pace that `outgoing.ircu_pace` computes.
    charges_by_length: bool = False
    # The bytes of target and text that a prompt should keep to, if a longer one costs more.
    prompt_bytes: int = 512
    intake: Intake | None = None
    # One PRIVMSG to two nicks is known to be safe. On Solanum it is unsafe.
    takes_two_targets: bool = False
    # The people whom a client can go on messaging while new ones are refused. ircu remembers 20
    # targets, and the games' channel is one.
    remembered_recipients: int = 19
    # The numeric that refuses a PRIVMSG where a NOTICE would get through.
    notice_after: str | None = None
    # The channel modes that hide members: delayed join and auditorium.
    hiding_modes: str = "Ddu"


UNKNOWN = ServerProfile()
_TEN_THEN_NONE = Intake(burst=10, lines_a_second=1, deaf_seconds=15, spares_voiced=False)
# Libera.Chat. Solanum disconnects at 20 unread lines.
SOLANUM = ServerProfile(
    "solanum|charybdis",
    unread_bytes=2000,
    unread_lines=12,
    intake=_TEN_THEN_NONE._replace(spares_voiced=True),
    hiding_modes="",
)
# EFnet.
RATBOX = replace(SOLANUM, version="ircd-ratbox", intake=_TEN_THEN_NONE)
# On OFTC each recipient of a PRIVMSG goes on the sender's accept list, which holds 20.
OFTC = replace(RATBOX, version=r"hybrid-.*\+oftc", notice_after="494")
# UnrealIRCd remembers 10 recipients only for a client that is identified or has a reputation.
UNREALIRCD = ServerProfile("unreal", remembered_recipients=4)
# Undernet and QuakeNet. Voice helps only through CPRIVMSG, and +u hides only parting messages.
IRCU = ServerProfile(
    r"u2\.10\.", charges_by_length=True, prompt_bytes=239, takes_two_targets=True, hiding_modes="Dd"
)
# ircd-hybrid 8 disconnects at 2,560 unread bytes, and passes ten private lines in two seconds.
HYBRID = ServerProfile(
    r"hybrid-(1:)?8\.",
    unread_bytes=2000,
    unread_lines=20,
    intake=Intake(burst=10, lines_a_second=2, deaf_seconds=3, spares_voiced=False),
)
# InspIRCd disconnects at 8,192 unread bytes, and reads a line a second.
INSPIRCD = ServerProfile("inspircd", unread_bytes=6000, unread_lines=20, takes_two_targets=True)


@cache
def profile_of(version: str) -> ServerProfile:
    known = (SOLANUM, RATBOX, OFTC, UNREALIRCD, IRCU, HYBRID, INSPIRCD)
    return next((each for each in known if re.match(each.version, version, re.I)), UNKNOWN)
