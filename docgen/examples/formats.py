"""Strings that have a `format`. They are only candidates: the validators have the last word."""

from collections.abc import Iterator
from typing import NamedTuple

SAMPLES = {
    "date-time": ("2020-01-01T00:00:00Z", "2020-01-01T00:00:00.000000000+01:00"),
    "date": ("2020-01-01",),
    "time": ("00:00:00Z",),
    "duration": ("P1D",),
    "email": ("a@b.example",),
    "idn-email": ("a@b.example", "é@b.example"),
    "hostname": ("a", "a.example"),
    "idn-hostname": ("a", "é.example"),
    "ipv4": ("0.0.0.0", "192.0.2.100"),
    "ipv6": ("::", "2001:db8:1111:2222:3333:4444:5555:6666"),
    "uri": ("a:", "https://a.example/"),
    "iri": ("a:", "https://a.example/é"),
    "uri-reference": ("", "a"),
    "uuid": ("00000000-0000-4000-8000-000000000000",),
    "json-pointer": ("", "/a"),
    "relative-json-pointer": ("0",),
}


class _Template(NamedTuple):
    """A string that keeps its format however often `middle` is repeated."""

    start: str
    middle: str
    end: str = ""


_TEMPLATES = {
    "date-time": [_Template("2020-01-01T00:00:00.", "0", "Z")],
    "time": [_Template("00:00:00.", "0", "Z")],
    "duration": [_Template("P", "1", "D")],
    "hostname": [_Template("a", ".a"), _Template("aa", ".a")],
    "email": [
        _Template("a@a", ".a"),
        _Template("a@aa", ".a"),
        _Template("a" * 64 + "@a", ".a"),
        _Template("a" * 63 + "@a", ".a"),
    ],
}


def stretched(format_name: str, length: int) -> Iterator[str]:
    """Strings of the format with about this many characters: `P111D` is a `duration` of five."""
    for template in _TEMPLATES.get(format_name, ()):
        room = length - len(template.start) - len(template.end)
        repeats = room // len(template.middle)
        yield template.start + template.middle * repeats + template.end
