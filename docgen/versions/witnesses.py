"""Values that one version accepts and the other rejects, confirmed by both validators and made small."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from docgen.meaning.misses import Miss, misses
from docgen.schema.engine import NoVerdictError
from docgen.values import Json, spell
from docgen.versions.sameness import Sameness
from docgen.versions.samples import Sampler
from docgen.versions.side import Side

_MOST_FOUND = 400
_SHRINK_STEPS = 3000


class Witness(NamedTuple):
    value: Json
    is_old: bool
    """Whether it is the old version that accepts it."""


class Evidence(NamedTuple):
    smallest: list[Json]
    """The smallest witness, if there is any."""
    misses: list[Miss]
    """The rules that the witnesses break."""


def evidence(sender: Side, receiver: Side, known: Iterable[Json], *, search: bool) -> Evidence:
    """Against the claim that the receiver accepts all that the sender does. `known` values are tried first."""

    def is_witness(value: Json) -> bool:
        return not receiver.checker.validator.accepts(value) and sender.checker.validator.accepts(value)

    probes = (
        Sampler(sender.checker.documents, Sameness()).values([sender.root], [receiver.root]) if search else iter(())
    )
    by_cause: dict[object, tuple[Json, list[Miss]]] = {}
    for value in islice(filter(is_witness, chain(known, probes)), _MOST_FOUND):
        try:
            broken = misses(receiver.checker.validator.failures(value), receiver.private_scope)
        except NoVerdictError:
            continue
        by_cause.setdefault(
            frozenset((miss.route[-1].node, miss.keyword, miss.at[-1:], miss.names) for miss in broken), (value, broken)
        )
    confirmed = [each for each in by_cause.values() if _is_confirmed(each[0], sender, receiver)]
    values = sorted((value for value, _ in confirmed), key=lambda value: len(spell(value)))
    shrunk = [small for value in values[:3] if _is_confirmed(small := _shrunk(value, is_witness), sender, receiver)]
    smallest = sorted(shrunk + values[:1], key=lambda value: len(spell(value)))[:1]
    return Evidence(smallest, [miss for _, broken in confirmed for miss in broken])


def _is_confirmed(value: Json, sender: Side, receiver: Side) -> bool:
    try:
        return sender.second.complaint(value) is None and receiver.second.complaint(value) is not None
    except NoVerdictError:
        return False


def _shrunk(value: Json, is_witness: Callable[[Json], bool]) -> Json:
    steps = _SHRINK_STEPS
    while steps > 0:
        for smaller in islice(_smaller(value), steps):
            steps -= 1
            if is_witness(smaller):
                value = smaller
                break
        else:
            break
    return value


def _smaller(value: Json) -> Iterator[Json]:
    if isinstance(value, dict):
        yield from ({key: item for key, item in value.items() if key != name} for name in value)
        yield from (value | {name: inner} for name, item in value.items() for inner in _smaller(item))
    elif isinstance(value, list | str) and value:
        yield from (value[:0], value[: len(value) // 2], value[1:], value[:-1])
        for index, item in enumerate(value[:8]) if isinstance(value, list) else ():
            yield from ([*value[:index], inner, *value[index + 1 :]] for inner in _smaller(item))
