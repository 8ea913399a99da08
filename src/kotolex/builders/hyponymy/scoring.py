"""The model that scores candidate pairs: a logistic regression for each strategy, as plain data."""

import gzip
import json
from functools import cache, lru_cache
from importlib.resources import files
from itertools import repeat
from math import exp
from typing import NamedTuple

MODEL_FILE = files("kotolex.builders") / "data" / "hyponymy-model.json.gz"


Features = tuple[str, ...]
Candidate = tuple[str, str, str, Features, Features, str]
"""Hyponym, hypernym, strategy, the hypernym's features, the pair's, and the category if any."""


class Model(NamedTuple):
    """The weights for each strategy, and what is known of head nouns."""

    weights: dict[str, dict[str, float]]
    kinds: dict[str, str]
    """The broad kind of thing that a head noun names, such as ``person``."""
    defining: dict[str, int]
    """How often a head noun ends a definition, in steps of a logarithm."""


@cache
def model() -> Model:
    stored = json.loads(gzip.decompress(MODEL_FILE.read_bytes()))
    kinds = {noun: kind for kind, nouns in stored["kinds"].items() for noun in nouns.split()}
    return Model(stored["weights"], kinds, stored["defining"])


@lru_cache(maxsize=30_000)
def weight(strategy: str, features: Features) -> float:
    """The items of a list, and the members of a category, repeat the same few sets."""
    return sum(map(model().weights[strategy].get, features, repeat(0.0)))


def probability(total_weight: float) -> float:
    return int(1000 / (1 + exp(-total_weight)) + 0.5) / 1000
