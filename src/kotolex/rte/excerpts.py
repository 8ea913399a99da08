"""The part of a text that a recognizer reads, and the way back to the text's own offsets."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple
from unicodedata import normalize

from kotolex.resources.matching.alignment import Alignment
from kotolex.resources.matching.matcher import Matcher
from kotolex.resources.text.spelling import KANJI
from kotolex.resources.text.words import Span, words_of

_LATIN = "A-Za-zＡ-Ｚａ-ｚ"
_SPACES = re.compile(f"(?<![{_LATIN} 　])[ 　]+|[ 　]+(?![{_LATIN} 　])")
"""Those that do not stand between two Latin words."""
_DECOMPOSED = re.compile(
    "[うかきくけこさしすせそたちつてとはひふへほウカキクケコサシスセソタチツテトハヒフヘホ]\u3099|[はひふへほハヒフヘホ]\u309a"
)
"""As macOS and some PDFs store が and ぱ."""
_SENTENCE = re.compile("(?:「[^「」\n]{0,200}」|[^。！？\n])+[。！？\n]*")
_QUALIFIES_THE_LAST = ("ただし", "但し", "しかし", "だが", "ところが")
_MOST_SENTENCES, _LEAST_GAIN = 6, 0.3
_CREDIT_FOR_KANJI = 0.6


class Excerpt(NamedTuple):
    """Some of the letters of ``whole``, with the place of each."""

    whole: str
    text: str
    places: Sequence[int]

    def cut_to(self, parts: Sequence[tuple[int, int]]) -> "Excerpt":
        places = [place for start, end in parts for place in self.places[start:end]]
        return Excerpt(self.whole, "".join([self.text[start:end] for start, end in parts]), places)

    def restore(self, span: Span) -> Span:
        start, last = self.places[span.start], self.places[span.end - 1]
        end = last + (2 if _DECOMPOSED.match(self.whole, last) else 1)
        return Span(start, end, self.whole[start:end])


def tidied(text: str) -> Excerpt:
    """Drop the spaces with which some data sets split words, and join each kana to its mark."""
    dropped = {place for found in _SPACES.finditer(text) for place in range(*found.span())}
    dropped.update(found.start() + 1 for found in _DECOMPOSED.finditer(text))
    if not dropped:
        return Excerpt(text, text, range(len(text)))
    composed = _DECOMPOSED.sub(lambda found: normalize("NFC", found[0]), text)
    places = [place for place in range(len(text)) if place not in dropped]
    return Excerpt(text, _SPACES.sub("", composed), places)


def restored(alignment: Alignment, first: Excerpt, second: Excerpt) -> Alignment:
    if first.text == first.whole and second.text == second.whole:
        return alignment
    return Alignment(
        first.whole,
        second.whole,
        [replace(k, a=first.restore(k.a), b=second.restore(k.b)) for k in alignment.links],
        list(map(first.restore, alignment.unaligned1)),
        list(map(second.restore, alignment.unaligned2)),
    )


def relevant_sentences(matcher: Matcher, premise: Excerpt, hypothesis: str) -> Excerpt:
    """Take the sentence that holds most of the hypothesis, and any that hold the rest of it."""
    sentences = list(_SENTENCE.finditer(premise.text))
    if len(sentences) < 2:
        return premise
    wanted = _terms(matcher, hypothesis)
    held = [_shares_held(matcher, sentence[0], wanted) for sentence in sentences]
    covered, chosen = [0.0] * len(wanted), set[int]()
    while len(chosen) < _MOST_SENTENCES + hypothesis.count("。"):
        gains = [sum(map(max, shares, covered)) - sum(covered) for shares in held]
        best = gains.index(max(gains))
        if chosen and gains[best] < _LEAST_GAIN:
            break
        chosen.add(best)
        covered = list(map(max, held[best], covered))
    chosen |= {
        number
        for number, sentence in enumerate(sentences)
        if number - 1 in chosen and sentence[0].startswith(_QUALIFIES_THE_LAST)
    }
    return premise.cut_to([sentences[number].span() for number in sorted(chosen)])


class _Term(NamedTuple):
    keys: set[Hashable]
    kanji: list[str]


def _terms(matcher: Matcher, text: str) -> list[_Term]:
    terms = (
        matcher.term_in_context(text[word.start : word.end], word.tokens).plain
        for word in words_of(text)
    )
    return [_Term(set(matcher.keys(term)), KANJI.findall(term.text)) for term in terms]


def _shares_held(matcher: Matcher, sentence: str, wanted: list[_Term]) -> list[float]:
    keys = {key for term in _terms(matcher, sentence) for key in term.keys}
    return [
        _CREDIT_FOR_KANJI
        * sum(letter in sentence for letter in term.kanji)
        / (len(term.kanji) or 1)
        if keys.isdisjoint(term.keys)
        else 1.0
        for term in wanted
    ]
