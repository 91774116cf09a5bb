"""How to say a constraint: as a fact ("is") or as a duty ("must be")."""

from collections.abc import Hashable, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from docgen.wording import logic
from docgen.wording.constraints import THE_NAME, Constraint, Parts
from docgen.wording.text import Code, Text, codes, joined, series

_FACTS = {"be": ("is", "is not"), "have": ("has", "does not have"), "match": ("matches", "does not match")}
_PLURAL_FACTS = {"be": ("are", "are not"), "have": ("have", "do not have"), "match": ("match", "do not match")}


def subject(path: str) -> Text:
    if not path:
        return ("the value",)
    if path == THE_NAME:
        return (THE_NAME,)
    return (Code(path),)


def say(
    constraints: Sequence[Constraint], *, must: bool = False, conjunction: str = "and", of: str | None = None
) -> Text:
    """As facts, or with `must` as duties. The value at the path `of` is understood, and not named at the start."""
    if not constraints:
        return ("anything goes",) if must else ("the value is anything",)
    clauses = _clauses(constraints, must, conjunction)
    if of is not None and clauses[0].subject == subject(of):
        clauses[0] = clauses[0]._replace(subject=())
    texts = [clause.text for clause in clauses]
    has_inner_conjunction = any(f" {conjunction} " in clause.subject for clause in clauses)
    if len(texts) > 2 or has_inner_conjunction:
        return joined(f", {conjunction} ", texts)
    return series(texts, conjunction)


def duty_of(path: str, constraints: Sequence[Constraint]) -> Text:
    """The rest of a sentence that has begun with the value at `path` as its subject."""
    constraints = [_as_not_together(each, path) if each.is_exclusion else each for each in constraints]
    clauses = _clauses(constraints, must=True, conjunction="and")
    opening = " " if clauses and clauses[0].subject == subject(path) else " breaks a rule: "
    return (opening, *say(constraints, must=True, of=path))


def relative_clause(constraints: Sequence[Constraint], path: str, *, is_plural: bool) -> Text:
    """Goes on from "at least 1 item", for constraints on the item at `path`."""
    if not constraints:
        return ()
    if _are_simple(constraints, path):
        return (" that ", *series([_predicate(each, is_plural=is_plural) for each in constraints]))
    return (" where ", *_grouped(constraints, must=False))


class _Clause(NamedTuple):
    subject: Text
    rest: Text

    @property
    def text(self) -> Text:
        return (*self.subject, " ", *self.rest) if self.subject else self.rest


def _clauses(constraints: Sequence[Constraint], must: bool, conjunction: str) -> list[_Clause]:
    clauses: list[_Clause] = []
    subjects = {each.path for each in constraints if each.is_simple and not each.is_about_presence}
    for _, group in groupby(constraints, lambda each: _topic(each, subjects)):
        alike = list(group)
        first = alike[0]
        if all(each.is_about_presence for each in alike):
            clauses.append(_presence_clause(alike, must, conjunction))
        elif first.verb:
            predicates = series([_predicate(each, must) for each in alike], conjunction)
            clauses.append(_Clause(subject(first.path), (*predicates, *_proviso(first, must))))
        else:
            clauses += [_compound_clause(each, must, constraints) for each in alike]
    return clauses


def _topic(constraint: Constraint, subjects: set[str]) -> Hashable:
    """Neighbours with the same topic share one clause: "`a` and `b` are present", "`a` is present and is not 1"."""
    if constraint.is_about_presence and (constraint.is_negated or constraint.path not in subjects):
        return constraint.is_negated
    if constraint.verb:
        return constraint.path, constraint.optional
    return None


def _stands_clear(compound: Constraint, constraints: Sequence[Constraint]) -> bool:
    """Whether it needs no brackets: it is alone, or it is a closing "either `a` or `b` is absent"."""
    if len(constraints) == 1:
        return True
    return compound is constraints[-1] and compound.is_exclusion and not compound.optional


def _compound_clause(constraint: Constraint, must: bool, among: Sequence[Constraint]) -> _Clause:
    if constraint.parts:
        clause = _parts_clause(constraint.parts, constraint.options[0], must)
    else:
        clause = _choice_clause(constraint, must)
    # Without brackets, "`a` is null or is 1 and `b` is 2" could be read in two ways.
    is_set_apart = clause.subject and all(each.is_about_presence for each in constraint.choices)
    if not is_set_apart and not _stands_clear(constraint, among):
        clause = _Clause((), ("(", *clause.text, ")"))
    return clause._replace(rest=(*clause.rest, *_proviso(constraint, must)))


def _parts_clause(parts: Parts, constraints: Sequence[Constraint], must: bool) -> _Clause:
    which = (f"{parts.quantifier} ", *parts.words)
    if _are_simple(constraints, parts.path):
        return _Clause(which, series([_predicate(each, must) for each in constraints]))
    return _Clause((), ("for ", *which, ", ", *say(constraints, must=must)))


def _choice_clause(constraint: Constraint, must: bool) -> _Clause:
    """The plainest of the ways to say that one of several things holds."""
    options = constraint.options
    choices = constraint.choices
    if must and constraint.is_exclusion:
        verb = "cannot be" if len(choices) == 2 else "cannot all be"
        return _Clause(_paths(choices), (f"{verb} used together",))
    are_presences = all(each.is_presence for each in chain.from_iterable(options))
    if are_presences and (must or constraint.is_exclusive):
        return _Clause(subject(constraint.path), _predicate(_as_fields_held(constraint), must))
    if constraint.is_exclusive:
        how_many = "none or several" if constraint.is_negated else "exactly one"
        verb = "must hold" if must else "holds"
        return _Clause((), (f"{how_many} of these {verb}: ", *joined("; ", map(say, options))))
    if choices and all(each.verb for each in choices):
        clauses = _clauses(choices, must, "or")
        if len(clauses) == 1 and not choices[0].is_about_presence:
            return clauses[0]
        if len(clauses) == 1:
            opening = ("either ",) if choices[0].is_absence else ()
            return _Clause((), (*opening, *clauses[0].text))
    *others, last = options
    if must and all(map(_only_denies, others)):
        premise = [fact for option in others for fact in logic.negate(option, constraint.path)]
        return _Clause((), (*say(last, must=True), " when ", *say(premise)))
    return _Clause((), ("either ", *_alternatives(options, must)))


def _only_denies(constraints: Sequence[Constraint]) -> bool:
    """Whether all say what one value is not."""
    return _are_simple(constraints, constraints[0].path) and all(each.is_negated for each in constraints)


def _alternatives(options: Sequence[Sequence[Constraint]], must: bool) -> Text:
    """Commas set short options apart, as in "`a` is 1 and `b` is 2, or `c` is 3". Deeper ones need brackets."""
    longest = max(map(len, options))
    is_flat = all(each.verb for each in chain.from_iterable(options))
    if longest > 2 or not is_flat:
        return joined(" or ", [_grouped(option, must) for option in options])
    separator = ", or " if longest > 1 else " or "
    return joined(separator, [say(option, must=must) for option in options])


def _as_fields_held(constraint: Constraint) -> Constraint:
    how_many = "exactly one" if constraint.is_exclusive else "at least one"
    if constraint.choices:
        rest = (f"{how_many} of ", *_paths(constraint.choices, constraint.path))
    else:
        sets = [_paths(option, constraint.path) for option in constraint.options]
        rest = (f"{how_many} of these sets of fields: ", *joined("; ", sets))
    return Constraint(constraint.path, "have", rest, constraint.is_negated)


def _as_not_together(exclusion: Constraint, path: str) -> Constraint:
    return Constraint(path, "have", (*_paths(exclusion.choices, path), " together"), is_negated=True)


def _paths(constraints: Sequence[Constraint], owner: str = "") -> Text:
    """From the value at `owner`, which the sentence has named."""
    return codes(each.path.removeprefix(f"{owner}.") for each in constraints)


def _are_simple(constraints: Sequence[Constraint], path: str) -> bool:
    """Whether all have the value at `path` as their subject, with no proviso."""
    return all(each.path == path and each.is_simple for each in constraints)


def _grouped(constraints: Sequence[Constraint], must: bool) -> Text:
    """In brackets if there are several."""
    words = say(constraints, must=must)
    return ("(", *words, ")") if len(constraints) > 1 else words


def _predicate(constraint: Constraint, must: bool = False, is_plural: bool = False) -> Text:
    if must and constraint.is_negated and constraint.opposite:
        return (f"must {constraint.verb} ", *constraint.opposite)
    if must:
        affirmed = f"must {constraint.verb}"
        denied = f"must not {constraint.verb}"
    elif is_plural:
        affirmed, denied = _PLURAL_FACTS[constraint.verb]
    else:
        affirmed, denied = _FACTS[constraint.verb]
    verb = denied if constraint.is_negated else affirmed
    return (f"{verb} ", *constraint.rest)


def _presence_clause(constraints: list[Constraint], must: bool, conjunction: str) -> _Clause:
    present, absent = ("required", "not allowed") if must else ("present", "absent")
    state = absent if constraints[0].is_negated else present
    verb = "are" if len(constraints) > 1 and conjunction == "and" else "is"
    subjects = series([subject(each.path) for each in constraints], conjunction)
    return _Clause(subjects, (f"{verb} {state}",))


def _proviso(constraint: Constraint, must: bool) -> Text:
    if not constraint.optional:
        return ()
    is_own_absence = constraint.optional == constraint.path and constraint.verb
    which: Text = () if is_own_absence else (Code(constraint.optional), " is ")
    if must:
        return (" (if ", *which, "present)")
    return (" (or ", *which, "absent)")
