"""The protocol behind which every source stands."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Self

from kotolex.resources.lazy import Forgetful, lazy
from kotolex.resources.sources.signals import Claim, Evidence, Reference, Signal, Step
from kotolex.resources.store.lexicon import Lexicon
from kotolex.resources.text.spelling import fold
from kotolex.resources.text.term import Term
from kotolex.resources.wordnet.reader import WordNet

LISTED = "listed"


@dataclass
class Resources:
    """What an aligner has opened, and its settings, for its sources to take from."""

    names: tuple[str, ...]
    lexicon: Lexicon | None
    wordnet: WordNet | None
    redirects: str
    strategies: tuple[str, ...]
    opened: dict[str, "Source"] = field(default_factory=dict)


class Source(Forgetful):
    """Knows something about terms, and decides nothing.

    ``signals`` serves ``match``, ``keys`` serves ``group`` and ``align``, ``names`` serves
    ``lookup`` and the exports, and ``vocabulary`` serves ``find`` and the export of everything.
    """

    name = ""
    refers_words = False
    """Its ``references`` are to words of Sudachi's dictionary, which ``starts_a_name`` omits."""

    @classmethod
    def open(cls, resources: Resources) -> Self:
        return cls()

    def signals(self, a: Term, b: Term) -> Iterable[Signal]:
        """Say what bears on whether the two are the same thing, whichever comes first."""
        return ()

    def clues(self, term: Term) -> Iterable[Hashable] | None:
        """Give marks that are quick to find, so that most pairs need no source asked.

        A pair is passed over if its terms share no clue, no kanji, and no first or last letter.
        None has every pair with this term asked.
        """
        return None

    def keys(self, term: Term) -> Iterable[Hashable]:
        """Any two terms that ``signals`` can join must share one."""
        return ()

    def names(self, term: Term) -> Iterable[str]:
        """List the term's names, the preferred one first. The policy weeds them."""
        return ()

    def vocabulary(self) -> Iterable[str]:
        """List every term that has ``names``."""
        return ()

    def relations(self, a: Term, b: Term) -> Iterable[Signal]:
        """Say what is dearer to find out, once the two are known not to be the same thing."""
        return ()

    def references(self, term: Term) -> Iterable[Reference]:
        """Give the canonical names for the term where it stands in a text."""
        return [Reference(name, LISTED) for name in list(self.names(term))[:1]]

    def starts_a_name(self, key: str) -> bool:
        """Tell whether a name that ``references`` knows has a key that starts so."""
        at = bisect_left(self._sorted_keys, key)
        return at < len(self._sorted_keys) and self._sorted_keys[at].startswith(key)

    @lazy
    def _sorted_keys(self) -> list[str]:
        return sorted(map(fold, self.vocabulary()))

    def signal(self, claim: Claim, detail: str, *facts: str) -> Signal:
        return Signal(claim, (Evidence(self.name, detail),), facts)


class Thesaurus(Source):
    """A source of ordinary words, among which none is canonical, so ``find`` passes over it."""

    def references(self, term: Term) -> Iterable[Reference]:
        return ()


class Hierarchy(Thesaurus):
    """A source of is-a steps between terms, which the matcher chains."""

    transitive = False
    """Its steps may follow one another."""
    exact = False
    """Its steps add no drift, so any source's may come before or after them."""

    def clues(self, term: Term) -> Iterable[Hashable] | None:
        return ()

    def parents(self, term: Term) -> Iterable[Step]:
        return ()

    def children(self, term: Term, limit: int | None) -> Iterable[Step]:
        return ()

    def is_class(self, term: Term) -> bool:
        """Tell whether it may be above a term that does not end in it, which saves most climbs."""
        return False

    def class_names(self, term: Term) -> Mapping[str, tuple[Evidence, ...]]:
        """Return other strings by which a step may name the term, and why."""
        return {}


class Taxonomy(Hierarchy):
    """A hierarchy of senses rather than terms, which does its own climbing."""

    def narrower(self, a: Term, b: Term) -> Step | None:
        """Return the way up from ``a`` to ``b``."""
        raise NotImplementedError

    def senses(self, term: Term) -> Iterable[Hashable]:
        raise NotImplementedError

    def senses_above(self, term: Term) -> Iterable[Hashable]:
        """``narrower`` finds a way up only to a term that has one of these."""
        raise NotImplementedError
