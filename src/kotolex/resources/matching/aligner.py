"""The aligner: one answer from every source that is built."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from kotolex.resources.choices import REDIRECT_TRUST, SOURCES, STRATEGIES, check_choice
from kotolex.resources.errors import InputError
from kotolex.resources.home import PathArg, wordnet_path
from kotolex.resources.matching.comparison import Comparison
from kotolex.resources.matching.match import Match
from kotolex.resources.matching.neighbours import Neighbours
from kotolex.resources.sources.hyponyms import Kin, WikiHyponymy
from kotolex.resources.sources.names import RedirectTrust, WikiNames
from kotolex.resources.sources.user import ListArg, TermGroups
from kotolex.resources.sources.wordnet import WordNetRelations
from kotolex.resources.store.lexicon import Lexicon
from kotolex.resources.text.term import Term
from kotolex.resources.wordnet.reader import WordNet

if TYPE_CHECKING:
    from kotolex.resources.matching.alignment import Alignment
    from kotolex.resources.matching.finder import Mention, TermFinder

_BUILD_COMMANDS = {"redirects": "build-redirects", "aliases": "build", "hyponyms": "build"}
_CACHED_TERMS = 5000


class Aligner:
    """Tells what one Japanese term is to another, and why.

    >>> Aligner().match("ソ連", "ソビエト連邦").relation
    'synonym'

    Threads may share an aligner, and it can be sent to worker processes.
    """

    def __init__(
        self,
        db: PathArg | None = None,
        *,
        wordnet: PathArg | None = None,
        sources: Iterable[str] | None = None,
        synonyms: ListArg = (),
        never: ListArg = (),
        redirects: RedirectTrust = "evidence",
        raw_synsets: bool = False,
        related_threshold: float = 0.9,
        strategies: Iterable[str] = STRATEGIES,
    ) -> None:
        """
        Args:
            db: A lexicon, which must exist. By default the one in the data folder, if built.
            wordnet: A WordNet index, likewise.
            sources: Some of ``SOURCES``. By default all that are built.
            synonyms: Files or groups of terms that match whatever the sources say.
            never: Files or groups of terms that never match. These win over everything.
            redirects: Which match: those with ``evidence``, the ``related`` too, or ``all``.
            raw_synsets: Take any shared WordNet synset for synonymy.
            related_threshold: The Wu-Palmer score above which two words are ``related``.
            strategies: The hyponymy strategies whose pairs are used.
        """
        wanted = check_choice("source", SOURCES if sources is None else sources, SOURCES)
        check_choice("redirect trust", [redirects], REDIRECT_TRUST)
        if not related_threshold >= 0:
            raise InputError(f"the related threshold must be 0 or more, not {related_threshold}")
        uses_lexicon = db is not None or not _BUILD_COMMANDS.keys().isdisjoint(wanted)
        self.lexicon = Lexicon.if_built(db) if uses_lexicon else None
        uses_wordnet = "wordnet" in wanted and (
            sources is not None or wordnet or wordnet_path().exists()
        )
        self.wordnet = WordNet(wordnet) if uses_wordnet else None
        built = {
            *SOURCES[:3],
            *(self.lexicon.layers if self.lexicon else ()),
            *["wordnet"] * bool(self.wordnet),
        }
        if sources is not None and (missing := [name for name in wanted if name not in built]):
            raise InputError(
                f"the source {missing[0]} is not built; run `kotolex "
                f"{_BUILD_COMMANDS[missing[0]]} DUMP`"
            )
        self._lists = [TermGroups(lists) for lists in (synonyms, never)]
        self.sources = (
            *["user"] * any(lists.groups for lists in self._lists),
            *(name for name in SOURCES if name in wanted and name in built),
        )
        """The sources in use."""
        self._settings = (
            redirects,
            raw_synsets,
            related_threshold,
            check_choice("strategy", strategies, STRATEGIES),
        )
        self._connect()

    def _connect(self) -> None:
        trust, raw_synsets, threshold, strategies = self._settings
        on = self.sources.__contains__
        self._terms: dict[object, Term] = {}
        self._finder: TermFinder | None = None
        names = hyponymy = None
        wordnet = WordNetRelations(self.wordnet, raw_synsets, threshold) if self.wordnet else None
        if self.lexicon and (on("redirects") or on("aliases")):
            names = WikiNames(self.lexicon, on("redirects"), on("aliases"), trust)
        if self.lexicon and on("hyponyms"):
            only = strategies if set(strategies) != set(STRATEGIES) else ()
            hyponymy = WikiHyponymy(self.lexicon, names, wordnet, self.term, only)
        synonyms, never = (lists if lists.groups else None for lists in self._lists)
        self.comparison = Comparison(
            on("spelling"), on("sudachi"), on("compound"), synonyms, never, names, hyponymy, wordnet
        )
        self._neighbours = Neighbours(self.comparison, self.term)

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: self.__dict__[name]
            for name in ("lexicon", "wordnet", "sources", "_lists", "_settings")
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._connect()

    def __repr__(self) -> str:
        return f"Aligner(sources={self.sources})"

    def info(self) -> dict[str, Any]:
        """Describe the sources in use: what is built, from which dumps, with which versions."""
        from importlib.metadata import version

        return {
            "sources": list(self.sources),
            "db": self.lexicon and str(self.lexicon.path),
            "format": self.lexicon and self.lexicon.kind.version,
            "layers": self.lexicon.layers if self.lexicon else {},
            "wordnet": self.wordnet and {"path": str(self.wordnet.path), **self.wordnet.about},
            "versions": {
                name: version(name) for name in ("kotolex", "sudachipy", "sudachidict-core")
            },
        }

    def term(self, text: str, tokens: Any = None) -> Term:
        """Analyse a term, or reuse the analysis. ``tokens`` are its tokens within a sentence."""
        key = (text, len(tokens), tokens[0].norm, tokens[-1].pos) if tokens else text
        term = self._terms.get(key)
        if term is None:
            if len(self._terms) >= _CACHED_TERMS:
                self._terms = {}
            term = self._terms[key] = Term(text, tokens)
        return term

    def match(self, a: str, b: str) -> Match:
        """Say what ``a`` is to ``b``. The result is true only if they name the same thing."""
        return Match(a, b, *self.comparison.compare(self.term(a), self.term(b)))

    def match_many(self, pairs: Iterable[tuple[str, str]]) -> Iterator[Match]:
        return (self.match(a, b) for a, b in pairs)

    def synonyms(self, term: str) -> list[str]:
        """Return the other names of a term that the lexicon, WordNet and your lists hold."""
        return [match.b for match in self.lookup(term) if match]

    def lookup(self, term: str) -> list[Match]:
        """Return the term's ``synonyms`` and the names that are only tied to it, with evidence."""
        return self._neighbours.names(self.term(term))

    def pages(self, term: str) -> list[str]:
        """Return the Wikipedia pages that the term may name."""
        names = self.comparison.names
        if not names:
            return []
        naming = names.naming(self.term(term))
        return list(
            dict.fromkeys(
                n.page for n in naming.names or naming.candidates if n.kind in names.trusted
            )
        )

    def suggest(self, term: str, limit: int = 5) -> list[str]:
        """Return titles that look like the term. They are guesses, never matches."""
        names = self.comparison.names
        return names.suggest(self.term(term), limit) if names else []

    def hypernyms(self, term: str) -> list[Kin]:
        """Return what the term is a kind of, best first, each with its chain of evidence."""
        return self._neighbours.hypernyms(self.term(term))

    def hyponyms(self, term: str, limit: int | None = 1000) -> list[Kin]:
        """Return the direct kinds and instances of a term, best first."""
        return self._neighbours.hyponyms(self.term(term), limit)

    def align(self, text1: str, text2: str) -> "Alignment":
        """Link the terms of two texts, longest first, and list what is left over."""
        from kotolex.resources.matching.alignment import align

        return align(self, text1, text2)

    def find(self, text: str) -> list["Mention"]:
        """Find the terms of the lexicon and of your lists in a text, by longest match."""
        from kotolex.resources.matching.finder import TermFinder

        self._finder = self._finder or TermFinder(self.comparison)
        return self._finder.find(text)

    def group(self, terms: Iterable[str]) -> list[list[str]]:
        """Gather terms that name the same thing. An ambiguous name never bridges two groups."""
        from kotolex.resources.matching.grouping import group_terms

        return group_terms(self.comparison, terms)
