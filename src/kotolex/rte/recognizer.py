"""Applying a trained model to pairs of sentences."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Self

from kotolex.resources.errors import InputError, StoreError, UsageError
from kotolex.resources.home import PathArg
from kotolex.resources.matching.aligner import Aligner
from kotolex.resources.matching.alignment import Alignment, Link
from kotolex.resources.text.words import Span
from kotolex.rte.analysis import Features
from kotolex.rte.default.conflicts import WRONG_WAY
from kotolex.rte.default.features import plain_name
from kotolex.rte.default.styles import BundledScorer
from kotolex.rte.labels import ENTAILMENT, entails
from kotolex.rte.model import BUNDLED, Model, load_model
from kotolex.rte.scorer import Scorer
from kotolex.rte.systems import Extractor

_FEATURES_SHOWN = 5
_SCORED_TOGETHER = 100
"""Of a list. The trees then stay in the processor's cache from one pair to the next."""


@dataclass
class Prediction:
    """A label with its probabilities, and the links and features behind it."""

    label: str
    probabilities: dict[str, float]
    alignment: Alignment
    support: list[Span]
    """The clauses of the premise that the hypothesis was judged against."""
    _follows: dict[int, bool] = field(repr=False)
    _features: Features = field(repr=False)
    _scorer: Scorer = field(repr=False, compare=False)

    @property
    def entails(self) -> bool:
        return entails(self.label)

    @property
    def confidence(self) -> float:
        return self.probabilities[self.label]

    @property
    def links(self) -> list[Link]:
        return self.alignment.links

    @property
    def unsupported(self) -> list[Span]:
        """The terms of the hypothesis that follow from nothing in the premise."""
        doubtful = [
            link.b
            for number, link in enumerate(self.links)
            if link.relation in ("opposite", "related")
            or not self._follows.get(number, link.relation != "broader")
        ]
        return sorted(self.alignment.unaligned2 + doubtful)

    @property
    def features(self) -> list[tuple[str, float, float]]:
        """The features that weighed most: name, value, and log odds added against the runner-up."""
        others = {
            label: value for label, value in self.probabilities.items() if label != self.label
        }
        runner_up = max(others, key=others.__getitem__)
        if WRONG_WAY in self._features and ENTAILMENT in others:
            runner_up = ENTAILMENT  # it was ruled out, and the reader should see why
        moved: dict[str, float] = defaultdict(float)
        for name, weight in self._scorer.contributions(
            self._features, self.label, runner_up
        ).items():
            moved[plain_name(name)] += weight
        values = {
            plain_name(name): value for name, value in self._features.items()
        } | self._features
        heaviest = sorted(moved, key=lambda name: -abs(moved[name]))[:_FEATURES_SHOWN]
        return [(name, float(values.get(name, 0)), moved[name]) for name in heaviest]

    def to_dict(self) -> dict[str, Any]:
        return {
            "premise": self.alignment.text1,
            "hypothesis": self.alignment.text2,
            "label": self.label,
            "probabilities": {
                label: round(value, 6) for label, value in self.probabilities.items()
            },
            "links": [link.to_dict() for link in self.links],
            "support": [span._asdict() for span in self.support],
            "unsupported": [span._asdict() for span in self.unsupported],
            "features": [
                {"name": name, "value": round(value, 3), "weight": round(weight, 3)}
                for name, value, weight in self.features
            ],
        }

    def to_html(self) -> str:
        from kotolex.resources.formats.picture import escape, html_table

        odds = ", ".join(f"{label} {value:.2f}" for label, value in self.probabilities.items())
        weighed = html_table(["feature", "value", "weight"], [list(row) for row in self.features])
        return (
            f"<p><b>{escape(self.label)}</b> ({escape(odds)})</p>"
            f"{self.alignment.to_html()}{weighed}"
        )

    _repr_html_ = to_html


class Recognizer:
    """Tells whether a premise entails a hypothesis, and shows why.

    >>> Recognizer().predict("ソ連は1991年に崩壊した。", "ソビエト連邦は崩壊した。").label
    'entailment'
    """

    def __init__(
        self,
        model: PathArg | Model | None = None,
        db: PathArg | None = None,
        *,
        aligner: Aligner | None = None,
    ) -> None:
        """The bundled model uses whatever is built. Another needs its training sources."""
        if db is not None and aligner is not None:
            raise UsageError("give either db or aligner, which has its own lexicon")
        self.model = (
            model if isinstance(model, dict) else load_model(BUNDLED if model is None else model)
        )
        trained_with = [name for name in self.model["resources"]["sources"] if name != "user"]
        sources = None if model is None else trained_with
        format_1 = self.model.get("version") == 1
        try:
            self.extractor = Extractor(
                self.model["system"], db, sources, self.model["bins"], aligner, format_1
            )
        except (InputError, StoreError) as error:
            if model is None:
                raise
            name = "the model" if isinstance(model, dict) else model
            raise StoreError(
                f"{name} was trained with {', '.join(trained_with) or 'no lexicon'}: {error}"
            ) from None
        self.scorer = (BundledScorer if model is None else Scorer)(self.model["classifier"])

    def close(self) -> None:
        """Let go of the files that it opened. An aligner that was passed in stays open."""
        self.extractor.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def predict(self, premise: str, hypothesis: str) -> Prediction:
        return next(self.predict_many([(premise, hypothesis)]))

    def predict_many(self, pairs: Iterable[tuple[str, str]]) -> Iterator[Prediction]:
        """Yield a prediction for each pair, reading the pairs as it goes."""
        size = _SCORED_TOGETHER if isinstance(pairs, list | tuple) else 1
        extracted = self.extractor((pair[0], pair[1]) for pair in pairs)
        while batch := list(islice(extracted, size)):
            scored = [self.scorer.probabilities(features) for _, features in batch]
            for (pair, features), odds in zip(batch, scored, strict=True):
                label, spans = max(odds, key=odds.__getitem__), pair.supporting_spans()
                yield Prediction(
                    label, odds, pair.alignment(), spans, pair.follows, features, self.scorer
                )
