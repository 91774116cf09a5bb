"""The limits on input, which are the same in every format."""

from decimal import Decimal
from typing import NoReturn

from docgen.sources.errors import NumberError, ParseError
from docgen.values import Json

MAX_BYTES = 32 * 2**20
MAX_DEPTH = 128
MAX_ALIASED_VALUES = 500_000
MAX_DIGITS = 4300
"""Python's own limit for integers."""

TOO_DEEP = f"the nesting is deeper than the limit of {MAX_DEPTH} levels"
TOO_MANY_DIGITS = f"a number is past the limit of {MAX_DIGITS} digits"
INTEGER_BOUND = 10**MAX_DIGITS


def exact_number(written: str) -> Decimal:
    """A number with a fraction or an exponent, with all its digits."""
    _, _, exponent = written.lower().partition("e")
    if len(written) > MAX_DIGITS or abs(int(exponent or 0)) > MAX_DIGITS:
        raise NumberError(TOO_MANY_DIGITS, written)
    return Decimal(written)


def exact_integer(written: str) -> int:
    """A decimal integer, or one that starts with `0x` or `0o`."""
    digits = written.lstrip("+-").lower()
    if len(digits) > MAX_DIGITS:
        raise NumberError(TOO_MANY_DIGITS, written)
    base = 0 if digits.startswith(("0x", "0o")) else 10
    number = int(written, base)
    if abs(number) >= INTEGER_BOUND:
        raise NumberError(TOO_MANY_DIGITS, written)
    return number


def refuse_number(written: str) -> NoReturn:
    """For infinity and "not a number", however the format spells them."""
    raise NumberError(f"{written} is not a JSON number; quote it if it is text", written)


def check_depth(value: Json) -> None:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        members: list[Json] = []
        for holder in level:
            members += holder.values() if isinstance(holder, dict) else holder
        level = [member for member in members if isinstance(member, dict | list)]
    if level:
        raise ParseError(TOO_DEEP)
