"""A Markdown file: its front matter, and the text after it."""

import re
from typing import NamedTuple

from docgen.sources.source import Source, decode, read_bytes

MARKDOWN_SUFFIXES = (".md", ".markdown")
_FRONT_MATTER = re.compile(r"\A(---[ \t]*\n(?:.*?\n)??)---[ \t]*(?:\n|\Z)", re.DOTALL)


class MarkdownFile(NamedTuple):
    file: str
    front_matter: str
    """With its opening line, so that its lines keep their numbers. Empty if there is none."""
    body: str
    body_line: int
    """The line of the file on which the body starts."""

    def facts(self) -> dict[str, object]:
        """The front matter as YAML, by its keys in lower case. Raises InputError."""
        if not self.front_matter:
            return {}
        value = Source(f"{self.file}.yaml", self.front_matter.encode()).value
        return {key.lower(): fact for key, fact in value.items()} if isinstance(value, dict) else {}


def read_markdown(file: str) -> MarkdownFile:
    """Raises InputError."""
    text = decode(file, read_bytes(file))
    match = _FRONT_MATTER.match(text)
    if match is None:
        return MarkdownFile(file, "", text, 1)
    return MarkdownFile(file, match[1], text[match.end() :], match[0].count("\n") + 1)
