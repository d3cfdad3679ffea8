"""Reading pages in tests."""

import json
import xml.etree.ElementTree as ElementTree
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

from gameroom.store.values import Player
from gameroom.web.site import Response

CASES = Path(__file__).parents[1] / "cases" / "leviathan-games.jsonl"
LEVIATHAN_GAMES = [
    record
    for record in map(json.loads, CASES.read_text(encoding="utf-8").splitlines())
    if "scores" in record.get("expect", {})
]


def unverified(nick):
    return Player(nick, f"nick:{nick}")


MARKUP = unverified("<img/src=x>&amp;")
QUOTES = unverified("\"'[a]{0}`*\\")
ODD_CHANNEL = "#</title><b>&lt;\"'"
ODD_NETWORK = "<i>net"


def parse(fragment):
    """Strictly, so that a stray `<` or `&` fails the test."""
    return ElementTree.fromstring(f"<div>{fragment}</div>")


def main_of(response):
    return parse(response.body.decode().partition("<main>")[2].rpartition("</main>")[0])


def text(element):
    return "".join(element.itertext())


def rows(element):
    return [[text(cell) for cell in row] for row in element.findall(".//tbody/tr")]


def with_class(element, name):
    return [found for found in element.iter() if name in found.get("class", "").split()]


def plotted(section, top):
    """The values of each line in a chart that reaches from 0 to `top`."""
    height = float(section.find(".//svg").get("height"))
    return [
        [top * (1 - float(corner.split(",")[1]) / height) for corner in line.get("points").split()]
        for line in section.iter("polyline")
    ]


def fetch(url, method="GET", body=None):
    """The status, headers and body, with no proxy and no following of redirects."""
    parts = urlsplit(url)
    with closing(HTTPConnection(parts.netloc, timeout=30)) as connection:
        connection.request(method, parts.path, body)
        response = connection.getresponse()
        return Response(response.status, dict(response.headers), response.read())
