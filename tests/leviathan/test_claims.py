"""Every claim of a prompt, a hand or a tip, played out against the rules.

A forecast is about characters played alone. It may fail only by a trap of which it warned.
"""

import re
from collections import Counter
from functools import cache
from itertools import product
from random import Random
from statistics import median

from gameroom.rules import leviathan as lv
from gameroom.rules.leviathan.pieces import springs
from gameroom.text import size
from Leviathan.teaching.tips import tip
from tests.rules.leviathan.scripts import Scripted, random_game

from .reading import calm_game, hand, marks, private_lines, prompt, scene

WHERE = scene(private=True)
LETTERS = {name: kind for kind, name in lv.KIND_NAMES.items()}
KIND = f"({'|'.join(LETTERS)})"


@cache
def games():
    makers = ((random_game, 3), (calm_game, 2))
    mixed = [make(v, seed) for make, count in makers for v in lv.VARIANTS for seed in range(count)]
    return [list(game) for game in (*mixed, *(calm_game("even", seed) for seed in range(2, 12)))]


def of(events, sort):
    return [event for event in events if isinstance(event, sort)]


class Played:
    """A move, and the plain answer that settles its hit if it is a lead."""

    def __init__(self, match, move, reply=None, roll="2+2+2"):
        (self.seat,), self.place = match.awaited, len(match.view().snake)
        chance = Scripted(rolls=[roll, "2+2+2"])
        self.after, self.events = match.play(move, chance)
        if reply:
            self.events += self.after.play(lv.Move(reply), chance)[1]
        self.reply, (self.hit,) = reply, of(self.events, lv.HitSettled)
        self.won = self.hit.winner == self.seat
        self.trapped = any(each.seat != self.seat for each in of(self.events, lv.TrapSprung))
        scored = of(self.events, lv.Scored)
        own = [each for each in scored if each.seat == self.seat and not each.stolen]
        self.shape = sum(each.points for each in own if each.length and each.bonus != "streak")
        self.run = sum(each.points for each in own if each.bonus == "run")
        self.streak = sum(each.points for each in own if each.length and each.bonus == "streak")
        self.conceded = sum(each.points for each in scored if each.seat != self.seat)


def sentences_of(text):
    return set(re.split(r"(?<=[.?]) ", text))


def outcomes(match, move, text):
    """The ways in which a move can end, but for those that `text` warned of."""
    (seat,) = match.awaited
    theirs = {each.kind: each for each in match.view(1 - seat).hand}
    replies = [None] if match.view().lead else theirs.values()
    played = (Played(match, move, reply) for reply in replies)
    return [each for each in played if not (each.trapped and "Beware" in text)]


def check_prompt(match, text, seen):
    view = match.view(*match.awaited)
    is_blind = view.lead is None or view.lead.shown.is_face_down
    assert not (is_blind and "would win" in text)
    streak = re.search(r"this hit adds (\d) \((\d+) in a row", text)
    # What the opponent scores if the reader loses the hit, and if not.
    stakes = (0, 0)
    if found := re.search(r"Losing gives \w+ (\d+)", text):
        stakes = int(found[1]), 0
    elif found := re.search(r"scores (\d+) whoever", text):
        stakes = int(found[1]), int(found[1])
    elif found := re.search(r"scores (\d+) if you lose the hit, and (\d+)", text):
        stakes = int(found[1]), int(found[2])
    seen.update(streak=bool(streak), threat=stakes[0] > 0, threat_anyway=stakes[1] > 0)
    for character, wins, points in marks(text):
        for played in outcomes(match, lv.Move(character), text):
            if view.lead:
                assert played.conceded == stakes[played.won]
                assert is_blind or played.won == wins
                assert not (played.won and re.search("None would|Only a zero", text))
            if played.won or not re.search("only runs score|Leading", text):
                assert played.shape == points
            else:
                assert played.shape == played.run
            assert played.streak == (int(streak[1]) if streak and played.won else 0)
            seen["marks"] += points > 0
    check_openings(match, text, seen)
    if found := re.search(rf"A run needs {KIND}(?:, then {KIND})?", text):
        tail = view.tail[0]
        for name in filter(None, found.groups()):
            assert (tail := tail[LETTERS[name]]).run
            seen["run"] += 1


def check_openings(match, text, seen):
    """A lead that is warned of can be punished; with all kinds known, no other mark opens a run."""
    view = match.view(*match.awaited)
    found = re.search(r"Leading (\S+) opens (\S+) to", text)
    warned = dict(zip(*(part.split("/") for part in found.groups()))) if found else {}
    assert not (warned and view.lead)
    if view.lead or any(shown.armed for shown in view.snake):
        return
    for character in (character for character, _, points in marks(text) if points):
        played = outcomes(match, lv.Move(character), text)
        theirs = [
            each for one in played for each in of(one.events, lv.Scored) if each.seat != view.seat
        ]
        if points := warned.get(lv.KIND_NAMES[character.kind]):
            assert max(each.points for each in theirs) >= int(points)
            seen["opening"] += 1
        elif re.search(r" holds \d", text):
            assert all(each.bonus != "run" for each in theirs)


def check_kit(match, text):
    view = match.view(*match.awaited)
    signs = "".join(re.findall(r"challenge with: ([-+*/ ]+)", text)).split()
    extras = "".join(re.findall(r"more extras?: ([^.]+)", text)).split(", ")
    pairs = "".join(re.findall(r"then yours\): ([XY ]+)", text)).split() or lv.SUPERIORITIES
    legal = lv.legal_moves(view)
    assert {move.piece for move in legal} <= {None, *signs, *extras}
    # Motion and Rest also need the right side, and Motion a lost hit.
    assert set(extras) - {"", "motion", "rest"} <= {move.piece for move in legal}
    if view.lead and (lead := view.lead.shown.character):
        able = [each for each in view.hand if lead.side + each.side in pairs]
        challenges = {move for move in legal if move.piece in lv.SIGNS}
        assert challenges == {lv.Move(*each) for each in product(able, signs)}


def check_advice(match, move, text, seen):
    """A tip about `move`."""

    def says(pattern):
        found = re.search(pattern, text)
        seen[pattern] += bool(found)
        return found

    if found := says(r"hit (\d+)% of the time"):
        chance = lv.RandomChance(Random(0))
        rolls = [chance.roll().formula for _ in range(60)]
        tries = [Played(match, move, roll=roll) for roll in rolls]
        if not any(each.trapped for each in tries):
            assert abs(sum(each.won for each in tries) / len(tries) - int(found[1]) / 100) < 0.2
    for played in outcomes(match, move, text):
        if says(r"takes this hit\."):
            assert played.won
        if (found := says(r"The hit scores ([^.]*)")) and played.won:
            assert played.shape + played.streak == sum(map(int, re.findall(r"(\d+) for", found[1])))
        if says("wins it back"):
            assert of(played.events, lv.MotionFought)[0].won
        if says("disarm it"):
            assert of(played.events, lv.Rested)[0].places
        if says("makes no shape"):
            assert not played.shape
        if says("sets a trap") and springs(move, played.reply):
            assert played.won


def test_what_a_prompt_or_a_hand_says_is_what_then_happens():
    seen = Counter()
    for game in games():
        for match, _, _, _ in game[:24]:
            text, full = prompt(match, room=1000), hand(match, *match.awaited, room=1000)
            assert sentences_of(text) <= sentences_of(full)
            check_prompt(match, text, seen)
            check_kit(match, full)
    assert min(seen.values()) >= 10, seen


def test_the_opponent_holds_the_kinds_that_the_prompt_counts():
    seen = Counter()
    for match, _, _, _ in (step for game in games() for step in game):
        theirs = Counter(each.kind for each in match.view(1 - match.awaited[0]).hand)
        found = re.search(r"holds (?:all but (\d+) of )?([^.]+)", prompt(match, room=1000))
        assert bool(found) == (match.settings.deal == "even" and bool(theirs))
        if found:
            counted = Counter("".join(int(count) * kind for count, kind in found[2].split()))
            assert not theirs - counted
            assert sum((counted - theirs).values()) == int(found[1] or 0)
            seen[bool(found[1])] += 1
    assert min(seen[True], seen[False]) > 10


def test_less_room_takes_away_the_least_important_thing_first():
    essential = "can score|Losing gives|whoever takes|if you lose"
    by_importance = (
        *(essential, "Beware", "Mon:"),
        *(
            r"would win|\(\+|Only a zero|Leading",
            "Taking this hit|Losing gives|whoever takes|if you lose",
        ),
        *(" holds ", r"\(\+\d+ \w", "A run needs"),
    )
    last_kept = set()
    for match, _, _, _ in (step for game in games()[::3] for step in game[:20]):
        full = prompt(match, room=1000)
        things = [thing for thing in by_importance if re.search(thing, full)]
        for room in range(40, size(full) + 10, 10):
            text = prompt(match, room=room)
            kept = [thing for thing in things if re.search(thing, text)]
            assert kept == things[: len(kept)]
            assert size(text) <= room or kept in ([], [essential])
            assert (essential in kept) == (essential in things)
            assert re.search(
                r"Your hand: [^.]+\. ((None|Only|If|Leading) [^.]+\. )?Your [^.]+[.?]$", text
            )
            last_kept.update(kept[-1:])
            if found := re.search(r"can score (\d+)", text):
                assert re.search(rf"(gives \w+|scores) {found[1]} ", full)
    assert last_kept == set(by_importance)


def test_a_forecast_is_never_kept_without_its_warning():
    warned = 0
    for match, _, _, _ in (step for game in games()[:9] for step in game):
        if "Beware" in prompt(match, room=1000):
            warned += 1
            for text in (prompt(match, room=room) for room in range(60, 260, 20)):
                assert "Beware" in text or not re.search(
                    r"would win|Losing|\(\+|this hit|scores", text
                )
    assert warned > 20


def test_what_a_tip_says_is_what_then_happens():
    seen = Counter()
    for match, text in (each for game in games() for each in with_tips(game)):
        view = match.view(*match.awaited)
        assert size(text) <= 320
        if found := re.search(r"(\w+) ha\w+ a streak going", text):
            seat = view.seat if found[1] == "You" else WHERE.names.index(found[1])
            assert view.hits[-2:] == (seat, seat)
        if found := re.search(rf"after {KIND} and {KIND} comes {KIND}", text):
            kinds = "".join(LETTERS[name] for name in found.groups())
            assert kinds in "".join(lv.RING * 2)
            assert kinds[:2] == "".join(shown.character.kind for shown in view.snake[-2:])
            assert any(each.kind == kinds[2] for each in view.hand)
        for quoted in re.findall(r'"(.+?)"', text):
            move = lv.parse_move(quoted)
            assert move._replace(mon=0) in lv.legal_moves(view)
            check_advice(match, move, text, seen)
            if re.search(r"takes this hit(\.| \d)", text):
                for played in outcomes(match, move, text):
                    assert "The hit scores" in text or not (played.shape or played.streak)
        if found := re.search(r"both dealt (\w+)", text):
            assert all(found[1] in map(str, match.view(seat).dealt) for seat in (0, 1))
            seen["twin"] += 1
    assert len(+seen) == 8, seen


def with_tips(game, can_hint=True, is_first_game=True):
    """Each position at which its mover gets a tip, and the tip."""
    given = ([], [])
    for match, _, _, _ in game:
        (seat,) = match.awaited
        if found := tip(WHERE, match.view(seat), given[seat], can_hint, is_first_game):
            given[seat].append(found.name)
            yield match, found.text


def tips_of(game, seat, **options):
    return [text for match, text in with_tips(game, **options) if match.awaited == (seat,)]


def test_no_lesson_comes_twice_in_a_game():
    for game, seat in product(games(), (0, 1)):
        lessons = [re.sub(r'".*?"|You have|\w+ has', "", text)[:30] for text in tips_of(game, seat)]
        assert len(set(lessons)) == len(lessons)


def test_a_first_game_teaches_the_game():
    firsts = [" ".join(tips_of(game, seat)) for game in games()[-10:] for seat in (0, 1)]
    share = {
        words: sum(words in text for text in firsts) / len(firsts)
        for words in (
            "To move",
            "beats Eel",
            "A hit alone",
            "lvhint",
            "lead what",
            "What you spend",
        )
    }
    assert min(share.values()) >= 0.8, share
    for words in ("In a run", "streak going", "A challenge"):
        assert sum(words in text for text in firsts) >= len(firsts) / 3, words
    assert "lvhint" not in " ".join(tips_of(games()[-1], 0, can_hint=False))


def test_a_second_game_leaves_out_the_first_steps():
    for game, seat in product(games()[-10:], (0, 1)):
        text = " ".join(tips_of(game, seat, is_first_game=False))
        assert "lvleave resigns" in text
        assert not re.search("To move|beats Eel|A hit alone", text)


def test_a_private_line_is_short():
    where = scene(("alice_", "bob_away"), color=True, private=True)
    even = [list(calm_game("even", seed)) for seed in range(30)]
    lines = (each for game in even for seat in (0, 1) for each in private_lines(game, seat, where))
    assert median(size(line) for match, line in lines if match.awaited) <= 280
