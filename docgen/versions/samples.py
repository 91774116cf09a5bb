"""Values that one schema accepts, made to probe the rules of another. The search is bounded by work, not by time."""

from collections.abc import Callable, Iterator
from itertools import chain, combinations, count, islice, product

from docgen.meaning.shapes import Shape, declares, is_anything, is_of_type
from docgen.schema import engine
from docgen.schema.nodes import Document, Node, Reference
from docgen.schema.standalone import Judge
from docgen.values import Json, identity
from docgen.versions import scalars
from docgen.versions.strings import matching
from docgen.versions.views import candidates, names_in, under

_WORK = 150_000
_DEPTH = 24
_WAYS = 48
_MOST_ITEMS = 20_000
_KINDS = ("object", "array", "string", "number", "boolean", "null")


def _target(reference: Reference) -> Node | None:
    return reference.target


class Sampler:
    def __init__(self, documents: list[Document], is_same: Callable[[list[Node], list[Node]], bool]) -> None:
        self._judge, self._is_same, self._work = Judge(documents), is_same, _WORK
        self._simplest: dict[tuple[Node, ...], list[Json]] = {}
        self._documents = set(documents)

    def values(self, nodes: list[Node], others: list[Node], trail: tuple[object, ...] = ()) -> Iterator[Json]:
        """Values that all of `nodes` accept, each once, the simplest first. `others` are the rules to probe."""
        key = (*nodes, None, *others)
        if len(trail) > _DEPTH or trail.count(key) > (1 if others else 0):
            return
        hints, seen = candidates(others), set()
        for shape in islice(self._ways(nodes, hints), _WAYS):
            for value in self._of_shape(shape, hints, (*trail, key)):
                self._work -= 1
                if self._work < 0:
                    return
                if (mark := identity(value)) not in seen:
                    seen.add(mark)
                    if self._accept(nodes, value):
                        yield value

    def _accept(self, nodes: list[Node], value: Json) -> bool:
        try:
            return all(self._judge.accepts(node, value) for node in nodes if node.document in self._documents)
        except engine.SchemaError:
            return False

    def _ways(self, nodes: list[Node], hints: list[Node]) -> Iterator[Shape]:
        """Shapes for each way of satisfying the nodes, and then of also setting off a rule among the hints."""
        yield from self._choices(nodes, frozenset())
        triggers = [[node] for keyword in ("if", "not") for node in under(hints, keyword)]
        triggers += ([*pair] for hint in hints for pair in islice(combinations(hint.keywords.get("oneOf", ()), 2), 6))
        for trigger in triggers:
            yield from islice(self._choices(nodes + trigger, frozenset()), 4)

    def _choices(self, nodes: list[Node], decided: frozenset[object]) -> Iterator[Shape]:
        shape = Shape(nodes, _target)
        self._work -= 1
        if shape.is_never or shape.types == () or shape.values == [] or self._work < 0:
            return
        forks: list[tuple[object, list[list[Node]]]] = [(u[:2], [[b] for b in u.branches]) for u in shape.unions()]
        for node, test in shape.each("if"):
            forks.append((node, [under([node], "else"), [test, *under([node], "then")]]))
        undecided = [(key, options) for key, options in forks if key not in decided]
        if not undecided:
            yield shape
            return
        # Every option of every fork comes soon, rather than all combinations of the last forks first.
        keys, firsts = decided.union(key for key, _ in undecided), [options[0] for _, options in undecided]
        singles = (
            [*firsts[:i], option, *firsts[i + 1 :]] for i, (_, each) in enumerate(undecided) for option in each[1:]
        )
        mixed = islice(product(*(options for _, options in undecided)), _WAYS) if len(undecided) > 1 else ()
        for choice in chain([firsts], singles, mixed):
            yield from self._choices([*nodes, *chain.from_iterable(choice)], keys)

    def _of_shape(self, shape: Shape, hints: list[Node], trail: tuple[object, ...]) -> Iterator[Json]:
        if (listed := shape.values) is not None:
            yield from listed
            return
        types, own = shape.types, shape.parts
        denied = candidates(under(own, "not") + under(own, "if") + under(own, "oneOf"))
        kinds = _KINDS if "properties" in shape.keywords or "required" in shape.keywords else _KINDS[::-1]
        for kind in dict.fromkeys("number" if name == "integer" else name for name in types or kinds):
            match kind:
                case "object":
                    yield from self._objects(shape, hints, trail)
                case "array":
                    yield from self._arrays(shape, hints, trail)
                case "string":
                    yield from scalars.strings(own, hints + denied)
                case "number":
                    yield from scalars.numbers(own, hints + denied)
                case _:
                    yield from (False, True) if kind == "boolean" else (None,)
        for node in own + hints:
            written = node.keywords
            named = [*written.get("enum", ()), *(written[word] for word in ("const", "default") if word in written)]
            named += examples if isinstance(examples := written.get("examples"), list) else ()
            yield from (value for value in named if is_of_type(value, types) and not isinstance(value, dict | list))

    def _some(self, nodes: list[Node], trail: tuple[object, ...], most: int = 1) -> list[Json]:
        """The simplest few values."""
        if len(known := self._simplest.get(tuple(nodes), [])) < most:
            known = self._simplest[tuple(nodes)] = list(islice(self.values(nodes, [], trail), most))
        return known[:most]

    def _probes(self, nodes: list[Node], others: list[Node], trail: tuple[object, ...]) -> Iterator[Json]:
        return (
            iter(self._some(nodes, trail, 2))
            if self._is_same(nodes, others) or not others
            else self.values(nodes, others, trail)
        )

    def _objects(self, shape: Shape, hints: list[Node], trail: tuple[object, ...]) -> Iterator[Json]:
        own = shape.parts

        def filled(start: dict[str, Json], names: list[str]) -> dict[str, Json]:
            value, pending = dict(start), [*names, *start]
            for name in pending:
                extra = [each for node in under(own, "dependentSchemas", name) for each in Shape([node], _target).parts]
                if name not in value:
                    value |= {name: each for each in self._some(_of_field(own + triggered, name), trail)}
                needs = [need for _, needs in shape.each("dependentRequired") for need in needs.get(name, ())]
                pending += (need for need in [*needs, *Shape(extra, _target).required()] if need not in pending)
                triggered.extend(extra)
            return value

        triggered: list[Node] = []
        declared, unnamed = [*names_in(own)], self._unnamed(own, hints, trail)
        least = min(int(max(scalars.arguments(own, "minProperties"), default=0)), _MOST_ITEMS)
        spare = [*dict.fromkeys([*shape.required(), *declared, *unnamed])]
        base = filled({}, spare[: max(least, len(shape.required()))])
        if not base.keys() >= {*shape.required()}:
            return
        yield base
        taken = [
            name for name in names_in(hints) if name not in declared and not all(map(is_anything, _of_field(own, name)))
        ]
        triggers = [*under_names(hints, "dependentSchemas")]
        starts = [base, *(filled(base, [name]) for name in triggers if name in declared)]
        for name in [*declared, *taken, *unnamed]:
            for probe in self._probes(_of_field(own, name), _of_field(hints, name), trail):
                yield from (filled(start | {name: probe}, []) for start in starts)
        yield (full := filled(base, declared))
        yield from ({key: full[key] for key in full if key != name} for name in full)
        for size in scalars.sizes(own + hints, "Properties", _MOST_ITEMS):
            yield filled({}, [*spare, *(f"{(unnamed or ['x'])[0]}{number}" for number in range(size))][:size])

    def _unnamed(self, own: list[Node], hints: list[Node], trail: tuple[object, ...]) -> list[str]:
        """Names for the entries of a map, and for a field that neither schema knows."""
        patterns = under_names(own + hints, "patternProperties")
        names = [name for pattern in patterns for name in matching(pattern)[:3]] + ["x"]
        rules = under(own, "propertyNames"), under(hints, "propertyNames")
        names += (
            (name for name in islice(self.values(*rules, trail), 60) if isinstance(name, str)) if any(rules) else ()
        )
        known = names_in(own + hints)
        return [*dict.fromkeys(name + "x" * (name in known) * max(map(len, known or "x")) for name in names)]

    def _arrays(self, shape: Shape, hints: list[Node], trail: tuple[object, ...]) -> Iterator[Json]:
        own = shape.parts
        wanted = [
            node
            for part, node in shape.each("contains")
            for _ in range(min(9, int(part.keywords.get("minContains", 1))))
        ]
        least = min(max(int(max(scalars.arguments(own, "minItems"), default=0)), len(wanted)), _MOST_ITEMS)
        tuple_size = max(map(len, (node.keywords.get("prefixItems", ()) for node in own + hints)), default=0)

        def of_size(size: int, is_unique: bool = bool(shape.keywords.get("uniqueItems"))) -> list[Json]:
            items: list[Json] = []
            for index in range(min(size, max(tuple_size, len(wanted)))):
                options = self._some(_of_item(own, index) + wanted[index : index + 1], trail, 1 + index * is_unique)
                items += options[-1:]
            left, rest = size - len(items), _of_item(own, tuple_size)
            if not is_unique or not left:
                return items + (self._some(rest, trail) * left if left else [])
            more = chain(self._some(rest, trail, size), (each for n in islice(count(2), size) for each in (n, f"a{n}")))
            return items + list(islice((each for each in more if each not in items and self._accept(rest, each)), left))

        yield of_size(least)
        for index in range(max(tuple_size, len(wanted)) + 1):
            start = of_size(max(least, index + 1))
            for probe in self._probes(_of_item(own, index), _of_item(hints, index) + under(hints, "contains"), trail):
                yield [*start[:index], probe, *start[index + 1 :]]
                if under(hints, "contains"):
                    yield from ([probe] * size for size in [least, *scalars.sizes(hints, "Contains", _MOST_ITEMS)])
        for size in [max(2, least), *scalars.sizes(own + hints, "Items", _MOST_ITEMS)]:
            yield of_size(size)


def under_names(nodes: list[Node], keyword: str) -> list[str]:
    return [*dict.fromkeys(name for node in nodes for name in node.keywords.get(keyword, ()))]


def _of_field(nodes: list[Node], name: str) -> list[Node]:
    found = under(nodes, "properties", name)
    for node in nodes:
        found += (inner for p, inner in node.keywords.get("patternProperties", {}).items() if engine.matches(p, name))
        found += under([node], "additionalProperties") if not declares(node, name) else ()
    return found or under(nodes, "unevaluatedProperties")


def _of_item(nodes: list[Node], index: int) -> list[Node]:
    found = [each for node in nodes for each in under([node], "prefixItems", index) or under([node], "items")]
    return found or under(nodes, "unevaluatedItems")
