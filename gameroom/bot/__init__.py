"""The Limnoria side of a game plugin; nothing else in gameroom imports supybot."""
