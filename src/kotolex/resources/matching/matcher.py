"""The one way from two terms to an answer: each source's signals, then the policy."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, TypeVar
from zlib import adler32, crc32

from kotolex.resources.batches import in_batches
from kotolex.resources.lazy import RecurringMemo, kept_with_term, remembered
from kotolex.resources.matching.hierarchy import Hierarchies
from kotolex.resources.matching.match import EQUIVALENT, Finding
from kotolex.resources.matching.policy import IDENTICAL, UNRELATED, Policy, Signals
from kotolex.resources.sources.base import Source
from kotolex.resources.sources.signals import Claim, Signal, Step
from kotolex.resources.text.morphology import Token
from kotolex.resources.text.spelling import KANJI, ends_of, normalize
from kotolex.resources.text.term import MAX_TERM_CHARS, Term, check_term

S = TypeVar("S", bound=Source)
Key = tuple[str, Hashable]
"""A source's name, and one of its keys."""
_WORDS_IN_CONTEXT = 20_000
_TERMS_IN_A_BATCH = 2000


class Matcher:
    """Every job gathers candidates by ``keys`` or ``names`` and then asks here, so all agree."""

    def __init__(self, sources: Sequence[Source], policy: Policy) -> None:
        self.sources, self.policy = sources, policy
        self._terms = RecurringMemo(Term)
        self.hierarchies = Hierarchies(sources, self._terms.__getitem__)
        self._in_context: dict[Hashable, Term] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Matcher, (self.sources, self.policy)

    def source(self, kind: type[S]) -> S | None:
        return next((source for source in self.sources if isinstance(source, kind)), None)

    def term(self, text: str) -> Term:
        """Analyse a term, or reuse the analysis."""
        if type(text) is not str:
            check_term(text)
        return self._terms[text]

    def term_in_context(self, text: str, tokens: list[Token]) -> Term:
        """As ``term``, for one whose tokens come from its sentence."""
        key = text, len(tokens), tokens[0].norm, tokens[-1].pos
        if (term := self._in_context.get(key)) is None:
            if len(self._in_context) >= _WORDS_IN_CONTEXT:
                self._in_context = {}
            term = self._in_context[key] = Term(text, tokens)
        return term

    def compare(self, a: Term, b: Term) -> Finding:
        if (strangers := self._are_strangers(a, b)) and not self.hierarchies.may_be_kin(a, b):
            return UNRELATED
        if a.written > b.written:  # one order for both directions makes the answer symmetric
            return self._compare(b, a, strangers).mirrored()
        return self._compare(a, b, strangers)

    def _compare(self, a: Term, b: Term, strangers: bool) -> Finding:
        settled, signals = (None, {}) if strangers else self._settle(a, b)
        if settled:
            return settled
        if a.ending or b.ending:
            return self.policy.with_endings(self.compare(a.plain, b.plain), a, b)
        if step := self.hierarchies.narrower(a, b):
            signals.setdefault(Claim.NARROWER, []).append(_signal(Claim.NARROWER, step))
        if step := self.hierarchies.narrower(b, a):
            signals.setdefault(Claim.BROADER, []).append(_signal(Claim.BROADER, step))
        for source in () if strangers else self.sources:
            for signal in source.relations(a, b):
                signals.setdefault(signal.claim, []).append(signal)
        return self.policy.other(a, b, signals)

    def _are_strangers(self, a: Term, b: Term) -> bool:
        """Tell whether no source can have anything to say but is-a."""
        if a.key[0] == b.key[0] or a.key[-1] == b.key[-1]:
            return False
        of_a = self.clues(a)
        return of_a is not None and (of_b := self.clues(b)) is not None and of_a.isdisjoint(of_b)

    @kept_with_term
    def clues(self, term: Term) -> frozenset[Hashable] | None:
        """Terms that share none can only be kin. None if the term may be tied to any other."""
        if term.ending or self.policy.may_veto(term):
            return None
        clues: list[Hashable] = [*ends_of(term.key), *KANJI.findall(term.key)]
        for source in self.sources:
            if (own := source.clues(term)) is None:
                return None
            clues += own
        return frozenset(clues)

    @remembered
    def compare_again(self, pair: tuple[Term, Term]) -> Finding:
        """As ``compare``, for the words of sentences, among which pairs recur."""
        return self.compare(*pair)

    def same(self, a: Term, b: Term) -> Finding | None:
        """As ``compare``, but it stops once it is clear that the two are not the same thing."""
        if self._are_strangers(a, b):
            return None
        if a.written > b.written:
            a, b = b, a
        found, _ = self._settle(a, b)
        if not found and (a.ending or b.ending) and (stems := self.same(a.plain, b.plain)):
            found = self.policy.with_endings(stems, a, b)
        return found if found and found.relation in EQUIVALENT else None

    def signals(self, a: Term, b: Term, as_parts: bool = False) -> Signals:
        """Parts must match for reasons of their own, or the asking might never end."""
        signals: Signals = {}
        for source in self.sources:
            for signal in source.signals(a, b):
                if not signal.needs or (not as_parts and all(map(self._parts_match, signal.needs))):
                    signals.setdefault(signal.claim, []).append(signal)
        return signals

    def _parts_match(self, parts: tuple[str, str]) -> bool:
        a, b = map(self.term, sorted(parts))
        found, _ = self._settle(a, b, as_parts=True)
        return found is not None and found.relation in EQUIVALENT

    def _settle(self, a: Term, b: Term, as_parts: bool = False) -> tuple[Finding | None, Signals]:
        if a.written == b.written:
            return IDENTICAL, {}
        if veto := self.policy.veto(a, b):
            return veto, {}
        signals = self.signals(a, b, as_parts)
        return self.policy.same(a, b, signals) if signals else None, signals

    @kept_with_term
    def keys(self, term: Term) -> frozenset[Key]:
        """Two terms that match always share one."""
        keys: list[Key] = [
            (source.name, key) for source in self.sources for key in source.keys(term)
        ]
        keys.append(("", term.written))
        return frozenset(keys) | self.keys(term.plain) if term.ending else frozenset(keys)

    def names(self, term: Term) -> list[str]:
        """Return whatever any source holds as another name for the term, unjudged."""
        found = dict.fromkeys(name for source in self.sources for name in source.names(term))
        return [
            name
            for name in found
            if len(name) <= MAX_TERM_CHARS and normalize(name) not in ("", term.text)
        ]


def _signal(claim: Claim, step: Step) -> Signal:
    return Signal(claim, step.evidence, confidence=step.confidence, steps=step.steps)


def key_numbers(matcher: Matcher, texts: Sequence[str]) -> list[list[int]]:
    """Return each text's keys as numbers, which are small to send and alike in every process."""
    encoded = (
        [repr(key).encode(errors="replace") for key in matcher.keys(matcher.term(text))]
        for text in texts
    )
    return [[crc32(key) << 28 ^ adler32(key) for key in keys] for keys in encoded]


def indexed_keys(
    matcher: Matcher, texts: Sequence[str], jobs: int | None, progress: bool
) -> Iterator[list[int]]:
    """Yield the ``key_numbers`` of each text in turn, from as many workers as ``jobs``."""
    label = "indexing" if progress else None
    for batch in in_batches(key_numbers, matcher, texts, _TERMS_IN_A_BATCH, jobs, label):
        yield from batch
