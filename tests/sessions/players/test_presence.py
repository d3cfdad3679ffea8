import pytest

from tests.stage.play import begin, error, only, play_round, to


def has_seat(user):
    return "Round" in only(user.whisper("ucstatus"))


def test_a_seat_follows_nick_and_host_changes(net, alice, bob):
    begin(alice, bob)
    alice.rename("Alicia")
    alice.change_host("new@cloak.example")
    assert not has_seat(net.user("alice"))
    assert "Total: Alicia(7), bob(0)." in only(play_round(alice, bob))
    alice.quit()
    assert has_seat(net.user("Alicia_", "new@cloak.example"))


def test_a_host_that_changed_without_a_word_is_the_one_waited_for(net, alice, bob):
    begin(alice, bob)
    alice.mask = "alice@cloak.example"
    alice.quit()
    assert has_seat(net.user("alice", "alice@cloak.example"))


@pytest.mark.parametrize("how", ["part", "quit", "kick"])
def test_a_seat_is_held_for_the_same_user_and_host_under_any_nick(stage, net, alice, bob, how):
    begin(alice, bob)
    alice.whisper("3")
    stage.wait(5)
    said = net.kick("alice") if how == "kick" else getattr(alice, how)()
    assert only(said) == "alice has left. I will hold the seat for 2 minutes."
    stage.wait(100)
    net.user("alice_", alice.mask)
    assert net.said[-1].startswith("alice_ is back.")
    stage.wait(30)
    assert "Total: alice_(7), bob(0)." in only(bob.whisper("4"))


def test_whoever_does_not_come_back_forfeits(stage, alice, bob):
    begin(alice, bob)
    alice.quit()
    assert stage.wait(119) == []
    assert "bob wins" in only(stage.wait(2))


def test_a_netsplit_forfeits_nobody(stage, net, alice, bob):
    begin(alice, bob)
    stage.wait(140)
    alice.quit("a.example b.example")
    bob.quit("a.example b.example")
    assert stage.wait(110) == []
    alice, bob = net.user("alice"), net.user("bob")
    assert stage.wait(140) == []
    assert "Total: alice(7)" in only(play_round(alice, bob))


def test_if_neither_comes_back_there_is_no_result(stage, alice, bob):
    begin(alice, bob)
    alice.quit()
    stage.wait(60)
    bob.quit()
    assert "no result" in only(stage.wait(200))


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(
    ("nick", "mask"), [("alice", "thief@thief.example"), ("alice", "thief@alice.example")]
)
def test_the_nick_or_the_host_alone_gets_nothing(stage, net, alice, bob, nick, mask, restart):
    begin(alice, bob, game="lv")
    begin(alice, bob)
    if restart:
        net.disconnect()
    alice.quit()
    start = len(net.said)
    thief = net.user(nick, mask)
    if restart:
        stage.reload("Undercut")
        stage.reload("Leviathan")
        net.connect()
    for command in ("ucplay 3", "ucleave", "lvhand", "lvplay R", "lvleave"):
        assert "not at a table" in error(thief.whisper(command))
    assert not [line for line in to("alice", net.said[start:]) if "Your hand" in line]


def test_a_stale_hostmask_proves_nothing_after_the_bot_was_out(net, alice, bob):
    begin(alice, bob)
    net.kick("bot")
    alice.quit()
    thief = net.user("alice", "thief@thief.example")
    assert not to("alice", net.bot_joins())
    assert not has_seat(thief)


def test_two_players_behind_one_gateway_keep_their_own_seats(stage, net):
    alice, bob, carol = (
        net.user(nick, "web@gateway.example") for nick in ("alice", "bob", "carol")
    )
    begin(alice, bob)
    assert not has_seat(carol)
    stage.reload("Undercut")
    assert not has_seat(carol)
    alice.quit()
    assert "Waiting for alice (away) and bob" in only(bob.whisper("ucstatus"))
    bob.quit()
    assert not has_seat(carol)
    bob, alice = net.user("bob", carol.mask), net.user("alice", carol.mask)
    assert "Total: alice(7), bob(0)." in only(play_round(alice, bob))


@pytest.mark.parametrize(("casemapping", "same"), [("ascii", False), ("rfc1459", True)])
def test_names_are_compared_by_the_servers_case_mapping(stage, casemapping, same):
    net = stage.network("mapped", casemapping=casemapping)
    net.user("A[", "one@one.example")
    line = only(net.user("bob").say(".ucstart a{"))
    assert line.startswith("A[: bob challenges") == same


def test_a_lookalike_on_an_ascii_server_has_no_seat(stage):
    net = stage.network("ascii", casemapping="ascii")
    first, second = net.user("a[", "one@one.example"), net.user("bob")
    begin(first, second)
    lookalike = net.user("a{", "two@two.example")
    assert not has_seat(lookalike)
    assert lookalike.quit() == []
    assert "Total: a[(7)" in only(play_round(first, second))


def test_an_account_holds_its_seat_from_any_host(services):
    alice, bob = services.user("alice", account="Alice"), services.user("bob")
    begin(alice, bob)
    alice.quit()
    same_host = services.user("alice", alice.mask)
    assert not has_seat(same_host)
    phone = services.user("phone", "phone@phone.example")
    assert phone.log_in("alice")[0].startswith("phone is back.")
    assert "Total: phone(7)" in only(play_round(phone, bob))
    assert not has_seat(same_host)


def test_one_account_has_one_seat_however_many_connections(services):
    desk, phone = (services.user(nick, account="alice") for nick in ("desk", "phone"))
    desk.say(".ucstart")
    assert "at a table already" in error(phone.say(".ucjoin"))


def test_logging_in_at_the_table_ties_the_seat_to_the_account(services):
    alice, bob = services.user("alice"), services.user("bob")
    begin(alice, bob)
    alice.log_in("alice")
    alice.quit()
    assert has_seat(services.user("phone", "phone@phone.example", account="alice"))


def test_an_account_is_found_again_after_a_reload_without_speaking(stage, services):
    alice, bob = services.user("alice", account="alice"), services.user("bob")
    begin(alice, bob)
    start = len(services.said)
    stage.reload("Undercut")
    assert not [line for line in services.said[start:] if "has left" in line]
    assert stage.tables()[0].seats[0].presence.is_tracked


def test_a_lookalike_without_the_account_does_not_keep_the_seat_warm(stage, services):
    alice, bob = services.user("alice", account="alice"), services.user("bob")
    begin(alice, bob)
    services.disconnect()
    alice.quit()
    lookalike = services.user("alice", alice.mask)
    assert "alice has left" in " ".join(services.connect())
    lookalike.rename("rude")
    stage.wait(121)
    assert "Total: alice(0), bob(0). The game is over. bob wins!" in services.said[-1]


def test_a_kicked_bots_tables_wait_for_it(stage, net, alice, bob):
    begin(alice, bob)
    alice.whisper("3")
    net.kick("bot")
    assert "waits until I am back" in error(bob.whisper("4"))
    assert stage.wait(100) == []
    assert net.bot_joins()[0].startswith("I am back")
    stage.wait(100)
    assert "Total: alice(7)" in only(bob.whisper("4"))


def test_a_kicked_bots_tables_close_without_a_result(stage, net, alice, bob):
    net.bot_joins("#other")
    alice.join("#other")
    begin(alice, bob)
    play_round(alice, bob)
    net.kick("bot")
    assert "no result" in only(to("alice", stage.wait(121)))
    assert "opens table" in only(alice.say(".ucstart", "#other"))
    assert "no rated game" in only(alice.whisper("ucstats"))


def test_leaving_a_waiting_table_is_a_resignation_that_everybody_hears_of(net, alice, bob):
    begin(alice, bob)
    play_round(alice, bob)
    net.kick("bot")
    said = bob.whisper("ucleave")
    assert [line.to for line in said if "alice wins! Ratings" in line] == ["alice", "bob"]
    assert "Your game has ended" in error(alice.whisper("3"))
    assert "alice wins" in only(net.bot_joins())


def test_losing_one_channel_drops_no_prompt_of_another(net, alice, bob):
    net.bot_joins("#other")
    alice.join("#other")
    bob.join("#other")
    begin(alice, bob)
    alice.say(".lvstart", "#other")
    with net.held():
        bob.say(".lvjoin", "#other")
        net.kick("bot")
    assert len([line for line in net.said if "Your hand:" in line]) == 2


def test_a_private_game_stays_with_its_player_when_a_neighbour_joins(stage, net):
    stage.set("plugins.Undercut.private_games", True)
    player = net.user("player", "web@gateway.example", channel=None)
    player.whisper("ucstart cpu")
    net.user("neighbour", player.mask)
    assert only(player.whisper("3")).startswith("player: 3")


def test_a_player_who_moves_from_outside_is_there(stage, alice, bob):
    begin(alice, bob)
    alice.part()
    assert only(alice.whisper("3")).startswith("alice is back.")
    stage.wait(140)
    assert "Total: alice(7)" in only(bob.whisper("4"))


def test_an_open_table_waits_for_its_host(stage, alice, bob):
    alice.say(".ucstart")
    alice.part()
    assert "waits until alice" in error(bob.say(".ucjoin 1"))
    assert "closed" in only(stage.wait(121))


@pytest.mark.parametrize("numeric", ["716", "486", "477", "531"])
def test_a_refused_private_message_is_explained_once(stage, net, alice, bob, numeric):
    begin(alice, bob)
    refusal = f":server {numeric} bot alice :is not taking messages"
    line = only(net.feed(refusal, refusal))
    assert line.to == "#games"
    assert "/accept bot" in line
    stage.errors[:] = [line for line in stage.errors if "Unhandled error message" not in line]
