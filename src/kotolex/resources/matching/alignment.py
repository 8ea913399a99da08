"""Linking the terms of two texts."""

from bisect import bisect_left
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kotolex.resources.errors import InputError
from kotolex.resources.formats.picture import Picture, Tie, alignment_svg, html_table
from kotolex.resources.matching.match import EQUIVALENT, Finding, Relation
from kotolex.resources.matching.matcher import Key, Matcher
from kotolex.resources.sources.signals import Evidence, in_words
from kotolex.resources.text.term import Term
from kotolex.resources.text.words import Span, Word, words_of

MAX_TEXT_CHARS = 5000
_MAX_WORDS_IN_TERM = 6
_MAX_TERM_CHARS = 80
_NEAREST = 12
_MOST_COMPARISONS = 40_000
_LISTS_OF_NAMES = ("user", "redirects")
_OPPOSITE_RANK = 0.65
"""An opposite is as worth linking as a synonym of this score."""
_INSIDE_NAMES = frozenset("の・=＝ ")


@dataclass(slots=True, eq=False)
class Phrase:
    """One word or a run of them, at ``words[first:last + 1]``."""

    first: int
    last: int
    span: Span
    term: Term
    bridged: bool = False
    """It runs across a の."""


@dataclass(slots=True)
class Link:
    """A term of the first text, joined to one of the second."""

    a: Span
    b: Span
    relation: Relation
    """What ``a`` is to ``b``."""
    score: float
    evidence: tuple[Evidence, ...]
    stems: Finding = field(repr=False, compare=False)
    """The relation before negation, voice and mood are counted."""
    words: tuple[range, range] = field(repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            "a": self.a._asdict(),
            "b": self.b._asdict(),
            "relation": self.relation,
            "score": round(self.score, 4),
            "evidence": [item._asdict() for item in self.evidence],
        }


@dataclass(slots=True)
class Alignment:
    """The links between two texts, and the terms of each that found none."""

    text1: str
    text2: str
    links: list[Link]
    unaligned1: list[Span]
    unaligned2: list[Span]
    words: tuple[list[Word], list[Word]] = field(default=([], []), repr=False, compare=False)

    def __reduce__(self) -> tuple[Any, ...]:  # Sudachi's morphemes cannot be pickled
        return Alignment, (self.text1, self.text2, self.links, self.unaligned1, self.unaligned2)

    def to_dict(self) -> dict[str, Any]:
        return {
            "text1": self.text1,
            "text2": self.text2,
            "links": [link.to_dict() for link in self.links],
            "unaligned1": [span._asdict() for span in self.unaligned1],
            "unaligned2": [span._asdict() for span in self.unaligned2],
        }

    def to_svg(self) -> str:
        ties = [Tie(link.a, link.b, link.relation, in_words(link.evidence)) for link in self.links]
        return alignment_svg(
            Picture(self.text1, self.text2, ties, self.unaligned1, self.unaligned2)
        )

    def to_html(self) -> str:
        rows: list[list[object]] = [
            [link.a.text, link.b.text, link.relation, in_words(link.evidence)]
            for link in self.links
        ]
        table = html_table(["first", "second", "relation", "evidence"], rows)
        return f"<figure>{self.to_svg()}</figure>{table}"

    _repr_svg_ = to_svg


def check_text(text: str, name: str) -> None:
    if not isinstance(text, str):
        raise InputError(f"{name} must be text, not {text!r:.40}")
    if not text.strip():
        raise InputError(f"{name} is empty")
    if len(text) > MAX_TEXT_CHARS:
        raise InputError(f"{name} has {len(text):,} characters; the limit is {MAX_TEXT_CHARS:,}")


def align(matcher: Matcher, text1: str, text2: str) -> Alignment:
    check_text(text1, "the first text")
    check_text(text2, "the second text")
    words1, words2 = words_of(text1), words_of(text2)
    phrases1, phrases2 = _phrases(matcher, text1, words1), _phrases(matcher, text2, words2)
    linker = _Linker(matcher, words1, words2)
    linker.link(_equivalents(matcher, phrases1, phrases2), only_equivalents=True)
    rest1, rest2 = linker.free(phrases1, 0), linker.free(phrases2, 1)
    reach = max(_NEAREST, _MOST_COMPARISONS // (len(rest2) or 1))
    scale = len(words1) / (len(words2) or 1)
    linker.link([(a, b) for b in rest2 for a in _nearest(rest1, b.first * scale, reach)])
    left1, left2 = (
        [phrase.span for phrase in linker.free(phrases, side) if phrase.first == phrase.last]
        for side, phrases in enumerate((rest1, rest2))
    )
    links = sorted(linker.links, key=lambda link: link.b.start)
    return Alignment(text1, text2, links, left1, left2, (words1, words2))


def _phrases(matcher: Matcher, text: str, words: list[Word]) -> list[Phrase]:
    phrases = []
    for first, word in enumerate(words):
        tokens, last, bridged = word.tokens, first, False
        while True:
            span = Span(word.start, words[last].end, text[word.start : words[last].end])
            phrases.append(
                Phrase(first, last, span, matcher.term_in_context(span.text, tokens), bridged)
            )
            gap = words[last].after
            if (
                last + 1 == len(words)
                or (gap and (len(gap) > 1 or gap[0].surface not in _INSIDE_NAMES))
                or not (words[last].is_nominal and words[last + 1].is_nominal)
                or last + 1 - first == _MAX_WORDS_IN_TERM
                or words[last + 1].end - word.start > _MAX_TERM_CHARS
            ):
                break
            last += 1
            tokens = [*tokens, *gap, *words[last].tokens]
            bridged = bridged or bool(gap and gap[0].surface == "の")
    return phrases


def _equivalents(
    matcher: Matcher, phrases1: list[Phrase], phrases2: list[Phrase]
) -> list[tuple[Phrase, Phrase]]:
    """Pair the phrases that share a key, rather than every phrase with every other."""
    index: dict[Key, list[Phrase]] = defaultdict(list)
    scale = (phrases1[-1].last + 1) / (phrases2[-1].last + 1) if phrases1 and phrases2 else 1
    keys1, keys2 = ([matcher.keys(p.term.plain) for p in side] for side in (phrases1, phrases2))
    shared = set[Key]().union(*keys1) & set[Key]().union(*keys2)
    for phrase, keys in zip(phrases1, keys1, strict=True):
        for key in keys & shared:
            index[key].append(phrase)
    pairs = {
        (other, phrase)
        for phrase, keys in zip(phrases2, keys2, strict=True)
        for key in keys & shared
        for other in _nearest(index[key], phrase.first * scale, _NEAREST)
        # 駅前の店 on both sides is two terms, unless a lexicon knows it as one.
        if not (phrase.bridged and other.bridged and key[0] not in _LISTS_OF_NAMES)
    }
    return sorted(
        pairs, key=lambda pair: (pair[1].first, pair[1].last, pair[0].first, pair[0].last)
    )


def _nearest(phrases: list[Phrase], position: float, count: int) -> list[Phrase]:
    """Keep long texts from costing the square of their length."""
    if len(phrases) <= count:
        return phrases
    middle = bisect_left(phrases, position, key=lambda phrase: phrase.first)
    start = min(max(middle - count // 2, 0), len(phrases) - count)
    return phrases[start : start + count]


class _Candidate(NamedTuple):
    rank: tuple[float, ...]
    distance: tuple[int, float]
    a: Phrase
    b: Phrase
    stems: Finding


def _rank(a: Phrase, b: Phrase, stems: Finding) -> tuple[float, ...]:
    """Lowest first: the longest equivalents, then the closest of the rest."""
    if stems.relation in EQUIVALENT:
        return 0, -len(a.term.plain.key) - len(b.term.plain.key), -stems.score
    score = _OPPOSITE_RANK if stems.relation == "opposite" else stems.score
    return 1, -score, a.first - a.last + b.first - b.last


class _Linker:
    def __init__(self, matcher: Matcher, words1: list[Word], words2: list[Word]) -> None:
        self.matcher, self.words = matcher, (words1, words2)
        self.taken: tuple[set[int], set[int]] = (set(), set())
        self.links: list[Link] = []

    def free(self, phrases: list[Phrase], side: int) -> list[Phrase]:
        """Return the unlinked words, and the unlinked runs of nouns that no noun follows."""
        taken, words = self.taken[side], self.words[side]
        return [
            p
            for p in phrases
            if (
                p.first == p.last
                or (not p.bridged and (words[p.last].after or p.last + 1 == len(words)))
            )
            and taken.isdisjoint(range(p.first, p.last + 1))
        ]

    def link(self, pairs: list[tuple[Phrase, Phrase]], only_equivalents: bool = False) -> None:
        """Take the best pairs greedily."""
        ranked = []
        for a, b in pairs:
            stems = self.matcher.compare_again((a.term.plain, b.term.plain))
            if stems.relation in EQUIVALENT or (stems.relation != "none" and not only_equivalents):
                ranked.append(_Candidate(_rank(a, b, stems), self._distance(a, b), a, b, stems))
        for _, _, a, b, stems in sorted(ranked, key=lambda found: (found.rank, found.distance)):
            words = range(a.first, a.last + 1), range(b.first, b.last + 1)
            if self.taken[0].isdisjoint(words[0]) and self.taken[1].isdisjoint(words[1]):
                self.taken[0].update(words[0])
                self.taken[1].update(words[1])
                whole = stems
                if a.span.text != b.span.text:
                    whole = self.matcher.policy.with_endings(stems, a.term, b.term)
                self.links.append(Link(a.span, b.span, *whole, stems, words))

    def _distance(self, a: Phrase, b: Phrase) -> tuple[int, float]:
        """Between copies of a word, prefer the one with the same particle and neighbours."""
        words1, words2 = self.words
        after1, after2 = words1[a.last].after, words2[b.last].after
        likeness = bool(after1 and after2 and after1[0].norm == after2[0].norm) * 2
        if a.last + 1 < len(words1) and b.last + 1 < len(words2):
            likeness += words1[a.last + 1].tokens[0].norm == words2[b.last + 1].tokens[0].norm
        if a.first and b.first:
            likeness += words1[a.first - 1].tokens[0].norm == words2[b.first - 1].tokens[0].norm
        return -likeness, abs((a.last + 1) / len(words1) - (b.last + 1) / len(words2))
