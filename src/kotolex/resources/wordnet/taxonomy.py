"""WordNet's hypernym graph over synset numbers, and Wu-Palmer on it."""

from array import array
from collections.abc import Collection, Iterator
from typing import Literal

from kotolex.resources.lazy import lazy, remembered

Convention = Literal["wn", "ws4j"]
Scored = tuple[float, int, int, int]
"""A score, the two synsets that give it, and their common ancestor."""
_FEW_SENSE_PAIRS = 400
_NOUN_AND_VERB = (ord("n"), ord("v"))


class Taxonomy:
    """Synsets are numbered from the deepest up; ``root``, the last, stands above all the rest."""

    def __init__(self, arrays: dict[str, "array[int]"]) -> None:
        self._starts, self._parents = arrays["starts"], arrays["parents"]
        self._only_parent = arrays["only_parent"]
        self.pos, self.uses, self.size = arrays["pos"], arrays["uses"], arrays["size"]
        self._depth = arrays["depth"] + array("i", [-1])
        self.root = len(self.pos)
        self._steps: dict[int, dict[int, int]] = {self.root: {self.root: 0}}
        self._climbs: dict[int, list[list[int]]] = {self.root: [[self.root]]}
        self._paths: dict[int, dict[int, int]] = {self.root: {self.root: 0}}

    def parents(self, synset: int, instances: bool = True) -> list[int]:
        stored = self._parents[self._starts[synset] : self._starts[synset + 1]]
        return [p if p >= 0 else ~p for p in stored if instances or p >= 0] or [self.root]

    @lazy
    def with_children(self) -> frozenset[int]:
        return frozenset(p if p >= 0 else ~p for p in set(self._parents))

    def steps(self, synset: int) -> dict[int, int]:
        """Return the fewest steps up to each ancestor, the synset itself and the root included."""
        if (found := self._steps.get(synset)) is None:
            if parent := self._only_parent[synset]:
                found = _one_below(synset, self.steps(parent))
            else:
                found = self._steps_from_a_fork(synset)
            self._steps[synset] = found
        return found

    def _steps_from_a_fork(self, synset: int) -> dict[int, int]:
        first, *others = parents = self.parents(synset)
        if any(self._depth[parent] >= self._depth[synset] for parent in parents):
            return self._steps_in_a_cycle(synset)
        found = _one_below(synset, self.steps(first))
        for parent in others:
            for above, length in self.steps(parent).items():
                if length < found.get(above, length + 1):
                    found[above] = length + 1
        return found

    def _steps_in_a_cycle(self, synset: int) -> dict[int, int]:
        found: dict[int, int] = {}
        level, distance = {synset}, 0
        while level:
            found.update(dict.fromkeys(level, distance))
            level = {p for s in level - {self.root} for p in self.parents(s)} - found.keys()
            distance += 1
        return found

    def _path_lengths(self, synset: int) -> dict[int, int]:
        """As ``steps``, but as wn measures it: the path to an ancestor may pass above it."""
        if (found := self._paths.get(synset)) is None:
            if parent := self._only_parent[synset]:
                found = _one_below(synset, self._path_lengths(parent))
            else:
                up = self.steps(synset)
                found = {
                    ancestor: min([up[top] + down for top, down in self.steps(ancestor).items()])
                    for ancestor in up
                }
            self._paths[synset] = found
        return found

    def wu_palmer(
        self, a: Collection[int], b: Collection[int], convention: Convention
    ) -> Scored | None:
        """Score the best pair of synsets within a part of speech; None if there is no such pair."""
        pos, is_wn, best, best_score = self.pos, convention == "wn", None, -1.0
        measure = self._wn if is_wn else self._ws4j
        if is_wn and len(a) * len(b) > _FEW_SENSE_PAIRS:
            # No pair can beat the best ancestor of the two words taken whole, and it mostly ties.
            bound = self._upper_bound(a, b)
            if bound is None or (exact := measure(bound[1], bound[2]))[0] >= bound[0]:
                return bound and exact
        for x in a:
            part = pos[x]
            for y in b:
                if pos[y] == part and (is_wn or part in _NOUN_AND_VERB or x == y):
                    scored = measure(x, y)
                    if scored[0] > best_score:
                        best, best_score = scored, scored[0]
        return best

    def _upper_bound(self, a: Collection[int], b: Collection[int]) -> Scored | None:
        best = None
        pos, depth = self.pos, self._depth
        for part in {pos[x] for x in a} & {pos[y] for y in b}:
            near_a = self._nearest([x for x in a if pos[x] == part])
            near_b = self._nearest([y for y in b if pos[y] == part])
            for ancestor in near_a.keys() & near_b.keys():
                (i, x), (j, y) = near_a[ancestor], near_b[ancestor]
                k = 2 * depth[ancestor] + 2 or 2
                if best is None or k / (i + j + k) > best[0]:
                    best = k / (i + j + k), x, y, ancestor
        return best

    def _nearest(self, synsets: list[int]) -> dict[int, tuple[int, int]]:
        nearest: dict[int, tuple[int, int]] = {}
        for synset in synsets:
            for ancestor, length in self._path_lengths(synset).items():
                if ancestor not in nearest or length < nearest[ancestor][0]:
                    nearest[ancestor] = length, synset
        return nearest

    def _wn(self, x: int, y: int) -> Scored:
        # The lower number is the deeper synset, so it cannot be above the other, and may climb.
        low, high, length, only_parent = x, y, 0, self._only_parent
        while low != high:
            if low > high:
                low, high = high, low
            if not (parent := only_parent[low]):
                low, rest = self._above_a_fork(low, high)
                length += rest
                break
            low, length = parent, length + 1
        k = 2 * self._depth[low] + 2 or 2
        return k / (length + k), x, y, low

    def _above_a_fork(self, fork: int, other: int) -> tuple[int, int]:
        """Return the lowest common ancestor, and the length of the path through it."""
        above, length = self._path_lengths(fork), 0
        while other != self.root and (parent := self._only_parent[other]):
            if other in above:
                return other, length + above[other]
            other, length = parent, length + 1
        lowest, rest = self._above_two_forks((fork, other))
        return lowest, length + rest

    @remembered
    def _above_two_forks(self, forks: tuple[int, int]) -> tuple[int, int]:
        up_x, up_y = map(self._path_lengths, forks)
        lowest, *higher = sorted(up_x.keys() & up_y.keys())
        depth, length = self._depth[lowest], up_x[lowest] + up_y[lowest]
        # wn breaks a tie in depth by hash order, which differs between runs; we take the nearest.
        for other in higher:
            if self._depth[other] != depth:
                break
            if up_x[other] + up_y[other] < length:
                lowest, length = other, up_x[other] + up_y[other]
        return lowest, length

    def _ws4j(self, x: int, y: int) -> Scored:
        if x == y:
            return 1.0, x, y, x
        climbs_x, climbs_y = self._ws4j_climbs(x), self._ws4j_climbs(y)
        meetings = (
            next((left.index(c) + i, c) for i, c in enumerate(right) if c in left)
            for left in climbs_x
            for right in climbs_y
        )
        _, ancestor = min(meetings, key=lambda meeting: meeting[0])
        depth, depth_x, depth_y = (min(map(len, self._ws4j_climbs(s))) for s in (ancestor, x, y))
        return 2 * depth / (depth_x + depth_y), x, y, ancestor

    def _ws4j_climbs(self, synset: int) -> list[list[int]]:
        if (climbs := self._climbs.get(synset)) is None:
            climbs = self._climbs[synset] = self._climb(synset, set())
        return climbs

    def _climb(self, synset: int, visited: set[int]) -> list[list[int]]:
        """List the paths to the root as WS4J finds them, visiting no synset twice.

        A second path that rejoins the first is lost, or jumps to the root a step or two early.
        Those jumps make some depths far too small, and are why its scores can exceed 1.
        """
        parents = self.parents(synset, instances=False)
        if parents == [self.root]:
            return [[synset, self.root]]
        climbs: list[list[int]] = []
        for parent in parents:
            if parent not in visited:
                visited.add(parent)
                climbs += ([synset, *above] for above in self._climb(parent, visited))
                climbs = climbs or [[synset, self.root]]
        return climbs


def only_parents(arrays: dict[str, "array[int]"]) -> Iterator[int]:
    """Yield each synset's parent, or 0 if it has several or is in the verbs' cycle."""
    graph, depth = Taxonomy(arrays | {"only_parent": array("i")}), [*arrays["depth"], -1]
    for synset in range(graph.root):
        parent, *others = graph.parents(synset)
        yield parent if parent > synset and depth[parent] < depth[synset] and not others else 0


def _one_below(synset: int, lengths: dict[int, int]) -> dict[int, int]:
    found = {above: length + 1 for above, length in lengths.items()}
    found[synset] = 0
    return found
