"""Which errors to blame. A failed union has errors in every variant, but the value was meant for one of them."""

from collections.abc import Callable, Hashable, Iterable
from itertools import chain

from docgen.schema.analysis import Analyser
from docgen.schema.applicators import declares, in_place_subschemas, names_in, under
from docgen.schema.drafts import UNIONS
from docgen.schema.nodes import Node
from docgen.schema.unions import are_presences, discriminators
from docgen.validation.aftereffects import without_aftereffects
from docgen.validation.engine import RawError
from docgen.validation.errors import LocatedError, Start, faulty_locations, locate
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
        return self._errors_from(Start(self._start), raw_errors)

    def _errors_from(self, start: Start, raw_errors: Iterable[RawError]) -> list[LocatedError]:
        found = []
        for raw in raw_errors:
            error = locate(raw, start, self._is_withheld)
            if error.keyword in UNIONS:
                found += self._of_union(error, raw)
            else:
                found.append(error)
        return without_aftereffects(found)

    def _of_union(self, union: LocatedError, raw: RawError) -> list[LocatedError]:
        start = Start.of_variants(union, raw)
        branches = [self._errors_from(start, branch) for branch in raw.branches]
        matched = [index for index, errors in enumerate(branches) if not errors]
        if matched:
            return [union._replace(keyword="ambiguous", detail=matched)]
        variants = dict(zip(union.node.keywords[union.keyword], branches, strict=True))
        # No value was meant for a variant that accepts nothing, such as Zod's `{"not": {}}`.
        alive = {node: errors for node, errors in variants.items() if self._analyser.json_types(node) != ()}
        variants = alive or variants
        if self._are_ways_out(variants):
            return [union._replace(detail=variants)]
        meant = [_with_declaring_rival(error, union, variants) for error in self._of_meant(union, variants)]
        return [_with_alternatives(error, union, variants) for error in meant]

    def _are_ways_out(self, variants: _Variants) -> bool:
        """Whether the branches are no kinds of value, but small tests of its fields, any of which would do.

        So it is with "a `version`, or else a `mode` of "latest"", and naming only one way out would be false.
        """
        branches = [self._analyser.profile(node).merged for node in variants]
        if are_presences(branches):
            return True
        are_tests = all(branch.only_has("properties", "required") for branch in branches)
        each_fails_once = all(len(errors) == 1 for errors in variants.values())
        faults = set(faulty_locations(errors[0] for errors in variants.values()))
        return are_tests and each_fails_once and len(faults) == len(variants) and not self._discriminators(variants)

    def _of_meant(self, union: LocatedError, variants: _Variants) -> list[LocatedError]:
        for misfits_of in (_of_wrong_type, _of_wrong_value, self._of_wrong_discriminator):
            if len(variants) == 1:
                break
            misfits = misfits_of(union, variants)
            fitting = {node: errors for node, errors in variants.items() if not misfits[node]}
            if fitting:
                variants = fitting
            elif common := _common_error(union, list(misfits.values())):
                return [common]
        return self._of_closest(union, variants)

    def _discriminators(self, variants: _Variants) -> set[str]:
        return {each.name for each in discriminators(list(map(self._analyser.profile, variants)))}

    def _of_wrong_discriminator(self, union: LocatedError, variants: _Variants) -> _Variants:
        telling = self._discriminators(variants)
        misfits: _Variants = {node: [] for node in variants}
        for node, errors in variants.items():
            for error in errors:
                location = error.instance_location
                is_of_field = len(location) == len(union.instance_location) + 1
                if is_of_field and _marks_variant(error, is_telling=location[-1] in telling):
                    misfits[node].append(error)
        # Nor was the value meant for a variant that refuses that field altogether.
        marks = {error.instance_location for error in chain.from_iterable(misfits.values())}
        for node, errors in variants.items():
            if not misfits[node]:
                misfits[node] = [error for error in errors if _refuses(error, marks)]
        return misfits

    def _of_closest(self, union: LocatedError, variants: _Variants) -> list[LocatedError]:
        if len(variants) == 1:
            return next(iter(variants.values()))
        closeness = {node: _closeness(node, errors, union) for node, errors in variants.items()}
        best = max(closeness.values())
        closest = {node: errors for node, errors in variants.items() if closeness[node][:2] == best[:2]}
        # That a variant lacks fewer fields than another is no sign that it was meant.
        if not all(_is_missing_from(union, error) for error in chain.from_iterable(closest.values())):
            closest = {node: errors for node, errors in closest.items() if closeness[node] == best}
        first = next(iter(closest.values()))
        if len(closest) == 1:
            [meant] = closest
            return [_with_variant(error, meant, variants) for error in first]
        shared = set.intersection(*(set(map(_gist, errors)) for errors in closest.values()))
        found = [error for error in first if _gist(error) in shared]
        left = {}
        for node, errors in closest.items():
            left[node] = [error for error in errors if _gist(error) not in shared]
        # A field that all refuse may be the misspelt name of the one that each of them misses.
        has_stray_field = any(error.keyword == "additionalProperties" for error in found)
        telling = self._discriminators(closest)
        lacks_discriminator = any(_is_missing_from(union, error) and error.detail in telling for error in found)
        if all(left.values()) and not has_stray_field and not lacks_discriminator:
            found.append(_one_wrong_type(union, left) or union._replace(detail=left))
        return found


def _of_wrong_type(union: LocatedError, variants: _Variants) -> _Variants:
    return _of_the_value_itself(union, variants, ("type", "falseSchema"))


def _of_wrong_value(union: LocatedError, variants: _Variants) -> _Variants:
    return _of_the_value_itself(union, variants, _LISTS_VALUES)


def _of_the_value_itself(union: LocatedError, variants: _Variants, keywords: tuple[str, ...]) -> _Variants:
    found = {}
    for node, errors in variants.items():
        own = [error for error in errors if error.instance_location == union.instance_location]
        found[node] = [error for error in own if error.keyword in keywords]
    return found


def _marks_variant(error: LocatedError, *, is_telling: bool) -> bool:
    """A constant marks its variant even if no other has the field. An enum that only one has is just a field."""
    if error.keyword != "enum":
        return error.keyword == "const"
    is_of_inner_union = error.evaluation_path[-1].keyword in UNIONS
    return is_telling or is_of_inner_union or len(error.detail) == 1


def _is_missing_from(union: LocatedError, error: LocatedError) -> bool:
    return error.keyword == "required" and error.instance_location == union.instance_location


def _refuses(error: LocatedError, locations: set[Pointer]) -> bool:
    return error.keyword == "additionalProperties" and not locations.isdisjoint(error.faulty_locations)


def _closeness(variant: Node, errors: list[LocatedError], union: LocatedError) -> tuple[int, int, int]:
    """More of the value's fields known, then faults that lie deeper, then fewer faults."""
    known_fields = 0
    if isinstance(union.value, dict):
        subschemas = in_place_subschemas([variant])
        forbidden = set(in_place_subschemas(under(subschemas, "not")))
        known_names = names_in([each for each in subschemas if each not in forbidden])
        known_fields = len(union.value.keys() & known_names)
    faults = faulty_locations(errors)
    return known_fields, min(map(len, faults)), -len(faults)


def _common_error(union: LocatedError, misfits: list[list[LocatedError]]) -> LocatedError | None:
    """Where every variant refuses the same part of the value, one error that lists all that they would have taken."""
    for candidate in misfits[0]:
        location = candidate.instance_location
        alike = []
        for errors in misfits:
            alike += [error for error in errors if error.instance_location == location][:1]
        if len(alike) < len(misfits) or any(error.names for error in alike):
            continue
        keyword = "falseSchema"
        allowed: list[Json] = []
        for error in alike:
            if error.keyword != "falseSchema":
                keyword = "type" if error.keyword == "type" else "enum"
                allowed += _allowed(error)
        return LocatedError(keyword, location, candidate.value, distinct(allowed), union.evaluation_path)
    return None


def _one_wrong_type(union: LocatedError, variants: _Variants) -> LocatedError | None:
    """If the variants only want other types for one part of the value, that part is at fault."""
    if all(len(errors) == 1 and errors[0].keyword == "type" for errors in variants.values()):
        return _common_error(union, list(variants.values()))
    return None


def _allowed(error: LocatedError) -> list[Json]:
    """The types or the values that the failed keyword lists."""
    return [error.detail] if error.keyword == "const" else list(error.detail)


def _with_alternatives(error: LocatedError, union: LocatedError, variants: _Variants) -> LocatedError:
    """For `"auto"` or an integer, a wrong string is told of the integer too, and a wrong integer of `"auto"`."""
    if error.instance_location != union.instance_location or error.names or error.keyword in UNIONS:
        return error
    types = list(error.other_types)
    values = list(error.other_values)
    for errors in _of_the_value_itself(union, variants, (*_LISTS_VALUES, "type")).values():
        for other in errors:
            if other.keyword == "type":
                types += other.detail
            else:
                values += _allowed(other)
    if error.keyword in _LISTS_VALUES:
        return error._replace(other_types=tuple(dict.fromkeys(types)))
    if isinstance(error.value, dict | list):
        return error
    # A pattern beside other types is often a placeholder for them, as `${{ … }}` is.
    if error.keyword == "pattern" and types != ["null"]:
        error = error._replace(other_types=tuple(dict.fromkeys(types)))
    return error._replace(other_values=tuple(distinct(values)))


def _with_variant(error: LocatedError, meant: Node, variants: _Variants) -> LocatedError:
    """Only closeness chose the variant, so a field that another one takes is refused by this one, not outright."""
    if error.keyword != "additionalProperties" or error.variant:
        return error
    for errors in variants.values():
        faults = faulty_locations(errors)
        if not all(_lies_in_any(location, faults) for location in error.faulty_locations):
            return error._replace(variant=meant)
    return error


def _with_declaring_rival(error: LocatedError, union: LocatedError, variants: _Variants) -> LocatedError:
    """A field that the page lists under another variant is refused by this one, not outright."""
    if error.keyword != "additionalProperties" or error.variant or error.instance_location != union.instance_location:
        return error
    meant = error.evaluation_path[len(union.evaluation_path)].node
    others = in_place_subschemas([node for node in variants if node is not meant])
    if all(any(declares(node, name) for node in others) for name in error.names):
        return error._replace(variant=meant)
    return error


def _lies_in_any(location: Pointer, parts: list[Pointer]) -> bool:
    return any(location[: len(part)] == part for part in parts)


def _gist(error: LocatedError) -> Hashable:
    """Equal for errors of different variants that say the same."""
    if error.keyword in (*UNIONS, "propertyNames"):
        return error.keyword, error.instance_location, error.evaluation_path[-1]
    return error.keyword, error.instance_location, identity(error.detail)
