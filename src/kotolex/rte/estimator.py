"""Training a recognizer, by scikit-learn's conventions."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from kotolex.resources.batches import in_batches
from kotolex.resources.choices import DEFAULT_BINS, MAX_BINS
from kotolex.resources.errors import InputError, UsageError
from kotolex.resources.home import PathArg
from kotolex.rte.analysis import Features
from kotolex.rte.datasets import Example, labels_of
from kotolex.rte.labels import coarsen, parse_labels
from kotolex.rte.model import Model, save_model
from kotolex.rte.recognizer import Recognizer
from kotolex.rte.systems import Extractor
from kotolex.rte.training import fit


class EntailmentClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """``X`` holds (premise, hypothesis) pairs, or the examples that ``read_dataset`` returns."""

    def __init__(
        self,
        system: str = "default",
        *,
        classifier: str | None = None,
        bins: int = DEFAULT_BINS,
        db: PathArg | None = None,
        sources: Collection[str] | None = None,
        random_state: int = 0,
        progress: bool = False,
        n_jobs: int | None = 1,
    ) -> None:
        """``n_jobs`` processes analyse the pairs; None or -1 is one for each core."""
        self.system, self.classifier, self.bins = system, classifier, bins
        self.db, self.sources, self.random_state = db, sources, random_state
        self.progress, self.n_jobs = progress, n_jobs

    def make_extractor(self) -> Extractor:
        if self.bins not in range(MAX_BINS + 1):
            raise UsageError(f"bins must be between 0 (off) and {MAX_BINS}, not {self.bins}")
        return Extractor(self.system, self.db, self.sources, self.bins)

    def fit(self, X: Any, y: Iterable[Any] | None = None) -> Self:
        pairs = _pairs(X)
        given = labels_of(Example(*item) for item in X) if y is None else list(y)
        labels = [label or "" for label in parse_labels(given)]
        if len(labels) != len(pairs) or "" in labels:
            cause = (
                f"unknown label {given[labels.index('')]!r}"
                if "" in labels
                else "X and y differ in length"
            )
            raise InputError(f"{cause}; use entailment, contradiction and neutral, or yes and no")
        extractor = self.make_extractor()
        self.model_: Model = {
            "system": self.system,
            "bins": self.bins,
            "classifier": self.fit_features(
                extractor, self._extract(extractor, pairs), labels, [p for p, _ in pairs]
            ),
            "resources": extractor.resources(),
            "trained_on": dict(Counter(labels)),
        }
        # Predictions come back in the caller's own spelling of each label, where it has just one.
        known = self.model_["classifier"]["labels"]
        spellings = {
            label: {
                own
                for own, read in zip(given, labels, strict=True)
                if coarsen(read, known) == label
            }
            for label in known
        }
        one_each = all(len(own) == 1 for own in spellings.values())
        self._labels = dict(
            sorted((own.pop() if one_each else label, label) for label, own in spellings.items())
        )
        self.classes_ = np.array(list(self._labels))
        return self

    def fit_features(
        self,
        extractor: Extractor,
        rows: Sequence[Features],
        labels: Sequence[str],
        groups: Sequence[str],
    ) -> dict[str, Any]:
        return fit(
            self.classifier or extractor.system.classifier,
            rows,
            labels,
            groups,
            seed=self.random_state,
        )

    def _extract(self, extractor: Extractor, pairs: Sequence[tuple[str, str]]) -> list[Features]:
        return extract(extractor, pairs, None if self.n_jobs == -1 else self.n_jobs, self.progress)

    def recognizer(self) -> Recognizer:
        check_is_fitted(self, "model_")
        return Recognizer(self.model_, self.db)

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        recognizer = self.recognizer()
        odds = map(recognizer.scorer.probabilities, self._extract(recognizer.extractor, _pairs(X)))
        return np.array([[row[label] for label in self._labels.values()] for row in odds]).reshape(
            -1, len(self._labels)
        )

    def predict(self, X: Any) -> NDArray[Any]:
        best = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def score(self, X: Any, y: Iterable[Any], sample_weight: Any = None) -> float:
        """Return the accuracy, in the labels that the model tells apart."""
        known = list(self._labels.values())
        right = [
            coarsen(gold or "", known) == known[index]
            for gold, index in zip(
                parse_labels(y), self.predict_proba(X).argmax(axis=1), strict=True
            )
        ]
        return float(np.average(right, weights=sample_weight))

    def save(self, path: PathArg) -> None:
        check_is_fitted(self, "model_")
        save_model(self.model_, path)


def extract(
    extractor: Extractor, pairs: Sequence[tuple[str, str]], jobs: int | None, progress: bool
) -> list[Features]:
    label = "analysing" if progress else None
    batches = in_batches(_features, extractor, pairs, *extractor.batching(jobs), label)
    return [features for batch in batches for features in batch]


def _features(extractor: Extractor, pairs: Sequence[tuple[str, str]]) -> list[Features]:
    return [features for _, features in extractor(pairs)]


def _pairs(rows: Any) -> list[tuple[str, str]]:
    return [(row[0], row[1]) for row in (rows.to_numpy() if hasattr(rows, "to_numpy") else rows)]
