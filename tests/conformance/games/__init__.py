"""All that the suite knows of a game, in a module with the game's name.

`moves(view)` lists the legal moves as a player types them. A game that deals secrets also has
`secrets(view)`: the values that only this view's seat may know.
"""
