"""Finds variants by their discriminator, so that a union of many is not searched for each of them."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from docgen.schema.analysis import Profile
from docgen.schema.unions import discriminators
from docgen.values import identity


class VariantIndex:
    """The positions of the variants, by the values that each lists for the field that tells the most apart.

    Where no field does, it is by the values that each lists for itself.
    """

    def __init__(self, variants: list[Profile]) -> None:
        self.discriminator = next((each.name for each in discriminators(variants)), None)
        self._count = len(variants)
        self._by_value: dict[Hashable, list[int]] = defaultdict(list)
        self._without_value: list[int] = []
        for position, variant in enumerate(variants):
            values = self._values(variant)
            if not values:
                self._without_value.append(position)
            for value in values:
                self._by_value[value].append(position)

    def alike(self, profile: Profile) -> Sequence[int]:
        """All but those that list only other values for the discriminator than the profile does."""
        values = self._values(profile)
        if not values:
            return range(self._count)
        positions = set(self._without_value)
        for value in values:
            positions.update(self._by_value[value])
        return sorted(positions)

    def _values(self, profile: Profile) -> list[Hashable]:
        values = profile.merged.values if self.discriminator is None else profile.field_values.get(self.discriminator)
        return [identity(value) for value in values or ()]
