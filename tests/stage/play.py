"""Short ways to get a game going."""


def begin(host, guest, words="", game="uc", channel="#games"):
    host.say(f".{game}start {words} {guest.nick}", channel)
    said = guest.say(f".{game}join", channel)
    assert " against " in said[0], said
    return said


def play_round(first, second, picks=(3, 4)):
    return first.whisper(str(picks[0])) + second.whisper(str(picks[1]))


def only(lines):
    assert len(lines) == 1, lines
    return lines[0]


def error(lines):
    assert "Error: " in only(lines), lines
    return lines[0]


def to(target, lines):
    return [line for line in lines if line.to == target]
