"""One fault often fails several keywords. This keeps the error that names the fault, and drops its aftereffects."""

from collections import defaultdict
from collections.abc import Hashable, Iterator

from docgen.schema.applicators import declares, in_place_subschemas, names_in, under
from docgen.schema.drafts import UNIONS
from docgen.schema.nodes import Node
from docgen.validation.errors import LocatedError, Step, faulty_locations
from docgen.values import Pointer

_MOST_TELLING_FIRST = ("const", "enum", "type", "format")
_DEEPEST_TEST = 3


def without_aftereffects(errors: list[LocatedError]) -> list[LocatedError]:
    """Never empty unless `errors` is: each error that is dropped follows from one that is kept."""
    if len(errors) < 2:
        return errors
    errors = _without_unevaluated_by_failure(errors)
    errors = _one_for_each_wrong_value(errors)
    errors = _without_narrower_repeats(errors)
    faults = set(faulty_locations(filter(_is_outright, errors)))
    return [error for error in errors if not _follows_from(error, faults)]


def _without_unevaluated_by_failure(errors: list[LocatedError]) -> list[LocatedError]:
    """A subschema that fails evaluates nothing, so one wrong field makes all its sound ones "unevaluated" too."""
    failing: set[Pointer] = set()
    for error in errors:
        location = error.instance_location
        # An error is no cause of itself, but is one for the values around it.
        failing.update(location[:length] for length in range(len(location)))
        if error.keyword not in ("unevaluatedProperties", "unevaluatedItems"):
            failing.add(location)
    kept = []
    for error in errors:
        if error.instance_location not in failing:
            kept.append(error)
        elif error.keyword == "unevaluatedProperties":
            subschemas = in_place_subschemas([error.node])
            undeclared = [name for name in error.names if not any(declares(each, name) for each in subschemas)]
            if undeclared:
                kept.append(error._replace(detail=undeclared))
        elif error.keyword != "unevaluatedItems":
            kept.append(error)
    return kept


def _one_for_each_wrong_value(errors: list[LocatedError]) -> list[LocatedError]:
    """A value that is not among the listed ones, or has another type or format, need not be told of its length too.

    Nor need a string that must not be empty, and is, be told of its pattern.
    """
    by_location: dict[Pointer, list[LocatedError]] = defaultdict(list)
    for error in errors:
        by_location[error.instance_location].append(error)
    kept = []
    for error in errors:
        telling = _most_telling(by_location[error.instance_location])
        if telling is None or telling is error:
            kept.append(error)
    return kept


def _most_telling(errors: list[LocatedError]) -> LocatedError | None:
    for keyword in _MOST_TELLING_FIRST:
        for error in errors:
            if error.keyword == keyword:
                return error
    return next((error for error in errors if error.keyword == "minLength" and error.value == ""), None)


def _without_narrower_repeats(errors: list[LocatedError]) -> list[LocatedError]:
    """A rule that applies anyway need not be named again for a condition under which it applies too."""
    alike: dict[Hashable, list[set[Step]]] = defaultdict(list)
    for error in errors:
        alike[_fault(error)].append(_cases(error))
    return [error for error in errors if not any(cases < _cases(error) for cases in alike[_fault(error)])]


def _fault(error: LocatedError) -> Hashable:
    """Equal for errors that fail the same keyword of one subschema, or that miss the same field."""
    source = None if error.keyword == "required" else error.node
    return error.instance_location, error.keyword, error.names, source


def _cases(error: LocatedError) -> set[Step]:
    return {step for step in error.evaluation_path if step.keyword in ("then", "else")}


def _is_outright(error: LocatedError) -> bool:
    """Whether it is a fault whatever else the value holds."""
    return error.keyword not in UNIONS and not _cases(error)


def _follows_from(error: LocatedError, faults: set[Pointer]) -> bool:
    """Whether mending a faulty field might mend this too, because an `if` or a variant looks at that field."""
    for step in _cases(error):
        if not faults.isdisjoint(_tested([step.node.keywords["if"]], error.instance_location[: step.depth])):
            return True
    if error.keyword == "ambiguous" and isinstance(error.value, dict):
        names = names_in(in_place_subschemas(error.node.keywords["oneOf"]))
        return any((*error.instance_location, name) in faults for name in names if name not in error.value)
    if error.keyword not in UNIONS:
        return False
    return any(not faults.isdisjoint(faulty_locations(errors)) for errors in error.detail.values())


def _tested(nodes: list[Node], location: Pointer, depth: int = 1) -> Iterator[Pointer]:
    """The fields that the subschemas of the value at `location` name, and those inside them."""
    subschemas = in_place_subschemas(nodes)
    for name in names_in(subschemas):
        yield (*location, name)
        if depth < _DEEPEST_TEST:
            yield from _tested(under(subschemas, "properties", name), (*location, name), depth + 1)
