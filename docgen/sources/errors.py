"""The errors that a format raises, and their likely causes."""

import re

from docgen.values import spell

EMPTY = "the file is empty"
HINTS = {
    r"(?m)^\s*```": "remove the Markdown fence around the text",
    r"(?m)^(<<<<<<<|=======|>>>>>>>)": "is this a merge conflict?",
    "\xa0": "there is a no-break space here",
    "[“”]": "quotes must be straight",
}
"""For each sign in the text, a cause that the eye misses."""


class ParseError(Exception):
    """Why a file has no value, and the line at which that shows."""

    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.message = message
        self.line = line


class DialectError(ParseError):
    """Something that other tools allow, such as a comment in JSON: the file may well be theirs."""

    def __init__(self, cause: str, advice: str, line: int) -> None:
        super().__init__(f"{cause}; {advice}", line)
        self.cause = cause


class NumberError(ParseError):
    """A number that cannot be used. A parser's hook is not told the line, so the format finds it by the text."""

    def __init__(self, message: str, written: str) -> None:
        super().__init__(message)
        self.written = written


def syntax_error(message: str, text: str, line: int, hints: dict[str, str] = HINTS) -> ParseError:
    """With a hint, if its sign is on the line or on the one before: a parser often notices a fault one line late."""
    nearby = "\n".join(text.split("\n")[max(0, line - 2) : line])
    for sign, hint in hints.items():
        if re.search(sign, nearby):
            return ParseError(f"{message}; {hint}", line)
    return ParseError(message, line)


def repeated_key_error(key: str, first_line: int, line: int) -> ParseError:
    message = f"the key {spell(key)} is repeated with another value; it is first on line {first_line}"
    return ParseError(message, line)


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1
