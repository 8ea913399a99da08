"""Measuring a system by cross-validation or on other training data, or a stored model."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import GroupKFold

from kotolex.resources.choices import check_choice
from kotolex.resources.errors import InputError, UsageError
from kotolex.resources.matching.aligner import Aligner
from kotolex.resources.progress import tracked
from kotolex.rte import metrics
from kotolex.rte.analysis import Features, group_of
from kotolex.rte.datasets import Example, labels_of
from kotolex.rte.estimator import EntailmentClassifier, extract
from kotolex.rte.labels import TWO_WAY, coarsen, scheme_of
from kotolex.rte.metrics import Outcome
from kotolex.rte.recognizer import Recognizer
from kotolex.rte.report import report_page
from kotolex.rte.scorer import Scorer
from kotolex.rte.systems import Extractor

Odds = list[dict[str, float]]
Subject = str | EntailmentClassifier | Recognizer
DEFAULT_FOLDS = 10


@dataclass
class Evaluation:
    """A system's outcome for each example, and its scores."""

    examples: Sequence[Example]
    outcomes: list[Outcome]
    scores: dict[str, Any]
    """What ``kotolex evaluate --json`` prints."""
    aligner: Aligner

    def __getitem__(self, name: str) -> Any:
        return self.scores[name]

    def predictions(self) -> Iterator[dict[str, Any]]:
        for example, outcome in zip(self.examples, self.outcomes, strict=True):
            yield {
                "id": example.id,
                "premise": example.premise,
                "hypothesis": example.hypothesis,
                **outcome._asdict(),
            }

    def to_html(self) -> str:
        return report_page(self)


def evaluate(
    data: Sequence[Example],
    system: Subject | None = None,
    *,
    folds: int | None = None,
    train: Sequence[Example] | None = None,
    group_by: str = "premise",
    binary: bool = False,
    ablate: bool = False,
    compare: Subject | None = None,
    seed: int = 0,
    jobs: int | None = 1,
    progress: bool = False,
) -> Evaluation:
    """Measure ``system`` on ``data``; by default, the bundled recognizer.

    A name or an ``EntailmentClassifier`` is trained on ``train``, or else cross-validated in
    ``folds`` that keep each premise (or, with ``group_by``, each category) together. A
    ``Recognizer`` is used as it is. ``binary`` asks only whether the premise entails.
    """
    if not data:
        raise InputError("there are no pairs to evaluate")
    if folds is not None and train is not None:
        raise UsageError("give either folds or training data, not both")
    system = system or (Recognizer() if folds is None and train is None else "default")
    if isinstance(system, Recognizer) and (ablate or (compare is None and (folds or train))):
        raise UsageError(
            "a stored model is not trained again, so it takes no folds, training data or ablation"
        )
    folds = DEFAULT_FOLDS if folds is None else folds
    protocol = _Protocol(data, train, folds, group_by, binary, seed, jobs, progress)
    run, rival = _Run(system, protocol), _Run(compare, protocol) if compare else None
    odds, rival_odds = run.odds(), rival.odds() if rival else []
    gold = protocol.gold
    scheme = min((scheme_of(labels) for labels in (gold, *odds[:1], *rival_odds[:1])), key=len)
    outcomes, premises = _outcomes(gold, odds, scheme), [example.premise for example in data]
    labels = list(scheme)
    scores = {
        "system": run.name,
        "protocol": run.protocol,
        **metrics.all_scores(outcomes, labels, premises, seed),
    }
    scores["top1"], scores["mrr"] = metrics.ranking(
        outcomes, [e.question or e.premise for e in data]
    )
    scores["by_category"] = _by_category(data, outcomes, labels)
    if ablate:
        scores["ablation"] = {
            group: metrics.basic_scores(_outcomes(gold, run.odds(without=group), scheme), labels)
            for group in run.feature_groups()
        }
    if rival:
        theirs = _outcomes(gold, rival_odds, scheme)
        difference = metrics.paired_difference(outcomes, theirs, labels, premises, seed)
        scores["comparison"] = {
            "system": rival.name,
            **metrics.basic_scores(theirs, labels),
            "ours_minus_theirs": difference,
        }
    scores["resources"] = run.extractor.resources()
    return Evaluation(data, outcomes, scores, run.extractor.aligner)


def fold_numbers(groups: Sequence[str], folds: int, seed: int) -> list[int]:
    """Deal the groups into folds, the same way whatever order the file has."""
    distinct = len(set(groups))
    if not 2 <= folds <= distinct:
        raise InputError(
            f"cannot make {folds} folds from {distinct} distinct groups; use 2 or more, up to that"
        )
    numbers, names = np.zeros(len(groups), int), np.array(groups, dtype=object)
    splitter = GroupKFold(folds, shuffle=True, random_state=seed % 2**32)
    for number, (_, test) in enumerate(splitter.split(numbers, groups=names)):
        numbers[test] = number
    return list(map(int, numbers))


@dataclass
class _Protocol:
    data: Sequence[Example]
    train: Sequence[Example] | None
    folds: int
    group_by: str
    binary: bool
    seed: int
    jobs: int | None
    progress: bool

    def __post_init__(self) -> None:
        check_choice("grouping", [self.group_by], ("premise", "category"))
        self.gold = self.labels(self.data)

    def labels(self, examples: Sequence[Example]) -> list[str]:
        labels = labels_of(examples)
        scheme = TWO_WAY if self.binary else scheme_of(labels)
        return [coarsen(label, scheme) for label in labels]


class _Run:
    """One system's features for all the data, worked out once for every fold and ablation."""

    def __init__(self, subject: Subject, protocol: _Protocol) -> None:
        self.plan = protocol
        self.subject: Recognizer | EntailmentClassifier
        self.extractor: Extractor
        if isinstance(subject, Recognizer):
            self.subject = subject
            self.extractor, self.protocol = subject.extractor, "stored model"
        else:
            estimator = (
                EntailmentClassifier(subject) if isinstance(subject, str) else clone(subject)
            )
            self.subject, self.extractor = (
                estimator.set_params(random_state=protocol.seed),
                estimator.make_extractor(),
            )
            self.protocol = f"{protocol.folds} folds by {protocol.group_by}, seed {protocol.seed}"
            if protocol.train is None:
                groups = [getattr(example, protocol.group_by) for example in protocol.data]
                self.fold = fold_numbers(groups, protocol.folds, protocol.seed)
            else:
                self.protocol = f"trained on {len(protocol.train):,} other pairs"
        self.name = self.extractor.name
        self.train_labels = protocol.labels(protocol.train or [])
        self.rows, self.train_rows = (
            extract(
                self.extractor,
                [example[:2] for example in examples],
                protocol.jobs,
                protocol.progress,
            )
            for examples in (protocol.data, protocol.train or [])
        )

    def feature_groups(self) -> list[str]:
        groups = list(dict.fromkeys(group_of(name) for row in self.rows for name in row))
        return groups if len(groups) > 1 else []

    def odds(self, without: str | None = None) -> Odds:
        rows, train_rows = (
            [
                {name: value for name, value in row.items() if group_of(name) != without}
                for row in some
            ]
            if without
            else some
            for some in (self.rows, self.train_rows)
        )
        if isinstance(self.subject, Recognizer):
            return list(map(self.subject.scorer.probabilities, rows))
        if self.plan.train is not None:
            return list(
                map(self._fit(train_rows, self.train_labels, self.plan.train).probabilities, rows)
            )
        scorers = []
        for fold in tracked(
            range(self.plan.folds), "training", self.plan.folds, " folds", self.plan.progress
        ):
            kept = [index for index, number in enumerate(self.fold) if number != fold]
            scorers.append(
                self._fit(
                    [rows[i] for i in kept],
                    [self.plan.gold[i] for i in kept],
                    [self.plan.data[i] for i in kept],
                )
            )
        return [scorers[fold].probabilities(row) for fold, row in zip(self.fold, rows, strict=True)]

    def _fit(self, rows: list[Features], labels: list[str], examples: Sequence[Example]) -> Scorer:
        assert isinstance(self.subject, EntailmentClassifier)
        return Scorer(
            self.subject.fit_features(self.extractor, rows, labels, [e.premise for e in examples])
        )


def _outcomes(gold: list[str], odds: Odds, scheme: tuple[str, ...]) -> list[Outcome]:
    """The label is the model's own best, so that it is the one that ``recognize`` gives."""
    outcomes = []
    for label, row in zip(gold, odds, strict=True):
        merged = dict.fromkeys(scheme, 0.0)
        for name, value in row.items():
            merged[coarsen(name, scheme)] += value
        outcomes.append(
            Outcome(coarsen(label, scheme), coarsen(max(row, key=row.__getitem__), scheme), merged)
        )
    return outcomes


def _by_category(
    data: Sequence[Example], outcomes: list[Outcome], labels: list[str]
) -> dict[str, Any]:
    members = defaultdict(list)
    for example, outcome in zip(data, outcomes, strict=True):
        classes = example.category, example.subcategory
        for name in filter(None, classes):
            members[name].append(outcome)
    return {
        name: metrics.basic_scores(some, labels)
        | {"majority_accuracy": metrics.majority_baseline(some, labels)["accuracy"]}
        for name, some in sorted(members.items())
    }
