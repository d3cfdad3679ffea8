"""The harness itself, on Limnoria's stock plugins: other tests lean on each of these."""

import pytest

from gameroom.cli.play.process import is_listening

SETTING = "supybot.reply.withNickPrefix"


def test_the_bot_answers_in_the_channel_and_in_private(any_server, start_bot):
    bot = start_bot(any_server, plugins=())
    alice = any_server.client("alice")
    sent = alice.say(".ping")
    assert alice.expect("pong", sender="bot", to="#games").time > sent
    alice.whisper("ping")
    assert alice.expect("pong", sender="bot", to="alice").text == "pong"
    assert bot.errors == []


def test_a_failed_expectation_shows_the_transcript(server):
    alice, bob = server.client("alice"), server.client("bob")
    bob.say("\x02\x0304hello\x0f there")
    alice.expect("hello there")
    with pytest.raises(AssertionError, match=r"(?s)alice heard no 'hello'.*JOIN #games.*there"):
        alice.expect("hello", timeout=0.05)


def test_a_clean_stop_saves_the_registry_and_a_kill_does_not(server, start_bot):
    bot = start_bot(server, plugins=(), settings={SETTING: False})
    owner = server.client("owner")
    for kill, kept in ((True, "False"), (False, "True")):
        first_pid = bot.pid
        owner.whisper(f"config {SETTING} True")
        owner.expect("succeeded")
        bot.restart(kill=kill)
        assert bot.pid != first_pid
        owner.whisper(f"config {SETTING}")
        owner.expect(kept, sender="bot")


def test_only_the_owner_owns_the_bot(server, start_bot):
    start_bot(server, plugins=())
    alice = server.client("alice")
    alice.whisper(f"config {SETTING} True")
    alice.expect("Error:")


def test_one_bot_serves_two_networks(start_server, start_bot):
    servers = {"one": start_server(), "two": start_server()}
    start_bot(servers, plugins=("Utilities",))
    for name, server in servers.items():
        alice = server.client("alice")
        alice.say(".echo $network")
        assert alice.expect("PRIVMSG", sender="bot").text == name


def test_a_server_comes_back_on_its_port(any_server):
    alice = any_server.client("alice")
    any_server.stop()
    assert not alice.connected
    assert not is_listening(any_server.port)
    any_server.start()
    assert any_server.client("alice").connected


def test_a_burst_is_not_limited(any_server):
    alice, bob = any_server.client("alice"), any_server.client("bob")
    for number in range(300):
        alice.say(f"line {number}")
    bob.expect("line 299")
    assert len(bob.heard("line", sender="alice")) == 300


@pytest.mark.parametrize(("host_per_nick", "hosts"), [(False, 1), (True, 2)])
def test_hosts_are_shared_or_not(start_server, host_per_nick, hosts):
    server = start_server("inspircd", host_per_nick=host_per_nick)
    joins = [server.client(nick).wait_for(" JOIN ") for nick in ("alice", "bob")]
    assert len({join.source.partition("@")[2] for join in joins}) == hosts


def test_host_changes_and_modes_that_refuse_private_messages(start_server):
    server = start_server("inspircd")
    alice, bob = server.client("alice", capabilities=["chghost"]), server.client("bob")
    for modes, refusal in (("+g", " 716 "), ("-g+R", " 477 ")):
        bob.raw(f"MODE bob {modes}")
        bob.sync()
        alice.whisper("hello", to="bob")
        alice.expect(refusal)
    alice.oper()
    alice.raw("CHGHOST bob elsewhere.test")
    alice.expect(r"CHGHOST bob :?elsewhere\.test", sender="bob")


def test_services_give_accounts_that_outlive_a_restart(start_server):
    server = start_server("services")
    server.client("alice").register()
    server.restart()
    bob = server.client("bob", capabilities=["account-tag", "account-notify", "extended-join"])
    alice = server.client("visitor", channel=None)
    alice.identify("alice")
    alice.join().say("hello")
    bob.expect("JOIN #games alice ", sender="visitor")
    assert "account=alice" in bob.expect("hello").tags
    alice.logout()
    bob.expect(r"ACCOUNT :?\*", sender="visitor")
