"""Values that a person might send, by a field's format or by the words of its name."""

from decimal import Decimal
from typing import NamedTuple
from zlib import crc32

from docgen.examples.names import by_term, look_up, words_of

_UUID = "3f2b8c1e-7d4a-4e6b-9a15-c08d52e7b941"
_MOMENT = "2025-03-14T09:30:00Z"
_EMAIL = "jane.doe@example.com"
_PAGE = "https://example.com/docs"
_DIGEST = "9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"
_BY_FORMAT = {
    "date-time": _MOMENT,
    "date": "2025-03-14",
    "time": "09:30:00Z",
    "duration": "PT30M",
    "email": _EMAIL,
    "idn-email": _EMAIL,
    "hostname": "api.example.com",
    "idn-hostname": "api.example.com",
    "ipv4": "192.0.2.24",
    "ipv6": "2001:db8::24",
    "uri": _PAGE,
    "url": _PAGE,
    "iri": _PAGE,
    "uri-reference": "docs/index.html",
    "iri-reference": "docs/index.html",
    "uri-template": "https://example.com/items/{id}",
    "json-pointer": "/items/0",
    "relative-json-pointer": "0/name",
    "regex": "^[a-z]+$",
    "byte": "aGVsbG8=",
    "password": "correct-horse-battery",
}
_STRINGS = by_term(
    {
        "identifier uid": "a1b2c3d4",
        "uuid guid": _UUID,
        "email mail emailaddress sender recipient": _EMAIL,
        "url uri link permalink href homepage website referrer referer": _PAGE,
        "endpoint apiurl serverurl": "https://api.example.com/v1",
        "webhook webhookurl callbackurl redirecturi redirecturl": "https://example.com/callback",
        "repository repo repositoryurl repourl": "https://example.com/acme/widgets.git",
        "image icon logo avatar photo picture thumbnail banner": "https://example.com/logo.png",
        "imageurl iconurl logourl avatarurl photourl thumbnailurl": "https://example.com/logo.png",
        "dockerimage containerimage baseimage": "acme/storefront:1.2.0",
        "host hostname domainname": "api.example.com",
        "ip ipaddress serveraddress hostaddress listenaddress bindaddress": "192.0.2.24",
        "at time timestamp ts tstamp datetime created updated modified expire periodstart periodend": _MOMENT,
        "date day birthday": "2025-03-14",
        "timezone tz": "Europe/Paris",
        "timeout duration interval delay ttl": "30s",
        "cron schedule": "0 9 * * 1",
        "version release tagname": "1.2.0",
        "firstname givenname": "Jane",
        "lastname familyname surname": "Doe",
        "author contributor contact maintainer fullname": "Jane Doe",
        "authorname contributorname contactname maintainername ownername customername personname": "Jane Doe",
        "user username login owner nick nickname": "jdoe",
        "company organization organisation org vendor publisher brand manufacturer": "Acme",
        "copyright": "Copyright 2025 Acme",
        "phone phonenumber telephone mobile": "+12025550143",
        "street streetaddress fulladdress billingaddress shippingaddress addressline": "12 Harbour Street",
        "city town": "Lyon",
        "country countrycode": "FR",
        "zip zipcode postcode postalcode": "69002",
        "region": "eu-west-1",
        "language languagecode lang locale": "en",
        "currency currencycode": "USD",
        "coupon couponcode promocode": "SPRING10",
        "paymentmethod paymenttype": "card",
        "description summary comment note text content body detail message": "A few words about it.",
        "error errormessage errordescription failuremessage reason": "The request timed out.",
        "errorcode": "ETIMEDOUT",
        "title subject heading caption": "Getting started",
        "env environment": "production",
        "os": "linux",
        "arch architecture": "arm64",
        "browser": "Firefox",
        "dir directory folder root": "src",
        "outdir outputdir outputdirectory outputpath": "dist",
        "cachedir cachedirectory": ".cache",
        "filename": "notes.txt",
        "configfile configpath": "config.json",
        "logfile": "app.log",
        "certfile cafile keyfile": "server.pem",
        "envfile": ".env",
        "readme": "README.md",
        "jsonpath": "$.user.id",
        "glob filepattern include exclude ignore": "src/**",
        "regex regexp": "^[a-z]+$",
        "command commandline cmd script": "make build",
        "branch": "main",
        "tag keyword": "stable",
        "license licence": "MIT",
        "color colour": "#3366ff",
        "hash sha checksum digest commit": _DIGEST[:40],
        "token secret password apikey accesskey secretkey": "replace-me",
        "mimetype mediatype contenttype": "application/json",
        "encoding charset": "utf-8",
        "httpmethod requestmethod": "GET",
        "protocol scheme": "https",
        "loglevel": "info",
        "useragent": "Mozilla/5.0",
        "query searchterm": "blue widgets",
        "sku": "SKU-1042",
        "slug": "blue-widget",
        "app application service project": "storefront",
        "product productname itemname": "Blue widget",
        "team": "platform",
        "port": "8080",
        "amount price total": "19.99",
    }
)
_GUESSES = by_term(
    {
        "status state": "active",
        "type kind category variant tier": "standard",
        "mode profile preset theme": "default",
        "domain server": "api.example.com",
        "address": "12 Harbour Street",
        "platform": "web",
        "path": "src/main",
        "file": "notes.txt",
        "pattern": "src/**",
        "method": "GET",
        "label": "Primary",
        "code": "A100",
        "ref": "a1b2c3d4",
        "format extension ext": "json",
        "action operation op": "create",
        "result outcome": "success",
        "level severity": "info",
        "role": "admin",
        "source channel medium": "email",
        "arg argument option flag": "--verbose",
    }
)
"""For words that mean something else from one contract to the next."""
_NUMBERS: dict[str, int | Decimal] = by_term(
    {
        "id": 1042,
        "port": 8080,
        "color colour": 0x3366FF,
        "year": 2025,
        "age": 34,
        "count retry attempt replica": 3,
        "size limit max maximum length": 100,
        "index offset position min minimum flag": 0,
        "version page seq sequence priority level step": 1,
        "timeout duration interval delay ttl second sec": 30,
        "ms milli millisecond": 1500,
        "at time timestamp ts created updated": 1741944600,
        # One piece with nothing added, so that the sums of an order are right.
        "quantity qty": 1,
        "price amount total cost revenue subtotal": Decimal("19.99"),
        "discount discountamount tax taxamount shipping shippingamount fee": 0,
        "percent percentage": 25,
        "rate ratio score probability weight opacity": Decimal("0.5"),
        "lat latitude": Decimal("45.764"),
        "lon lng longitude": Decimal("4.836"),
        "width": 1280,
        "height": 720,
        "statuscode httpstatus": 200,
        "byte": 2048,
    }
)
_SECOND_OF_A_PAIR = frozenset({"new", "to", "end", "ended", "until", "finished", "completed", "expire", "expiry"})
_SECOND_VALUES = {_MOMENT: "2025-03-14T10:15:00Z", "2025-03-14": "2025-03-21", _EMAIL: "jane.roe@example.com"}
_GOOD_TO_BE = frozenset({"enable", "enabled", "active", "available", "valid", "verified", "online", "successful"})


class Entry(NamedTuple):
    """One of a map."""

    key: str
    meaning: str
    """A name that says what its value is."""


_ENTRIES = by_term(
    {
        "localization translation": Entry("en-US", "title"),
        "env environment envvar variable var": Entry("LOG_LEVEL", "log level"),
        "header": Entry("Accept", "media type"),
        "label tag annotation metadata": Entry("team", "team"),
        "dependency depend": Entry("acme-utils", "version"),
        "script command": Entry("build", "command"),
    }
)


def strings_for(name: str) -> list[str]:
    """What such a name surely calls for, the likeliest first; often nothing."""
    if known := look_up(_STRINGS, name):
        return [_apart(known[0], name)]
    *_, thing, last = ("", "", *words_of(name))
    if last == "id":
        digits = _digits(name)
        return [f"{thing or 'id'}_{digits}", digits, str(int(digits, 16)), string_of_format("uuid", name)]
    if last == "name":
        return _placeholders(thing or last)
    return []


def guesses_for(name: str) -> list[str]:
    """For a field that must be shown, though nothing tells what it holds."""
    *_, last = ("value", *words_of(name))
    return look_up(_GUESSES, name) + _placeholders(last)


def _placeholders(word: str) -> list[str]:
    """In several spellings, for a pattern to choose from."""
    return [f"my-{word}", f"my_{word}", "example", "Example", "EXAMPLE", f"MY_{word.upper()}"]


def string_of_format(format_name: str, name: str) -> str:
    """Empty for a format that is not known."""
    if format_name == "uuid":
        return _digits(name) + _UUID[8:]
    return _apart(_BY_FORMAT.get(format_name, ""), name)


def string_of_length(length: int, name: str) -> str:
    """A fixed length gives away a UUID or a digest. Empty for any other."""
    if length == len(_UUID):
        return string_of_format("uuid", name)
    return _DIGEST[:length] if length in (32, 40, 64) else ""


def _apart(text: str, name: str) -> str:
    """An `end_time` is after the `start_time`, and a `new_email` is not the `old_email`."""
    if _SECOND_OF_A_PAIR.isdisjoint(words_of(name)):
        return text
    return _SECOND_VALUES.get(text, text)


def _digits(name: str) -> str:
    """Eight, which differ from field to field but not from build to build."""
    return f"{crc32(name.encode(errors='replace')):08x}"


def numbers_for(name: str) -> list[int | Decimal]:
    return [*look_up(_NUMBERS, name), 10, 1]


def booleans_for(name: str) -> list[bool]:
    """Most switches are off, so that nobody pastes `"force": true`."""
    is_on = not _GOOD_TO_BE.isdisjoint(words_of(name))
    return [is_on, not is_on]


def entries_for(name: str, *, has_records: bool) -> list[Entry]:
    """For a map of this name, the likeliest first. With records for values, `envs` are no environment variables."""
    general = [Entry(key, name) for key in ("main", "MAIN", "x-main")]
    if has_records:
        return general
    return look_up(_ENTRIES, name) + general
