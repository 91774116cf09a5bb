"""Combines constraints, and simplifies them on the way, so that words are found for what a rule means.

All is about the value at some `path`, which is known to be there. So `[]` is true, and `[absence(path)]` is false.
"""

from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import chain, product

from docgen.values import Json, distinct, identity
from docgen.wording.constraints import Constraint, Values, absence, presence
from docgen.wording.keywords import any_of_values
from docgen.wording.text import codes

_FEW_FIELDS = 5
_OPPOSITE = {"every": "some", "some": "every"}


def is_among(path: str, values: Sequence[Json]) -> Constraint:
    return Constraint(path, "be", any_of_values(list(values)), values=Values(values))


def signature(constraint: Constraint) -> Hashable:
    """Equal for constraints that differ only in the order of their options."""
    options = frozenset(map(signatures, constraint.options))
    return constraint._replace(options=()), options


def signatures(constraints: Iterable[Constraint]) -> frozenset[Hashable]:
    return frozenset(map(signature, constraints))


def needs_presence(constraint: Constraint) -> bool:
    """Whether it fails if its subject is absent, as "`a` is a string" does."""
    if constraint.optional or constraint.is_negated or constraint.parts:
        return False
    return all(any(map(needs_presence, option)) for option in constraint.options)


def all_of(constraints: Iterable[Constraint], path: str) -> list[Constraint]:
    """Each once, with the values that one field must not have in one list."""
    found: dict[Hashable, Constraint] = {}
    denied: dict[str, list[Json]] = {}
    for constraint in constraints:
        if constraint.is_about_presence and constraint.path == path:
            if constraint.is_negated:
                return [constraint]
        elif constraint.values and constraint.is_negated and constraint.is_simple:
            denied.setdefault(constraint.path, []).extend(constraint.values)
            found[constraint.path] = constraint
        else:
            found.setdefault(signature(constraint), constraint)
    for field, values in denied.items():
        found[field] = is_among(field, distinct(values)).negation
    for each in list(found.values()):
        # That `a` is not 1 goes without saying where it is 2.
        is_listed = each.values and not each.is_negated and each.path in denied
        if is_listed and set(map(identity, each.values)).isdisjoint(map(identity, denied[each.path])):
            found.pop(each.path, None)
    evident = {each.path for each in found.values() if not each.is_presence and needs_presence(each)}
    kept = [each for each in found.values() if not (each.is_presence and each.path in evident)]
    return _with_choices_narrowed(kept, path)


def _with_choices_narrowed(constraints: list[Constraint], path: str) -> list[Constraint]:
    """ "`a` is present, and either `a` is absent or `b` is 1" becomes "`a` is present and `b` is 1"."""
    if len(constraints) < 2 or not any(each.options for each in constraints):
        return constraints
    known = signatures(each for each in constraints if each.is_simple)
    narrowed = []
    for constraint in constraints:
        if not _is_plain_choice(constraint) or constraint.path != path:
            narrowed.append(constraint)
            continue
        options = tuple(tuple(assuming(known, option, path)) for option in constraint.options)
        narrowed += [constraint] if options == constraint.options else any_of(options, path)
    return constraints if narrowed == constraints else all_of(narrowed, path)


def any_of(options: Iterable[Sequence[Constraint]], path: str) -> list[Constraint]:
    """Nested choices are flattened, and an option that asks more than another is dropped."""
    flat: dict[frozenset[Hashable], Sequence[Constraint]] = {}
    for option in options:
        if not option:
            return []
        for each in _flattened(option):
            flat.setdefault(signatures(each), each)
    flat.pop(signatures([absence(path)]), None)
    enough = signatures(option[0] for marks, option in flat.items() if len(marks) == 1)
    kept = [option for marks, option in flat.items() if len(marks) == 1 or enough.isdisjoint(marks)]
    return _choice(_with_absence_joined(_with_values_joined(kept)), path, is_exclusive=False)


def one_of(options: Iterable[Sequence[Constraint]], path: str) -> list[Constraint]:
    possible = [option for option in options if list(option) != [absence(path)]]
    conditional = [option for option in possible if option]
    always_true = len(possible) - len(conditional)
    if always_true > 1:
        return [absence(path)]
    if always_true == 1:
        return negate(any_of(conditional, path), path)
    return _choice(possible, path, is_exclusive=True)


def negate(constraints: Sequence[Constraint], path: str) -> list[Constraint]:
    """With the negation pushed inward: "not (`a` and `b` are present)" is "`a` or `b` is absent"."""
    return any_of([all_of(_negated(each, path), path) for each in constraints], path)


def implied_exclusion(constraint: Constraint) -> list[Constraint]:
    """For "exactly one of `a` and `b`", that they cannot be used together. Otherwise empty."""
    is_exactly_one = constraint.is_exclusive and not constraint.is_negated and not constraint.optional
    if is_exactly_one and constraint.choices:
        return negate(constraint.choices, constraint.path)
    return []


def assuming(known: Collection[Hashable], constraints: Sequence[Constraint], path: str) -> list[Constraint]:
    """What is left to ask where the constraints with the `known` signatures hold."""
    left = []
    for constraint in constraints:
        if constraint.optional and signature(presence(constraint.optional)) in known:
            constraint = constraint._replace(optional="")
        if constraint.is_simple and signature(constraint.negation) in known:
            return [absence(path)]
        if signature(constraint) not in known:
            left.append(constraint)
    return left


def _negated(constraint: Constraint, path: str) -> list[Constraint]:
    if constraint.optional:
        return [presence(constraint.optional), *_negated(constraint._replace(optional=""), path)]
    if parts := constraint.parts:
        opposite = parts._replace(quantifier=_OPPOSITE[parts.quantifier])
        body = tuple(negate(constraint.options[0], parts.path))
        return [constraint._replace(parts=opposite, options=(body,))]
    if constraint.verb or constraint.is_exclusive:
        return [constraint.negation]
    denied = []
    for option in constraint.options:
        denied += negate(option, path)
    return denied


def _flattened(option: Sequence[Constraint]) -> Sequence[Sequence[Constraint]]:
    return option[0].options if len(option) == 1 and _is_plain_choice(option[0]) else [option]


def _is_plain_choice(constraint: Constraint) -> bool:
    return bool(constraint.options) and not (constraint.is_exclusive or constraint.parts or constraint.optional)


def _with_values_joined(options: list[Sequence[Constraint]]) -> list[Sequence[Constraint]]:
    """ "`a` is 1 or `a` is 2" becomes "`a` is 1 or 2"."""
    found: dict[int | tuple[str, str], Sequence[Constraint]] = {}
    listed: dict[tuple[str, str], list[Json]] = {}
    for index, option in enumerate(options):
        first = option[0]
        if len(option) == 1 and first.values and not first.is_negated:
            listed.setdefault((first.path, first.optional), []).extend(first.values)
            found[first.path, first.optional] = option
        else:
            found[index] = option
    for (path, optional), values in listed.items():
        found[path, optional] = [is_among(path, distinct(values))._replace(optional=optional)]
    return list(found.values())


def _with_absence_joined(options: list[Sequence[Constraint]]) -> list[Sequence[Constraint]]:
    """ "Either `a` is absent or `a` is 1" becomes "`a` is 1 (or absent)"."""
    if len(options) != 2 or any(len(option) != 1 for option in options):
        return options
    [first], [second] = options
    if first.is_absence and second.path == first.path and second.is_simple and not second.is_negated and second.values:
        return [[second._replace(optional=first.path)]]
    return options


def _choice(options: list[Sequence[Constraint]], path: str, is_exclusive: bool) -> list[Constraint]:
    if not options:
        return [absence(path)]
    if len(options) == 1:
        return list(options[0])
    choice = Constraint(path, options=tuple(map(tuple, options)), is_exclusive=is_exclusive)
    counted = None if choice.choices else _as_count_of_fields(choice)
    if counted:
        return [counted]
    return _with_shared_taken_out(options, path, is_exclusive) or [choice]


def _with_shared_taken_out(options: list[Sequence[Constraint]], path: str, is_exclusive: bool) -> list[Constraint]:
    """ "Either `a` and `b`, or `a` and `c`" becomes "`a`, and either `b` or `c`". Empty if they share nothing."""
    shared = frozenset.intersection(*map(signatures, options))
    if not shared:
        return []
    always = [each for each in options[0] if signature(each) in shared]
    rests = []
    for option in options:
        rests.append([each for each in option if signature(each) not in shared])
    combine = one_of if is_exclusive else any_of
    return all_of([*always, *combine(rests, path)], path)


def _as_count_of_fields(choice: Constraint) -> Constraint | None:
    """A choice among "only `a`", "only `b`" and "both" is "at least one of `a` and `b`"."""
    constraints = list(chain.from_iterable(choice.options))
    fields = list(dict.fromkeys(each.path for each in constraints))
    if not 2 <= len(fields) <= _FEW_FIELDS or not all(each.is_about_presence for each in constraints):
        return None
    counts = _allowed_counts(choice, fields)
    singly = tuple((presence(field),) for field in fields)
    if counts == set(range(1, len(fields) + 1)):
        return Constraint(choice.path, options=singly)
    if counts == {1}:
        return Constraint(choice.path, options=singly, is_exclusive=True)
    if counts == set(range(len(fields))):
        return Constraint(choice.path, options=tuple((absence(field),) for field in fields))
    if counts == {0, 1}:
        return Constraint(choice.path, "have", ("at most one of ", *codes(fields)))
    if counts == {0, len(fields)}:
        return Constraint(choice.path, "have", ("all or none of ", *codes(fields)))
    return None


def _allowed_counts(choice: Constraint, fields: list[str]) -> set[int] | None:
    """How many of the fields may be present, found by trying each case. None if it matters which they are."""
    verdicts: dict[int, bool] = {}
    for case in product((False, True), repeat=len(fields)):
        is_present = dict(zip(fields, case, strict=True))
        matches = 0
        for option in choice.options:
            if all(is_present[each.path] != each.is_negated for each in option):
                matches += 1
        verdict = matches == 1 if choice.is_exclusive else matches > 0
        if verdicts.setdefault(sum(case), verdict) != verdict:
            return None
    return {count for count, verdict in verdicts.items() if verdict}
