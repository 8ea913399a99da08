"""Tells whether two Japanese terms mean the same thing, or one is a kind of the other."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from kotolex.builders.cooccurrence import build_cooccurrence as build_cooccurrence
    from kotolex.builders.download.mirror import download as download
    from kotolex.builders.dump.pages import Page as Page
    from kotolex.builders.dump.reader import read_pages as read_pages
    from kotolex.builders.setting_up import setup as setup
    from kotolex.builders.wikipedia import build as build
    from kotolex.builders.wikipedia import build_hyponyms as build_hyponyms
    from kotolex.builders.wikipedia import build_redirects as build_redirects
    from kotolex.builders.wordnet.index import build_wordnet as build_wordnet
    from kotolex.resources.errors import KotolexError as KotolexError
    from kotolex.resources.formats.inputs import InputFile as InputFile
    from kotolex.resources.matching.aligner import Aligner as Aligner
    from kotolex.resources.matching.alignment import Alignment as Alignment
    from kotolex.resources.matching.export import export_hyponyms as export_hyponyms
    from kotolex.resources.matching.export import export_synonyms as export_synonyms
    from kotolex.resources.matching.match import Match as Match
    from kotolex.resources.sources.base import Source as Source
    from kotolex.resources.sources.signals import Claim as Claim
    from kotolex.resources.sources.signals import Evidence as Evidence
    from kotolex.resources.sources.signals import Signal as Signal
    from kotolex.resources.text.term import Term as Term
    from kotolex.resources.wordnet.reader import WordNet as WordNet
    from kotolex.rte.datasets import read_dataset as read_dataset
    from kotolex.rte.estimator import EntailmentClassifier as EntailmentClassifier
    from kotolex.rte.evaluation import evaluate as evaluate
    from kotolex.rte.recognizer import Prediction as Prediction
    from kotolex.rte.recognizer import Recognizer as Recognizer

# Each name is imported on first use, so that a query never pays for the builders or scikit-learn.
_NAMES = {
    "builders.cooccurrence": ["build_cooccurrence"],
    "builders.download.mirror": ["download"],
    "builders.dump.pages": ["Page"],
    "builders.dump.reader": ["read_pages"],
    "builders.setting_up": ["setup"],
    "builders.wikipedia": ["build", "build_hyponyms", "build_redirects"],
    "builders.wordnet.index": ["build_wordnet"],
    "resources.errors": ["KotolexError"],
    "resources.formats.inputs": ["InputFile"],
    "resources.matching.aligner": ["Aligner"],
    "resources.matching.alignment": ["Alignment"],
    "resources.matching.export": ["export_hyponyms", "export_synonyms"],
    "resources.matching.match": ["Match"],
    "resources.sources.base": ["Source"],
    "resources.sources.signals": ["Claim", "Evidence", "Signal"],
    "resources.text.term": ["Term"],
    "resources.wordnet.reader": ["WordNet"],
    "rte.datasets": ["read_dataset"],
    "rte.estimator": ["EntailmentClassifier"],
    "rte.evaluation": ["evaluate"],
    "rte.recognizer": ["Prediction", "Recognizer"],
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
