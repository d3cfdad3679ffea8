def moves(view):
    return ["1", "2", "3"][: view.left]
