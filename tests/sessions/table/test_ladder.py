import pytest

from gameroom.sessions.table.ladder import level_after
from tests.stage.play import only

LEVELS = ("a", "b", "c")


@pytest.mark.parametrize(
    ("results", "level"),
    [
        ("", "a"),
        ("a1", "b"),
        ("a1 b0", "b"),
        ("a1 b0 b0", "a"),
        ("a1 b0 b1 c0", "c"),
        ("a1 c0 c0 c0", "b"),
        ("b1", "c"),
        ("c1 c1", "c"),
        ("a0 a0 a0", "a"),
        ("a1 a1 z1 z0 z0", "b"),
    ],
)
def test_up_with_a_win_and_down_after_two_losses(results, level):
    assert level_after(LEVELS, [(each[0], int(each[1])) for each in results.split()]) == level


def test_the_last_line_says_what_the_rematch_brings(stage, alice, bob, monkeypatch):
    monkeypatch.setattr(stage.plugin().game, "choose", lambda *_: 4)
    assert "cpu (easy)" in alice.say(".ucstart cpu 5")[0]
    assert "You go up to level 2 of 4, normal" in only(alice.whisper("3"))
    assert "cpu (normal)" in alice.say(".ucrematch")[0]
    assert "win against the normal computer" in only(alice.whisper("5"))
    stage.reload("Undercut")
    assert "cpu (normal)" in alice.say(".ucrematch")[0]
    assert "an easier one, easy" in only(alice.whisper("5"))
    assert "cpu (easy)" in alice.say(".ucstart cpu")[0]
    assert "cpu (easy)" in bob.say(".lvstart cpu")[0]


def test_a_named_level_is_kept_for_the_rematch(stage, alice, monkeypatch):
    monkeypatch.setattr(stage.plugin().game, "choose", lambda *_: 4)
    alice.say(".ucstart easy 5")
    assert "Type .ucrematch to play again." in only(alice.whisper("3"))
    assert "cpu (easy)" in alice.say(".ucrematch")[0]
