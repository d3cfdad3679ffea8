from tests.stage.play import begin, play_round


def test_play_goes_before_help(net, alice, bob, carol):
    begin(alice, bob)
    with net.held():
        for _ in range(4):
            carol.say(".undercut")
        net.take_line()
        play_round(alice, bob)
        assert "Total: alice(7)" in net.take_line()


def test_help_gets_a_line_in_four_however_busy_the_tables_are(net, carol):
    with net.held():
        for number in range(4):
            ann, ben = net.user(f"ann{number}"), net.user(f"ben{number}")
            ann.say(f".ucstart {ben.nick}")
            ben.say(".ucjoin")
        carol.say(".undercut")
        assert any("duel" in net.take_line() for _ in range(4))


def test_one_persons_share_is_bounded_and_others_do_not_wait_for_it(net, alice, carol):
    start = len(net.said)
    with net.held():
        for _ in range(50):
            carol.say(".ucrules")
        alice.say(".undercut")
        assert any("duel" in net.take_line() for _ in range(2))
    said = net.said[start:]
    assert len(said) <= 11
    assert "still answering you" in said[-1]
