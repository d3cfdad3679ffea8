"""A short check for `supybot-test`. The project's own tests are run by `make test`."""

import re

from supybot import ircutils, test


class LeviathanTestCase(test.ChannelPluginTestCase):
    plugins = ("Leviathan",)

    def test_a_game_against_the_computer(self):
        self.assertError("lvstart")
        self.assertNotError("lvsetoption allow_game true")
        self.assertRegexp("lvstart cpu easy", "against")
        hand = self._hand()
        self.feedMsg(hand[0], to=self.irc.nick)
        self.assertCountEqual(self._hand(), hand[1:])
        self.assertRegexp("lvleave", "cpu wins")

    def _hand(self):
        while self.irc.takeMsg():
            pass
        answer = self.getMsg("lvhand", private=True).args[1]
        while self.irc.takeMsg():
            pass
        characters = re.match(r"Your hand: [^.]*", ircutils.stripFormatting(answer))[0]
        return re.findall(r"[A-Z][0-9]+[XY]", characters)
