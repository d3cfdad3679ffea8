def moves(view):
    return ["1", "2", "3", "4", "5"]
