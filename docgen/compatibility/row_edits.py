"""The changes that show in a value's own row: to its type, values, assertions and annotations."""

from collections.abc import Iterator

from docgen.compatibility.change_kinds import Arguments, Default, Edit, Flag, Kind, Names, TypeNames, Values
from docgen.compatibility.folding import FoldedSchema, Listed, listed
from docgen.compatibility.regrouping import is_exclusive
from docgen.schema import drafts
from docgen.schema.drafts import UNIONS
from docgen.schema.json_types import Types, common_types, is_of_type
from docgen.values import Json, identity, quote, spell
from docgen.wording.text import plain

_FALSE_SCHEMA = ""
"""The keyword of an error against the schema `false`."""
_TYPE_KEYWORDS = ("type", _FALSE_SCHEMA, "not", "const", "enum", *UNIONS)
_VALUE_KEYWORDS = ("const", "enum", "type", *UNIONS)
_ALL_VALUES: dict[str, list[Json]] = {"null": [None], "boolean": [True, False]}
_IDLE = (("minLength", 0), ("minItems", 0), ("minProperties", 0))
_FLAGS = {"deprecated": Kind.DEPRECATION, "readOnly": Kind.ACCESS, "writeOnly": Kind.ACCESS}
ANNOTATIONS = ("default", *_FLAGS)
"""Those whose changes are named."""


def row_edits(old: FoldedSchema, new: FoldedSchema) -> Iterator[Edit]:
    yield from _types(old, new)
    if old.accepts_nothing or new.accepts_nothing:
        return
    for aspect in (_values, _assertions, _unchecked, _union_keywords, _references, _default, _flags):
        yield from aspect(old, new)


def presence_edits(name: str, old: FoldedSchema, new: FoldedSchema) -> Iterator[Edit]:
    is_required = name in new.merged.required()
    if is_required != (name in old.merged.required()):
        yield Edit(Kind.NOW_REQUIRED if is_required else Kind.NOW_OPTIONAL, keywords=("required",))


def _types(old: FoldedSchema, new: FoldedSchema) -> Iterator[Edit]:
    names = TypeNames(type_names(old.types), type_names(new.types))
    if set(names.old) != set(names.new) and not _types_show_elsewhere(old, new):
        yield Edit(Kind.TYPE, names, _TYPE_KEYWORDS)


def type_names(types: Types | None) -> Types:
    if types is None:
        return ("any",)
    if "number" in types:
        return tuple(name for name in types if name != "integer")
    return types or ("never",)


def _types_show_elsewhere(old: FoldedSchema, new: FoldedSchema) -> bool:
    """Whether the changes to the listed values, or to the variants, already say it."""
    if old.variant_unions and new.variant_unions and None in (old.types, new.types):
        return old.merged.declared_types == new.merged.declared_types or _possible_types(old) == _possible_types(new)
    if (old.values is None and new.values is None) or old.accepts_nothing or new.accepts_nothing:
        return False
    return _endless_types(old) == _endless_types(new)


def _possible_types(schema: FoldedSchema) -> Types | None:
    """Without a `type`, a `oneOf` or an `if` may still let only objects through."""
    analyser = schema.policy.analyser
    return analyser.json_types_of_merged(analyser.merged(schema.nodes))


def _values(old: FoldedSchema, new: FoldedSchema) -> Iterator[Edit]:
    if old.values is None and new.values is None:
        return
    if new.values is not None and _limits(new, old):
        yield _values_edit(Kind.ENUM_ADDED, new.values, new.unlisted_types)
    elif old.values is not None and _limits(old, new):
        yield _values_edit(Kind.ENUM_REMOVED, old.values, old.unlisted_types)
    else:
        if gained := _missing_from(old, _listed(new)):
            yield _values_edit(Kind.VALUES_ADDED, gained)
        if lost := _missing_from(new, _listed(old)):
            yield _values_edit(Kind.VALUES_REMOVED, lost)


def _endless_types(schema: FoldedSchema) -> set[str]:
    """Those of which it allows more values than a list could hold."""
    return set(type_names(schema.free_types)) - {*_ALL_VALUES, "never"}


def _limits(listing: FoldedSchema, other: FoldedSchema) -> bool:
    """Whether a list of values stands where the other version has a whole type."""
    whole_types = tuple(_endless_types(other) - _endless_types(listing))
    if not whole_types:
        return False
    return other.values is None or any(is_of_type(value, whole_types) for value in (listing.values or {}).values())


def _listed(schema: FoldedSchema) -> Listed:
    """`"type": "boolean"` lists two values."""
    values = dict(schema.values or {})
    for name in schema.free_types or ():
        values |= listed(_ALL_VALUES.get(name, ()))
    return values


def _missing_from(schema: FoldedSchema, values: Listed) -> Listed:
    admitted = schema.admitted(values)
    return {key: value for key, value in values.items() if key not in admitted}


def _values_edit(kind: Kind, values: Listed, unlisted_types: Types = ()) -> Edit:
    return Edit(kind, Values(tuple(map(spell, values.values())), unlisted_types), _VALUE_KEYWORDS)


def _assertions(old: FoldedSchema, new: FoldedSchema) -> Iterator[Edit]:
    for arguments in _changed_arguments(old.merged.assertions(), new.merged.assertions()):
        if not _comes_with_its_type(arguments.keyword, old, new):
            yield Edit(_kind_of(arguments), arguments, (arguments.keyword,))


def _comes_with_its_type(keyword: str, old: FoldedSchema, new: FoldedSchema) -> bool:
    """A `minimum` tightens nothing where there was no number before, and loosens nothing where there is none now."""
    json_type = drafts.TYPE_OF_KEYWORD.get(keyword)
    if json_type is None:
        return False
    return any(common_types(schema.types, (json_type,)) == () for schema in (old, new))


def _unchecked(old: FoldedSchema, new: FoldedSchema) -> Iterator[Edit]:
    for arguments in _changed_arguments(old.merged.unenforced(), new.merged.unenforced()):
        yield Edit(Kind.UNCHECKED, arguments)


def _changed_arguments(
    old_assertions: list[tuple[str, Json]], new_assertions: list[tuple[str, Json]]
) -> Iterator[Arguments]:
    lost = [assertion for assertion in old_assertions if assertion not in (*new_assertions, *_IDLE)]
    gained = [assertion for assertion in new_assertions if assertion not in (*old_assertions, *_IDLE)]
    for keyword in dict(new_assertions + old_assertions):
        arguments = Arguments(keyword, _arguments_of(keyword, lost), _arguments_of(keyword, gained))
        if arguments.old or arguments.new:
            yield arguments


def _arguments_of(keyword: str, assertions: list[tuple[str, Json]]) -> tuple[Json, ...]:
    return tuple(argument for other, argument in assertions if other == keyword)


def _kind_of(arguments: Arguments) -> Kind:
    if arguments.keyword not in drafts.BOUNDS:
        return Kind.ASSERTION
    if arguments.old and arguments.new:
        is_tighter = drafts.is_tighter(arguments.keyword, arguments.new[0], arguments.old[0])
    else:
        is_tighter = bool(arguments.new)
    return Kind.BOUND_TIGHTENED if is_tighter else Kind.BOUND_LOOSENED


def openness_edits(old: FoldedSchema, new: FoldedSchema) -> Iterator[Edit]:
    was_closed = old.of_other_fields(new) is None
    is_closed = new.of_other_fields(old) is None
    if was_closed != is_closed:
        kind = Kind.CLOSED if is_closed else Kind.OPENED
        yield Edit(kind, keywords=("additionalProperties", "unevaluatedProperties"))


def _union_keywords(old: FoldedSchema, new: FoldedSchema) -> Iterator[Edit]:
    old_keywords = sorted(union.keyword for union in old.variant_unions)
    new_keywords = sorted(union.keyword for union in new.variant_unions)
    if old_keywords == new_keywords:
        return
    if len(old_keywords) != len(new_keywords) or _forbids_overlap(old) or _forbids_overlap(new):
        facts = Names(tuple(new_keywords)) if new_keywords else None
        yield Edit(Kind.VARIANTS, facts, UNIONS)


def _forbids_overlap(schema: FoldedSchema) -> bool:
    """Whether it has a `oneOf` that may ask more than an `anyOf` would."""
    one_ofs = [union for union in schema.variant_unions if union.keyword == "oneOf"]
    return not all(is_exclusive(union, schema.policy.analyser) for union in one_ofs)


def _references(old: FoldedSchema, new: FoldedSchema) -> Iterator[Edit]:
    """A target that is not followed, such as a withheld contract, is known only by its name."""
    targets = _unfollowed_targets(new)
    if _unfollowed_targets(old) != targets:
        yield Edit(Kind.REFERENCE, Names(tuple(targets)), ("$ref",))


def _unfollowed_targets(schema: FoldedSchema) -> list[str]:
    return sorted(plain((schema.policy.link(reference),)) for reference in schema.merged.unfollowed)


def _default(old: FoldedSchema, new: FoldedSchema) -> Iterator[Edit]:
    old_keywords = old.merged.keywords
    new_keywords = new.merged.keywords
    if "default" in new_keywords:
        default = new_keywords["default"]
        if "default" not in old_keywords or identity(old_keywords["default"]) != identity(default):
            yield Edit(Kind.DEFAULT, Default(quote(default)))
    elif "default" in old_keywords:
        yield Edit(Kind.DEFAULT)


def _flags(old: FoldedSchema, new: FoldedSchema) -> Iterator[Edit]:
    for keyword, kind in _FLAGS.items():
        was_set = old.merged.keywords.get(keyword) is True
        is_set = new.merged.keywords.get(keyword) is True
        if was_set != is_set:
            yield Edit(kind, Flag(keyword, is_set))
