"""The default classifier: boosted trees over counts, and a linear model that also sees words."""

from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import GroupKFold

from kotolex.resources.workers import job_count
from kotolex.rte.analysis import Features

Array = NDArray[Any]
_CALIBRATION_FOLDS = 3
_GROUPS_FOR_CALIBRATION = 60
_GAIN_WORTH_A_SHIFT = 0.015
_PENALTIES = (0.01, 0.002)
_LEARNING_RATE, _MOST_STAGES = 0.07, 240
_SMALLEST_WEIGHT = 0.01
_WORD_SCALE = 8.0
"""Words are rare, so they are given more room than the counts under the same penalty."""


def fit_boosted(
    rows: Sequence[Features],
    y: Array,
    groups: Sequence[str],
    weights: Sequence[float] | None,
    seed: int,
) -> dict[str, Any]:
    seen = Counter(
        name
        for row, _ in dict.fromkeys(zip(map(frozenset, rows), groups, strict=True))
        for name in row
    )
    vectorizer = DictVectorizer().fit(
        [{name: 1 for name, count in seen.items() if count > 1 or "=" not in name}]
    )
    names, x = list(vectorizer.feature_names_), vectorizer.transform(rows).tocsc()
    counts = [index for index, name in enumerate(names) if "=" not in name]
    dense = x[:, counts].astype(np.float32).toarray()
    scale = np.full(len(names), _WORD_SCALE)
    scale[counts] = 1 / np.maximum(dense.std(axis=0), 0.1)
    scaled = sparse.csr_matrix(x @ sparse.diags(scale))
    weight = np.ones(len(y)) if weights is None else np.asarray(weights)

    def fit_linear(penalty: float, train: Array) -> Any:
        return LogisticRegression(C=penalty, max_iter=300, solver="newton-cg", tol=1e-3).fit(
            scaled[train], y[train], weight[train]
        )

    # Past a point, longer steps do as well as more trees, and are quicker to apply.
    steps = int(np.clip(len(y) / 60, 60, 400))
    stages = min(steps, _MOST_STAGES)
    rate = _LEARNING_RATE * steps / stages

    def fit_trees(train: Array) -> Any:
        return GradientBoostingClassifier(
            n_estimators=stages,
            learning_rate=rate,
            max_depth=None,
            max_leaf_nodes=31,
            min_samples_leaf=20,
            max_features=0.1,
            init="zero",
            random_state=seed,
        ).fit(np.asfortranarray(dense[train]), y[train], weight[train])

    everything, folds = np.arange(len(y)), _calibration_folds(y, groups, seed)
    with ThreadPoolExecutor(job_count(None)) as pool:  # trees are grown outside the GIL
        trees, *fold_trees = pool.map(fit_trees, [everything, *(train for train, _ in folds)])
    penalty, mix, shift = _PENALTIES[0], np.array([0.5, 0.5]), np.zeros(y.max() + 1)
    if folds:
        held_out = np.zeros((len(_PENALTIES), 2, len(y), y.max() + 1))
        for (train, test), grown in zip(folds, fold_trees, strict=True):
            held_out[:, 1, test] = _logits(grown, dense[test])
            for index, choice in enumerate(_PENALTIES):
                held_out[index, 0, test] = _logits(fit_linear(choice, train), scaled[test])
        mixes = [_calibrated_mix(logits, y, weight) for logits in held_out]
        best = min(range(len(mixes)), key=lambda index: mixes[index].fun)
        penalty, mix = _PENALTIES[best], mixes[best].x
        shift = _prior_shift(np.tensordot(mix, held_out[best], 1), y)

    linear = fit_linear(penalty, everything)
    coefficients = _per_label(linear.coef_.T * scale[:, None]) * mix[0]
    kept = np.abs(coefficients).max(axis=1) >= _SMALLEST_WEIGHT
    kept[counts] = True
    bias = _per_label(linear.intercept_[None])[0] * mix[0]
    return {
        "bias": (bias + shift).round(4).tolist(),
        "weights": {names[i]: coefficients[i].round(4).tolist() for i in np.flatnonzero(kept)},
        "means": {
            names[i]: round(float(mean), 4)
            for i, mean in zip(counts, dense.mean(axis=0), strict=True)
        },
        "columns": [names[i] for i in counts],
        "trees": [
            [label if len(stage) > 1 else 1, _node(tree.tree_, 0, float(mix[1]) * rate)]
            for stage in trees.estimators_
            for label, tree in enumerate(stage)
        ],
    }


def _calibration_folds(y: Array, groups: Sequence[str], seed: int) -> list[tuple[Array, Array]]:
    """Return no folds where there is too little data to hold any out."""
    if len(set(groups)) < _GROUPS_FOR_CALIBRATION:
        return []
    folds = list(
        GroupKFold(_CALIBRATION_FOLDS, shuffle=True, random_state=seed).split(y, y, groups)
    )
    return folds if all(len(set(y[train])) == y.max() + 1 for train, _ in folds) else []


def _per_label(values: Array) -> Array:
    """With two labels scikit-learn scores only the second."""
    return np.hstack([0 * values, values]) if values.shape[1] == 1 else values


def _logits(model: Any, x: Any) -> Array:
    return _per_label(model.decision_function(x).reshape(x.shape[0], -1))


def _calibrated_mix(held_out: Array, y: Array, weight: Array) -> Any:
    """Weigh the two models so that their sum gives the best probabilities on unseen pairs."""

    def loss(mix: Array) -> float:
        log_probabilities = log_softmax(np.tensordot(mix, held_out, 1), axis=1)
        return -float(np.average(log_probabilities[np.arange(len(y)), y], weights=weight))

    return minimize(loss, [0.5, 0.5], bounds=[(0.1, 1.5)] * 2)


def _prior_shift(logits: Array, y: Array) -> Array:
    """Even out the labels' priors, but only if the model would else mostly give the commonest."""
    evened = -np.log(np.bincount(y) / len(y))

    def merit(shift: Array) -> float:
        answers = (logits + shift).argmax(axis=1)
        return float(f1_score(y, answers, average="macro") + np.mean(answers == y) / 2)

    best = max((evened * share for share in (0.5, 0.75, 1.0)), key=merit)
    return np.asarray(best if merit(best) > merit(0 * evened) + _GAIN_WORTH_A_SHIFT else 0 * evened)


def _node(tree: Any, index: int, scale: float) -> list[Any]:
    """A branch's own value is the mean of its leaves, so that a path explains its result."""
    left, right = tree.children_left[index], tree.children_right[index]
    if left < 0:
        return [round(float(tree.value[index, 0, 0]) * scale, 4)]
    low, high = _node(tree, left, scale), _node(tree, right, scale)
    share = tree.n_node_samples[left] / tree.n_node_samples[index]
    mean = round(float(share * low[0] + (1 - share) * high[0]), 4)
    return [mean, int(tree.feature[index]), round(float(tree.threshold[index]), 5), low, high]
