"""Values that one version accepts and the other rejects, confirmed by both validators and made small."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from docgen.compatibility.version import Version
from docgen.examples.sampler import Sampler
from docgen.validation.engine import NoVerdictError
from docgen.validation.errors import LocatedError
from docgen.values import Json, spell

_MOST_FOUND = 1000
_SHRINK_STEPS = 3000


class Evidence(NamedTuple):
    smallest: Json
    misses: list[LocatedError]
    """The rules that this witness and the others break."""
    is_confirmed: bool = True


def evidence(sender: Version, receiver: Version, known: Iterable[Json], *, search: bool) -> Evidence | None:
    """Against the claim that the receiver accepts all that the sender does. `known` values are tried first."""

    def is_witness(value: Json) -> bool:
        return not receiver.validator.accepts(value) and sender.validator.accepts(value)

    def is_confirmed(value: Json) -> bool:
        with suppress(NoVerdictError):
            return sender.second.complaint(value) is None and receiver.second.complaint(value) is not None
        return False

    if sender.validator.schema.unresolved_references():
        return None
    sampler = Sampler(sender.validator)
    probes = sampler.values([sender.root], [receiver.root]) if search else iter(())
    unconfirmed: Evidence | None = None
    by_cause: dict[object, Evidence] = {}
    for value in islice(filter(is_witness, chain(known, probes)), _MOST_FOUND):
        with suppress(NoVerdictError):
            broken = receiver.private_policy.blame().errors(receiver.validator.errors(value))
            cause = frozenset(
                (miss.evaluation_path[-1].node, miss.keyword, miss.instance_location[-1:], miss.names)
                for miss in broken
            )
            if cause not in by_cause and is_confirmed(value):
                by_cause[cause] = Evidence(value, broken)
                sampler.wind_down()
            unconfirmed = unconfirmed or Evidence(value, broken, is_confirmed=False)
    if not by_cause:
        return unconfirmed
    shortest = sorted((found.smallest for found in by_cause.values()), key=_size)[:3]
    shrunk = filter(is_confirmed, (_shrunk(value, is_witness) for value in shortest))
    return Evidence(
        min([*shrunk, *shortest], key=_size), [miss for found in by_cause.values() for miss in found.misses]
    )


def _size(value: Json) -> int:
    return len(spell(value))


def _shrunk(value: Json, is_witness: Callable[[Json], bool]) -> Json:
    smaller = _smaller(value)
    for _ in range(_SHRINK_STEPS):
        if not (candidates := list(islice(smaller, 1))):
            break
        if is_witness(candidates[0]):
            value, smaller = candidates[0], _smaller(candidates[0])
    return value


def _smaller(value: Json) -> Iterator[Json]:
    if isinstance(value, dict):
        yield from ({key: item for key, item in value.items() if key != name} for name in value)
        yield from (value | {name: inner} for name, item in value.items() for inner in _smaller(item))
    elif isinstance(value, list | str) and value:
        yield from (value[:0], value[: len(value) // 2], value[1:], value[:-1])
        for index, item in enumerate(value[:8]) if isinstance(value, list) else ():
            yield from ([*value[:index], inner, *value[index + 1 :]] for inner in _smaller(item))
