"""Values that a person might send, by a field's format or by the words of its name."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import TypeVar
from zlib import crc32

_Value = TypeVar("_Value")

_UUID = "3f2b8c1e-7d4a-4e6b-9a15-c08d52e7b941"
_MOMENT = "2025-03-14T09:30:00Z"
_BY_FORMAT = {
    "date-time": _MOMENT,
    "date": "2025-03-14",
    "time": "09:30:00Z",
    "duration": "PT30M",
    "email": "jane.doe@example.com",
    "idn-email": "jane.doe@example.com",
    "hostname": "api.example.com",
    "idn-hostname": "api.example.com",
    "ipv4": "192.0.2.24",
    "ipv6": "2001:db8::24",
    "uri": "https://example.com/docs",
    "url": "https://example.com/docs",
    "iri": "https://example.com/docs",
    "uri-reference": "docs/index.html",
    "iri-reference": "docs/index.html",
    "uri-template": "https://example.com/items/{id}",
    "json-pointer": "/items/0",
    "relative-json-pointer": "0/name",
    "regex": "^[a-z]+$",
    "byte": "aGVsbG8=",
    "password": "correct-horse-battery",
}


def _by_word(table: dict[str, _Value]) -> dict[str, _Value]:
    return {word: value for words, value in table.items() for word in words.split()}


_STRINGS = _by_word(
    {
        "identifier uid ref": "a1b2c3d4",
        "uuid guid": _UUID,
        "email mail sender recipient": "jane.doe@example.com",
        "url uri link href homepage website endpoint webhook referrer referer schema": "https://example.com/docs",
        "repository repo": "https://example.com/acme/widgets.git",
        "image icon logo avatar photo picture thumbnail": "https://example.com/logo.png",
        "host hostname domain server": "api.example.com",
        "ip ipaddress": "192.0.2.24",
        "at time timestamp tstamp datetime created updated modified expires": _MOMENT,
        "date day birthday": "2025-03-14",
        "timezone tz": "Europe/Paris",
        "timeout duration interval delay ttl period": "30s",
        "version release": "1.2.0",
        "firstname givenname": "Jane",
        "lastname familyname surname": "Doe",
        "author fullname displayname contact maintainer": "Jane Doe",
        "user username login owner": "jdoe",
        "company organization organisation org vendor publisher brand manufacturer": "Acme",
        "phone telephone mobile": "+12025550143",
        "address street": "12 Harbour Street",
        "city town": "Lyon",
        "country countrycode": "FR",
        "zip zipcode postcode postalcode": "69002",
        "region": "eu-west-1",
        "language lang locale": "en",
        "currency currencycode": "USD",
        "description summary comment note text content body details": "A few words about it.",
        "message reason": "Something needs attention.",
        "error": "The request timed out.",
        "title subject heading caption": "Getting started",
        "status state": "active",
        "env environment stage": "production",
        "platform": "web",
        "os": "linux",
        "path": "src/main",
        "dir directory folder root": "src",
        "file filename": "notes.txt",
        "glob pattern include exclude ignore": "src/**",
        "command cmd script": "make build",
        "branch": "main",
        "tag keyword": "stable",
        "license licence": "MIT",
        "color colour": "#3366ff",
        "hash sha checksum digest commit": "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b",
        "token secret password apikey": "replace-me",
        "mimetype mediatype contenttype": "application/json",
        "encoding charset": "utf-8",
        "method": "GET",
        "protocol scheme": "https",
        "useragent": "Mozilla/5.0",
        "query": "blue widgets",
        "sku": "SKU-1042",
        "type kind category class variant tier": "standard",
        "mode profile preset theme": "default",
        "label": "Primary",
        "key slug": "blue-widget",
        "code": "A100",
        "format extension ext": "json",
        "action operation op": "create",
        "result outcome resolution": "success",
        "level severity": "info",
        "role": "admin",
        "source channel medium": "email",
        "app application service project": "storefront",
        "product item": "Blue widget",
        "team group": "platform",
        "arg argument option flag": "--verbose",
        "port": "8080",
        "amount price total": "19.99",
    }
)
_NUMBERS: dict[str, int | Decimal] = _by_word(
    {
        "id": 1042,
        "port": 8080,
        "year": 2025,
        "age": 34,
        "count quantity qty retries attempts replicas": 3,
        "size limit max length": 100,
        "index offset position min": 0,
        "version page seq sequence priority level step": 1,
        "timeout duration interval delay ttl seconds secs": 30,
        "ms millis milliseconds": 1500,
        "at time timestamp ts created updated": 1741944600,
        "price amount total cost revenue subtotal": Decimal("19.99"),
        "percent percentage": 25,
        "rate ratio score probability weight opacity": Decimal("0.5"),
        "lat latitude": Decimal("45.764"),
        "lon lng longitude": Decimal("4.836"),
        "width": 1280,
        "height": 720,
        "status statuscode": 200,
        "bytes": 2048,
    }
)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """`("avatar", "url")` for `avatarURL` and for `avatar_url`."""
    return tuple(word.lower() for word in _WORD.findall(name))


def strings_for(name: str) -> list[str]:
    """The likeliest first. The last ones are the name itself in several spellings, for a pattern to choose from."""
    *_, thing, last = ("", "", *words_of(name))
    known = _look_up(_STRINGS, name)
    if last in ("id", "ids") and not known:
        known = [f"{thing or 'id'}_{_digits(name)}", _digits(name)]
    if last in ("name", "main") and thing:
        last = thing.removesuffix("s")
    words = ["my", last.removesuffix("s") or "value"]
    return [*known, "-".join(words), "_".join(words), "example", "Example", "EXAMPLE", "_".join(words).upper()]


def string_of_format(format_name: str, name: str) -> str:
    """Empty for a format that is not known."""
    if format_name == "uuid":
        return _digits(name) + _UUID[8:]
    return _BY_FORMAT.get(format_name, "")


def _digits(name: str) -> str:
    """Eight, which differ from field to field but not from build to build."""
    return f"{crc32(name.encode(errors='replace')):08x}"


def numbers_for(name: str) -> list[int | Decimal]:
    return [*_look_up(_NUMBERS, name), 10, 1]


def _look_up(table: dict[str, _Value], name: str) -> list[_Value]:
    """The last word says what a thing is: `user_id` is an id. Two words may be one term, as `first_name` is."""
    words = words_of(name)
    for term in ("".join(words[-2:]), "".join(words[-1:])):
        for spelling in (term, term.removesuffix("s")):
            if spelling in table:
                return [table[spelling]]
    return []
