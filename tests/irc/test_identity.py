"""A seat follows its person through all that a real network does, and goes to nobody else."""

import pytest

from .games import (
    BACK,
    DUELS,
    HAND,
    NO_FLOOD_GUARD,
    LeviathanDuel,
    UndercutDuel,
    arrive,
    ask,
    hand_in,
    mark,
    option,
    settle,
    tell,
)
from .servers import Ngircd

each_game = pytest.mark.parametrize("plugin", DUELS)
servers_with_ops = pytest.mark.parametrize("server", ["ngircd", "inspircd"], indirect=True)


REFUSED = "Error: (?:You are not at a table|If you have a game under an account)"


@pytest.fixture
def seat_at_both(start_bot):
    """Starts a bot, and seats two people at both games, each in the middle of a round or hit."""
    bots = []

    def seat(server, alice, bob, **settings):
        bots.append(start_bot(server, settings={**NO_FLOOD_GUARD, **settings}))
        return Games(bots[-1], alice, bob)

    yield seat
    assert [error for bot in bots for error in bot.errors] == []


class Games:
    def __init__(self, bot, alice, bob):
        self.bot = bot
        self.duels = [kind(alice, bob).start().play(3) for kind in (UndercutDuel, LeviathanDuel)]
        settle(alice)

    def replace(self, old, new):
        for duel in self.duels:
            duel.players[duel.players.index(old)] = new
        return new

    def go_on(self):
        """Both people make a move in each game, and the bot's lines agree with our copies."""
        for duel in self.duels:
            settle(duel.players[0])
            duel.play(3)
        # A line that is on its way reaches whoever has the nick when it arrives.
        settle(self.duels[0].players[0])

    def assert_shut_out(self, stranger):
        hands = [self.duels[1].hand(player) for player in self.duels[1].players]
        for move in ("ucplay 3", "lvhand", *(f"lvplay {hand[0]}" for hand in hands)):
            ask(stranger, move, REFUSED, stranger.nick)
        for command in (".ucleave", ".lvleave"):
            tell(stranger, command, REFUSED)
        settle(stranger)
        assert not stranger.heard(HAND)


def coming_back(client):
    """Both games have said so, perhaps in one line."""
    for title in ("Undercut", "Leviathan"):
        client.wait_for(rf"{client.nick} is back\. {title}", sender="bot")
    return client


def test_a_seat_follows_a_change_of_nick(any_server, seat_at_both):
    alice, bob = arrive(any_server, "alice", "bob")
    games = seat_at_both(any_server, alice, bob)
    alice.rename("Alicia")
    games.assert_shut_out(any_server.client("alice", ident="mallory"))
    games.go_on()


def test_seats_follow_two_players_who_swap_nicks(server, seat_at_both):
    alice, bob = arrive(server, "alice", "bob")
    games = seat_at_both(server, alice, bob)
    for player, nick in ((alice, "spare"), (bob, "alice"), (alice, "bob")):
        player.rename(nick)
    games.go_on()


def test_a_seat_follows_a_change_of_host_and_is_then_held_for_the_new_one(
    start_server, seat_at_both
):
    server = start_server("inspircd", host_per_nick=True)
    alice, bob = arrive(server, "alice", "bob")
    games = seat_at_both(server, alice, bob)
    bob.oper()
    bob.raw("CHGHOST alice cloak.test")
    bob.sync()
    games.go_on()
    alice.quit()
    stranger = server.client("alice")
    games.assert_shut_out(stranger)
    stranger.quit()
    returned = server.client("alice", channel=None)
    bob.raw("CHGHOST alice cloak.test")
    bob.sync()
    games.replace(alice, coming_back(returned.join()))
    games.go_on()


@pytest.mark.parametrize(
    ("server", "way"),
    [("ngircd", "part"), ("ngircd", "kick"), ("ngircd", "quit"), ("inspircd", "quit")],
    indirect=["server"],
)
def test_a_seat_is_held_for_its_person_under_a_fallback_nick_and_for_nobody_else(
    server, seat_at_both, way
):
    bob, alice = arrive(server, "bob", "alice")
    games = seat_at_both(server, alice, bob)
    if way == "part":
        alice.part()
    elif way == "kick":
        bob.raw("KICK #games alice")
    else:
        alice.quit()
    bob.wait_for("alice has left. I will hold the seat for 2 minutes")
    if way == "quit":
        returned = games.replace(alice, server.client("alice_", None, ident="alice"))
    else:
        # Out of the channel, the bot does not see this.
        alice.rename("alice_")
        returned = alice

    # All the clients here share a host.
    games.assert_shut_out(server.client("alice", ident="mallory"))
    games.assert_shut_out(server.client("neighbour", ident="alice"))
    coming_back(returned.join())
    assert hand_in(ask(returned, "lvhand", HAND)) == games.duels[1].hand(returned)
    games.go_on()


@servers_with_ops
def test_a_nick_taken_while_the_bot_is_down_gets_nothing(server, seat_at_both):
    alice, bob = arrive(server, "alice", "bob")
    games = seat_at_both(server, alice, bob)
    games.bot.kill()
    alice.quit()
    bob.rename("bob_")
    thieves = arrive(server, "alice", "bob", ident="mallory")
    games.bot.start()
    bob.wait_for("alice has left", sender="bot")
    for thief in thieves:
        games.assert_shut_out(thief)
    games.replace(alice, coming_back(server.client("alice_", ident="alice")))
    games.go_on()


def test_the_same_nick_and_ident_on_another_host_get_nothing(start_server, seat_at_both):
    server = start_server("inspircd", host_per_nick=True)
    alice, bob = arrive(server, "alice", "bob")
    games = seat_at_both(server, alice, bob)
    alice.quit()
    thief = server.client("mallory", ident="alice")
    thief.rename("alice")
    games.assert_shut_out(thief)
    games.bot.restart(kill=True)
    games.assert_shut_out(thief)
    thief.quit()
    games.replace(alice, coming_back(server.client("alice")))
    games.go_on()


@each_game
def test_whoever_stays_away_forfeits(server, start_bot, plugin):
    bot = start_bot(server, plugins=[plugin], settings={option(plugin, "grace"): 1})
    alice, bob = arrive(server, "alice", "bob")
    duel = DUELS[plugin](alice, bob).start().play(4)
    alice.close()
    ending = bob.wait_for("alice did not come back", sender="bot").text
    assert duel.total in ending
    assert "bob wins" in ending
    assert bot.errors == []


@pytest.mark.parametrize("restart", [False, True], ids=["running", "restarted"])
def test_a_seat_belongs_to_its_account(start_server, seat_at_both, restart):
    server = start_server("services", host_per_nick=True)
    alice, bob = arrive(server, "alice", "bob")
    alice.register()
    games = seat_at_both(server, alice, bob)
    if restart:
        games.bot.kill()
    alice.quit()
    # The very same nick!user@host, first with no account and then with another.
    thief = server.client("alice")
    if restart:
        games.bot.start()
    bob.wait_for("alice has left", sender="bot")
    games.assert_shut_out(thief)
    thief.rename("mallory")
    thief.register()
    thief.rename("alice")
    games.assert_shut_out(thief)

    returned = server.client("phone")
    games.assert_shut_out(returned)
    returned.identify("alice")
    games.replace(alice, coming_back(returned))
    games.go_on()
    assert not thief.heard(HAND)


def test_an_account_is_found_under_a_new_nick_and_host_after_a_restart(start_server, seat_at_both):
    server = start_server("services", host_per_nick=True)
    alice, bob = arrive(server, "alice", "bob")
    alice.register()
    games = seat_at_both(server, alice, bob)
    games.bot.kill()
    alice.quit()
    returned = games.replace(alice, server.client("phone"))
    returned.identify("alice")
    games.bot.start()
    settle(bob)
    # The scores bear the new nick before its owner has said a word to the bot.
    for duel in games.duels:
        assert duel.total in ask(bob, f"{duel.prefix}status", "Total: ").text
    assert not bob.heard("has left")
    games.go_on()


@pytest.mark.parametrize("server", ["ngircd"], indirect=True)
def test_nicks_that_only_rfc1459_takes_for_one_are_two_people(server, seat_at_both):
    first, second = server.client("a[", ident="one"), server.client("a{", ident="two")
    games = seat_at_both(server, first, second)
    games.go_on()
    second.quit()
    first.wait_for(r"a\{ has left", sender="bot")
    assert hand_in(ask(first, "lvhand", HAND)) == games.duels[1].hand(first)
    games.replace(second, server.client("a{", ident="two"))
    games.go_on()
    assert not first.heard(r"a\[ has left")


@pytest.mark.parametrize("server", ["ngircd"], indirect=True)
def test_a_bystander_with_such_a_nick_has_no_seat_and_unseats_nobody(server, seat_at_both):
    alice, bob = server.client("a[", ident="one"), server.client("bob")
    games = seat_at_both(server, alice, bob)
    bystander = server.client("a{", ident="two")
    games.assert_shut_out(bystander)
    bystander.quit()
    games.go_on()
    assert hand_in(ask(alice, "lvhand", HAND)) == games.duels[1].hand(alice)
    assert not bob.heard("has left")


class LinkedNgircd(Ngircd):
    """One of two. The one that knows the other's port links up when an operator says CONNECT."""

    def __init__(self, directory, name, peer, peer_port=None):
        super().__init__(directory)
        address = f"Host = 127.0.0.1\nPort = {peer_port}\nPassive = yes\n" if peer_port else ""
        self.link = (
            f"[Global]\nName = {name}\n"
            f"[Server]\nName = {peer}\nMyPassword = link\nPeerPassword = link\n{address}"
        )

    def write_config(self, *names, **values):
        path = super().write_config(*names, **values)
        path.write_text(path.read_text() + self.link)
        return path


@pytest.mark.skipif(Ngircd.missing(), reason="not installed: ngircd")
def test_a_netsplit_that_takes_both_players_forfeits_nobody(tmp_path, seat_at_both):
    hub = LinkedNgircd(tmp_path / "hub", "hub.test", "leaf.test")
    leaf = LinkedNgircd(tmp_path / "leaf", "leaf.test", "hub.test", hub.port)
    with hub, leaf:
        carol, alice, bob = hub.client("carol"), leaf.client("alice"), leaf.client("bob")
        alice.oper()
        alice.raw("CONNECT hub.test")
        carol.wait_for(" JOIN ", sender="bob")
        games = seat_at_both(hub, alice, bob)

        alice.raw("DISCONNECT hub.test")
        for nick in ("alice", "bob"):
            carol.wait_for(f"{nick} has left", sender="bot")
        since = mark(alice), mark(bob)
        alice.raw("CONNECT hub.test")
        for player, start in zip((alice, bob), since):
            player.wait_for("is back", since=start)
        for duel in games.duels:
            settle(alice)
            duel.finish()
        assert not carol.heard(f"did not come back|{BACK}")
