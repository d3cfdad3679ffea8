"""A player's page lists the public tournaments that they are in."""

from .pages import main_of


def listed(night, nick):
    (player,) = (one for one in night.history.public.leaders("test", 9) if one.name == nick)
    links = main_of(night.page(f"players/{player.id}")).iter("a")
    addresses = dict.fromkeys(link.get("href") for link in links)
    return [address.removeprefix("../") for address in addresses if "tournaments" in address]


def test_only_their_own_with_the_newest_first(night):
    for nicks in ("ann bob", "ann cyd"):
        night.begin(nicks)
        night.play_out()
    assert listed(night, "ann") == ["tournaments/2", "tournaments/1"]
    assert listed(night, "bob") == ["tournaments/1"]


def test_not_one_that_was_played_in_secret(net, night):
    night.begin("ann bob")
    night.play_out()
    net.mode("+s")
    night.begin("ann bob")
    night.play_out()
    net.mode("-s")
    assert listed(night, "ann") == ["tournaments/1"]
