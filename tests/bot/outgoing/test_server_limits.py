"""The bot keeps to what each family of servers lets it send."""

import pytest

from gameroom.bot import uptime
from gameroom.bot.irc import servers
from gameroom.bot.runtime import speaker
from gameroom.text import size
from tests.irc.limits import Ircu
from tests.irc.relay import MOST_DEBT
from tests.stage.play import begin, error, only, play_round, to

IRCU, SOLANUM = "u2.10.12.19", "solanum-1.0-dev"
WAIT = "Target change too fast. Please wait 100 seconds."


def pair(net, number=""):
    return net.user(f"ann{number}"), net.user(f"ben{number}")


def sent(net, command, since=0):
    return [msg for msg in net.sent[since:] if msg.command == command]


def pong(net):
    net.feed(f":server PONG server :{sent(net, 'PING')[-1].args[0]}")


def ircu(stage, is_strict=False):
    """With `is_strict` it has held back a PONG, as one does that keeps its sum."""
    net = stage.network("undernet", version=IRCU, offers="CPRIVMSG CNOTICE")
    net.refusal_text = WAIT
    if is_strict:
        net.is_silent = True
        for number in range(3):
            net.user(f"reader{number}").say(".lvrules")
        stage.jump(3)
        net.is_silent = False
        pong(net)
        stage.wait(100)
    return net


@pytest.mark.parametrize(
    ("version", "family"),
    [
        (SOLANUM, servers.SOLANUM),
        ("u2.10.12.10+snircd(1.3.4a)", servers.IRCU),
        ("hybrid-1:8.2.43+dfsg.1-1", servers.HYBRID),
        ("hybrid-7.2.2+oftc1.7.3", servers.OFTC),
        ("ircd-ratbox-3.0.10", servers.RATBOX),
        ("UnrealIRCd-6.1.8.1", servers.UNREALIRCD),
        ("InspIRCd-3", servers.INSPIRCD),
        ("ngircd-26.1", servers.UNKNOWN),
        ("", servers.UNKNOWN),
    ],
)
def test_the_greeting_names_the_family(stage, version, family):
    stage.network("other", version=version)
    assert stage.room(network="other").network.server is family


@pytest.mark.parametrize(
    ("version", "offers", "lines"),
    [
        (IRCU, "", 1),
        ("InspIRCd-3", "MAXTARGETS=20", 1),
        ("InspIRCd-3", "MAXTARGETS=1", 2),
        (SOLANUM, "TARGMAX=NAMES:1,PRIVMSG:4", 2),
        ("charybdis-4.1", "TARGMAX=PRIVMSG:4 MAXTARGETS=4", 2),
        ("", "TARGMAX=PRIVMSG:,NOTICE:1 MAXTARGETS=20", 2),
        ("", "", 2),
    ],
)
def test_a_reveal_is_one_line_to_both_only_where_that_is_safe(stage, version, offers, lines):
    stage.set("plugins.Undercut.commentary", "brief")
    net = stage.network("other", version=version, offers=offers)
    ann, ben = pair(net)
    begin(ann, ben)
    start = len(net.sent)
    assert sorted(line.to for line in play_round(ann, ben)) == ["ann", "ben"]
    assert len(sent(net, "PRIVMSG", start)) == lines
    # Both clocks run.
    stage.wait(181)
    assert "ann and ben ran out of time" in ann.query[-1]


def test_hands_never_share_a_line(stage):
    stage.set("plugins.Undercut.commentary", "brief")
    net = stage.network("other", version="InspIRCd-3")
    ann, ben = pair(net)
    begin(ann, ben, game="lv")
    assert [msg.args[0] for msg in net.sent if "Your hand" in str(msg)] in (
        ["ann", "ben"],
        ["ben", "ann"],
    )


@pytest.mark.parametrize(
    ("version", "lines", "most"), [("InspIRCd-3", 40, 3), ("hybrid-8.2.43", 60, 4)]
)
def test_a_known_server_gets_few_pings(stage, version, lines, most):
    net = stage.network("other", version=version)
    ann, ben = pair(net)
    begin(ann, ben, "1000")
    start = len(net.sent)
    for _ in range(20):
        play_round(ann, ben)
        stage.wait(10)
    assert len(sent(net, "PRIVMSG", start)) == lines
    assert 0 < len(sent(net, "PING", start)) <= most


def test_a_strict_ircu_is_sent_only_what_it_reads_at_once_and_no_pings(stage):
    stage.set("plugins.Undercut.commentary", "brief")
    stage.set("plugins.Undercut.moves_per_minute", 0)
    net = ircu(stage, is_strict=True)
    ann, ben = pair(net)
    begin(ann, ben, "1000")
    stage.wait(60)
    start, paid_at, end = len(net.sent), 0, uptime.seconds() + 120
    while uptime.seconds() < end:
        before, heard = len(net.sent), len(ann.query)
        play_round(ann, ben, (1, 1))
        while len(ann.query) == heard:
            stage.wait(0.25)
        for msg in net.sent[before:]:
            assert paid_at - uptime.seconds() < MOST_DEBT
            paid_at = max(paid_at, uptime.seconds()) + Ircu().cost(str(msg).encode())
    assert len(sent(net, "PRIVMSG", start)) >= 60
    assert sent(net, "PING", start) == []


def test_a_strict_ircu_that_falls_silent_is_not_flooded(stage):
    net = ircu(stage, is_strict=True)
    start, net.is_silent = len(net.sent), True
    for number in range(8):
        net.user(f"asker{number}").say(".lvrules")
    stage.wait(120)
    assert 0 < sum(size(str(msg)) for msg in net.sent[start:]) < 700


def test_an_ircu_that_exempts_the_bot_costs_no_pace(stage):
    ann, ben = pair(ircu(stage))
    begin(ann, ben, "1000")
    assert all("Total" in only(play_round(ann, ben)) for _ in range(25))


def test_prompts_on_ircu_are_shorter(no_tips, stage, net):
    def prompt_sizes(net):
        players = pair(net)
        stage.rng.seed(1)
        begin(*players, game="lv")
        stage.wait(60)
        start = len(net.everything)
        for _ in range(8):
            table = stage.room("Leviathan", network=net.irc.network).lobby.live_in("#games")[0]
            mover = next(each for each in players if each.nick == table.awaited[0].nick)
            mover.whisper(str(table.position.view(table.index(table.awaited[0])).hand[0]))
        prompts = (line for line in net.everything[start:] if "Your hand" in line)
        return [size(f"{line.to} :{line}") for line in prompts]

    # What happened and the hand are said even if they take more.
    short, whole = prompt_sizes(ircu(stage)), prompt_sizes(net)
    assert sum(length >= 240 for length in short) < sum(length >= 240 for length in whole) / 2


def test_a_voiced_bot_reaches_new_people_by_cprivmsg(stage):
    net = ircu(stage)
    ann, ben = pair(net)
    net.refused.update(ann="439", ben="439")
    net.mode("+v bot")
    begin(ann, ben, game="lv")
    assert all("Your hand:" in " ".join(player.query) for player in (ann, ben))
    assert {msg.args[:2] for msg in sent(net, "CPRIVMSG")} == {("ann", "#games"), ("ben", "#games")}
    assert net.user("eve", channel=None).whisper("undercut")[0].command == "NOTICE"


def test_nobody_new_is_tried_until_a_439s_wait_is_over(stage):
    net = ircu(stage)
    known, (ann, ben), (cyd, dan) = pair(net, 1), pair(net), pair(net, 2)
    begin(*known)
    net.refused.update(ann="439", ben="439", ann2="439", ben2="439")
    begin(ann, ben, game="lv")
    begin(cyd, dan, game="lv")
    play_round(*known)
    stage.wait(95)
    assert sum(line.is_refused for line in net.everything) == 1
    assert "Total: ann1(7)" in known[0].query[-1]
    channel = " ".join(to("#games", net.everything))
    for table in stage.tables("Leviathan"):
        assert f"{table.awaited[0].nick}: the server is holding back" in channel
    net.refused.clear()
    stage.wait(10)
    assert all("Your hand:" in " ".join(player.query) for player in (ann, ben, cyd, dan))


@pytest.mark.parametrize("cure", ["writes", "voice"])
def test_a_439s_wait_ends_for_whoever_can_be_reached(stage, cure):
    net = ircu(stage)
    ann, ben = pair(net)
    net.refused.update(ann="439", ben="439")
    begin(ann, ben, game="lv")
    if cure == "writes":
        del net.refused["ann"]
        ann.whisper("hello")
    else:
        net.mode("+v bot")
    stage.wait(21)
    assert "Your hand:" in " ".join(ann.query)


def test_a_voiced_bot_pairs_only_recipients_whom_ircu_remembers(stage):
    stage.set("plugins.Undercut.commentary", "brief")
    net = ircu(stage)
    ann, ben = pair(net)
    net.mode("+v bot")
    begin(ann, ben)
    play_round(ann, ben)
    assert sent(net, "PRIVMSG")[-1].args[0] == "ann,ben"
    ann.whisper("3")
    for number in range(20):
        net.user(f"other{number}", channel=None).whisper("undercut")
    start = len(net.sent)
    ben.whisper("4")
    assert [msg.command for msg in net.sent[start:] if "Total" in str(msg)] == ["CPRIVMSG"] * 2


def test_somebody_whom_the_server_forgets_is_asked_again_to_write(stage, net, alice, bob):
    stage.set("plugins.Leviathan.commentary", "brief")
    begin(alice, bob, game="lv")
    for _ in range(2):
        table = stage.tables("Leviathan")[0]
        mover = alice if table.awaited[0].nick == "alice" else bob
        net.refused.update(alice="707", bob="707")
        said = mover.whisper(str(table.position.view(table.index(table.awaited[0])).hand[0]))
        assert "write to me first" in " ".join(to("#games", said + stage.wait(50)))
        net.refused.clear()
        stage.wait(20)


def test_a_backlog_sheds_commentary_and_nothing_that_a_player_needs(stage, net, alice, bob, carol):
    begin(alice, bob, game="lv")
    table, start = stage.tables("Leviathan")[0], len(net.everything)
    mover, other = (alice, bob) if table.awaited[0].nick == "alice" else (bob, alice)
    character = str(table.position.view(table.index(table.awaited[0])).hand[0])
    with net.held():
        mover.whisper(character)
        carol.say(".ucstart")
        stage.wait(11)
    assert "carol opens table" in only(to("#games", net.everything[start:]))
    assert any(character in line and "Your answer" in line for line in other.query)
    table = stage.tables("Leviathan")[0]
    answer = str(table.position.view(table.index(table.awaited[0])).hand[0])
    assert answer in only(to("#games", other.whisper(answer)))


def test_a_backlog_keeps_the_commentary_of_a_player_who_has_nothing_else(stage, net, alice, bob):
    net.refused.update(alice="716", bob="716")
    begin(alice, bob, game="lv")
    table, start = stage.tables("Leviathan")[0], len(net.everything)
    mover = alice if table.awaited[0].nick == "alice" else bob
    character = str(table.position.view(table.index(table.awaited[0])).hand[0])
    with net.held():
        mover.whisper(character)
        stage.wait(11)
    assert character in only(to("#games", net.everything[start:]))


@pytest.mark.parametrize("numeric", ["415", "439", "707"])
def test_any_refusal_of_a_channel_line_is_a_mute(stage, net, alice, bob, numeric):
    begin(alice, bob)
    net.refused["#games"] = numeric
    play_round(alice, bob)
    assert "I cannot speak in #games" in " ".join(alice.query)
    assert error(net.user("dave").say(".ucstart")).to == "dave"


@pytest.mark.parametrize(("version", "is_hidden"), [(IRCU, False), (SOLANUM, False), ("", True)])
def test_only_some_servers_hide_members_under_u(stage, version, is_hidden):
    ann, ben = pair(net := stage.network("other", version=version))
    begin(ann, ben)
    net.mode("+u")
    ann.part()
    stage.wait(125)
    assert stage.tables()[0].is_playing is is_hidden


def test_questions_to_the_server_keep_to_the_window(stage, net):
    answered, start = [], len(net.sent)
    net.is_silent = True
    speaker.ask_server(
        stage.room(), [f"nick{number}" for number in range(30)], lambda: answered.append(True)
    )
    net.feed()
    while not answered:
        assert len(net.sent) - start <= 5
        start = len(net.sent)
        pong(net)
    assert sum(msg.args[0].startswith("nick") for msg in sent(net, "WHO")) == 30
