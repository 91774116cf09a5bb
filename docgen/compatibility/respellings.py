"""Sets aside the changes of a value whose two versions are proven to say the same in other keywords."""

from docgen import paths
from docgen.compatibility.change_kinds import NARROWING, WIDENING, Kind
from docgen.compatibility.fields import has_rules
from docgen.compatibility.folding import FoldedSchema
from docgen.compatibility.places import Place, Step
from docgen.compatibility.records import Change
from docgen.schema import drafts
from docgen.schema.applicators import in_place_subschemas
from docgen.schema.enforcement import is_enforced
from docgen.schema.merged import Follow
from docgen.schema.nodes import Node
from docgen.schema.uris import PROJECT_URI
from docgen.validation import prover
from docgen.validation.engine import Standalone
from docgen.values import Json

_LARGEST = 200
"""In subschemas, once references are expanded. The prover cannot be stopped, so it gets only small tasks."""
_WORK = 3000
"""The subschemas that one comparison may spell out."""
_TO_PARTS = ("properties", "patternProperties", "additionalProperties", "items")
_CONDITIONS = frozenset({"if", "not", "dependentSchemas"})
_OF_DECLARATIONS = (Kind.FIELD_ADDED, Kind.FIELD_REMOVED)
"""A reader counts on a declared field, whatever values are valid."""


class _UnprovableError(Exception):
    """A schema is too large for the prover, or has a rule that cannot be given to it."""


class Respellings:
    """A union, an `if` or a `not` can be written in many ways, which a walk by keywords takes for changes.

    A field or an item that these speak of is *involved*, and any other is a *bystander*. A bystander's rules are left
    out of the proof, and its changes stay. So an edit there does not keep a respelling from being seen through.
    """

    def __init__(self) -> None:
        self._work_left = _WORK
        self._known: dict[object, bool] = {}

    def real(self, place: Place, changes: list[Change]) -> list[Change]:
        """Those of the changes, at the place and inside it, that are not shown to be idle."""
        if not changes or not _may_be_respelt(place, changes):
            return changes
        if any(len(union.branches) > _LARGEST for union in place.old.variant_unions + place.new.variant_unions):
            return changes
        logic = _logic(place.old) + _logic(place.new)
        if not logic or len(logic) > _LARGEST:
            return changes
        involved = _paths_inside(logic, place.path)
        kept = [change for change in changes if not _may_be_idle(change) or _is_of_bystander(change, place, involved)]
        if len(kept) < len(changes) and self._are_equivalent(place, involved):
            return kept
        return changes

    def _are_equivalent(self, place: Place, involved: set[str]) -> bool:
        """The fields that only refer to one definition share a proof."""
        key = (_with_rules(place.old), _with_rules(place.new))
        if key not in self._known:
            self._known[key] = self._work_left > 0 and self._prove(place, involved)
        return self._known[key]

    def _prove(self, place: Place, involved: set[str]) -> bool:
        try:
            old = self._standalone(place.old, place.path, involved)
            new = self._standalone(place.new, place.path, involved)
        except _UnprovableError:
            return False
        return prover.covers(new, old) is True and prover.covers(old, new) is True

    def _standalone(self, schema: FoldedSchema, path: str, involved: set[str]) -> Standalone:
        speller = _Speller(schema, path, involved)
        try:
            members = [speller.spelt(node, is_outer=True) for node in schema.nodes]
        finally:
            self._work_left -= speller.size
        return Standalone({"$schema": max(drafts.Draft).uri, "allOf": members or [True]}, PROJECT_URI, {})


class _Speller:
    """Writes subschemas as plain JSON of the latest draft, with each reference's target in its place."""

    def __init__(self, schema: FoldedSchema, path: str, involved: set[str]) -> None:
        self._follow: Follow = schema.policy.visible
        self._outer = set(schema.merged.subschemas)
        self._path = path
        self._involved = involved
        self.size = 0

    def spelt(self, node: Node, *, is_outer: bool = False) -> Json:
        """It `is_outer` if it stands in no variant, case or field. Raises _UnprovableError."""
        self.size += 1
        if self.size > _LARGEST:
            raise _UnprovableError
        if isinstance(node.written, bool):
            return node.written
        is_outer = is_outer and node in self._outer
        rules = {}
        for keyword in node.keywords:
            if keyword in drafts.RULES and keyword not in drafts.REFERENCES and is_enforced(node, keyword):
                rules[keyword] = self._argument(node, keyword, is_outer=is_outer)
        for reference in node.references:
            target = self._follow(reference)
            if target is None or reference.keyword != "$ref":
                raise _UnprovableError
            rules.setdefault("allOf", []).append(self.spelt(target, is_outer=is_outer))
        return rules

    def _argument(self, node: Node, keyword: str, *, is_outer: bool) -> Json:
        argument = node.keywords[keyword]
        if keyword in drafts.CONTENT:
            raise _UnprovableError
        if keyword in drafts.ONE_SCHEMA:
            return self._member(Step(keyword), argument, is_outer=is_outer)
        if keyword in drafts.SCHEMA_MAP:
            return {key: self._member(Step(keyword, key), each, is_outer=is_outer) for key, each in argument.items()}
        if keyword in drafts.SCHEMA_LIST:
            return [self.spelt(member, is_outer=is_outer and keyword != "prefixItems") for member in argument]
        return argument

    def _member(self, step: Step, node: Node, *, is_outer: bool) -> Json:
        """`false` stays even for a bystander, since it says that the field is absent."""
        is_bystander = is_outer and step.keyword in _TO_PARTS and step.after(self._path) not in self._involved
        return node.written is not False if is_bystander else self.spelt(node)


def _may_be_idle(change: Change) -> bool:
    return change.is_of_rules and change.kind not in _OF_DECLARATIONS


def _may_be_respelt(place: Place, changes: list[Change]) -> bool:
    """A union that stays one is compared variant by variant, unless values or a type may have moved among them.

    An edit to a variant is news even if another variant takes the same values, as `string` does beside a list of them.
    """
    old, new = place.old.merged, place.new.merged
    if not _CONDITIONS.isdisjoint(old.keywords) or not _CONDITIONS.isdisjoint(new.keywords):
        return True
    if place.old.presence_unions or place.new.presence_unions or len(old.unions()) != len(new.unions()):
        return True
    if not old.unions():
        return False
    kinds = {change.kind for change in changes if change.path == place.path}
    may_have_moved = not kinds.isdisjoint(WIDENING) and not kinds.isdisjoint(NARROWING)
    return may_have_moved or Kind.TYPE in kinds


def _with_rules(schema: FoldedSchema) -> tuple[Node, ...]:
    return tuple(node for node in schema.merged.subschemas if has_rules(node) or schema.merged.unfollowed)


def _logic(schema: FoldedSchema) -> list[Node]:
    """The subschemas in its variants, cases and negations."""
    outer = set(schema.merged.subschemas)
    return [node for node in in_place_subschemas(schema.nodes) if node not in outer]


def _paths_inside(nodes: list[Node], path: str) -> set[str]:
    """Of the fields and items for which the nodes have subschemas."""
    found: set[str] = set()
    for node in nodes:
        for keyword in node.keywords.keys() & _TO_PARTS:
            keys = node.keywords[keyword] if keyword in drafts.SCHEMA_MAP else [None]
            found.update(Step(keyword, key).after(path) for key in keys)
    return found


def _is_of_bystander(change: Change, place: Place, involved: set[str]) -> bool:
    """That a field is required, or is forbidden, is a rule of the object around it."""
    own_path = place.path if change.name is None else paths.field(place.path, change.name)
    return change.path != own_path and not any(map(change.is_within, involved))
