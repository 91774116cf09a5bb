"""The limits on input, and the error that a parser raises."""

from decimal import Decimal

MAX_BYTES = 32 * 2**20
MAX_DEPTH = 128
MAX_ALIASED_VALUES = 500_000
MAX_DIGITS = 4300
"""Python's own limit for integers."""

TOO_DEEP = f"the nesting is deeper than the limit of {MAX_DEPTH} levels"
TOO_MANY_DIGITS = f"a number is past the limit of {MAX_DIGITS} digits"


class ParseError(ValueError):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


def exact_number(digits: str) -> Decimal:
    _, _, exponent = digits.lower().partition("e")
    if len(digits) > MAX_DIGITS or abs(int(exponent or 0)) > MAX_DIGITS:
        raise ParseError(TOO_MANY_DIGITS)
    return Decimal(digits)
