"""Logistic regressions over named features, stored as plain JSON and applied without NumPy."""

import gzip
import json
from bisect import bisect_right
from collections.abc import Iterable
from functools import cache
from itertools import repeat
from math import exp
from pathlib import Path
from typing import NamedTuple


class LinearModel(NamedTuple):
    """A model that ``training/linear.py`` has fitted."""

    weights: dict[str, float]
    """By feature, and under ``bias``."""
    threshold: float
    """The probability from which the answer is yes."""

    def probability(self, features: Iterable[str]) -> float:
        total = self.weights["bias"] + sum(map(self.weights.get, features, repeat(0.0)))
        return 1 / (1 + exp(-total))


@cache
def load_model(path: Path) -> LinearModel:
    data = path.read_bytes()
    return LinearModel(**json.loads(gzip.decompress(data) if path.suffix == ".gz" else data))


def step(value: float, *limits: float) -> int:
    """Put a number into a bin, so that a linear model can give each range its own weight."""
    return bisect_right(limits, value)
