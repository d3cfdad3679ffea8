"""A short check for `supybot-test`. The project's own tests are run by `make test`."""

from supybot import test


class LeviathanTestCase(test.ChannelPluginTestCase):
    plugins = ("Leviathan",)

    def test_a_game_against_the_computer(self):
        self.assertError("lvstart")
        self.assertNotError("lvsetoption allow_game true")
        self.assertRegexp("lvstart cpu easy", "against")
        self.assertIn("Your hand:", self.irc.takeMsg().args[1])
        self.assertRegexp("lvleave", "cpu wins")
