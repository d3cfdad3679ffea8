"""Short scripted deals, and seeded whole games."""

from random import Random

from gameroom.rules import leviathan as lv
from gameroom.rules.leviathan.pieces import CHARACTERS, LURKING, ZERO

SPARE = "E20X E19X E18X"


def is_secret(move):
    return move.piece in (ZERO, *LURKING)


def characters(text):
    return tuple(lv.parse_move(word).character for word in text.split())


class Scripted:
    """A chance that deals and rolls what it is told to."""

    def __init__(self, *deals, rolls=()):
        self.deals = list(deals)
        self.rolls = list(rolls)

    def deal(self, settings):
        return tuple(map(characters, self.deals.pop(0)))

    def roll(self):
        return lv.rate_of(self.rolls.pop(0))


class Table:
    """A deal with hands of any size. `events` are those of the last move."""

    def __init__(self, first, second, variant="even", rolls=(), spare=SPARE, **limits):
        self.chance = Scripted((f"{first} {spare}", f"{second} {spare}"), rolls=rolls)
        self.match = lv.new_match(lv.Settings.for_variant(variant, **limits), self.chance)
        self.events = ()

    def play(self, moves):
        for text in moves.split(","):
            self.match, self.events = self.match.play(lv.parse_move(text), self.chance)
        return self

    def all(self, sort):
        return [event for event in self.events if isinstance(event, sort)]

    def one(self, sort):
        (event,) = self.all(sort)
        return event

    @property
    def hit(self):
        return self.one(lv.HitSettled)

    @property
    def view(self):
        return self.match.view(*self.match.awaited)

    @property
    def snake(self):
        return " ".join(map(str, self.match.view().snake))


def one_hit(lead, answer, **options):
    return Table(lead.split()[0], answer.split()[0], **options).play(f"{lead},{answer}")


def random_move(view, rng):
    move = rng.choice(lv.legal_moves(view))
    if rng.random() < 0.5:
        move = lv.Move(move.character)
    if view.mon and rng.random() < 0.3:
        move = move._replace(mon=rng.choice((1, view.mon // 2, view.mon)))
    return move


def random_game(variant, seed, goal=0):
    """Each (match before, move, match after, events) of a game with random limits and moves."""
    rng = Random(f"{variant} {seed}")
    settings = lv.Settings.for_variant(
        variant,
        extra_limit=rng.choice((1, 3, 7, 7)),
        zero_limit=rng.choice((0, 1, 2)),
        knockout_limit=rng.choice((None, 0, 1, 3)),
        goal=goal,
    )
    chance = lv.RandomChance(rng)
    match = lv.new_match(settings, chance)
    while match.awaited:
        move = random_move(match.view(*match.awaited), rng)
        after, events = match.play(move, chance)
        yield match, move, after, events
        match = after


def any_character(rng):
    return rng.choice(list(CHARACTERS.values()))
