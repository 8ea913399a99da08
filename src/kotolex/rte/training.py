"""Fitting scikit-learn's classifiers, and copying them into the data that ``Scorer`` reads."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression, Perceptron, SGDClassifier
from sklearn.metrics import f1_score
from sklearn.naive_bayes import BernoulliNB
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier

from kotolex.resources.choices import CLASSIFIERS, check_choice
from kotolex.resources.errors import InputError
from kotolex.rte.analysis import Features
from kotolex.rte.boosting import fit_boosted
from kotolex.rte.forest import MAX_LEAVES
from kotolex.rte.labels import TWO_WAY, coarsen, scheme_of
from kotolex.rte.metrics import confidence_weighted_score

Array = NDArray[Any]
Data = dict[str, Any]
_CUTS = 50
_MAX_KERNEL_COLUMNS = 500


def fit(
    classifier: str,
    rows: Sequence[Features],
    labels: Sequence[str],
    groups: Sequence[str],
    weights: Sequence[float] | None = None,
    seed: int = 0,
) -> Data:
    """``groups`` keeps related pairs together wherever fitting holds some data out."""
    check_choice("classifier", [classifier], CLASSIFIERS)
    scheme = TWO_WAY if classifier in ("band", "threshold") else scheme_of(labels)
    labels = [coarsen(label, scheme) for label in labels]
    present = [label for label in scheme if label in labels]
    if len(present) < 2:
        raise InputError(
            f"training needs pairs of at least two labels, but all {len(labels)} are "
            f"{''.join(present)}"
        )
    y = np.array([present.index(label) for label in labels])
    if classifier == "boosted":
        return {"labels": present, **fit_boosted(rows, y, groups, weights, seed)}
    vectorizer = DictVectorizer()
    x = vectorizer.fit_transform(rows)
    x.indices, x.indptr = x.indices.astype(np.int32), x.indptr.astype(np.int32)
    names = list(vectorizer.feature_names_)
    if classifier in ("band", "threshold", "tree") or classifier.startswith("svm-"):
        if len(names) > _MAX_KERNEL_COLUMNS:
            raise InputError(
                f"the {classifier} classifier is for the papers' systems, which have few features"
            )
        x = x.toarray()
    if classifier in ("band", "threshold"):
        choose = _best_band if classifier == "band" else _best_threshold
        data = {
            "bias": [0.0, 0.0],
            "bands": {name: choose(x[:, i], y == 0) for i, name in enumerate(names)},
        }
    elif classifier == "tree":
        data = _tree(x, y, seed) | {"columns": names}
    elif classifier.startswith("svm-"):
        data = _kernel_svm(classifier.removeprefix("svm-"), x, y) | {"columns": names}
    else:
        data = _linear(classifier, x, y, names, seed)
    return {"labels": present, **data}


def _cuts(values: Array) -> Array:
    """Return thresholds that fall between the values, and one beyond each end."""
    distinct = np.unique(np.quantile(values, np.linspace(0, 1, _CUTS), method="nearest"))
    return np.concatenate(
        [[distinct[0] - 0.01], (distinct[1:] + distinct[:-1]) / 2, [distinct[-1] + 0.01]]
    )


def _best_band(values: Array, entailed: Array) -> list[float]:
    """Shima et al. learn the least and the most overlap that mean entailment."""
    cuts = _cuts(values)
    gain = np.array([np.where(entailed, 1, -1)[values < cut].sum() for cut in cuts])
    low, high = np.unravel_index(
        np.argmax(np.triu(gain[None, :] - gain[:, None])), (len(cuts), len(cuts))
    )
    return [float(cuts[low]) if low else -1.0, float(cuts[high]) if high < len(cuts) - 1 else 9.0]


def _best_threshold(values: Array, entailed: Array) -> list[float]:
    """Muramatsu et al. take the threshold with the highest confidence-weighted score."""
    best = max(
        _cuts(values),
        key=lambda cut: confidence_weighted_score((values >= cut) == entailed, abs(values - cut)),
    )
    return [float(best), 9.0]


def _linear(classifier: str, x: Any, y: Array, names: list[str], seed: int) -> Data:
    # The papers' data was balanced. Unweighted, these weak features would only learn the majority.
    common = {"class_weight": "balanced", "random_state": seed}
    model = {
        "svm": LinearSVC(max_iter=10_000, **common),
        "maxent": LogisticRegression(max_iter=2000, **common),
        "perceptron": Perceptron(**common),
        "averaged-perceptron": SGDClassifier(
            "perceptron", penalty=None, learning_rate="constant", eta0=1, average=True, **common
        ),
        "bayes": BernoulliNB(binarize=None, fit_prior=False),
    }[classifier].fit(x.minimum(1) if classifier == "bayes" else x, y)
    if classifier == "bayes":
        absent = np.log1p(-np.exp(model.feature_log_prob_))
        coefficients, bias = (
            model.feature_log_prob_ - absent,
            model.class_log_prior_ + absent.sum(axis=1),
        )
    elif len(model.classes_) == 2:
        # The cut goes where macro-F1 is highest on the training pairs.
        margins = x @ model.coef_[0]
        cut = max(_cuts(margins), key=lambda cut: f1_score(y, margins > cut, average="macro"))
        coefficients, bias = np.vstack([0 * model.coef_, model.coef_]), np.array([0, -cut])
    else:
        coefficients, bias = model.coef_, model.intercept_
    return {
        "bias": bias.tolist(),
        "weights": dict(zip(names, coefficients.T.tolist(), strict=True)),
    }


def _kernel_svm(kind: str, x: Array, y: Array) -> Data:
    """One machine for each label against the rest. Equal vectors are merged, being many."""
    count, gamma = y.max() + 1, 1 / x.shape[1]
    bias, vectors = [0.0] * count, Counter[tuple[int, tuple[float, ...]]]()
    for label in range(1 if count == 2 else count):
        model = SVC(kernel=kind, gamma=gamma, class_weight="balanced").fit(x, y == label)
        bias[label] = float(model.intercept_[0])
        for vector, weight in zip(
            model.support_vectors_.tolist(), model.dual_coef_[0].tolist(), strict=True
        ):
            vectors[label, tuple(vector)] += weight
    weights = [
        [weight * (index == label) for index in range(count)]
        for (label, _), weight in vectors.items()
    ]
    return {
        "bias": bias,
        "kernel": {
            "kind": kind,
            "gamma": gamma,
            "vectors": [list(v) for _, v in vectors],
            "weights": weights,
        },
    }


def _tree(x: Array, y: Array, seed: int) -> Data:
    tree = (
        DecisionTreeClassifier(
            max_leaf_nodes=MAX_LEAVES,
            min_samples_leaf=5,
            class_weight="balanced",
            random_state=seed,
        )
        .fit(x, y)
        .tree_
    )

    def node(index: int, label: int) -> list[Any]:
        value = float(np.log(tree.value[index, 0, label] + 1e-3))
        if (low := tree.children_left[index]) < 0:
            return [value]
        return [
            value,
            int(tree.feature[index]),
            float(tree.threshold[index]),
            node(low, label),
            node(tree.children_right[index], label),
        ]

    labels = range(y.max() + 1)
    return {"bias": [0.0 for _ in labels], "trees": [[label, node(0, label)] for label in labels]}
