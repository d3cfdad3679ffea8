"""The commands, on a bot in this process."""

import json
import re

import pytest

from gameroom.cpu.leviathan.levels import FAIR_HEAD_STARTS
from gameroom.rules import leviathan as lv
from Leviathan.game import LeviathanGame
from tests.rules.leviathan.scripts import random_move
from tests.stage import CHANNEL

from .reading import marks

TOPICS = ["kinds", "points", "challenge", "mon", "goal", "end", *lv.EXTRAS, *lv.VARIANTS]


class Game:
    def __init__(self, stage, host, guest=None, words=""):
        self.stage, self.users = stage, {user.nick: user for user in (host, guest) if user}
        self.opening = host.say(f".lvstart {words}")
        if guest:
            self.opening = guest.say(".lvjoin")

    @property
    def table(self):
        return self.stage.tables("Leviathan")[-1]

    @property
    def mover(self):
        return self.users[self.table.awaited[0].nick]

    @property
    def other(self):
        return self.users[self.table.seats[1 - self.table.state.awaited[0]].nick]

    @property
    def view(self):
        return self.table.state.view(self.table.state.awaited[0])

    def move(self):
        return self.mover.whisper(str(random_move(self.view, self.stage.rng)))


@pytest.fixture
def game(stage, alice, bob):
    return Game(stage, alice, bob)


def settings_of(stage):
    (table,) = stage.tables("Leviathan")
    assert json.loads(json.dumps(table.settings)) == table.settings
    return table.settings


@pytest.mark.parametrize(
    ("words", "variant", "limit", "goal", "title"),
    [
        ("", "even", 0, 0, "Leviathan"),
        ("UNEVEN", "uneven", 0, 0, "Leviathan (uneven)"),
        ("even knockout", "knockout", 0, 0, "Leviathan (knockout)"),
        ("knockout 3", "knockout", 3, 0, "Leviathan (knockout, limit 3)"),
        ("knockout uneven", "uneven-knockout", 2, 0, "Leviathan (uneven-knockout, limit 2)"),
        ("goal 9 uneven-knockout 0", "uneven-knockout", 0, 9, "Leviathan (uneven-knockout) to 9"),
        ("continued", "continued", 0, 0, "Leviathan (continued)"),
        ("continued goal 50 uneven", "continued", 0, 50, "Leviathan (continued) to 50"),
    ],
)
def test_the_words_of_lvstart(stage, alice, words, variant, limit, goal, title):
    (line,) = alice.say(f".lvstart {words}")
    assert f"opens table 1: {title}. " in line
    chosen = settings_of(stage)
    assert (chosen["variant"], chosen["knockout_limit"], chosen["goal"]) == (variant, limit, goal)


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("even continued", "Continued is played with the uneven deal"),
        ("even uneven", "Name one deal"),
        ("even uneven-knockout", "Name one deal"),
        ("knockout continued", "Name one mode"),
        ("50", "as in goal 50"),
        ("goal", "from 0 (one deal) to 1000"),
        ("goal bob", "from 0 (one deal) to 1000"),
        ("goal 1001", "from 0 (one deal) to 1000"),
        ("goal 5 goal 6", "at most one goal"),
        ("knockout -1", "from 0 (no limit) to 27"),
        ("knockout 2.5", "from 0 (no limit) to 27"),
        ("knockout 50", "say goal first"),
        ("knokout", "even or uneven, knockout [limit] or continued"),
    ],
)
def test_a_bad_start_says_what_would_work(stage, alice, bob, words, why):
    (line,) = alice.say(f".lvstart {words}")
    assert "Error: " in line
    assert why in line
    assert stage.tables("Leviathan") == []


def test_the_options_reach_the_deal(stage, owner, alice, bob):
    options = "variant uneven-knockout, goal 30, extra_limit 1, zero_limit 0, knockout_limit 5"
    for option in (*options.split(", "), "head_start 4"):
        assert "Set " in owner.say(f".lvsetoption {option}")[0]
    game = Game(stage, alice, bob)
    assert game.view.settings == lv.Settings("uneven", "knockout", 1, 0, 5, 30, 4)
    assert "may use 1 in a deal" in alice.say(".lvrules extras")[0]
    assert "It retires after 5 hits." in alice.say(".lvrules knockout")[0]


def test_words_outrank_options(stage, owner, alice):
    owner.say(".lvsetoption variant continued")
    owner.say(".lvsetoption goal 30")
    alice.say(".lvstart knockout goal 0")
    assert (settings_of(stage)["variant"], settings_of(stage)["goal"]) == ("knockout", 0)


@pytest.mark.parametrize("variant", lv.VARIANTS)
def test_the_head_start_goes_by_the_variant(stage, alice, bob, variant):
    assert Game(stage, alice, bob, variant).view.scores == (FAIR_HEAD_STARTS[variant], 0)


def test_a_table_opened_without_a_head_start_has_none(stage, alice):
    alice.say(".lvstart uneven-knockout")
    stored = {key: value for key, value in settings_of(stage).items() if key != "head_start"}
    assert LeviathanGame().begin(stored, stage.rng).scores == (0, 0)


def test_the_knockout_limit_goes_by_the_deal_until_it_is_set(owner):
    assert "knockout_limit=auto" in owner.say(".lvshowoptions")[0]
    assert "from 0 to 27, or auto" in owner.say(".lvsetoption knockout_limit 28")[0]
    assert "auto-->0" in owner.say(".lvsetoption knockout_limit 0")[0]
    assert "0-->auto" in owner.say(".lvsetoption knockout_limit AUTO")[0]


def test_a_game_opens_with_one_line_and_both_hands(no_tips, game):
    assert [line.to for line in game.opening] == [CHANNEL, *game.table.names]
    assert game.opening[0].endswith(f"{game.mover.nick} to lead.")
    for seat, line in enumerate(game.opening[1:]):
        assert tuple(mark[0] for mark in marks(line)) == game.table.state.view(seat).hand


@pytest.mark.parametrize("variant", lv.VARIANTS)
def test_a_move_takes_one_channel_line_and_one_private_line(no_tips, stage, alice, bob, variant):
    game = Game(stage, alice, bob, variant)
    while True:
        lines = game.move()
        if not game.table.is_playing:
            break
        assert [line.to for line in lines] == [CHANNEL, game.mover.nick]
    scores, names = game.table.state.scores, game.table.names
    total = f"Total: {names[0]}({scores[0]}), {names[1]}({scores[1]}). The game is over."
    assert total in " ".join(lines)
    assert "hit by hit" in alice.say(".lvreplay")[1]


def test_a_new_deal_sends_both_hands(stage, alice, bob):
    game = Game(stage, alice, bob, "goal 1000")
    while game.view.deal_number == 1:
        game.move()
    hands = [[line for line in user.query if "Your hand:" in line][-1] for user in (alice, bob)]
    assert [len(marks(hand)) for hand in hands] == [10, 10]
    assert game.mover.nick == game.table.names[1]


def test_a_rematch_swaps_the_seats(game, alice, bob):
    names = game.table.names
    alice.say(".lvleave")
    alice.say(".lvrematch")
    bob.say(".lvrematch")
    assert game.table.names == names[::-1]


def test_an_open_move_can_be_made_in_the_channel(no_tips, game):
    character = game.view.hand[0]
    line, _ = game.mover.say(f".lvplay {character} opposite".lower())
    assert f"leads {character} (opposite)." in line


@pytest.mark.parametrize("extra", ["hide", "zero", "00", "trap kind", "trap run open", "trap"])
def test_a_secret_move_in_the_channel_is_not_played(game, extra):
    before = game.table.state
    (held,) = game.mover.say(f".lvplay {game.view.hand[0]} {extra}")
    (not_held,) = game.mover.say(f".lvplay R99Y {extra}")
    assert held == not_held
    assert "that move is not played" in held
    assert game.table.state is before


@pytest.mark.parametrize("text", ["{0} hdie", "{0} *", "{0} mon 5", "R99Y", "Q", "", "hunter2"])
def test_a_bad_move_is_refused_in_private_and_not_quoted(game, text):
    before = game.table.state
    (line,) = game.mover.say(".lvplay " + text.format(game.view.hand[0]))
    assert (line.to, line[:7]) == (game.mover.nick, "Error: ")
    assert not re.search("hdie|R99Y|hunter2", line)
    assert game.table.state is before


def test_a_question_in_private_is_pointed_to_the_rules(game):
    (line,) = game.mover.whisper("what do I do")
    assert "Send me a character" in game.mover.whisper(line.partition("For help: ")[2])[0]


def test_talk_in_private_is_told_of_the_commands(game):
    (line,) = game.mover.whisper("snake")
    assert re.findall(r"lv(\w+)", line) == ["hand", "status", "hint", "leave", "rules"]


def test_a_devastating_trap_without_its_bonus_is_told_what_to_type(game):
    character = game.view.hand[-1]
    (line,) = game.mover.whisper(f"{character} devastating trap")
    assert line.endswith("For help: lvrules devastating")
    game.mover.whisper(re.search(r"Type (.+) \(", line)[1])
    assert str(game.table.state.view(0).own_moves[0]) == f"{character} trap run"


def test_lvstatus_shows_the_whole_snake(stage, alice, bob):
    game = Game(stage, alice, bob, "continued")
    while len(game.view.hand) > 1 or len(game.view.snake) < 40:
        game.mover.whisper(str(game.view.hand[0]))
    assert f"Snake: {' '.join(map(str, game.view.snake))}." in alice.whisper("lvstatus")[0]


def test_only_a_first_game_is_told_how_to_move(stage, alice):
    for is_first in (True, False):
        start, game = len(alice.query), Game(stage, alice, words="cpu easy")
        while game.table.is_playing:
            alice.whisper(str(game.view.hand[0]))
        tips = " ".join(line for line in alice.query[start:] if "Tip: " in line)
        assert ("To move" in tips, "lvleave" in tips) == (is_first, not is_first)


def test_a_move_out_of_turn_is_refused_as_that(stage, game):
    for text in (str(game.view.hand[0]), "nonsense"):
        assert game.other.whisper(text) == [
            "Error: It is not your turn. Wait for the other player's move."
        ]


def test_lvhand_answers_in_private_in_and_out_of_turn(stage, alice, bob, carol):
    game = Game(stage, alice, bob, "uneven")
    for user, size in ((game.mover, 13), (game.other, 27)):
        (line,) = user.say(".lvhand")
        assert (line.to, len(marks(line)), "Mon: " in line) == (user.nick, size, size == 13)
        assert "Signs to challenge with: + - * /." in line
    assert "You are not at a table" in carol.say(".lvhand")[0]


def test_a_reload_keeps_a_match_with_its_secrets(stage, alice, bob):
    game = Game(stage, alice, bob, "uneven knockout goal 500")
    while game.view.deal_number == 1 or len(game.view.snake) < 5:
        game.move()
    before = game.view
    stage.reload("Leviathan")
    assert game.view == before


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_the_computer_shares_the_line_of_your_move(no_tips, stage, alice, level):
    game = Game(stage, alice, words=f"cpu {level}")
    channel = []
    while game.table.is_playing:
        lines = alice.whisper(str(game.view.hand[0]))
        channel += [line for line in lines if line.to == CHANNEL]
        assert sum(line.to == "alice" for line in lines) == game.table.is_playing
    assert len(channel) <= 12
    assert "The game is over." in " ".join(channel[-2:])


def test_a_hint_is_a_legal_move_and_the_hard_computer_replies(stage, alice):
    game = Game(stage, alice, words="cpu")
    (line,) = alice.say(".lvhint")
    assert line.to == "alice"
    assert any("cpu " in each for each in alice.whisper(re.match(r"Hint: play (.+?)\.", line)[1]))
    assert len(game.view.own_moves) == 1


def test_a_game_wholly_in_private(no_tips, stage, alice):
    stage.set("plugins.Leviathan.private_games", True)
    lines = alice.whisper("lvstart cpu easy")
    assert [line.to for line in lines] == ["alice", "alice"]
    assert "Help: lvrules." in lines[0]
    assert "Total: " in alice.whisper(str(marks(lines[1])[0][0]))[0]


def test_the_core_rules_are_three_lines_and_every_topic_they_name_exists(alice):
    lines = alice.say(".lvrules")
    assert len(lines) == 3
    named = alice.whisper("lvrules")[2].rpartition(": ")[2].rstrip(".").split(", ")
    for topic in (*named, *TOPICS, "Traps", "runs", "XY", "*"):
        lines += alice.say(f".lvrules {topic}")
    assert not [line for line in lines if re.search(r"Error|more message|[{}]", line)]
    assert "The topics are: kinds, moves" in alice.say(".lvrules chess")[0]
