"""A short check for `supybot-test`. The project's own tests are run by `make test`."""

from supybot import test


class UndercutTestCase(test.ChannelPluginTestCase):
    plugins = ("Undercut",)

    def test_a_game_against_the_computer(self):
        self.assertError("ucstart")
        self.assertNotError("ucsetoption allow_game true")
        self.assertRegexp("ucstart cpu easy 1", "against cpu")
        self.assertIn("number from 1 to 5", self.irc.takeMsg().args[1])
        self.assertRegexp("3", "The game is over", private=True)
