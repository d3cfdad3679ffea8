from tests.stage.play import begin, error, locked_database, only, play_round, text


def party(stage, name="test"):
    return stage.room(network=name).lobby.party_in("#games")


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
    assert "no winner" in said and "carol" not in said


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
    assert [seat.nick for seat in party(stage, "services").seats] == ["ann"]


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
    assert not party(stage).playing, said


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


def test_a_duellist_who_has_yet_to_log_in_is_not_put_in_the_party(stage, services):
    ann, ben, cy = (services.user(nick, account=nick) for nick in ("ann", "ben", "cy"))
    begin(ann, ben)
    cy.say(".ucparty")
    ann.quit()
    said = services.user("ann").whisper("4")
    assert not party(stage, "services").playing, said


def test_a_stop_that_cannot_be_stored_is_refused(stage, alice, bob):
    alice.say(".ucparty 3")
    play_round(alice, bob)
    with locked_database(stage):
        assert "locked" in error(alice.say(".ucparty stop"))
    assert party(stage)


def test_commands_for_a_table_know_of_the_party(stage, alice, bob):
    alice.say(".ucparty")
    assert "not picked in the party" in error(bob.say(".ucleave"))
    assert "Picks are secret" in error(bob.say(".ucplay 3"))
    assert "Got your 3" in only(bob.whisper("ucplay 3"))
    assert only(alice.say(".ucleave party")) == "alice leaves the party."
    assert [seat.nick for seat in party(stage).seats] == ["bob"]
