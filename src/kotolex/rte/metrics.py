"""Scores for a set of predictions. A tie counts as the average over every order of the tied."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from kotolex.rte.labels import entails

Array = NDArray[Any]
RESAMPLES = 1000


class Outcome(NamedTuple):
    """The gold label of one pair, and what a system said."""

    gold: str
    label: str
    probabilities: dict[str, float]

    @property
    def confidence(self) -> float:
        return self.probabilities[self.label]

    @property
    def entailment(self) -> float:
        return sum(value for label, value in self.probabilities.items() if entails(label))


def confidence_weighted_score(correct: ArrayLike, confidence: ArrayLike) -> float:
    """Average, over every rank, the accuracy of the answers at least that confident."""
    _, tie, sizes = np.unique(
        -np.asarray(confidence).round(9), return_inverse=True, return_counts=True
    )
    expected = np.repeat(np.bincount(tie, np.asarray(correct, float)) / sizes, sizes)
    return float(np.mean(np.cumsum(expected) / np.arange(1, len(expected) + 1)))


def ranking(
    outcomes: Sequence[Outcome], questions: Sequence[str]
) -> tuple[float | None, float | None]:
    """Return Top1 and MRR over the questions that have several candidates, one of them right."""
    candidates = defaultdict(list)
    for outcome, question in zip(outcomes, questions, strict=True):
        candidates[question].append((round(outcome.entailment, 9), entails(outcome.gold)))
    first, reciprocal = [], []
    for rows in candidates.values():
        if (
            len(rows) > 1
            and (best := max((score for score, right in rows if right), default=None)) is not None
        ):
            above = sum(score > best for score, _ in rows)
            tied, good = sum(score == best for score, _ in rows), rows.count((best, True))
            chances = {
                above + k: comb(tied - k, good - 1) / comb(tied, good)
                for k in range(1, tied - good + 2)
            }
            first.append(chances.get(1, 0.0))
            reciprocal.append(sum(chance / rank for rank, chance in chances.items()))
    return (float(np.mean(first)), float(np.mean(reciprocal))) if first else (None, None)


def _confusions(outcomes: Sequence[Outcome], labels: list[str], groups: Sequence[str]) -> Array:
    """Return one confusion matrix for each group."""
    _, group = np.unique(np.array(groups, dtype=object), return_inverse=True)
    matrices = np.zeros((group.max() + 1, len(labels), len(labels)))
    gold, given = np.array([(labels.index(o.gold), labels.index(o.label)) for o in outcomes]).T
    np.add.at(matrices, (group, gold, given), 1)
    return matrices


def _accuracy_and_f1(matrices: Array) -> tuple[Array, Array]:
    right, both = np.diagonal(matrices, axis1=-2, axis2=-1), matrices.sum(-1) + matrices.sum(-2)
    f1 = (2 * right / np.maximum(both, 1)).sum(-1) / (both > 0).sum(-1)
    return right.sum(-1) / matrices.sum((-1, -2)), f1


def _resampled(matrices: Array, seed: int) -> Array:
    """Resample whole premises, since pairs that share one are not independent."""
    count, random = len(matrices), np.random.default_rng(seed)
    flat = matrices.reshape(count, -1)
    sums = [
        np.bincount(random.integers(count, size=count), minlength=count) @ flat
        for _ in range(RESAMPLES)
    ]
    return np.array(_accuracy_and_f1(np.array(sums).reshape(RESAMPLES, *matrices.shape[1:])))


def basic_scores(outcomes: Sequence[Outcome], labels: list[str]) -> dict[str, Any]:
    matrix = _confusions(outcomes, labels, [""] * len(outcomes))[0]
    accuracy, macro_f1 = map(float, _accuracy_and_f1(matrix))
    correct = [outcome.gold == outcome.label for outcome in outcomes]
    cws = confidence_weighted_score(correct, [outcome.confidence for outcome in outcomes])
    return {"pairs": len(outcomes), "accuracy": accuracy, "macro_f1": macro_f1, "cws": cws}


def majority_baseline(outcomes: Sequence[Outcome], labels: list[str]) -> dict[str, Any]:
    ((label, _),) = Counter(outcome.gold for outcome in outcomes).most_common(1)
    return {
        "label": label,
        **basic_scores([Outcome(o.gold, label, {label: 1.0}) for o in outcomes], labels),
    }


def all_scores(
    outcomes: Sequence[Outcome], labels: list[str], premises: Sequence[str], seed: int
) -> dict[str, Any]:
    from sklearn.metrics import precision_recall_fscore_support, roc_auc_score

    matrices = _confusions(outcomes, labels, premises)
    matrix, truth = matrices.sum(axis=0), [entails(outcome.gold) for outcome in outcomes]
    columns = precision_recall_fscore_support(
        [o.gold for o in outcomes], [o.label for o in outcomes], labels=labels, zero_division=0
    )
    per_label = {
        label: {"precision": float(p), "recall": float(r), "f1": float(f), "support": int(n)}
        for label, p, r, f, n in zip(labels, *columns, strict=True)
    }
    intervals = np.quantile(_resampled(matrices, seed), [0.025, 0.975], axis=1).T.tolist()
    return {
        **basic_scores(outcomes, labels),
        "auc": float(roc_auc_score(truth, [o.entailment for o in outcomes]))
        if len(set(truth)) == 2
        else None,
        "per_label": per_label,
        "confusion": {
            gold: dict(zip(labels, map(int, row), strict=True))
            for gold, row in zip(labels, matrix, strict=True)
        },
        "intervals": dict(zip(("accuracy", "macro_f1"), intervals, strict=True)),
        "majority_baseline": majority_baseline(outcomes, labels),
    }


def paired_difference(
    ours: Sequence[Outcome],
    theirs: Sequence[Outcome],
    labels: list[str],
    premises: Sequence[str],
    seed: int,
) -> dict[str, Any]:
    """Compare two systems on the same resamples of the same pairs."""
    a, b = (_confusions(outcomes, labels, premises) for outcomes in (ours, theirs))
    observed = np.subtract(_accuracy_and_f1(a.sum(axis=0)), _accuracy_and_f1(b.sum(axis=0)))
    return {
        name: {
            "difference": float(difference),
            "interval": np.quantile(samples, [0.025, 0.975]).tolist(),
            "p_value": min(
                1.0,
                2 * (1 + int(min((samples <= 0).sum(), (samples >= 0).sum()))) / (RESAMPLES + 1),
            ),
        }
        for name, difference, samples in zip(
            ("accuracy", "macro_f1"),
            observed,
            _resampled(a, seed) - _resampled(b, seed),
            strict=True,
        )
    }
