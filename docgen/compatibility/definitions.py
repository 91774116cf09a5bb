"""The definitions that a page shows, but that no value of the schema meets."""

from functools import reduce
from typing import NamedTuple

from docgen import paths
from docgen.compatibility.change_kinds import Kind, Removed
from docgen.compatibility.records import Change
from docgen.schema import drafts
from docgen.schema.merged import MergedSchema
from docgen.schema.nodes import Node, reachable_references
from docgen.wording.inlining import InliningPolicy


class Definition(NamedTuple):
    """One name, with what each version defines by it."""

    path: str
    old: Node | None
    new: Node | None

    def coming_or_going(self) -> Change:
        """The change, for one that only one version has."""
        if self.old is None:
            return Change(self.path, Kind.DEFINITION_ADDED)
        facts = Removed(was_required=True, was_deprecated=self.old.keywords.get("deprecated") is True)
        return Change(self.path, Kind.DEFINITION_REMOVED, facts)


def is_library(root: Node) -> bool:
    """Whether the schema is there for its definitions, since it asks for a type at most."""
    return not root.references and MergedSchema([root]).only_has("type")


def definitions(old: InliningPolicy, new: InliningPolicy) -> list[Definition]:
    """Those that the old root does not use, and the new ones that nothing uses.

    What a root uses is compared at its fields. Beside real rules, that goes for either version's root.
    """
    olds = _by_path(old)
    news = _by_path(new)
    if not olds and not news:
        return []
    old_used = _used_by([old.root])
    new_used = _used_by([new.root])
    referred_to = _used_by([new.root, *news.values()])
    found = []
    for path in olds | news:
        definition = Definition(path, olds.get(path), news.get(path))
        if definition.old is None:
            is_compared = definition.new not in referred_to
        else:
            is_compared = is_library(old.root) or not (definition.old in old_used or definition.new in new_used)
        if is_compared:
            found.append(definition)
    return found


def _by_path(policy: InliningPolicy) -> dict[str, Node]:
    """`definitions` and `$defs` are one, so a change of draft renames nothing."""
    found: dict[str, Node] = {}
    for node in policy.schema.definitions:
        if policy.withholder(node):
            continue
        *around, name = map(str, node.pointer[len(policy.root.pointer) :])
        steps = [step for step in around if step not in drafts.DEFINITIONS]
        path = reduce(paths.field, [*steps, name], "")
        if path in found:
            path = paths.of_value(node.pointer)
        found[path] = node
    return found


def _used_by(nodes: list[Node]) -> set[Node]:
    """The targets of the references that validation can reach, and the subschemas around those."""
    used = set()
    for reference in reachable_references(nodes, enters=lambda _: True):
        if target := reference.target:
            for length in range(len(target.pointer) + 1):
                if around := target.document.nodes.get(target.pointer[:length]):
                    used.add(around)
    return used
