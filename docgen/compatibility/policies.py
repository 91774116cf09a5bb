"""Folds the subschemas of two versions to one form, so that like is compared with like."""

from collections import Counter
from functools import cache

from docgen.compatibility.case_unions import case_union, implication
from docgen.compatibility.folding import FoldedSchema, Folder, View
from docgen.schema.applicators import in_place_subschemas, names_in, under
from docgen.schema.nodes import Node
from docgen.wording.inlining import InliningPolicy


class Policies:
    """How the references of each version are followed. Unless `across_contracts`, they stop at another contract."""

    def __init__(self, old: InliningPolicy, new: InliningPolicy, across_contracts: bool) -> None:
        self.old = old
        self.new = new
        self._across_contracts = across_contracts
        self._folder = cache(self._new_folder)
        # Each variant of a union asks again what stands around it, which holds the whole union.
        self._fold_both_once = cache(self._fold_both)

    def fold_both(self, old_nodes: list[Node], new_nodes: list[Node]) -> tuple[FoldedSchema, FoldedSchema]:
        """Unions that the two versions do not fold alike are compared variant by variant in both."""
        return self._fold_both_once(tuple(old_nodes), tuple(new_nodes))

    def fold(self, nodes: list[Node], policy: InliningPolicy) -> FoldedSchema:
        return self._folder(policy, View.PLAIN).fold(nodes)

    def _new_folder(self, policy: InliningPolicy, view: View) -> Folder:
        return Folder(policy, policy.visible if self._across_contracts else policy.own, view)

    def _fold_both(self, old_nodes: tuple[Node, ...], new_nodes: tuple[Node, ...]) -> tuple[FoldedSchema, FoldedSchema]:
        old, new = self._in_like_views(list(old_nodes), list(new_nodes), keep_unions=False)
        if Counter(old.types_in_variants) != Counter(new.types_in_variants):
            return self._in_like_views(old.nodes, new.nodes, keep_unions=True)
        return old, new

    def _in_like_views(
        self, old_nodes: list[Node], new_nodes: list[Node], *, keep_unions: bool
    ) -> tuple[FoldedSchema, FoldedSchema]:
        old = self._folder(self.old, View.PLAIN).fold(old_nodes, keep_unions=keep_unions)
        new = self._folder(self.new, View.PLAIN).fold(new_nodes, keep_unions=keep_unions)
        old_view = _view(old, new)
        new_view = _view(new, old)
        if old_view is not View.PLAIN:
            old = self._folder(self.old, old_view).fold(old_nodes, keep_unions=keep_unions)
        if new_view is not View.PLAIN:
            new = self._folder(self.new, new_view).fold(new_nodes, keep_unions=keep_unions)
        return old, new


def _view(own: FoldedSchema, other: FoldedSchema) -> View:
    """A choice that one version keeps inside a variant is matched only if the other one keeps it there too."""
    if "if" not in own.merged.keywords and "if" not in other.merged.keywords:
        return View.PLAIN if own.variants_with_choices == other.variants_with_choices else View.NESTED
    if _has_cases_for_unions(own, other):
        is_same_choice = _tests_what_variants_name(own, other) and not _has_implication(other)
        return View.CASES_AS_UNION if is_same_choice else View.PLAIN
    if _has_cases_for_unions(other, own):
        return View.UNIONS_AS_CASES if _has_implication(own) else View.PLAIN
    if _chain_cases_differently(own, other):
        return View.CASES_AS_UNION
    return View.PLAIN


def _has_cases_for_unions(one: FoldedSchema, other: FoldedSchema) -> bool:
    """Whether it has more `if`s than the other version, and fewer unions."""
    if len(one.merged.each("if")) <= len(other.merged.each("if")):
        return False
    return len(one.merged.unions()) < len(other.merged.unions())


def _tests_what_variants_name(one: FoldedSchema, other: FoldedSchema) -> bool:
    """Cases that go by other fields are another choice than the variants, and no match for them."""
    tests = under(one.merged.subschemas, "if")
    branches = [branch for union in other.merged.unions() for branch in union.branches]
    return set(names_in(in_place_subschemas(tests))).issubset(names_in(in_place_subschemas(branches)))


def _chain_cases_differently(one: FoldedSchema, other: FoldedSchema) -> bool:
    """Whether just one of them has a further `if` in an `else`, and the cases of each make a union."""
    if _has_chain(one) == _has_chain(other):
        return False
    return all(case_union(version.merged, version.policy.analyser) for version in (one, other))


def _has_chain(schema: FoldedSchema) -> bool:
    return any("if" in otherwise.keywords for _, otherwise in schema.merged.each("else"))


def _has_implication(schema: FoldedSchema) -> bool:
    return any(implication(union, schema.policy.analyser) for union in schema.merged.unions())
