"""The style of a tournament's cross table.

A live page reloads itself, which would undo any sideways scrolling. So where the columns do not
fit, each row becomes a list that wraps.
"""

# The width of window, in rem, that the columns need for up to so many players.
_WIDTHS = {6: 36, 12: 50, 20: 72, 32: 104}

_COLUMNS = """
body:has(.meetings.upto20) { max-width: 72rem; }
body:has(.meetings.upto32) { max-width: 104rem; }
.meetings th { vertical-align: bottom; }
.meetings th.c bdi { writing-mode: vertical-rl; white-space: nowrap; }
.meetings .l { position: sticky; left: 0; min-width: 7rem; background: var(--card); }
.meetings td.c { padding: 0; border-left: 1px solid var(--rule); white-space: normal; }
.meetings td:has(.self) { background: var(--rule); }
.meetings .opponent { display: none; }
.meetings .game { display: inline-block; width: 2.5rem; line-height: 2.75rem; color: var(--quiet); }
.meetings .points2 { color: var(--good); font-weight: 700; }
.meetings .points1 { color: var(--ink); }
.meetings .points0 { color: var(--bad); }
"""

_LISTS = """
@media (max-width: WIDTH) {
  SIZE thead, SIZE td:empty, SIZE td:has(.self) { display: none; }
  SIZE tbody tr { display: flex; flex-wrap: wrap; gap: .3rem; padding-bottom: .7rem; }
  SIZE td.l { width: 100%; padding-bottom: 0; font-weight: 700; }
  SIZE td.c { border: 0; border-radius: .5rem; background: var(--page); text-align: left; }
  SIZE .opponent { display: inline-block; padding: .6rem 0 .2rem .6rem; }
  SIZE .game { width: 2.75rem; text-align: center; }
}
"""


def size_class(players: int) -> str:
    return f"upto{min((most for most in _WIDTHS if players <= most), default=max(_WIDTHS))}"


TOURNAMENT_STYLE = _COLUMNS + "".join(
    _LISTS.replace("WIDTH", f"{width}rem").replace("SIZE", f".meetings.{size_class(most)}")
    for most, width in _WIDTHS.items()
)
