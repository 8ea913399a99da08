"""Each recognizer as a named set of features, with the sources and the classifier that it uses."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple

from kotolex.resources.choices import DEFAULT_BINS, SYSTEMS, check_choice
from kotolex.resources.errors import InputError
from kotolex.resources.home import PathArg
from kotolex.resources.matching.aligner import Aligner
from kotolex.resources.sources import SOURCES
from kotolex.resources.store.cooccurrence import Cooccurrence
from kotolex.resources.store.lexicon import Lexicon
from kotolex.rte.analysis import PARSED_TOGETHER, Features, Pair, analyse
from kotolex.rte.default.features import default_features
from kotolex.rte.papers import muramatsu, shima
from kotolex.rte.papers.syntax import require_parser

_BATCH = 200


class System(NamedTuple):
    """A set of features, with what it needs and its usual classifier."""

    features: Callable[[Pair], Features]
    classifier: str
    sources: tuple[str, ...] = ()
    syntax: bool = False
    cooccurrence: bool = False
    binned: tuple[str, ...] = ()


_SYSTEMS = {
    "default": System(default_features, "boosted", SOURCES),
    "be": System(shima.be_features, "band", syntax=True),
    "voting": System(shima.voting_features, "band", ("wordnet",), syntax=True),
    "lti": System(
        shima.lti_features,
        "svm",
        ("redirects", "hyponyms", "wordnet"),
        syntax=True,
        binned=("morpheme overlap", "be overlap"),
    ),
    "bleu": System(muramatsu.bleu_features, "threshold"),
    "mi": System(muramatsu.mi_features, "threshold", cooccurrence=True),
    "subpath": System(muramatsu.subpath_features, "threshold", ("wordnet",), syntax=True),
    "muramatsu": System(
        muramatsu.combined_features, "svm", ("wordnet",), syntax=True, cooccurrence=True
    ),
}


def bin_number(score: float, bins: int) -> int:
    """Shima et al. §4.1.1: with five bins, 0.3 falls in the second."""
    return min(int(score * bins + 1e-9), bins - 1) + 1


class Extractor:
    """A system joined to the resources that it reads."""

    def __init__(
        self,
        name: str,
        db: PathArg | None = None,
        sources: Collection[str] | None = None,
        bins: int = DEFAULT_BINS,
        aligner: Aligner | None = None,
        format_1: bool = False,
    ) -> None:
        """``sources`` narrows those of the system, which uses all of them that are built.

        ``format_1`` gives the features with which a model of that format was trained.
        """
        check_choice("system", [name], SYSTEMS)
        self.name, self.system, self.bins = name, _SYSTEMS[name], bins
        self._whole_premise = format_1 or name != "default"
        if self.system.syntax:
            require_parser(name)
        chosen = None if sources is None else check_choice("source", sources, SOURCES)
        if aligner and (missing := [s for s in chosen or () if s not in aligner.sources]):
            raise InputError(f"the aligner that was given lacks {', '.join(missing)}")
        db = aligner.lexicon.path if aligner and aligner.lexicon else db
        self._lent_aligner = aligner if name == "default" else None
        self.aligner = self._lent_aligner or self._own_aligner(db, chosen, aligner)
        self._counts = None
        if self.system.cooccurrence:
            self._counts = Cooccurrence(Lexicon.if_built(db), add_one=format_1)

    def _own_aligner(
        self, db: PathArg | None, sources: Collection[str] | None, model: Aligner | None
    ) -> Aligner:
        if self.name == "default":
            return Aligner(db, sources=sources)
        allowed = (model or Aligner(db)).sources if sources is None else sources
        # The papers took every synset and every redirect, and two of NICT's strategies.
        return Aligner(
            db,
            wordnet=model.wordnet.path if model and model.wordnet else None,
            sources=[source for source in self.system.sources if source in allowed],
            raw_synsets=True,
            redirects="all",
            strategies=("hierarchy", "category"),
        )

    def batching(self, jobs: int | None) -> tuple[int, int | None]:
        """Return a batch size and a number of jobs. The parser is too large to load in each."""
        return (PARSED_TOGETHER, 1) if self.system.syntax or self._counts else (_BATCH, jobs)

    def close(self) -> None:
        if self.aligner is not self._lent_aligner:
            self.aligner.close()
        if self._counts:
            self._counts.lexicon.close()

    def __call__(self, texts: Iterable[tuple[str, str]]) -> Iterator[tuple[Pair, Features]]:
        pairs = analyse(texts, self.aligner, self.system.syntax, self._counts, self._whole_premise)
        for pair in pairs:
            features = self.system.features(pair)
            for name in self.system.binned if self.bins else ():
                features[f"{name}: bin {bin_number(features.pop(name), self.bins)}"] = 1.0
            yield pair, features

    def resources(self) -> dict[str, object]:
        """Name every lexicon, dictionary and parser in use, with its version."""
        from importlib.metadata import version

        info = self.aligner.info()
        layers = {name: layer for name, layer in info["layers"].items() if name in info["sources"]}
        if self._counts:
            layers["cooccurrence"] = self._counts.layer
        parser = ("ginza", "ja-ginza") if self.system.syntax else ()
        return {
            "sources": info["sources"],
            "dumps": {
                name: [dump["file"] for dump in layer["dumps"]] for name, layer in layers.items()
            },
            "wordnet": info["wordnet"] and info["wordnet"]["lexicons"],
            "versions": info["versions"] | {name: version(name) for name in parser},
        }
