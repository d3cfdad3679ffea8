"""The manual says what the product does."""

import doctest
import importlib
import re
from pathlib import Path

import pytest

from gameroom.bot.options import Choice, Number

CHECKOUT = Path(__file__).resolve().parents[1]
DOCS = CHECKOUT / "docs"
PAGES = sorted([CHECKOUT / "README.md", *CHECKOUT.glob("[A-Z]*/README.md"), *DOCS.glob("*.md")])


def rows(page, heading):
    section = (DOCS / page).read_text(encoding="utf-8").split(f"\n## {heading}\n")[1]
    lines = re.findall(r"(?m)^\|(.*)\|$", section.split("\n## ")[0])[2:]
    return [[cell.strip(" `") for cell in re.split(r"(?<!\\)\|", line)] for line in lines]


@pytest.mark.parametrize(("column", "game"), [(0, "Undercut"), (1, "Leviathan")])
def test_the_commands_are_those_of_the_plugin(net, alice, column, game):
    listed = sorted(row[column] for row in rows("commands.md", "Commands") if row[column])
    assert listed == net.irc.getCallback(game).listCommands()
    for command in listed:
        assert " -- " in alice.whisper(f"help {command}")[0]


@pytest.mark.parametrize("game", ["Undercut", "Leviathan"])
@pytest.mark.parametrize(
    ("page", "heading", "scope"),
    [
        ("ops.md", "Channel options", "by_channel"),
        ("running.md", "The owner's options", "by_owner"),
    ],
)
def test_the_options_are_those_of_the_plugin(stage, game, page, heading, scope):
    options = getattr(stage.plugin(game).options, scope)
    listed = {row[0]: row for row in rows(page, heading) if row[1] in (game, "both")}
    assert listed.keys() == options.keys()
    for name, option in options.items():
        default, values = listed[name][2:4]
        assert default == str(option.default)
        if isinstance(option, Number):
            assert values == ", ".join(
                filter(None, [f"{option.low} to {option.high}", option.word])
            )
        elif isinstance(option, Choice):
            assert values == ", ".join(option.values)


@pytest.mark.parametrize("page", ["README.md", "docs/undercut.md"])
def test_the_transcript_is_real(net, alice, bob, page):
    transcript = re.search(r"(?s)```irc\n(.*?)```", (CHECKOUT / page).read_text("utf-8"))[1]
    lines = re.findall(r"(?m)^<(\w+)> (/msg bot )?(.*)$", transcript)
    for nick, is_private, text in lines:
        if player := {"alice": alice, "bob": bob}.get(nick):
            (player.whisper if is_private else player.say)(text)
    said = [line for line in net.said if line.to == "#games"]
    assert said == [text for nick, _, text in lines if nick == "bot"]


def test_the_readmes_query_is_real(no_tips, alice):
    block = re.search(r"(?s)```query\n(.*?)```", (CHECKOUT / "README.md").read_text("utf-8"))[1]
    lines = re.findall(r"(?m)^<(\w+)> (.*)$", block.replace("\n      ", " "))
    alice.say(".lvstart cpu")
    for move in (text for nick, text in lines if nick == "alice"):
        alice.whisper(move)
    assert alice.query == [text for nick, text in lines if nick == "bot"]


def test_the_public_python_names_exist_and_the_example_runs():
    for module, names in rows("architecture.md", "The public interface"):
        assert set(names.split("`, `")) <= set(vars(importlib.import_module(module)))
    result = doctest.testfile(str(DOCS / "architecture.md"), False, encoding="utf-8")
    assert result.attempted and not result.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(CHECKOUT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
