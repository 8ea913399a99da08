"""The choices and defaults of options, which the CLI can import at no cost."""

from collections.abc import Iterable
from numbers import Real
from typing import Any

from kotolex.resources.errors import UsageError

CONVENTIONS = ("wn", "ws4j")
PARTS_OF_SPEECH = ("n", "v", "a", "r")
STRATEGIES = ("hierarchy", "category", "definition")
SYNONYM_FORMATS = ("tsv", "csv", "jsonl", "solr", "sudachi")
LIST_FORMATS = ("table", "solr", "sudachi")
HYPONYM_FORMATS = (*SYNONYM_FORMATS, "lmf")
SYSTEMS = ("default", "be", "voting", "lti", "bleu", "mi", "subpath", "muramatsu")
CLASSIFIERS = (
    "boosted", "svm", "maxent", "svm-rbf", "svm-poly", "svm-sigmoid", "bayes", "tree", "perceptron",
    "averaged-perceptron", "band", "threshold",
)  # fmt: skip
WIKIMEDIA = "https://dumps.wikimedia.org"
DEFAULT_MIN_SCORE = 0.8
DEFAULT_BINS, MAX_BINS = 5, 1000
LAYOUTS = ("newest", "legacy", "monthly")
REDIRECT_TRUST = ("evidence", "related", "all")


def check_choice(what: str, given: Iterable[Any], allowed: Iterable[str]) -> tuple[str, ...]:
    many = isinstance(given, Iterable) and not isinstance(given, str)
    chosen: tuple[Any, ...] = tuple(given) if many else (given,)
    for name in chosen:
        if name not in allowed:
            raise UsageError(f"unknown {what} {name!r}; choose from {', '.join(allowed)}")
    return chosen


def check_number(what: str, value: object, least: float, most: float = float("inf")) -> None:
    if not (isinstance(value, Real) and least <= float(value) <= most):
        bounds = f"{least} or more" if most == float("inf") else f"between {least} and {most}"
        raise UsageError(f"{what} must be {bounds}, not {value!r}")
