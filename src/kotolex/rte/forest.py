"""Summing a thousand small trees without walking them, by the method known as QuickScorer.

Every leaf is one bit of a single large integer. A test that sends a row to the high side rules
out the leaves on its low side, and each tree's answer is its lowest leaf that is left. All the
tests on one column are applied at once.
"""

import sys
from array import array
from bisect import bisect_left
from collections import defaultdict
from itertools import pairwise
from operator import getitem
from typing import Any

MAX_LEAVES = 32


class Forest:
    """Sums the trees of each label for one row of features."""

    def __init__(self, trees: list[tuple[int, list[Any]]], labels: int) -> None:
        trees = sorted(trees, key=lambda tree: tree[0])
        self._bounds = [
            bisect_left(trees, label, key=lambda tree: tree[0]) for label in range(labels + 1)
        ]
        self._leaves: list[dict[int, float]] = [{} for _ in trees]
        self._tests: dict[int, list[tuple[float, int, int]]] = defaultdict(list)
        for number, (_, root) in enumerate(trees):
            self._add(number, root)
        for tests in self._tests.values():
            tests.sort()
        self._limits = {
            column: [test[0] for test in tests] for column, tests in self._tests.items()
        }
        self._first_leaves = _packed(array("I", [1]) * len(trees))
        self._masks: dict[tuple[int, int], int] = {}

    def _add(self, tree: int, node: list[Any]) -> int:
        """Number the leaves under a node from low to high, and return their bits."""
        leaves = self._leaves[tree]
        if len(node) == 1:
            leaves[bit := 1 << len(leaves)] = node[0]
            return bit
        low = self._add(tree, node[3])
        self._tests[node[1]].append((node[2], tree, low))
        return low | self._add(tree, node[4])

    def totals(self, row: list[float]) -> list[float]:
        """Return the sum of each label's trees."""
        ruled_out = 0
        for column, limits in self._limits.items():
            if passed := bisect_left(limits, row[column]):
                ruled_out |= self._masks.get((column, passed)) or self._mask(column, passed)
        # Adding one to each tree's bits carries up to its lowest leaf that is not ruled out.
        lowest = (ruled_out + self._first_leaves) & ~ruled_out
        bits = array("I", lowest.to_bytes(len(self._leaves) * MAX_LEAVES // 8, sys.byteorder))
        values = list(map(getitem, self._leaves, bits))
        return [sum(values[start:end]) for start, end in pairwise(self._bounds)]

    def _mask(self, column: int, passed: int) -> int:
        """Start from the nearest mask below, since few tests lie between the two."""
        start = next((n for n in range(passed, 0, -1) if (column, n) in self._masks), 0)
        bits = array("I", [0]) * len(self._leaves)
        for _, tree, low in self._tests[column][start:passed]:
            bits[tree] |= low
        mask = self._masks[column, passed] = _packed(bits) | self._masks.get((column, start), 0)
        return mask


def _packed(bits: "array[int]") -> int:
    return int.from_bytes(bits, sys.byteorder)
