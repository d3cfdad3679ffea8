"""The answers to `lvrules`."""

from __future__ import annotations

from typing import Any, Callable

from gameroom.rules import leviathan as rules
from gameroom.rules.errors import GameError
from gameroom.text import Scene

from . import terms
from .i18n import _
from .settings import BY_DEAL

_ALIASES = {
    **dict.fromkeys((name.lower() for name in rules.KIND_NAMES.values()), "kinds"),
    **dict.fromkeys(("kind", "character", "hit"), "kinds"),
    **dict.fromkeys(("run", "ring", "pattern", "alike", "streak", "formation"), "points"),
    **dict.fromkeys(("shape", "snake", "score", "scoring"), "points"),
    **dict.fromkeys(("rate", "sign", "superiority", *rules.SIGNS), "challenge"),
    **dict.fromkeys((pair.lower() for pair in rules.SUPERIORITIES), "challenge"),
    **dict.fromkeys(("extra", "kit"), "extras"),
    **dict.fromkeys(("mode", "variant"), "variants"),
    **dict.fromkeys(("uneven-knockout", "uneven knockout"), "knockout"),
    "move": "moves",
    "00": "zero",
    "joker": "opposite",
    "open": "trap",
    "devastating trap": "devastating",
    "end": "even",
}


def look_up(scene: Scene, topic: str | None, option: Callable[[str], Any]) -> list[str]:
    topics = {**_basics(scene), **_extras(option), **_variants(scene, option)}
    if topic is None:
        return _core(scene, ", ".join(topics))
    for word in (topic, topic.removesuffix("s")):
        if text := topics.get(_ALIASES.get(word, word)):
            return text.splitlines()
    raise GameError(_("The topics are: {topics}."), topics=", ".join(topics))


def _core(scene: Scene, topics: str) -> list[str]:
    return [
        _(
            "Leviathan: you hold characters such as R6Y (kind Ray, number 6, side Y) and lay them"
            " in one line, the snake. One player leads, the other answers, and the stronger takes"
            " the hit and leads next. {kinds}. Within a kind, the higher number."
        ).format(kinds=terms.what_beats_what()),
        _(
            "A hit alone scores nothing. Points come from 3 or more hits in a row, and from shapes"
            " at the end of the snake: runs, patterns and alike. Your private prompt marks them."
            " When a hand is empty, the higher score wins."
        ),
        _(
            "{start} opens a table, and {cpu} plays the computer. {more} tells more: {topics}."
        ).format(
            start=scene.command("start"),
            cpu=scene.command("start cpu"),
            more=scene.command("rules <topic>"),
            topics=topics,
        ),
    ]


def _basics(scene: Scene) -> dict[str, str]:
    return {
        "kinds": _(
            "{kinds}. A kind is written as its first letter. Within a kind the higher number"
            " takes the hit, and on equal numbers the lead does."
        ).format(kinds=terms.what_beats_what()),
        "points": _(
            "A character that takes its hit scores the best shape that it ends in the snake,"
            " whoever laid the rest; one that loses scores only a run. Run: 3 to 10 kinds in the"
            " order of the ring {ring}, from any place and round again; 1 point each. Alike: 3 to"
            " 5 of one kind, number or side; 1 point each.\n"
            "Pattern: 4, 5 or 6 with two kinds in turn score 4, 5 or 9; with two numbers or the"
            " two sides in turn, 4; the sides XXYYXXYY or YYXXYYXX, 4. Past its longest, a shape"
            " counts from 1 again. A zero or a face-down character breaks every shape. Streak:"
            " your third hit in a row scores 5, and each further one 2."
        ).format(ring=" ".join(rules.RING)),
        "moves": _(
            "Send me a character in private, or type {play} in the channel. R6 or R is enough if"
            " it fits only one in your hand. You may add one challenge (P8Y *) or one extra (R6Y"
            " opposite), and any mon (R6Y mon 40). Hide, traps and zero work only in private."
            " {hand} repeats your hand."
        ).format(play=scene.command("play R6Y"), hand=scene.command("hand")),
        "challenge": _(
            "Answer a face-up lead with a sign, as in P8Y *, and numbers decide instead of kinds."
            " Three dice with random signs give the rate, read left to right; a minus is dropped,"
            " 1 becomes 5, and 0 takes the hit as a zero does. + and * apply the rate to your"
            " number, - and / to the lead's, rounded down. Yours must end up higher.\n"
            "A challenge uses up its sign, and the piece that spells the lead's side and then"
            " yours: XX, XY, YX or YY. You have one of each in a deal. It does not count as an"
            " extra."
        ),
    }


def _extras(option: Callable[[str], Any]) -> dict[str, str]:
    return {
        "extras": _(
            "A move can carry one extra, as in R6Y hide: zero, opposite, hide, trap, devastating"
            " trap, motion or rest. You have one of each, and may use {limit} in a deal. Each has"
            " its own topic."
        ).format(limit=option("extra_limit")),
        "zero": _(
            "R6Y zero, in private: the character is spent unseen and lies as 00. It takes the hit"
            " unless a zero answers it, and it breaks every shape. Zeros and rates of 0 can take"
            " at most {hits} for you in a deal."
        ).format(hits=terms.hits(option("zero_limit"))),
        "opposite": _(
            "R6Y opposite: the weaker character takes this hit. If both players use it, the two"
            " cancel. It does not undo a zero or a catch."
        ),
        "hide": _(
            "R6Y hide, in private: the character lies face down as [?], just like a trap. It"
            " fights as itself, cannot be challenged and breaks every shape. It turns up when"
            " your opponent lays its kind face up."
        ),
        "trap": _(
            "R6Y trap kind (or number, or side), in private: the character lies face down as [?],"
            " and catches the next that your opponent lays face up with the same kind, number or"
            " side. That one loses its hit, and you score {kind} for kind, {number} for number or"
            " {side} for side. Add open to lay it face up, as R6Y!, where it can be part of a"
            " shape."
        ).format(**rules.TRAP_POINTS),
        "devastating": _(
            "R6Y trap run (or pattern, alike or streak), in private: the devastating trap lies"
            " face down as [?]. The next time your opponent would score that bonus, the points"
            " are yours instead. Add open to lay it face up, as R6Y!"
        ),
        "motion": _(
            "R6X motion, for side X only: the character also answers the winner of your last lost"
            " hit, by kind and number alone. If it is the stronger, that hit becomes yours, with"
            " any streak points that this adds. It cannot fight a zero or a face-down character."
        ),
        "rest": _(
            "R6Y rest, for side Y only: before the character lands, your opponent's face-down"
            " characters turn up and all their traps are disarmed."
        ),
    }


def _variants(scene: Scene, option: Callable[[str], Any]) -> dict[str, str]:
    limit = option("knockout_limit")
    if limit == BY_DEAL:
        retiring = _("In the uneven deal it retires after {hits}.")
        limit = rules.Settings.for_variant("uneven-knockout").knockout_limit
    else:
        retiring = _("It retires after {hits}.") if limit else _("It never retires.")
    return {
        "mon": _(
            "In the uneven deal the small hand gets mon: twice the larger sum of a hand's numbers,"
            " less the smaller sum. R6Y mon 40 spends 40 and adds it to the number for that hit."
            " That counts within a kind and in a challenge, and a number 200 or more ahead beats"
            " any kind."
        ),
        "variants": _(
            "The variants are {variants}; here it is {variant} unless you name one, as in"
            " {start}. Each has its own topic."
        ).format(
            variants=", ".join(rules.VARIANTS),
            variant=option("variant"),
            start=scene.command("start knockout"),
        ),
        "even": _(
            "{start}: 10 characters each, from a deck with 4 of each kind. The deal ends after"
            " the hit that empties a hand. The higher score wins; on equal scores, more hits do."
        ).format(start=scene.command("start even")),
        "uneven": _(
            "{start}: 13 characters against 27, from a deck with 8 of each kind. The small hand"
            " leads first, and has mon to raise its numbers. The deal ends after the hit that"
            " empties a hand."
        ).format(start=scene.command("start uneven")),
        "knockout": _(
            "{start}: the character that takes a hit stays as the lead, and the loser answers it"
            " again. It keeps no mon or Opposite, and scores no shape again. {retiring} {limited}"
            " sets such a limit, and 0 is none. The deal ends when the player to move has no"
            " character, or when none stays and a hand is empty."
        ).format(
            start=scene.command("start [uneven] knockout"),
            retiring=retiring.format(hits=terms.hits(limit)),
            limited=scene.command("start knockout 3"),
        ),
        "continued": _(
            "{start}: the uneven deal, but the small hand takes back its 13 characters whenever"
            " it runs out. The deal ends after the hit that empties the large hand."
        ).format(start=scene.command("start continued")),
        "goal": _(
            "{start}: deals follow each other, with the seats swapped and fresh kits, until one"
            " ends with somebody at 50 points or more. Points and hits carry over."
        ).format(start=scene.command("start goal 50")),
    }
