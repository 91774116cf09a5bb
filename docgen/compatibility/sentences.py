"""The English for changes and verdicts."""

from docgen.compatibility.change_kinds import (
    OF_CONTRACT,
    Arguments,
    Default,
    Dependency,
    EarlierRelease,
    Elsewhere,
    Facts,
    FieldPattern,
    Flag,
    Former,
    Kind,
    Names,
    NewField,
    QuotedRule,
    Remark,
    Removed,
    Scope,
    TypeNames,
    Values,
    VariantLabel,
)
from docgen.compatibility.promises import Doubt, Obstacle, Promise
from docgen.schema.json_types import Types
from docgen.wording.conditions import Condition
from docgen.wording.keywords import constraint
from docgen.wording.text import Code, Span, Text, codes, unlinked

_MOST_VALUES = 12
_WITHOUT_FACTS = {
    Kind.CONTRACT_ADDED: " is new",
    Kind.DEFINITION_ADDED: " is a new definition",
    Kind.NOW_REQUIRED: " is now required",
    Kind.NOW_OPTIONAL: " is now optional",
    Kind.OPENED: " now allows other fields",
    Kind.CLOSED: " now allows no other fields",
    Kind.RULE_ADDED: " is no longer allowed",
    Kind.RULE_REMOVED: " is no longer forbidden",
    Kind.RULE_CHANGED: " has changed rules",
    Kind.VARIANTS: " need no longer match a variant",
    Kind.DEFAULT: " has no default now",
}
_BEFORE_FACTS = {
    Kind.ENUM_ADDED: " now allows only ",
    Kind.ENUM_REMOVED: " is no longer limited to ",
    Kind.VALUES_ADDED: " now also allows ",
    Kind.VALUES_REMOVED: " no longer allows ",
    Kind.BOUND_TIGHTENED: " is tightened from ",
    Kind.BOUND_LOOSENED: " is loosened from ",
    Kind.ASSERTION: " changes from ",
    Kind.VARIANT_ADDED: " gains the variant ",
    Kind.VARIANT_REMOVED: " loses the variant ",
    Kind.RULE_ADDED: " has a new rule: ",
    Kind.RULE_CHANGED: " has a changed rule: ",
    Kind.RULE_REMOVED: " drops the rule: ",
}
_AMOUNTS = {"oneOf": "exactly one", "anyOf": "at least one"}
_KEPT = {
    Promise.BACKWARD: "Accepts every value that {} did",
    Promise.FORWARD: "Accepts only values that {} does too",
    Promise.FULL: "Accepts the same values as {}",
    Promise.NONE: "No compatibility with {} is promised",
}
_SAFE_FOR = {
    Promise.BACKWARD: " Safe for writers of the data.",
    Promise.FORWARD: " Safe for readers of the data.",
    Promise.FULL: " Safe for writers and readers of the data.",
    Promise.NONE: "",
}
_REMARKS = {
    None: "",
    Remark.UNDECIDED: " Whether this breaks could not be told.",
    Remark.FOR_READERS: " Readers must prepare for this.",
}
_OBSTACLES = {
    Obstacle.UNRESOLVED_REFERENCE: "the rules of {} are not in the folder",
    Obstacle.TOO_MANY_CONDITIONS: "the schemas are too intricate to prove anything about",
    Obstacle.PROVER_STOPPED: "the prover stopped with “{}”",
    Obstacle.WITNESS_NOT_FOUND: "the prover holds that there is such a value, but the search did not reach it",
    Obstacle.WITNESS_NOT_CONFIRMED: "a value seems to break, but Python's jsonschema does not confirm it",
}


def subject(path: str, kind: Kind) -> Span:
    if path:
        return Code(path)
    return "The contract" if kind in OF_CONTRACT else "The value"


def predicate(kind: Kind, facts: Facts, scope: Scope, remark: Remark | None) -> Text:
    """What follows the subject: " is now required (variant cat)."."""
    return unlinked((*_what_changed(kind, facts), *_within(scope), "." + _REMARKS[remark]))


def _what_changed(kind: Kind, facts: Facts) -> Text:
    match facts:
        case None:
            return (_WITHOUT_FACTS[kind],)
        case NewField():
            return _addition(facts)
        case Removed(was_deprecated=True):
            return (", which was deprecated, is removed",)
        case Removed():
            return (" is removed",)
        case FieldPattern():
            verb = " now has" if facts.is_added else " no longer has"
            return (verb, " a rule for fields named like ", Code(facts.pattern))
        case Elsewhere():
            return (" changes in the same way as ", Code(facts.path) if facts.path else "the whole value")
        case TypeNames(new=("never",)):
            return (_WITHOUT_FACTS[Kind.RULE_ADDED],)
        case TypeNames(old=("never",)):
            return (" is now allowed, of type ", _types(facts.new))
        case TypeNames():
            return (" changes type from ", _types(facts.old), " to ", _types(facts.new))
        case Values():
            return (_BEFORE_FACTS[kind], *_values(facts))
        case Arguments() if kind is Kind.UNCHECKED:
            return (*_arguments(Kind.ASSERTION, facts), ", which is not checked")
        case Arguments():
            return _arguments(kind, facts)
        case Names() if kind is Kind.VARIANTS:
            amounts = " and ".join(_AMOUNTS[keyword] for keyword in facts.names)
            return (f" must now match {amounts} variant",)
        case Names():
            targets = codes(facts.names) or ("nothing",)
            return (" now refers to ", *targets)
        case VariantLabel():
            return (_BEFORE_FACTS[kind] + facts.label,)
        case QuotedRule():
            return (_BEFORE_FACTS[kind], *facts.text)
        case Dependency():
            condition = Condition.when_present(facts.trigger)
            return (_BEFORE_FACTS[kind], Code(facts.required), " is required ", *condition.text)
        case Default():
            return (" now has ", Code(f"default {facts.quoted}"))
        case Flag():
            adverb = "now" if facts.is_set else "no longer"
            return (f" is {adverb} {facts.keyword}",)


def _addition(field: NewField) -> Text:
    added = (" is added, of type ", _types(field.types))
    if field.is_required:
        return (*added, ", and required")
    if field.former is Former.FREE:
        return (*added, ", to an open object, so a writer that already used the name must now follow its rules")
    return added


def _within(scope: Scope) -> Text:
    match scope:
        case None:
            return ()
        case VariantLabel():
            return (" (", f"variant {scope.label}", ")")
        case QuotedRule():
            return (" (", *scope.text, ")")
        case EarlierRelease():
            return (f" (compared with {scope.version})",)


def _types(names: Types) -> Code:
    return Code(" | ".join(names))


def _values(values: Values) -> Text:
    left_out = len(values.spelt) - _MOST_VALUES
    if left_out > 0:
        text: Text = (Code(", ".join(values.spelt[:_MOST_VALUES])), f" and {left_out} more")
    else:
        text = codes(values.spelt)
    if values.unlisted_types:
        text += (", apart from values of type ", _types(values.unlisted_types))
    return text


def _arguments(kind: Kind, arguments: Arguments) -> Text:
    old = codes(constraint(arguments.keyword, argument) for argument in arguments.old)
    new = codes(constraint(arguments.keyword, argument) for argument in arguments.new)
    if not old:
        return (" gains ", *new)
    if not new:
        return (" drops ", *old)
    return (_BEFORE_FACTS[kind], *old, " to ", *new)


def broken_by_witness(old_name: str, definition: str, *, old_accepts: bool, is_shown: bool) -> str:
    """If the witness `is_shown`, it follows this sentence. It is a value of the `definition`, if one is named."""
    values = "this value" if is_shown else "some values"
    if definition:
        values += f" of {definition}"
    end = ":" if is_shown else "."
    if old_accepts:
        return f"Not safe for writers of the data. Rejects {values} that {old_name} accepts{end}"
    return f"Not safe for readers of the data. Accepts {values} that {old_name} rejects{end}"


def broken_by_removal(old_name: str) -> str:
    return f"Not safe for readers of the data. What {old_name} declared is gone."


def undecided(old_name: str, doubt: Doubt) -> str:
    return f"Neither a value that breaks with {old_name} nor a proof was found: {reason(doubt)}."


def reason(doubt: Doubt) -> str:
    return _OBSTACLES[doubt.obstacle].format(doubt.detail)


def kept(old_name: str, promise: Promise, *, has_open_additions: bool, has_open_removals: bool) -> str:
    exceptions = []
    if has_open_additions:
        exceptions.append("used a new field's name")
    if has_open_removals:
        exceptions.append("use a removed field's name")
    claim = _KEPT[promise].format(old_name)
    if exceptions:
        claim += ", save any that " + " or ".join(exceptions)
    return f"{claim}.{_SAFE_FOR[promise]}"
