import pytest

from tests.stage.play import begin, error, only, play_round


def test_no_answer_is_cut_by_more(stage, alice):
    whole = alice.say(".lvrules")
    stage.set("reply.mores.length", 50)
    assert alice.say(".lvrules") == whole
    assert max(map(len, whole)) > 50


@pytest.mark.parametrize(
    ("option", "answer", "refusal"),
    [
        ("withNickPrefix", "PRIVMSG #games", "PRIVMSG #games"),
        ("withNotice", "NOTICE #games", "NOTICE #games"),
        ("inPrivate", "NOTICE alice", "NOTICE alice"),
        ("error.withNotice", "PRIVMSG #games", "NOTICE #games"),
        ("error.inPrivate", "PRIVMSG #games", "NOTICE alice"),
    ],
)
def test_reply_options_apply_to_answers_and_not_to_play(stage, alice, bob, option, answer, refusal):
    stage.set(f"reply.{option}", True)
    lines = only(alice.say(".undercut")), error(alice.say(".ucleave"))
    assert [f"{line.command} {line.to}" for line in lines] == [answer, refusal]
    said = begin(alice, bob) + play_round(alice, bob)
    assert {line.command for line in said} == {"PRIVMSG"}
    assert said[0].to == said[-1].to == "#games"


def test_the_nick_prefix_and_private_notices_can_be_turned_off(stage, alice):
    assert error(alice.say(".ucleave")).startswith("alice: Error: ")
    assert only(alice.whisper("undercut")).command == "NOTICE"
    stage.set("reply.withNickPrefix", False)
    stage.set("reply.withNoticeWhenPrivate", False)
    assert error(alice.say(".ucleave")).startswith("Error: ")
    assert only(alice.whisper("undercut")).command == "PRIVMSG"


def test_a_command_for_the_ops_alone_starts_nothing(stage, net, alice):
    said = net.feed(f":alice!{alice.mask} PRIVMSG @#games :.ucstart")
    assert error(said).to == "@#games"
    assert stage.tables() == []
