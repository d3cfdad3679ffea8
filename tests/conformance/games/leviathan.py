from gameroom.rules.leviathan import legal_moves


def moves(view):
    return [str(move) for move in legal_moves(view)]


def secrets(view):
    return set(view.dealt) - {move.character for move in view.own_moves}
