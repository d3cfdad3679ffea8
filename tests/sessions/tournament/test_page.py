import re

import pytest

from tests.stage.play import only, play_round
from tests.web.pages import main_of, rows, text, with_class


def table_of(night):
    return rows(main_of(night.page()).findall(".//table")[0])


def games_of(night):
    return rows(main_of(night.page()).findall(".//table")[1])


def heading(night):
    return text(main_of(night.page()).find("h1"))


def verdict(night, path="tournaments/1"):
    return "".join(map(text, with_class(main_of(night.page(path)), "verdict")))


def test_the_cross_table_live_and_afterwards(night):
    night.begin("bob ann cyd")
    night.play("ann", "bob")
    assert table_of(night) == [
        ["1", "ann", "2", "1", "+4"],
        ["2", "cyd", "0", "0", "0"],
        ["3", "bob", "0", "1", "-4"],
    ]
    assert games_of(night) == [
        ["ann", "", "", "bob2"],
        ["cyd", "", "", "bob…"],
        ["bob", "ann0", "cyd…", ""],
    ]
    assert night.page().headers["Refresh"] == "20"
    night.play_out()
    page = main_of(night.page())
    assert text(page.find("h1")) == "ann wins the tournament"
    assert "Refresh" not in night.page().headers
    links = {link.get("href").removeprefix("../") for link in page.iter("a")}
    assert {"games/1", "games/2", "games/3"} < links
    assert {night.page(link).status for link in links} == {200}
    assert b'href="./tournaments/1"' in night.page("").body


def test_equal_places_have_one_number(night):
    night.begin("ann bob cyd dee")
    night.play("ann", "bob")
    night.play("cyd", "dee")
    assert [row[0] for row in table_of(night)] == ["1", "1", "3", "3"]


def test_the_time_left_and_an_unrated_tournament(stage, night):
    night.begin("ann bob", "1 unrated 2 minutes")
    assert heading(night) == "Under way · 2 minutes left unrated"
    stage.wait(60)
    assert heading(night) == "Under way · 1 minute left unrated"
    stage.wait(60)
    assert heading(night) == "Under way · 1 game left unrated"
    night.play("ann", "bob")
    assert heading(night) == "ann wins the tournament unrated"
    assert games_of(night)[0] == ["ann", "", "bob2"]
    assert b'"badge">unrated' in night.page("").body


def test_the_games_left_are_those_that_the_channel_is_told(night, owner):
    def left():
        count = re.search(r"(\d+) games? left", heading(night))[1]
        assert re.search(r"(\d+) games? to go", night.status("ann"))[1] == count
        return int(count)

    night.begin("ann bob cyd dee eve")
    assert left() == 10
    night.play("ann", "bob")
    assert left() == 9
    owner.say(".ucstop cyd")
    assert left() == 9
    night["eve"].say(".uctournament leave")
    assert left() == 5


def test_the_tie_break_is_named_only_when_it_has_decided(night):
    night.begin("ann bob cyd")
    night.play("ann", "bob")
    night.play("cyd", "ann", (3, 1))
    assert verdict(night) == ""
    night.play("bob", "cyd", (3, 1))
    assert heading(night) == "ann wins the tournament"
    assert verdict(night) == "The difference in game points decided it."


def test_a_win_on_points_needs_no_reason(night):
    night.begin("ann bob")
    night.play_out()
    assert verdict(night) == ""


def test_the_op_who_stopped_it_is_named_on_its_page_and_on_its_games(night, owner):
    night.begin("ann bob cyd")
    night.play("ann", "bob")
    owner.say(".uctournament stop")
    assert verdict(night) == "owner stopped the tournament."
    assert verdict(night, "games/1") == "Its tournament was stopped by owner."


def test_it_says_that_an_entrant_finished_it(night, owner):
    night.begin("owner ann bob")
    owner.say(".uctournament finish")
    night.play_out()
    assert heading(night) == "No winner"
    assert "finished it early" in verdict(night)


def test_it_says_that_its_leader_was_banned(night, owner):
    night.begin("ann bob cyd")
    night.play("ann", "bob")
    night.play("ann", "cyd")
    owner.say(".ucban ann")
    night.play_out()
    assert heading(night) == "No winner"
    assert "first place was banned" in verdict(night)


def test_a_banned_player_who_shares_first_place_is_no_tie_break(night, owner):
    night.begin("ann bob cyd dee")
    night.play("ann", "bob")
    owner.say(".uctournament finish")
    owner.say(".ucban ann")
    night.play("cyd", "dee")
    assert (heading(night), verdict(night)) == ("cyd wins the tournament", "")
    assert "decided it" not in night.channel


@pytest.mark.parametrize("is_hidden", [False, True])
def test_a_game_links_to_its_tournament_unless_that_is_hidden(net, night, owner, is_hidden):
    night.begin("ann bob cyd")
    night.play("ann", "bob")
    if is_hidden:
        net.mode("+s")
        net.mode("-s")
    owner.say(".uctournament stop")
    page = night.page("games/1")
    assert page.status == 200
    assert (b'<a href="../tournaments/1">Tournament 1</a>' in page.body) != is_hidden
    assert (b"ournament" in page.body) != is_hidden


def test_a_no_show_and_a_walkover_are_marked(stage, night):
    night.begin("ann bob cyd")
    night["ann"].whisper("3")
    stage.wait(185)
    assert games_of(night)[2] == ["bob", "ann0*", "cyd(0)", ""]
    assert "* was unrated. A game in brackets was not played" in text(main_of(night.page()))


def test_a_win_over_oneself_wins_no_tournament(night):
    night.begin("ann anna")
    night.play_out()
    night.history.merge("test", "nick:anna", "nick:ann")
    assert heading(night) == "No winner"
    assert "tournament" not in only(night["ann"].say(".ucstats"))


def test_a_merge_during_a_tournament_counts_in_the_channel_as_on_the_page(night):
    night.begin("ann anna cyd")
    play_round(night["ann"], night["anna"], (5, 1))
    night.history.merge("test", "nick:anna", "nick:ann")
    assert "ann(0)" in night.status("cyd")
    assert {row[2] for row in table_of(night)} == {"0"}


def test_somebody_without_a_game_is_not_linked_to_a_missing_page(night):
    night.open("ann bob")
    assert list(main_of(night.page()).iter("a")) == []
    assert night.page("tournaments/2").status == 404


def test_it_is_hidden_while_its_channel_is_secret(net, night):
    night.begin("ann bob")
    night.play_out()
    net.mode("+s")
    assert night.page().status == 404
    assert b"tournaments/" not in night.page("").body
    net.mode("-s")
    assert night.page().status == 200


def test_one_that_was_played_in_secret_never_shows(net, night):
    night.begin("ann bob")
    net.mode("+s")
    outsider = net.user("eve", channel=None)
    assert "There is no tournament" in only(outsider.whisper("uctournament #games"))
    net.mode("-s")
    night.play_out()
    assert night.page().status == 404


def test_a_forgotten_player_is_in_no_page_and_no_file(stage, night, owner):
    night.begin("ann zebedee cyd")
    night.play("zebedee", "ann")
    owner.say(".ucforget zebedee")
    assert "A forgotten player withdrawn" in [row[1] for row in table_of(night)]
    assert "Withdrawn: a forgotten player." in night.status("ann")
    for path in (stage.data / "gameroom").iterdir():
        assert b"zebedee" not in path.read_bytes()


def test_a_void_game_counts_for_nobody_even_afterwards(night):
    night.begin("ann bob cyd")
    night.play("ann", "bob")
    night.history.void(1)
    assert "ann(0)" in night.status("ann")
    night.play("ann", "cyd")
    night.play("cyd", "bob", (3, 1))
    assert "ann wins the tournament! The games between" in night.channel
    night.history.void(2)
    assert text(main_of(night.page()).find("h1")) == "cyd wins the tournament"
    assert "1 tournament won" in " ".join(night["cyd"].say(".ucstats"))
    assert "tournament" not in " ".join(night["ann"].say(".ucstats"))


def test_a_merged_player_keeps_the_win_and_the_row(net, night):
    night.begin("ann bob")
    night.play_out()
    night.begin("anna bob")
    night.play_out()
    assert night.history.merge("test", "nick:ann", "nick:anna")
    assert "2 tournaments won" in only(night["anna"].say(".ucstats"))
    link = main_of(night.page()).find(".//tbody//a")
    assert text(link) == "anna"
    assert text(main_of(night.page(link.get("href")[3:])).find("h1")) == "anna unverified"
