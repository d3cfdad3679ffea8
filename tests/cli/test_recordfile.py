"""Record files as editors, shells and people write them."""

import cProfile
import io
import json
import pstats
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gameroom.cli.recordfile import MAX_CHARACTERS, MAX_DEPTH, read_records

from .samples import LEVIATHAN, UNDERCUT, UNDERCUT_RESULT

MATCH = {"game": "leviathan", "goal": 10, "deals": [LEVIATHAN]}
RECORDS = [UNDERCUT, LEVIATHAN, MATCH, {**UNDERCUT, "players": ['a"}]', "é[{\\"]}]
RESULTS = [UNDERCUT_RESULT, LEVIATHAN["expect"], LEVIATHAN["expect"], UNDERCUT_RESULT]
GOOD = json.dumps(UNDERCUT)
PRETTY = json.dumps(UNDERCUT, indent=2)


def joined(between="\n", **style):
    return between.join(json.dumps(record, ensure_ascii=False, **style) for record in RECORDS)


FORMS = {
    "no last newline": joined(),
    "BOM": joined().encode("utf-8-sig"),
    "BOM before each": "\ufeff" + joined("\n\ufeff"),
    "BOM before each, on one line": "\ufeff" + joined("\ufeff"),
    "UTF-16": joined("\r\n").encode("utf-16"),
    "Windows-1252": joined().encode("cp1252"),
    "CRLF": joined(indent=2).replace("\n", "\r\n"),
    "CR": joined("\r"),
    "blank lines": "\n \n" + joined("\n\n\t\n", indent=1).replace(",\n", ",\n\n") + "\n\n",
    "indented lines": "    " + joined("  \n\t"),
    "pretty": joined(indent=4),
    "pretty with tabs": joined(indent="\t"),
    "pretty without indentation": joined(indent=0),
    "nothing between": joined("", indent=2),
    "upper case": joined().upper().replace("TRUE", "true"),
    "lower case": joined().lower(),
    "sorted keys": joined(sort_keys=True),
    "a list": json.dumps(RECORDS),
    "a pretty list": json.dumps(RECORDS, indent=2),
    "a list without indentation": json.dumps(RECORDS, indent=0),
    "a list, a record a line": "[" + joined(",\n ") + "]\n",
    "a list, commas first": "[ " + joined("\n, ") + "\n]",
    "a list with a last comma": "[\n" + joined(",\n") + ",\n]",
    "two lists": json.dumps(RECORDS[:1]) + json.dumps(RECORDS[1:]),
    "comments": "# Monday\n" + joined("\n  // {the next\n"),
    "a Markdown fence": f"```json\n{joined(indent=2)}\n```\n",
    "commas but no list": joined(",\n"),
    "numbers as text": re.sub(r"(?<=[ \[])(\d+)(?=[],}])", r'"\1"', joined()),
    "numbers with a point": re.sub(r"(?<=[ \[])(\d+)(?=[],}])", r"\1.0", joined()),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_replays_the_same(gameroom, form):
    run = gameroom("replay", FORMS[form], "--json")
    assert (run.status, run.answers) == (0, RESULTS)


BAD = {
    "prose": ("hello", "not JSON at line 2"),
    "single quotes": ("{'game': 'undercut'}", "not JSON at line 2, column 2"),
    "text after": (GOOD + " and more", "not JSON"),
    "a last comma": (GOOD[:-1] + ", }", "trailing comma"),
    "an empty list": ("[]", "must be a JSON object"),
    "only moves": ("[[3, 4], [5, 1]]", "must be a JSON object"),
    "null": ("null", "must be a JSON object"),
    "cut in a string": ('{"game": "under', "Line 2 lacks a closing quote"),
    "cut after a value": (GOOD[:-1], "The record on line 2 is cut short"),
    "cut after a comma": ('{"game": "undercut", "moves": [[3, 4],', "cut short"),
    "pretty and cut": (PRETTY[:-12], "cut short"),
    "pretty, a comma missing": (PRETTY.replace("40,", "40"), "not JSON at line 6"),
    "pretty, a quote missing": (PRETTY.replace('t1"', "t1"), "Line 4 lacks a closing quote"),
    "pretty, a bracket missing": (PRETTY.replace('": [', '":'), "not JSON"),
    "too deep": ("[" * 100_000, f"nested at most {MAX_DEPTH} deep"),
    "too deep over lines": ('{"a":' + "[\n" * 100_000, "nested at most"),
    "too long": ('{"a": "' + "x" * 3 * MAX_CHARACTERS + '"}', "at most 1,000,000 characters"),
    "too long over lines": ('{"a": [\n' + f'"{"x" * 999}",\n' * 1001 + "0]}", "at most 1,000,000"),
    "a huge number": ('{"game": "undercut", "goal": ' + "9" * 5000 + "}", "number"),
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_record_costs_one_answer_and_spares_its_neighbours(gameroom, fault):
    text, reason = BAD[fault]
    run = gameroom("replay", "\n".join([GOOD, text, GOOD, PRETTY]), "--json")
    before, refusal, *after = run.answers
    assert [before, *after] == [UNDERCUT_RESULT] * 3
    assert reason in refusal["error"]
    assert (run.status, refusal["move"]) == (1, None)


def test_the_limits_are_where_they_are_said_to_be(gameroom):
    def nested(depth):
        return '{"game": "undercut", "x": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"

    def padded(size):
        return GOOD[:-1].ljust(size - 1) + "}"

    for make, limit in ((nested, MAX_DEPTH), (padded, MAX_CHARACTERS)):
        assert gameroom("replay", make(limit)).status == 0
        assert gameroom("replay", make(limit + 1)).status == 1


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("item", [None, "a, b]", 7, [3, 4], {"game": "chess"}])
def test_a_bad_item_of_a_list_costs_one_answer(gameroom, item, indent):
    text = json.dumps([UNDERCUT, item, UNDERCUT], indent=indent)
    before, refusal, after = gameroom("replay", text, "--json").answers
    assert before == after == UNDERCUT_RESULT
    assert "error" in refusal


@pytest.mark.parametrize("item", ["{game}", '{"a":\n1 2}', '{"a": [', "[" * 40])
def test_after_a_broken_item_a_list_goes_on_with_the_next_line_that_opens_one(gameroom, item):
    before, refusal, *after = gameroom(
        "replay", f"[{GOOD},\n {item},\n {GOOD},\n {GOOD}]", "--json"
    ).answers
    assert ([before, *after], "error" in refusal) == ([UNDERCUT_RESULT] * 3, True)


class Trickle(io.RawIOBase):
    """A pipe that gives so many bytes at a time."""

    def __init__(self, content, size):
        self._content, self._size = io.BytesIO(content), size

    def readable(self):
        return True

    def readinto(self, buffer):
        return self._content.readinto(memoryview(buffer)[: self._size])


@pytest.mark.parametrize("size", [4, 5, 7])
def test_it_does_not_matter_how_the_bytes_arrive(size):
    def read(content, size):
        entries = read_records(io.BufferedReader(Trickle(content, size)))
        return [(line, str(value)) for line, value in entries]

    broken = [f"{GOOD}\n{text}\n{GOOD}" for text, _ in BAD.values() if len(text) < 1000]
    for content in (*FORMS.values(), *broken):
        content = content if isinstance(content, bytes) else content.encode()
        assert read(content, size) == read(content, len(content))


def test_an_error_in_a_list_names_the_line_and_column_of_the_file(gameroom):
    run = gameroom("replay", f"[\n{GOOD},\n{GOOD}, {{game}}\n]")
    assert f"line 3: This is not JSON at line 3, column {len(GOOD) + 4}:" in run.err


@pytest.mark.parametrize("indent", [None, 2])
def test_a_list_cut_anywhere_is_reported_once(gameroom, indent):
    text = json.dumps([{"game": "undercut"}] * 2, indent=indent)
    for end in range(1, len(text)):
        *whole, refusal = gameroom("replay", text[:end], "--json").answers
        assert ["scores" in answer for answer in whole] == [True] * text[:end].count("}")
        assert "error" in refusal


@pytest.mark.parametrize("form", ["[{}]", "{}"])
def test_the_size_limit_is_on_a_record_and_not_on_its_line(gameroom, form):
    large = json.dumps({**UNDERCUT, "note": "x" * (MAX_CHARACTERS // 3)})
    line = form.format(", ".join([large] * 8) + " " * 3 * MAX_CHARACTERS + GOOD)
    assert gameroom("replay", f"{line}\n{GOOD}", "--json").answers == [UNDERCUT_RESULT] * 10


@pytest.mark.parametrize("goal", [40.5, "40.5", "4 0", "", "1,000", True, 1e999, "9" * 5000])
def test_a_goal_that_is_no_whole_number_is_not_guessed(gameroom, goal):
    (refusal,) = gameroom("replay", [{**UNDERCUT, "goal": goal}], "--json").answers
    assert '"goal" must be a whole number' in refusal["error"]


def test_each_line_of_junk_gets_its_own_answer(gameroom):
    assert len(gameroom("replay", "one\n{two\n]\n", "--json").answers) == 3


@pytest.mark.parametrize("command", ["replay", "advise"])
@pytest.mark.parametrize("junk", ["{\n", "prose\n", "3,4\n", "[" * 40 + "\n"])
def test_reading_stops_after_a_hundred_broken_pieces_in_a_row(gameroom, command, junk):
    run = gameroom(command, junk * 1000 + GOOD, "--json")
    assert (run.status, ["error" in answer for answer in run.answers]) == (1, [True] * 100)
    assert "Stopped at line 100, after 100 pieces of broken JSON" in run.err


def test_only_broken_json_in_a_row_counts_towards_the_stop(gameroom):
    text = ("prose\n" * 99 + '{"game": "chess"}\n' * 101) * 2 + GOOD
    run = gameroom("replay", text, "--json")
    assert (len(run.answers), run.answers[-1], run.err) == (401, UNDERCUT_RESULT, "")


@pytest.mark.parametrize("filler", ["[3, 4], ", "[3, 4],\n", "\n"])
def test_a_long_record_is_refused_at_the_limit_and_skipped_in_blocks(filler):
    rest = filler * (4 * MAX_CHARACTERS // len(filler))
    stream = io.BufferedReader(io.BytesIO(f'{{"moves": [{rest}0]}}\n{GOOD}'.encode()))
    records = read_records(stream)
    assert "at most 1,000,000 characters" in str(next(records)[1])
    assert stream.tell() <= 2 * MAX_CHARACTERS
    with cProfile.Profile() as profile:
        assert list(records) == [(rest.count("\n") + 2, UNDERCUT)]
    assert pstats.Stats(profile).total_calls < 10_000


def test_a_binary_file_is_refused_once(gameroom):
    (refusal,) = gameroom("replay", b"SQLite format 3\0\x10\n{\n\xff\n", "--json").answers
    assert "not a text file" in refusal["error"]


def test_an_empty_file_is_an_error(gameroom):
    run = gameroom("replay", "\n\n", "--json")
    assert (run.status, run.out) == (1, "")
    assert "No record in" in run.err


def test_a_line_cut_anywhere_loses_no_other(gameroom):
    @settings(derandomize=True, database=None, deadline=None, max_examples=150)
    @given(st.sampled_from([GOOD, json.dumps(MATCH)]), st.data())
    def check(line, data):
        cut = line[: data.draw(st.integers(1, len(line) - 1))]
        refusal, *rest = gameroom("replay", f"{cut}\n{GOOD}\n{GOOD}\n", "--json").answers
        assert "error" in refusal
        assert rest == [UNDERCUT_RESULT] * 2

    check()
