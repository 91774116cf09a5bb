"""Values as JSON text, with every number exact."""

import msgspec

from docgen.values import Json, spell

_ENCODER = msgspec.json.Encoder(decimal_format=lambda number: msgspec.Raw(spell(number)))


def encoded(value: Json) -> bytes:
    return msgspec.json.format(_ENCODER.encode(value), indent=2)


def indented(value: Json) -> str:
    return encoded(value).decode()


def compact(value: Json) -> str:
    return _ENCODER.encode(value).decode()
