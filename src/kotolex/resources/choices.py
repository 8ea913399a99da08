"""The choices and defaults of options, which the CLI can import at no cost."""

from collections.abc import Iterable

from kotolex.resources.errors import InputError

SOURCES = ("spelling", "sudachi", "compound", "redirects", "aliases", "hyponyms", "wordnet")
STRATEGIES = ("hierarchy", "category", "definition")
SYNONYM_FORMATS = ("tsv", "csv", "jsonl", "solr", "sudachi")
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


def check_choice(what: str, given: Iterable[str], allowed: Iterable[str]) -> tuple[str, ...]:
    chosen = (given,) if isinstance(given, str) else tuple(given)
    for name in chosen:
        if name not in allowed:
            raise InputError(f"unknown {what} {name!r}; choose from {', '.join(allowed)}")
    return chosen
