"""The model that scores candidate pairs: a logistic regression for each strategy, as plain data."""

import gzip
import json
from functools import cache, lru_cache
from importlib.resources import files
from math import exp
from typing import NamedTuple

MODEL_FILE = files("kotolex.builders") / "data" / "hyponymy-model.json.gz"


class Candidate(NamedTuple):
    hyponym: str
    hypernym: str
    strategy: str
    shared: tuple[str, ...]
    """Features that a whole list or category has in common, so that they are summed once."""
    own: tuple[str, ...] = ()


class Model(NamedTuple):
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


@lru_cache(maxsize=20_000)
def shared_weight(strategy: str, features: tuple[str, ...]) -> float:
    weights = model().weights[strategy]
    return weights["bias"] + sum(weights.get(feature, 0.0) for feature in features)


def score(candidate: Candidate) -> float:
    weights = model().weights[candidate.strategy]
    total = shared_weight(candidate.strategy, candidate.shared)
    for feature in candidate.own:
        total += weights.get(feature, 0.0)
    return round(1 / (1 + exp(-total)), 3)
