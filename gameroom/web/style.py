"""The style sheet that every page carries. A game adds the rules for its own drawings."""

_COMMON = """
:root {
  color-scheme: light dark;
  --page: #f5f3ee; --card: #fff; --ink: #1e2530; --quiet: #5d6673; --rule: #e2dfd7;
  --link: #0b6b66; --seat0: #1c62c4; --seat1: #b8480b; --good: #17733c; --bad: #b3261e;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #11161d; --card: #1a212b; --ink: #e7ebf0; --quiet: #9ba6b4; --rule: #2e3846;
    --link: #5fd3c9; --seat0: #74b0ff; --seat1: #ffa466; --good: #6fd596; --bad: #ff8f87;
  }
}
* { box-sizing: border-box; }
body {
  margin: 0 auto; max-width: 52rem; padding: 0 1rem 3rem; overflow-wrap: anywhere;
  background: var(--page); color: var(--ink); font: 1rem/1.5 system-ui, sans-serif;
}
a { color: var(--link); text-decoration: none; }
a:hover, p a { text-decoration: underline; }
nav { display: flex; flex-wrap: wrap; gap: 0 1.1rem; align-items: baseline; padding: .6rem 0; }
nav a { padding: .5rem 0; }
nav .other { color: var(--quiet); }
nav .other::after { content: " ›"; }
nav .brand { margin-right: auto; color: var(--ink); font-size: 1.2rem; font-weight: 800; }
h1 { margin: .5rem 0 .2rem; font-size: 1.9rem; line-height: 1.2; letter-spacing: -.02em; }
h2 { margin: 0 0 .6rem; font-size: 1.1rem; }
p, ul { margin: .6rem 0; }
ul { padding-left: 1.3rem; }
li { margin: .3rem 0; }
code { padding: .1em .35em; border-radius: .3em; background: var(--page); font-size: .9em; }
code { white-space: nowrap; }
section {
  margin-top: 1rem; padding: 1.1rem 1.25rem; border: 1px solid var(--rule); border-radius: .8rem;
  background: var(--card);
}
.lede { margin: 0 0 1.1rem; color: var(--quiet); }
.note, small { color: var(--quiet); font-size: .85rem; font-weight: 400; }
.note:last-child { margin-bottom: 0; }
.verdict { text-align: center; }
.up { color: var(--good); }
.down { color: var(--bad); }
.badge {
  padding: .05rem .45rem; border: 1px solid var(--rule); border-radius: 1rem; white-space: nowrap;
  color: var(--quiet); font-size: .72rem; font-weight: 500; letter-spacing: 0;
}
.button {
  display: inline-block; margin-top: 1rem; padding: .55rem 1rem; border: 1px solid;
  border-radius: .5rem; font-weight: 600;
}
.seat0 { --seat: var(--seat0); }
.seat1 { --seat: var(--seat1); }
.solo { --seat: var(--link); }
.key::before {
  content: ""; display: inline-block; width: .7rem; height: .7rem; margin-right: .35rem;
  border-radius: 50%; background: var(--seat);
}
.key.seat1::before { border-radius: 15%; }
.legend { display: flex; flex-wrap: wrap; gap: .1rem 1.1rem; margin: 0; font-size: .9rem; }

.tiles { display: grid; grid-auto-flow: column; grid-auto-columns: 1fr; gap: .7rem; }
.tile {
  padding: .7rem .6rem; border: 1px solid var(--rule); border-radius: .8rem;
  border-top: 4px solid var(--seat, var(--link)); background: var(--card); text-align: center;
}
.tile .who { font-weight: 600; }
.tile .figure {
  color: var(--seat, var(--ink)); font-size: 2.6rem; font-weight: 800; line-height: 1.15;
}

.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .45rem .5rem; overflow-wrap: normal; }
th { color: var(--quiet); font-size: .8rem; font-weight: 600; }
td { border-top: 1px solid var(--rule); }
td bdi, th bdi { overflow-wrap: anywhere; }
tr > :first-child { padding-left: 0; }
tr > :last-child { padding-right: 0; }
.l { text-align: left; }
.c { text-align: center; }
.r { text-align: right; }
time, td.c, td.r { white-space: nowrap; }

.chart { padding: .9rem .4rem 1.7rem 2.7rem; }
.chart svg { display: block; overflow: visible; }
.chart text { fill: var(--quiet); font-size: .75rem; }
.chart .grid { stroke: var(--rule); }
.chart .threshold { stroke: var(--quiet); stroke-dasharray: 2 4; }
.chart polygon { fill: var(--seat); opacity: .17; }
.chart polyline {
  fill: none; stroke: var(--seat); stroke-width: 2.5; stroke-linejoin: round;
  vector-effect: non-scaling-stroke;
}
.chart polyline.seat1 { stroke-dasharray: 7 4; }
.chart rect { fill: var(--seat); rx: 50%; transform: translate(-3.5px, -3.5px); }
.chart rect.seat1 { rx: 1px; }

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

@media (max-width: 30rem) {
  body { padding: 0 .6rem 2rem; }
  nav { gap: 0 .7rem; font-size: .8rem; }
  h1 { font-size: 1.5rem; }
  section { padding: .9rem .8rem; }
  table { font-size: .9rem; }
  th, td { padding: .45rem .3rem; }
  .tile .figure { font-size: 1.9rem; }
}
@media (max-width: 23rem) {
  body { padding-inline: .25rem; }
  section { padding-inline: .5rem; }
  th, td .badge { font-size: .65rem; }
  td .badge { padding-inline: .15rem; }
}
"""

# A live page reloads itself, which would undo any sideways scrolling. So where the columns of a
# cross table do not fit, each row becomes a list that wraps.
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
# The width of window, in rem, that the columns need for up to so many players.
_WIDTHS = {6: 36, 12: 50, 20: 72, 32: 104}


def size_class(players: int) -> str:
    return f"upto{min((most for most in _WIDTHS if players <= most), default=max(_WIDTHS))}"


STYLE = _COMMON + "".join(
    _LISTS.replace("WIDTH", f"{width}rem").replace("SIZE", f".meetings.{size_class(most)}")
    for most, width in _WIDTHS.items()
)
