"""Captions and prose set the bar for entailment at different heights, so each has a classifier."""

from functools import cache
from operator import add
from pathlib import Path

from kotolex.resources.learned import LinearModel
from kotolex.resources.learned import load_model as load_gate
from kotolex.rte.analysis import Features
from kotolex.rte.model import BUNDLED, load_model
from kotolex.rte.scorer import Scorer

STYLES = ("photo-captions", "simple-scenes")
_SURE = 0.9


def gate_file(style: str) -> Path:
    return BUNDLED.with_name(f"{style}-gate.json")


def model_file(style: str) -> Path:
    return BUNDLED.with_name(f"{style}-model.json.gz")


def letter_pairs(premise: str, hypothesis: str) -> set[str]:
    text = f"{premise}|{hypothesis}"
    return set(map(add, text, text[1:]))


def style_features(premise: str, hypothesis: str) -> Features:
    letters = letter_pairs(premise, hypothesis)
    return {
        f"style: {style}": 1.0
        for style, gate in _gates().items()
        if gate.probability(letters) >= _SURE
    }


@cache
def _gates() -> dict[str, LinearModel]:
    return {style: load_gate(gate_file(style)) for style in STYLES}


def style_of(features: Features) -> str | None:
    return next((style for style in STYLES if f"style: {style}" in features), None)


class BundledScorer(Scorer):
    """Scores prose itself, and hands a pair of captions to the classifier for its style."""

    def probabilities(self, features: Features) -> dict[str, float]:
        return Scorer.probabilities(self._chosen_for(features), features)

    def contributions(self, features: Features, label: str, against: str) -> dict[str, float]:
        return Scorer.contributions(self._chosen_for(features), features, label, against)

    def _chosen_for(self, features: Features) -> Scorer:
        return _specialist(style) if (style := style_of(features)) else self


@cache
def _specialist(style: str) -> Scorer:
    return Scorer(load_model(model_file(style))["classifier"])
