"""The aligner: one answer from every source that is built."""

from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from typing import Any, Self

from kotolex.resources.choices import REDIRECT_TRUST, STRATEGIES, check_choice, check_number
from kotolex.resources.errors import InputError, UsageError
from kotolex.resources.home import PathArg, wordnet_path
from kotolex.resources.lazy import Forgetful, lazy
from kotolex.resources.matching import neighbours
from kotolex.resources.matching.alignment import Alignment, align
from kotolex.resources.matching.finder import Mention, TermFinder
from kotolex.resources.matching.grouping import GroupLabel, group_terms, label_groups
from kotolex.resources.matching.joining import Joined, join_names
from kotolex.resources.matching.match import Match
from kotolex.resources.matching.matcher import Matcher, S
from kotolex.resources.matching.neighbours import Kin
from kotolex.resources.matching.normalizing import Normalizer
from kotolex.resources.matching.policy import Policy
from kotolex.resources.matching.screen import Screen
from kotolex.resources.sources import BUILD_COMMANDS, READY_SOURCES, REGISTERED, SOURCES
from kotolex.resources.sources.base import Resources, Source
from kotolex.resources.sources.names import WikiNames
from kotolex.resources.sources.user import ListArg, UserSynonyms, read_lists
from kotolex.resources.store.lexicon import Lexicon
from kotolex.resources.store.schema import LAYER_TABLES
from kotolex.resources.text.term import names_or_missing
from kotolex.resources.wordnet.reader import WordNet


class Aligner(Forgetful):
    """Tells what one Japanese term is to another, and why.

    >>> with Aligner() as aligner:
    ...     aligner.match("ソ連", "ソビエト連邦").relation
    'synonym'

    Threads may share an aligner, and it can be sent to worker processes.
    """

    def __init__(
        self,
        db: PathArg | None = None,
        *,
        wordnet: PathArg | None = None,
        sources: Iterable[str | Source] | None = None,
        synonyms: ListArg = (),
        never: ListArg = (),
        redirects: str = "evidence",
        raw_synsets: bool = False,
        related_threshold: float = 0.9,
        strategies: Iterable[str] = STRATEGIES,
    ) -> None:
        """
        Args:
            db: A lexicon, which must exist. By default the one in the data folder, if built.
            wordnet: A WordNet index, likewise.
            sources: Names, and any ``Source`` of your own. By default all that are built.
            synonyms: Files or groups of terms that match whatever the sources say.
            never: Files or groups of terms that never match. These win over everything.
            redirects: Which match: those with ``evidence``, the ``related`` too, or ``all``.
            raw_synsets: Take any shared WordNet synset for synonymy.
            related_threshold: The Wu-Palmer score above which two words are ``related``.
            strategies: The hyponymy strategies whose pairs are used.
        """
        given = [s for s in (SOURCES if sources is None else _listed(sources)) if s != "user"]
        own = [source for source in given if isinstance(source, Source)]
        wanted = check_choice("source", (s for s in given if not isinstance(s, Source)), SOURCES)
        own_names = [source.name for source in own]
        if len({"", "user", *SOURCES, *own_names}) < len(("", "user", *SOURCES, *own_names)):
            raise UsageError("each source of your own needs a name that no other source has")
        check_choice("redirect trust", [redirects], REDIRECT_TRUST)
        check_number("the related threshold", related_threshold, least=0)
        strategies = check_choice("strategy", strategies, STRATEGIES)
        listed, forbidden = read_lists(synonyms), read_lists(never)

        uses_lexicon = db is not None or not LAYER_TABLES.keys().isdisjoint(wanted)
        self.lexicon = Lexicon.if_built(db) if uses_lexicon else None
        has_wordnet = sources is not None or wordnet or wordnet_path().exists()
        self.wordnet = WordNet(wordnet) if "wordnet" in wanted and has_wordnet else None
        names = self._choose(wanted, strict=sources is not None)
        opened = _open(Resources(names, self.lexicon, self.wordnet, redirects, strategies))
        user = [UserSynonyms(listed)] if listed else []
        policy = Policy(forbidden, raw_synsets, related_threshold)
        self.matcher = Matcher([*user, *opened, *own], policy)
        self.sources = (*(["user"] if listed or forbidden else []), *names, *own_names)
        """The names of the sources in use."""

    def _choose(self, wanted: Sequence[str], strict: bool) -> tuple[str, ...]:
        built = {*READY_SOURCES, *(self.lexicon.layers if self.lexicon else ())}
        if self.wordnet:
            built.add("wordnet")
        for name in wanted:
            if strict and name not in built:
                raise InputError(f"the source {name} is not built; run `{BUILD_COMMANDS[name]}`")
        return tuple(name for name in SOURCES if name in wanted and name in built)

    def __repr__(self) -> str:
        return f"Aligner(sources={self.sources})"

    def close(self) -> None:
        """Let go of the lexicon and the WordNet index."""
        for resource in (self.lexicon, self.wordnet):
            if resource:
                resource.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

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

    def source(self, kind: type[S]) -> S | None:
        return self.matcher.source(kind)

    def match(self, a: str, b: str) -> Match:
        """Say what ``a`` is to ``b``. The result is true only if they name the same thing."""
        relation, score, evidence = self._screen.compare(a, b)
        return Match(a, b, relation, score, evidence)

    def match_many(self, pairs: Iterable[tuple[str, str]]) -> Iterator[Match]:
        yield from map(self._match_pair, _listed(pairs))

    def _match_pair(self, pair: Iterable[str]) -> Match:
        try:
            a, b = () if isinstance(pair, str) else pair
        except (TypeError, ValueError):
            raise InputError(f"expected a pair of terms, not {pair!r:.60}") from None
        return self.match(a, b)

    def synonyms(self, term: str) -> list[str]:
        """Return the other names of a term that any source holds, best first."""
        return [match.b for match in neighbours.synonyms(self.matcher, self.matcher.term(term))]

    def lookup(self, term: str) -> list[Match]:
        """Return the term's ``synonyms`` and the names that are only tied to it, with evidence."""
        return neighbours.tied_names(self.matcher, self.matcher.term(term))

    def pages(self, term: str) -> list[str]:
        """Return the Wikipedia pages that the term may name."""
        analysed = self.matcher.term(term)
        if not (wikipedia := self.source(WikiNames)):
            return []
        naming = wikipedia.naming(analysed)
        names = naming.names or naming.candidates
        return list(dict.fromkeys(name.page for name in names if name.kind in wikipedia.trusted))

    def suggest(self, term: str, limit: int = 5) -> list[str]:
        """Return titles that look like the term. They are guesses, never matches."""
        check_number("the limit", limit, least=0)
        analysed, wikipedia = self.matcher.term(term), self.source(WikiNames)
        return wikipedia.suggest(analysed, limit) if wikipedia else []

    def hypernyms(self, term: str) -> list[Kin]:
        """Return what the term is a kind of, best first, each with its chain of evidence."""
        analysed = self.matcher.term(term)
        return neighbours.kin(self.matcher, analysed, self.matcher.hierarchies.hypernyms(analysed))

    def hyponyms(self, term: str, limit: int | None = 1000) -> list[Kin]:
        """Return the direct kinds and instances of a term, best first."""
        check_number("the limit", 0 if limit is None else limit, least=0)
        analysed = self.matcher.term(term)
        steps = self.matcher.hierarchies.hyponyms(analysed, limit)
        return neighbours.kin(self.matcher, analysed, steps)[:limit]

    def align(self, text1: str, text2: str) -> Alignment:
        """Link the terms of two texts, longest first, and list what is left over."""
        return align(self.matcher, text1, text2)

    def find(self, text: str, min_score: float = 0.0) -> list[Mention]:
        """Find the sources' names in a text, by longest match."""
        check_number("the minimum score", min_score, least=0, most=1)
        return [mention for mention in self._finder.find(_text(text)) if mention.score >= min_score]

    def normalize(self, text: str) -> str:
        """Write each term's canonical name in its place, wherever that is safe."""
        return self._normalizer.normalize(_text(text))

    def group(
        self, terms: Iterable[str], *, jobs: int | None = 1, progress: bool = False
    ) -> list[list[str]]:
        """Gather terms that name the same thing. An ambiguous name never bridges two groups."""
        names = [name for name in names_or_missing(terms) if name is not None]
        return group_terms(self.matcher, names, jobs, progress)

    def label_groups(
        self, terms: Iterable[str], *, jobs: int | None = 1, progress: bool = False
    ) -> list[GroupLabel]:
        """As ``group``, but give each term in turn its group's number and canonical name."""
        return label_groups(self.matcher, names_or_missing(terms), jobs, progress)

    def join(
        self,
        left: Iterable[str],
        right: Iterable[str],
        *,
        suggest: bool = False,
        jobs: int | None = 1,
        progress: bool = False,
    ) -> list[Joined]:
        """Give each left name the right one that it matches best. A tie is never chosen."""
        items = list(left) if isinstance(left, Iterable) and not isinstance(left, str) else left
        names, right_names = names_or_missing(items), names_or_missing(right)
        return join_names(self.matcher, list(items), names, right_names, suggest, jobs, progress)

    @lazy
    def _screen(self) -> Screen:
        return Screen(self.matcher)

    @lazy
    def _finder(self) -> TermFinder:
        return TermFinder(self.matcher)

    @lazy
    def _normalizer(self) -> Normalizer:
        return Normalizer(self.matcher, self._finder)


def _open(resources: Resources) -> list[Source]:
    for path in dict.fromkeys(REGISTERED[name] for name in resources.names):
        module, _, class_name = path.partition(".")
        kind = getattr(import_module(f"kotolex.resources.sources.{module}"), class_name)
        resources.opened[path] = kind.open(resources)
    return list(resources.opened.values())


def _text(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"expected a text, not {text!r:.40}")
    return text


def _listed(items: Any) -> Iterable[Any]:
    """Take one name or source for a list of one."""
    return items if isinstance(items, Iterable) and not isinstance(items, str) else [items]
