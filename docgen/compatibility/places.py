"""Where a walk over two versions stands, and the steps that it can take from there."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from docgen import paths
from docgen.compatibility.change_kinds import Edit, Scope
from docgen.compatibility.folding import FoldedSchema
from docgen.compatibility.policies import Policies
from docgen.compatibility.records import Change
from docgen.schema.applicators import in_place_subschemas, under
from docgen.schema.nodes import Node


class Step(NamedTuple):
    """From a value to a field or an item, by the keyword and the key under which its subschemas stand."""

    keyword: str
    key: str | int | None = None

    def after(self, path: str) -> str:
        if self.keyword == "properties":
            return paths.field(path, str(self.key))
        if self.keyword == "prefixItems":
            return paths.item(path, str(self.key))
        return paths.item(path) if self.keyword == "items" else paths.entry(path)


Route = tuple[Step, ...]


class Context(NamedTuple):
    """Other subschemas, old and new, about the value that lies `depth` steps along a place's route."""

    old: list[Node]
    new: list[Node]
    depth: int


@dataclass
class Around:
    """What has a say about a value in any variant or case. It is worked out only for a value that is gone into."""

    applied: list[Node]
    """These count with all that they apply in place."""
    shared: Sequence[Node] = ()

    @cached_property
    def nodes(self) -> list[Node]:
        return [*self.shared, *in_place_subschemas(self.applied)]

    def inside(self, step: Step, own: list[Node]) -> "Around":
        return Around(under(self.nodes, *step) + own)


class Place(NamedTuple):
    """One value, in both versions."""

    policies: Policies
    path: str
    old: FoldedSchema
    new: FoldedSchema
    old_around: Around
    new_around: Around
    route: Route = ()
    scope: Scope = None
    may_overlap: bool = False
    outside: tuple[Context, ...] = ()
    """What stands around each variant or case that this is in."""
    choices: tuple[list[Context], ...] = ()
    """The variants of each union that this stands beside. The value passes one of each list."""

    @classmethod
    def start(cls, policies: Policies, path: str, old: Node, new: Node) -> "Place":
        old_folded, new_folded = policies.fold_both([old], [new])
        return cls(policies, path, old_folded, new_folded, Around([old]), Around([new]))

    @property
    def old_in_force(self) -> list[Node]:
        """The old subschemas that the value passes here, the innermost first."""
        subschemas = list(self.old.merged.subschemas)
        for context in reversed(self.outside):
            old, _ = self.as_in(context)
            subschemas += old.merged.subschemas
        return subschemas

    def both_allow(self, json_type: str) -> bool:
        return self.old.allows(json_type) and self.new.allows(json_type)

    def inside(self, step: Step, old: list[Node], new: list[Node]) -> "Place":
        """A field or an item of the value, with its subschemas."""
        old_folded, new_folded = self.policies.fold_both(old, new)
        return self._replace(
            path=step.after(self.path),
            old=old_folded,
            new=new_folded,
            old_around=self.old_around.inside(step, old),
            new_around=self.new_around.inside(step, new),
            route=(*self.route, step),
        )

    def beside(self, old: list[Node], new: list[Node]) -> "Place":
        """Other subschemas about the same value."""
        old_folded, new_folded = self.policies.fold_both(old, new)
        outside = (*self.outside, self.context(self.old.nodes, self.new.nodes))
        return self._replace(old=old_folded, new=new_folded, outside=outside)

    def context(self, old: list[Node], new: list[Node]) -> Context:
        return Context(old, new, len(self.route))

    def in_force(self, *more: Context) -> tuple[FoldedSchema, FoldedSchema]:
        """Both versions, with all that they ask of the value outside the variant or the case."""
        old, new = self.old, self.new
        for context in (*self.outside, *more):
            other_old, other_new = self.as_in(context)
            old = old.narrowed_by(other_old)
            new = new.narrowed_by(other_new)
        return old, new

    def as_in(self, context: Context) -> tuple[FoldedSchema, FoldedSchema]:
        """What the context alone asks of the value."""
        old, new = self.policies.fold_both(context.old, context.new)
        for step in self.route[context.depth :]:
            old_nodes = under(old.merged.subschemas, *step)
            new_nodes = under(new.merged.subschemas, *step)
            old, new = self.policies.fold_both(old_nodes, new_nodes)
        return old, new

    def change(self, edit: Edit, name: str | None = None) -> Change:
        path = self.path if name is None else paths.field(self.path, name)
        old = tuple(self.old.merged.subschemas)
        new = tuple(self.new.merged.subschemas)
        return Change(path, edit.kind, edit.facts, edit.keywords, old, new, name, self.scope, self.may_overlap)
