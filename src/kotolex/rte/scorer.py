"""A trained classifier as plain data, applied without scikit-learn.

Each label's logit is a bias plus the sum of whichever parts are present: ``weights`` (linear),
``trees``, ``kernel`` (support vectors) and ``bands`` (overlap ranges that vote).
"""

from collections import defaultdict
from collections.abc import Iterator
from math import exp, tanh
from typing import Any

from kotolex.resources.lazy import lazy
from kotolex.rte.analysis import Features
from kotolex.rte.forest import Forest

_BAND_STEEPNESS = 4.0


class Scorer:
    """Gives each label's probability for a pair's features."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.data = data
        self.labels: list[str] = data["labels"]
        self._weights: dict[str, list[float]] = data.get("weights", {})
        self._columns: list[str] = data.get("columns", [])
        self._trees: list[tuple[int, list[Any]]] = data.get("trees", [])
        """Each tree's label and root. A node is [value] or [value, column, limit, low, high]."""

    @lazy
    def _forest(self) -> Forest:
        return Forest(self._trees, len(self.labels))

    def probabilities(self, features: Features) -> dict[str, float]:
        logits = list(self.data["bias"])
        for name, value in features.items():
            if value and (weights := self._weights.get(name)):
                for index, weight in enumerate(weights):
                    logits[index] += weight * value
        row = [features.get(name, 0.0) for name in self._columns]
        logits = [
            logit + total for logit, total in zip(logits, self._forest.totals(row), strict=True)
        ]
        if kernel := self.data.get("kernel"):
            for vector, weights in zip(kernel["vectors"], kernel["weights"], strict=True):
                similarity = _kernel(kernel, row, vector)
                logits = [
                    logit + weight * similarity
                    for logit, weight in zip(logits, weights, strict=True)
                ]
        logits[0] += sum(vote for _, vote in self._votes(features))
        highest = max(logits)
        odds = [exp(logit - highest) for logit in logits]
        return {label: value / sum(odds) for label, value in zip(self.labels, odds, strict=True)}

    def contributions(self, features: Features, label: str, against: str) -> dict[str, float]:
        """Say how far each feature moved the log odds of one label against another."""
        own, other = self.labels.index(label), self.labels.index(against)
        moved: dict[str, float] = defaultdict(float)
        for name, value in features.items():
            if weights := self._weights.get(name):
                moved[name] += (weights[own] - weights[other]) * (
                    value - self.data.get("means", {}).get(name, 0.0)
                )
        for index, node in self._trees:
            sign = (index == own) - (index == other)
            while sign and len(node) > 1:
                name = self._columns[node[1]]
                child = node[3] if features.get(name, 0.0) <= node[2] else node[4]
                moved[name] += sign * (child[0] - node[0])
                node = child
        for name, vote in self._votes(features):
            moved[name] += vote if own == 0 else -vote
        return moved

    def _votes(self, features: Features) -> Iterator[tuple[str, float]]:
        """One band's confidence is the distance to its edge. Several count one vote each."""
        bands = self.data.get("bands", {})
        for name, (low, high) in bands.items():
            value = features.get(name, 0.0)
            margin = min(value - low, high - value)
            yield (
                name,
                _BAND_STEEPNESS * margin
                if len(bands) == 1
                else (1 if margin >= 0 else -1) + margin / 10,
            )


def _kernel(kernel: dict[str, Any], x: list[float], y: list[float]) -> float:
    if kernel["kind"] == "rbf":
        return exp(-kernel["gamma"] * sum((a - b) ** 2 for a, b in zip(x, y, strict=True)))
    product: float = kernel["gamma"] * sum(a * b for a, b in zip(x, y, strict=True))
    return tanh(product) if kernel["kind"] == "sigmoid" else product**3
