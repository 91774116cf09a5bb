"""Other groupings of a union's branches that mean the same, so that two versions can be brought to one."""

from docgen.compatibility.variant_index import VariantIndex
from docgen.schema.analysis import Analyser
from docgen.schema.json_types import Types, common_types
from docgen.schema.merged import Follow, Union
from docgen.schema.nodes import Node
from docgen.schema.unions import is_of_presence, sole_union


def is_exclusive(union: Union, analyser: Analyser) -> bool:
    """Whether no value can match two branches, so that `oneOf` and `anyOf` mean the same."""
    around = analyser.profile(union.node)
    profiles = [analyser.profile(branch) for branch in union.branches]
    index = VariantIndex(profiles)
    is_tagged = all(each.json_types == ("object",) and index.discriminator in each.required for each in profiles)
    for position, profile in enumerate(profiles):
        rivals = index.alike(profile) if is_tagged or index.discriminator is None else range(position)
        if not all(profile.is_disjoint_from(profiles[rival], around) for rival in rivals if rival < position):
            return False
    return True


def opened(union: Union, follow: Follow, analyser: Analyser) -> Union:
    """With the branches of each exclusive union of the other keyword in its place."""
    branches = []
    for branch in union.branches:
        inner = sole_union(branch, follow)
        if inner and is_exclusive(inner, analyser) and not is_of_presence(inner, follow):
            branches += inner.branches
        else:
            branches.append(branch)
    return union._replace(branches=branches)


def by_type(union: Union, analyser: Analyser) -> list[list[Node]]:
    """The branches, in groups that share no type. There are none if a branch has rules that reach past its types."""
    groups: dict[Types, list[Node]] = {}
    for branch in union.branches:
        profile = analyser.profile(branch)
        if not profile.json_types or "not" in profile.merged.keywords or "if" in profile.merged.keywords:
            return []
        types = profile.json_types
        members = []
        for other in [other for other in groups if common_types(other, types)]:
            members += groups.pop(other)
            types = tuple(dict.fromkeys(other + types))
        groups[types] = [*members, branch]
    return sorted(groups.values(), key=lambda group: union.branches.index(group[0]))
