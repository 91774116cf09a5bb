"""Which errors to blame. A failed union has errors in every variant, but the value was meant for one of them."""

from collections.abc import Callable, Hashable, Iterable

from docgen.schema.analysis import Analyser
from docgen.schema.drafts import UNIONS
from docgen.schema.nodes import Node
from docgen.schema.unions import are_presences, discriminators
from docgen.validation.engine import RawError
from docgen.validation.errors import LocatedError, locate
from docgen.values import Json, Pointer, distinct, identity

_Variants = dict[Node, list[LocatedError]]
"""The errors of each variant that the value may have been meant for."""
_LISTS_VALUES = ("const", "enum")


class Blame:
    """Locates errors, and narrows each union's to the variant that was meant.

    Variants are ruled out by the value's type, then by the value itself, then by its discriminator. Of the rest, the
    closest is the one that knows the most of the value's fields. Where several are as close, the union is blamed, and
    its `detail` holds their errors.
    """

    def __init__(self, start: Node, analyser: Analyser, is_withheld: Callable[[Node], bool]) -> None:
        """`start` is the subschema that the value was validated against."""
        self._start = start
        self._analyser = analyser
        self._is_withheld = is_withheld

    def errors(self, raw_errors: Iterable[RawError]) -> list[LocatedError]:
        found = []
        for raw in raw_errors:
            error = locate(raw, self._start, self._is_withheld)
            if error.keyword in UNIONS:
                found += self._of_union(error, raw)
            else:
                found.append(error)
        return found

    def _of_union(self, union: LocatedError, raw: RawError) -> list[LocatedError]:
        branches = [self.errors(branch) for branch in raw.branches]
        matched = [index for index, errors in enumerate(branches) if not errors]
        if matched:
            return [union._replace(keyword="ambiguous", detail=matched)]
        variants = dict(zip(union.node.keywords[union.keyword], branches, strict=True))
        return [_with_other_types(error, union, variants) for error in self._of_meant(union, variants)]

    def _of_meant(self, union: LocatedError, variants: _Variants) -> list[LocatedError]:
        depth = len(union.instance_location)
        telling = {each.name for each in discriminators(list(map(self._analyser.profile, variants)))}

        def has_wrong_type(_: Node, error: LocatedError) -> bool:
            return error.keyword in ("type", "falseSchema") and len(error.instance_location) == depth

        def has_wrong_value(_: Node, error: LocatedError) -> bool:
            return error.keyword in _LISTS_VALUES and len(error.instance_location) == depth

        def has_wrong_discriminator(variant: Node, error: LocatedError) -> bool:
            if error.keyword not in _LISTS_VALUES or len(error.instance_location) != depth + 1:
                return False
            name = str(error.instance_location[-1])
            # A constant marks its variant even if no other variant has the field. A lone enum is just a field.
            own_values = self._analyser.profile(variant).field_values.get(name, ())
            return name in telling or len(own_values) <= 1

        for rules_out in (has_wrong_type, has_wrong_value, has_wrong_discriminator):
            if len(variants) == 1:
                break
            misfits = {node: [each for each in errors if rules_out(node, each)] for node, errors in variants.items()}
            fitting = {node: errors for node, errors in variants.items() if not misfits[node]}
            if fitting:
                variants = fitting
            elif common := _common_error(union, list(misfits.values())):
                return [common]
        return self._of_closest(union, variants)

    def _of_closest(self, union: LocatedError, variants: _Variants) -> list[LocatedError]:
        closeness = {node: self._closeness(node, errors, union) for node, errors in variants.items()}
        best = max(closeness.values())
        closest = {node: errors for node, errors in variants.items() if closeness[node] == best}
        first = next(iter(closest.values()))
        if len(closest) > 1:
            shared = set.intersection(*(set(map(_gist, errors)) for errors in variants.values()))
            if shared:
                return [error for error in first if _gist(error) in shared]
        branches = [self._analyser.profile(node).merged for node in union.node.keywords[union.keyword]]
        if len(closest) > 1 or are_presences(branches):
            return [union._replace(detail=closest)]
        return first

    def _closeness(self, variant: Node, errors: list[LocatedError], union: LocatedError) -> tuple[int, int, int]:
        """More of the value's fields known, then errors that lie deeper, then fewer errors."""
        known_fields = 0
        if isinstance(union.value, dict):
            merged = self._analyser.profile(variant).merged
            names = {*merged.fields(), *merged.required()}
            known_fields = len(names.intersection(union.value))
        least_depth = min(len(error.instance_location) for error in errors)
        return known_fields, least_depth, -len(errors)


def _common_error(union: LocatedError, misfits: list[list[LocatedError]]) -> LocatedError | None:
    """Where every variant refuses the same part of the value, one error that lists all that they would have taken."""
    for candidate in misfits[0]:
        location = candidate.instance_location
        alike = [_first_at(errors, location) for errors in misfits]
        if not all(alike):
            continue
        keyword = "falseSchema"
        allowed: list[Json] = []
        for error in filter(None, alike):
            if error.keyword != "falseSchema":
                keyword = "type" if error.keyword == "type" else "enum"
                allowed += [error.detail] if error.keyword == "const" else error.detail
        return LocatedError(keyword, location, candidate.value, distinct(allowed), union.evaluation_path)
    return None


def _first_at(errors: list[LocatedError], location: Pointer) -> LocatedError | None:
    return next((error for error in errors if error.instance_location == location), None)


def _with_other_types(error: LocatedError, union: LocatedError, variants: _Variants) -> LocatedError:
    """For `"auto"` or an integer, a wrong string is told of the integer too."""
    location = union.instance_location
    if error.keyword not in _LISTS_VALUES or error.instance_location != location:
        return error
    other_types = list(error.other_types)
    for errors in variants.values():
        own = [each for each in errors if each.instance_location == location]
        if not any(each.keyword in _LISTS_VALUES for each in own):
            other_types += [name for each in own if each.keyword == "type" for name in each.detail]
    return error._replace(other_types=tuple(dict.fromkeys(other_types)))


def _gist(error: LocatedError) -> Hashable:
    """Equal for errors of different variants that say the same."""
    if error.keyword in (*UNIONS, "propertyNames"):
        return error.keyword, error.instance_location, error.evaluation_path[-1]
    return error.keyword, error.instance_location, identity(error.detail)
