"""Tells whether two Japanese terms mean the same thing, or one is a kind of the other."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from kotolex.builders.cooccurrence import build_cooccurrence
    from kotolex.builders.download.mirror import download
    from kotolex.builders.dump.pages import Page
    from kotolex.builders.dump.reader import read_pages
    from kotolex.builders.wikipedia import build, build_hyponyms, build_redirects
    from kotolex.builders.wordnet.index import build_wordnet
    from kotolex.resources.errors import KotolexError
    from kotolex.resources.matching.aligner import Aligner
    from kotolex.resources.matching.alignment import Alignment
    from kotolex.resources.matching.export import export_hyponyms, export_synonyms
    from kotolex.resources.matching.match import Evidence, Match
    from kotolex.resources.wordnet.reader import WordNet
    from kotolex.rte.datasets import read_dataset
    from kotolex.rte.estimator import EntailmentClassifier
    from kotolex.rte.evaluation import evaluate
    from kotolex.rte.recognizer import Prediction, Recognizer

# Each name is imported on first use, so that a query never pays for the builders or scikit-learn.
_HOMES = {
    "builders.cooccurrence": "build_cooccurrence",
    "builders.download.mirror": "download",
    "builders.dump.pages": "Page",
    "builders.dump.reader": "read_pages",
    "builders.wikipedia": "build build_hyponyms build_redirects",
    "builders.wordnet.index": "build_wordnet",
    "resources.matching.aligner": "Aligner",
    "resources.matching.alignment": "Alignment",
    "resources.errors": "KotolexError",
    "resources.matching.export": "export_hyponyms export_synonyms",
    "resources.matching.match": "Evidence Match",
    "resources.wordnet.reader": "WordNet",
    "rte.datasets": "read_dataset",
    "rte.estimator": "EntailmentClassifier",
    "rte.evaluation": "evaluate",
    "rte.recognizer": "Prediction Recognizer",
}

__all__ = [
    "Aligner", "Alignment", "EntailmentClassifier", "Evidence", "KotolexError", "Match", "Page",
    "Prediction", "Recognizer", "WordNet", "build", "build_cooccurrence", "build_hyponyms",
    "build_redirects", "build_wordnet", "download", "evaluate", "export_hyponyms",
    "export_synonyms", "read_dataset", "read_pages",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names.split():
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
