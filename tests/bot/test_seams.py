"""Parties, the daily deal, bans and challenges, each where it meets another feature."""

import re
import time

import pytest

from gameroom.text import unformatted
from tests.bot.commands.test_daily import move, play, play_out, table_of
from tests.stage.play import begin, locked_database, play_round, to

DAY = 86400


@pytest.fixture(autouse=True)
def morning(stage):
    stage.jump(DAY - time.time() % DAY + 3600)


def text(lines):
    return unformatted(" | ".join(lines))


def party(stage, name="test"):
    return stage.room(network=name).lobby.party_in("#games")


def secret_room(net, *users):
    net.bot_joins("#secret")
    net.mode("+s", "#secret")
    for user in users:
        user.join("#secret")


def test_a_banned_opener_cannot_stop_the_tournament(night, owner):
    night.begin("pest ann ben cy")
    owner.say(".ucban pest")
    said = night["pest"].say(".uctournament stop")
    assert night.tournament, said


def test_a_banned_opener_cannot_stop_the_party(stage, alice, bob, owner):
    alice.say(".ucparty")
    bob.whisper("3")
    owner.say(".ucban alice")
    said = alice.say(".ucparty stop")
    assert party(stage), said


def test_a_banned_player_is_out_of_the_party(stage, net, alice, bob, carol, owner):
    alice.say(".ucparty 3")
    for user, number in ((alice, 4), (bob, 4), (carol, 3)):
        user.whisper(str(number))
    owner.say(".ucban carol")
    said = text(stage.wait(200))
    assert "carol wins" not in said and "No pick yet from alice, bob and carol" not in said


def test_a_party_does_not_take_a_banned_players_slow_move(stage, services):
    ann, ben = (services.user(nick, account=nick) for nick in ("ann", "ben"))
    begin(ann, ben, "slow")
    services.user("owner").say(".ucban ann")
    ben.say(".ucparty")
    assert "banned" not in text(ann.whisper("3"))


def test_a_login_with_a_cloak_makes_no_second_party_player(stage, services):
    ann = services.user("ann")
    ann.say(".ucparty")
    ann.whisper("4")
    ann.log_in("ann")
    ann.change_host("ann@user/ann")
    ann.whisper("3")
    assert [each.who.nick for each in party(stage, "services").people] == ["ann"]


def test_the_party_follows_a_nick_change(stage, net, alice, bob):
    alice.say(".ucparty")
    play_round(alice, bob)
    stage.wait(41)
    bob.rename("robert")
    net.user("bob", "other@elsewhere")
    alice.whisper("3")
    assert "No pick yet from robert" in text(stage.wait(11))


def test_a_series_keeps_its_players_numbers_from_the_party(stage, alice, bob, carol):
    begin(alice, bob, "5 bo3")
    carol.say(".ucparty")
    play_round(alice, bob)
    said = alice.whisper("2")
    assert not party(stage).people, said


def test_a_moments_mute_does_not_send_party_picks_to_a_slow_game(stage, services):
    ann, ben, cy = (services.user(nick, account=nick) for nick in ("ann", "ben", "cy"))
    begin(ann, ben, "slow")
    ann.say(".ucparty")
    play_round(ann, cy)
    stage.wait(38)
    services.mode("+m")
    stage.wait(4)
    services.mode("-m")
    ann.whisper("5")
    assert "Waiting for ann and ben" in text(ben.whisper("ucstatus"))


def test_status_in_the_channel_shows_nothing_of_the_daily_deal(stage, net, alice):
    alice.say(".lvdaily")
    while table_of(stage, alice):
        said = text(to("#games", alice.say(".lvstatus")))
        assert not re.search(r"\b[A-Z]\d+[XY]\b", said), said
        move(stage, alice)


def test_the_daily_deal_offers_no_hint(stage, alice):
    play(stage, alice)
    assert not [line for line in alice.query if "lvhint" in line]


def test_the_daily_deal_offers_no_rematch(stage, alice):
    play(stage, alice)
    assert "rematch" not in text(alice.whisper("A5Y"))


def test_an_inherited_record_gets_no_second_daily_try(stage, services):
    ann = services.user("ann")
    first = play(stage, ann)
    ann.log_in("ann")
    ann.change_host("ann@user/ann")
    ann.say(".lvdaily")
    assert not table_of(stage, ann), (first, play_out(stage, ann, -1), ann.query[-1])


def test_status_does_not_tell_of_a_secret_channels_challenge(stage, services):
    ann, ben = (services.user(nick, account=nick) for nick in ("ann", "ben"))
    secret_room(services, ann, ben)
    ann.say(".ucstart slow ben", "#secret")
    assert "ann" not in text(to("#games", ben.say(".ucstatus")))


def test_a_guest_who_is_online_elsewhere_is_told(stage, services):
    ann = services.user("ann", account="ann")
    services.bot_joins("#other")
    ben = services.user("ben", account="ben", channel="#other")
    ann.say(".ucstart slow account:ben")
    ben.say("hello", "#other")
    stage.wait(3600)
    assert ben.query


def test_an_absent_guest_can_follow_the_invitation(stage, services):
    ann = services.user("ann", account="ann")
    services.bot_joins("#other")
    ann.say(".ucstart slow account:ben")
    ben = services.user("ben", account="ben", channel="#other")
    stage.wait(20)
    ben.whisper("ucjoin")
    ben.say(".ucjoin", "#other")
    heard = text(ben.query) + text(to("#other", services.said))
    assert "#games" in heard or " against " in heard, heard


def test_forget_reaches_a_party(stage, net, alice, bob):
    begin(alice, bob, "5")
    play_round(alice, bob)
    bob.say(".ucparty 3")
    play_round(alice, bob)
    answer = text(alice.say(".ucforget"))
    assert "are forgotten" not in answer or "alice" not in text(stage.wait(200)), answer


def test_a_winner_who_was_offline_hears_the_result_though_the_loser_is_forgotten(stage, services):
    ann, ben = (services.user(nick, account=nick) for nick in ("ann", "ben"))
    begin(ann, ben, "slow")
    ben.quit()
    ann.say(".ucleave ben")
    ann.say(".ucforget")
    count = len(ben.query)
    ben = services.user("ben", account="ben")
    stage.wait(30)
    assert ben.query[count:]


def test_a_duellist_who_has_yet_to_log_in_is_not_put_in_the_party(stage, services):
    ann, ben, cy = (services.user(nick, account=nick) for nick in ("ann", "ben", "cy"))
    begin(ann, ben)
    cy.say(".ucparty")
    ann.quit()
    said = services.user("ann").whisper("4")
    assert not party(stage, "services").people, said


def test_a_declined_challenge_is_not_repeated_in_capitals(stage, services):
    ann, ben = (services.user(nick, account=nick) for nick in ("ann", "ben"))
    ann.say(".ucstart slow ben")
    ben.say(".ucleave")
    assert "has declined" in text(ann.say(".ucstart slow account:BEN"))


def test_a_party_stopped_while_locked_stays_stopped(stage, alice, bob):
    alice.say(".ucparty 3")
    play_round(alice, bob)
    with locked_database(stage):
        said = alice.say(".ucparty stop")
    stage.reload("Undercut")
    assert "Error" in text(said) or not party(stage)


def test_a_leaver_gets_no_fresh_entry_from_another_address(stage, night):
    night.begin("ann ben cy", "1")
    night.play(*night.games[0])
    night["ben"].say(".uctournament leave")
    night["ben"].quit()
    night.net.user("ben", "ben@phone.example").say(".uctournament join")
    assert [s.nick for s in night.tournament.seats].count("ben") == 1, night.status("ann")
