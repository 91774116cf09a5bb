"""The limits on input, and the error that a parser raises."""

from decimal import Decimal

MAX_BYTES = 32 * 2**20
MAX_DEPTH = 128
MAX_ALIASED_VALUES = 500_000
MAX_EXPONENT = 4000

TOO_DEEP = f"the nesting is deeper than the limit of {MAX_DEPTH} levels"


class ParseError(ValueError):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


def exact_number(digits: str) -> Decimal:
    _, _, exponent = digits.lower().partition("e")
    if len(digits) > MAX_EXPONENT or abs(int(exponent or 0)) > MAX_EXPONENT:
        raise ParseError(f"the number {digits[:20]} is past the limit of {MAX_EXPONENT} digits")
    return Decimal(digits)
