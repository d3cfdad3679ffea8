"""The answers to `lvrules`."""

from __future__ import annotations

from typing import Any, Callable

from gameroom.cpu.leviathan import LEVELS
from gameroom.rules import leviathan as rules
from gameroom.rules.errors import GameError
from gameroom.text import Scene, duration, sentences

from ..i18n import _, ngettext
from ..messages import terms
from ..settings import BY_DEAL
from .examples import example

_FIRST_TOPICS = ("moves", "points", "run", "challenge", "game")
_ALIASES = {
    **dict.fromkeys((name.lower() for name in rules.KIND_NAMES.values()), "kinds"),
    **dict.fromkeys(("kind", "character", "hit"), "kinds"),
    **dict.fromkeys(("shape", "formation", "snake", "score", "scoring"), "points"),
    **dict.fromkeys(("rate", "dice", "sign", *rules.SIGNS), "challenge"),
    **dict.fromkeys(("superiority", *(pair.lower() for pair in rules.SUPERIORITIES)), "kit"),
    **dict.fromkeys(("head start", "headstart", "head-start", "head"), "head_start"),
    **dict.fromkeys(("number", "side", "twin"), "deck"),
    **dict.fromkeys(("deal", "tie", "resign", "leave", "clock", "time", "move_timeout"), "game"),
    **dict.fromkeys(("level", "cpu", "computer"), "levels"),
    "superiority piece": "kit",
    "all": "topics",
    "ring": "run",
    "extra": "extras",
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
    basics = {**_basics(scene, option), **_points()}
    topics = {**basics, **_kit(scene, option), **_variants(scene, option)}
    if topic is None:
        return _core(scene)
    names = ", ".join(topics)
    topics["topics"] = _("All topics: {topics}.").format(topics=names)
    for word in (topic, topic.removesuffix("s")):
        if (name := _ALIASES.get(word, word)) in topics:
            return list(filter(None, (topics[name], example(scene, name))))
    raise GameError("The topics are: {topics}.", topics=names)


def _core(scene: Scene) -> list[str]:
    return [
        _(
            "Leviathan: you hold characters such as R6Y (kind {kind}, number 6, side Y) and lay"
            " them in one line, the snake. One player leads, the other answers, and the stronger"
            " takes (wins) the hit and leads next. {kinds}."
        ).format(kind=terms.kind_name("R"), kinds=terms.what_beats_what()),
        _(
            "Within a kind, the higher number (1 to 20) is the stronger. Both hands can hold the"
            " same character. A hit alone scores nothing. Points come from 3 or more hits in a row,"
            " and from shapes at the end of the snake: runs, patterns and alike. Your prompt marks"
            " the shape that a character would score if played alone. When a hand is empty, the"
            " higher score wins."
        ),
        _(
            "{start} opens a table, and {cpu} plays the computer. {more} tells more, and {index}"
            " lists the topics. For a first game: {topics}."
        ).format(
            start=scene.command("start"),
            cpu=scene.command("start cpu"),
            more=scene.command("rules ") + _("<topic>"),
            index=scene.command("rules topics"),
            topics=", ".join(_FIRST_TOPICS),
        ),
    ]


def _clock(seconds: int) -> str:
    text = _(
        "You lose if you take over {time} for a move, after one warning. Slow games, and channels"
        " that set move_timeout, have their own limit."
    )
    return text.format(time=duration(seconds)) if seconds else ""


def _basics(scene: Scene, option: Callable[[str], Any]) -> dict[str, str]:
    return {
        "kinds": _(
            "{kinds}. A kind is written as the letter in brackets, in every language. Within a kind"
            " the higher number takes the hit, and on equal numbers the lead does."
        ).format(kinds=terms.what_beats_what()),
        "moves": _(
            "Send me a character in private, or type {play} in the channel. R6 or R is enough if"
            " it fits only one in your hand. You may add one challenge (P8Y *) or one extra (R6Y"
            " opposite). Only the uneven deal has mon to add (R6Y mon 40). Hide, traps and zero"
            " work only in private. {hand} repeats your hand."
        ).format(play=scene.command("play R6Y"), hand=scene.command("hand")),
        "game": sentences(
            _(
                "A deal is one hand each, played out. A game is one deal, unless it has a goal. The"
                " higher score wins; on equal scores more hits do, or else it is a tie. {status}"
                " shows the score and the whole snake, and {leave} resigns."
            ).format(status=scene.command("status"), leave=scene.command("leave")),
            _clock(option("move_timeout")),
        ),
        "deck": _(
            "The deck has 4 characters of each kind, or 8 in the uneven deal. Each gets its number"
            " (1 to 20) and its side (X or Y) at random, so the same character can come twice, in"
            " one hand or in both. The even deal uses the whole deck, so your prompt counts your"
            " opponent's kinds: 2A is two of the kind {kind}."
        ).format(kind=terms.kind_name("A")),
        "levels": _(
            "The computer's levels, from the weakest: {levels}. With {cpu} a win takes you one"
            " level up and two losses one down, unless the option cpu_level fixes it. {named} picks"
            " one."
        ).format(
            levels=", ".join(LEVELS),
            cpu=scene.command("start cpu"),
            named=scene.command("start cpu hard"),
        ),
    }


def _points() -> dict[str, str]:
    return {
        "points": _(
            "A character that takes its hit scores the best shape that it ends in the snake,"
            " whoever laid the rest: a run, alike or a pattern. One that loses scores only a run."
            " Past its longest, a shape counts from 1 again. A zero or a face-down character breaks"
            " every shape. Hits in a row score as a streak. Each of the four has its own topic."
        ),
        "run": _(
            "A run is 3 to 10 kinds in the order of the ring, in which each beats the next: {ring}."
            " It can start anywhere, and go on from the last to the first. Each character that"
            " makes or lengthens one scores its length, even in a lost hit."
        ).format(ring=", ".join(map(terms.kind_name, rules.RING))),
        "alike": _(
            "Alike is 3 to 5 characters in a row with the same kind, the same number or the same"
            " side. The last scores the length, if it takes its hit."
        ),
        "pattern": _(
            "A pattern is 4, 5 or 6 characters with two kinds in turn, and scores 4, 5 or 9. Two"
            " numbers in turn or the two sides in turn score 4, as do the sides XXYYXXYY and"
            " YYXXYYXX. The last character scores it, if it takes its hit."
        ),
        "streak": _("Your third hit in a row scores 5, and each further one 2."),
    }


def _kit(scene: Scene, option: Callable[[str], Any]) -> dict[str, str]:
    extras, zero_hits = option("extra_limit"), option("zero_limit")
    return {
        "kit": _(
            "Your kit is what you can add to moves in a deal: four challenges, and the extras. A"
            " challenge spends a sign (+ - * /) and a superiority piece (XX, XY, YX or YY), and you"
            " have one of each. The piece names the lead's side, then yours: challenging a Y lead"
            " with an X spends YX. {hand} shows what is left."
        ).format(hand=scene.command("hand")),
        "challenge": _(
            "Answer a face-up lead with a sign, as in P8Y *, and numbers decide instead of kinds."
            " Three dice with random signs are read left to right. The result, made positive, is"
            " the rate; a rate of 1 counts as 5, and one of 0 takes the hit as a zero does. + and *"
            " apply the rate to your number, - and / to the lead's, rounded down. Yours must end up"
            " higher. The topic kit has the limits."
        ),
        "extras": _(
            "A move can carry one extra, as in R6Y hide: zero, opposite, hide, trap, devastating"
            " trap, motion or rest. You have one of each, and may use {limit} in a deal. Each has"
            " its own topic."
        ).format(limit=extras),
        "zero": sentences(
            _(
                "R6Y zero, in private: the character is spent unseen and lies as 00. It takes the"
                " hit unless a zero answers it, and it breaks every shape."
            ),
            ngettext(
                "Zeros and rates of 0 can take at most {count} hit for you in a deal.",
                "Zeros and rates of 0 can take at most {count} hits for you in a deal.",
                zero_hits,
            ).format(count=zero_hits),
        ),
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
            " characters turn up and all their traps are disarmed. Your own stay set."
        ),
    }


def _retiring(limit: Any) -> str:
    if limit == BY_DEAL:
        limit = rules.Settings.for_variant("uneven-knockout").knockout_limit
        text = ngettext(
            "In the uneven deal it retires after {count} hit.",
            "In the uneven deal it retires after {count} hits.",
            limit,
        )
    elif limit:
        text = ngettext("It retires after {count} hit.", "It retires after {count} hits.", limit)
    else:
        text = _("It never retires.")
    return text.format(count=limit)


def _variants(scene: Scene, option: Callable[[str], Any]) -> dict[str, str]:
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
            retiring=_retiring(option("knockout_limit")),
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
        "head_start": _(
            "The player who leads first in a deal can begin it with some points, to even out the"
            " chances of the two seats. The game's first line says how many. Ops set it with the"
            " option head_start, and auto goes by the variant. This rule is our addition to John"
            " Edward Hall's game."
        ),
    }
