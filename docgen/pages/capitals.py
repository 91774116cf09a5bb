"""Whether an upper-case word in a description means a field. Most do not: "the repository URL", "it is REQUIRED"."""

import re
from functools import lru_cache

from docgen.pages.field_names import FieldNames
from docgen.tables.rows import Row

FIELD_NAME = r"[A-Z][A-Z0-9_]*[A-Z0-9](?:(?:\[\])?\.[A-Z][A-Z0-9_]*)*"
_WORD = re.compile(rf"(?<![\w@/.-]){FIELD_NAME}(?![\w@]|[.-]\w)")

_ABBREVIATIONS = (
    "ACL AI API ARN AWS CA CDN CI CIDR CLI CORS CPU CSS CSV DB DNS GPU GUID HTML HTTP HTTPS ID IO IP ISO JS JSON JWT "
    "MD5 MIME NPM OIDC OK OS PDF PR RAM REST RFC S3 SDK SHA SHA1 SHA256 SKU SMTP SQL SSH SSL SVG TCP TLS TTL UDP UI "
    "UID URI URL URN USD UTC UUID VM XML YAML"
)
_METHODS = "DELETE GET HEAD OPTIONS PATCH POST PUT TRACE"
_EMPHASIS = (
    "ALL AND ANY BETA DEFAULT DEPRECATED EXPERIMENTAL IMPORTANT MAY MUST NO NONE NOT NOTE ONLY OPTIONAL OR "
    "RECOMMENDED REQUIRED SHALL SHOULD TODO WARNING"
)
_NEVER_ALONE = frozenset(f"{_METHODS} {_EMPHASIS}".split())
ORDINARY = _NEVER_ALONE.union(_ABBREVIATIONS.split())
"""Words that English and its technical dialect write in capitals anyway."""
_LONGEST_ABBREVIATION = 4
_AFTER_A_NAME = re.compile(r"[.,;:)]|$| (?:and|are|has|is|or|says)\b")
_BEFORE_A_NAME = frozenset({"and", "by", "if", "in", "its", "on", "or", "see", "unless", "when", "with", "without"})


def row_meant(fields: FieldNames, word: str, near: Row | None, before: str, after: str) -> Row | None:
    """`near` is the row whose description has the word, between the texts `before` and `after`.

    Some authors write fields' names in capitals, and most do not. One sure word on a page shows the habit. Without it,
    a doubtful word counts only if it names a field close by and stands as a name does, unlike "the CSI driver".
    """
    row = _named(fields, word, near)
    if row is None or row.name == word or _is_sure(fields, word, row, near):
        return row
    if near is None and word not in ORDINARY and fields.is_close(row, near):
        # The contract's own description is where its top-level fields are spoken of.
        return row
    # After an article or a noun, as in "the URL" or "user ID", a word is no name, unless the described value has it.
    previous = before.rstrip().rpartition(" ")[2].lower()
    follows_a_word = previous.isalpha() and previous not in _BEFORE_A_NAME
    is_own_field = near is not None and row in near.rows
    starts_as_name = is_own_field or (fields.is_close(row, near) and not follows_a_word)
    if starts_as_name and _AFTER_A_NAME.match(after) and word not in _NEVER_ALONE:
        return row
    may_be_name = starts_as_name or word not in ORDINARY
    return row if may_be_name and _is_habit(fields) else None


def _named(fields: FieldNames, word: str, near: Row | None) -> Row | None:
    """No row links to itself, and a word that the row lists as a value is that value."""
    row = fields.find(word, near)
    if row is None or near is None:
        return row
    is_own_name = (near.name or "").upper() == word
    is_value = any(word in values for values in near.listed_values)
    return None if row is near or is_own_name or is_value else row


def _is_sure(fields: FieldNames, word: str, row: Row, near: Row | None) -> bool:
    """A path; or a field close by, whose name is too long for an abbreviation and is not itself in capitals."""
    is_telling = len(word) > _LONGEST_ABBREVIATION and word not in ORDINARY and word != row.name
    return "." in word or (is_telling and fields.is_close(row, near))


@lru_cache(maxsize=1)
def _is_habit(fields: FieldNames) -> bool:
    for near in fields.rows:
        for note in near.notes:
            for word in _WORD.findall(note.source):
                row = _named(fields, word, near)
                if row and _is_sure(fields, word, row, near):
                    return True
    return False
