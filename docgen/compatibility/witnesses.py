"""Values that one version accepts and the other rejects, confirmed by both validators and made small."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, takewhile
from typing import NamedTuple

from docgen.compatibility.places import Route
from docgen.compatibility.repeats import Repeats
from docgen.compatibility.suspects import Suspects
from docgen.compatibility.version import Version
from docgen.examples.sampler import Sampler
from docgen.schema.drafts import Draft
from docgen.schema.nodes import Node
from docgen.schema.parsing import parse
from docgen.validation.engine import NoVerdictError, RawError, is_schema
from docgen.validation.errors import LocatedError
from docgen.values import Json, spell

_MOST_FOUND = 1000
_VALUES_PER_AIM = 300
_EARLY_CANDIDATES = 500
"""For this long a search looks everywhere, since a change that is known to break may have a smaller witness."""
_WORK_PER_ERROR = 2
_WORK_FOR_DETAIL = 40_000
"""What is left of the search once the verdict is known."""
_SHARE_FOR_AIMS = 0.25
_LARGE = 4000
"""Above this many subschemas in both versions, each value takes longer to try, so there is less work for detail."""
_NOT_WORTH_REPEATING = 400
"""Below this much work a repeat is cheap, and may yet be blamed on another variant."""
_MOST_SHRUNK = 3
_SHRINK_STEPS = 3000
_SHRUNK_ITEMS = 8


class Evidence(NamedTuple):
    value: Json
    """The smallest witness."""
    errors: list[LocatedError]
    """The reader's errors for this witness, and for those that it rejects for other causes."""
    is_confirmed: bool = True
    """Whether the second validator agrees."""


def find_evidence(
    writer: Version,
    reader: Version,
    known: Iterable[Json],
    suspects: Suspects,
    *,
    search: bool,
    aims: Sequence[Route] = (),
) -> Evidence | None:
    """Against the claim that the reader accepts all that the writer does.

    `known` values are tried first. A `search` ends with values that have the fields at the `aims`.
    Soon after the first witness, it looks only for those of the `suspects` that are left.
    """
    if writer.schema.unresolved_references():
        return None
    tells_apart = partial(is_witness, writer, reader)
    sampler = Sampler(writer.validator, is_promising=suspects.leads_to_any)
    aimed_sampler = Sampler(writer.validator)
    work_for_detail = _WORK_FOR_DETAIL * _LARGE // max(_LARGE, writer.size + reader.size)

    def is_early() -> bool:
        return sampler.candidates_made < _EARLY_CANDIDATES

    candidates = known
    if search:
        made = chain(sampler.values([writer.root], [reader.root]), _aimed(writer, reader, aims, aimed_sampler))
        candidates = chain(known, takewhile(lambda _: is_early() or not suspects.are_all_traced, made))
    repeats = Repeats(tells_apart)
    unconfirmed: Evidence | None = None
    by_cause: dict[Hashable, Evidence] = {}
    for value in islice(filter(tells_apart, candidates), _MOST_FOUND):
        if repeats.is_repeat(value):
            continue
        try:
            raw_errors = reader.validator.errors(value)
        except NoVerdictError:
            continue
        errors = reader.private_policy.blame().errors(raw_errors)
        work = _WORK_PER_ERROR * _errors_of_variants(raw_errors)
        sampler.budget.spend(work)
        # The second validator is slow. Once it has agreed, further values only show which changes break.
        if by_cause or _is_confirmed(writer, reader, value):
            by_cause.setdefault(frozenset(map(_cause, errors)), Evidence(value, errors))
            if work > _NOT_WORTH_REPEATING:
                repeats.remember(value, errors)
            suspects.trace(errors)
            sampler.narrow(lambda nodes: is_early() or suspects.are_behind(nodes))
            sampler.budget.leave_at_most(work_for_detail)
            aimed_sampler.budget.leave_at_most(int(work_for_detail * _SHARE_FOR_AIMS))
        else:
            unconfirmed = unconfirmed or Evidence(value, errors, is_confirmed=False)
    if not by_cause:
        return unconfirmed
    return _combined(writer, reader, list(by_cause.values()))


def _aimed(writer: Version, reader: Version, aims: Sequence[Route], sampler: Sampler) -> Iterator[Json]:
    """On its own, the sampler spares a field that only the reader declares."""
    for route in takewhile(lambda _: not sampler.budget.is_exhausted, aims):
        yield from islice(sampler.values([writer.root, _demanding(route)], [reader.root]), _VALUES_PER_AIM)


def _demanding(route: Route) -> Node:
    """A schema that asks for the field at the end of the route."""
    schema: Json = {}
    for keyword, key in reversed(route):
        match keyword:
            case "properties":
                schema = {keyword: {key: schema}, "required": [key]}
            case "patternProperties":
                schema = {keyword: {key: schema}}
            case "prefixItems" if isinstance(key, int):
                schema = {keyword: [{}] * key + [schema], "minItems": key + 1}
            case _:
                schema = {keyword: schema}
    return parse("aim", schema, max(Draft), is_schema).root


def is_witness(writer: Version, reader: Version, value: Json) -> bool:
    return not reader.validator.accepts(value) and writer.validator.accepts(value)


def _is_confirmed(writer: Version, reader: Version, value: Json) -> bool:
    try:
        return writer.second.complaint(value) is None and reader.second.complaint(value) is not None
    except NoVerdictError:
        return False


def _errors_of_variants(errors: list[RawError]) -> int:
    """How many there are. Under a large union, sorting them out takes far longer than making the value."""
    count = 0
    for error in errors:
        for branch in error.branches:
            count += len(branch) + _errors_of_variants(branch)
    return count


def _cause(error: LocatedError) -> Hashable:
    return error.evaluation_path[-1].node, error.keyword, error.instance_location[-1:], error.names


def _combined(writer: Version, reader: Version, found: list[Evidence]) -> Evidence:
    """The smallest confirmed witness that they shrink to, with the errors of them all. The first is confirmed."""
    shortest = sorted((evidence.value for evidence in found), key=_size)[:_MOST_SHRUNK]
    shrunk = [_shrunk(value, partial(is_witness, writer, reader)) for value in shortest]
    confirmed = filter(partial(_is_confirmed, writer, reader), sorted(shrunk + shortest, key=_size))
    errors = [error for evidence in found for error in evidence.errors]
    return Evidence(next(confirmed, found[0].value), errors)


def _size(value: Json) -> int:
    return len(spell(value))


def _shrunk(value: Json, is_witness: Callable[[Json], bool]) -> Json:
    """Moves to the first smaller value that is still a witness, again and again."""
    candidates = _smaller(value)
    for _ in range(_SHRINK_STEPS):
        try:
            candidate = next(candidates)
        except StopIteration:
            break
        if is_witness(candidate):
            value = candidate
            candidates = _smaller(value)
    return value


def _smaller(value: Json) -> Iterator[Json]:
    """The value with a piece left out: first at the top, then further in."""
    if isinstance(value, dict):
        for left_out in value:
            yield {name: member for name, member in value.items() if name != left_out}
        for name, member in value.items():
            for smaller in _smaller(member):
                yield value | {name: smaller}
    if isinstance(value, list | str) and value:
        yield from (value[:0], value[: len(value) // 2], value[1:], value[:-1])
    if isinstance(value, list):
        for index, item in enumerate(value[:_SHRUNK_ITEMS]):
            for smaller in _smaller(item):
                yield [*value[:index], smaller, *value[index + 1 :]]
