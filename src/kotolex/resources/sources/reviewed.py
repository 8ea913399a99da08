"""A model's verdicts on pairs of common words, and the classes of common nouns.

Features cannot tell a dictionary's true synonyms from its loose ones, but a reader can, and the
words that people type are few. ``training/reviewed.py`` chooses them and compiles the labels.
"""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from kotolex.resources.lazy import REMEMBERED_TERMS, kept_with_term
from kotolex.resources.sources.base import Hierarchy
from kotolex.resources.sources.signals import Claim, Evidence, Reference, Signal, Step
from kotolex.resources.text.morphology import ordinary_words
from kotolex.resources.text.term import Term
from kotolex.resources.text.variants import same_word

REVIEWED_FILE = Path(__file__).parent.parent / "data" / "reviewed.tsv.gz"
"""A row for each word: its ``index_form``, normal form and then ``Word``'s lists."""
LIST_SEPARATOR = "|"
_WITH_A_NORMAL_FORM = re.compile("\n([^\t]++)\t([^\t]++)")
_SHARE_RIGHT = 0.9
SURE_FULL_FORM = "sure full form"
_FEW_SYNONYMS = 8
"""Words with more have several senses, so one cannot stand for another as a class."""


class Word(NamedTuple):
    """A row of the file."""

    text: str
    spellings: tuple[str, ...]
    """Those that no rule can tell."""
    close_synonyms: tuple[str, ...]
    loose_synonyms: tuple[str, ...]
    others: frozenset[str]
    """The words that it is not, of those that sort after it."""
    full_forms: tuple[str, ...]
    """What it nearly always abbreviates."""
    classes: tuple[str, ...]

    @property
    def synonyms(self) -> tuple[str, ...]:
        return self.spellings + self.close_synonyms + self.loose_synonyms


def index_form(term: Term) -> str:
    """購入する is filed under 購入, but 仕方ない as it stands."""
    return term.text if term.ending else term.base


class Reviewed(Hierarchy):
    """宿屋 is 旅館, 辞任 is not 解任, and a ヒラメ is a 魚."""

    name = "reviewed"
    refers_words = True

    def signals(self, a: Term, b: Term) -> Iterator[Signal]:
        if not (words_a := self._words(a)) or not (words_b := self._words(b)):
            return
        pairs = [(x, y) for x in words_a for y in words_b if y.text in x.synonyms or _differ(x, y)]
        own = [(x, y) for x, y in pairs if x.text == index_form(a) and y.text == index_form(b)]
        for x, y in own or pairs:
            claim, verdict = _verdict(x, y)
            first, second = sorted((x.text, y.text))
            yield self.signal(claim, f"{first} and {second} are model-labelled as {verdict}")

    def clues(self, term: Term) -> Iterable[str]:
        words = self._words(term)
        return [text for w in words for text in (w.text, *w.synonyms, *w.others)] if words else ()

    def keys(self, term: Term) -> Iterator[tuple[str, str]]:
        for word in self._words(term):
            for other in word.synonyms:
                yield (word.text, other) if word.text < other else (other, word.text)

    def names(self, term: Term) -> Iterator[str]:
        return (other for word in self._words(term) for other in word.synonyms)

    def vocabulary(self) -> Iterable[str]:
        return (text for text in _rows() if _word(text).synonyms)

    def references(self, term: Term) -> Iterator[Reference]:
        return (Reference(name, SURE_FULL_FORM) for name in sure_full_forms(term.text))

    def parents(self, term: Term) -> Iterator[Step]:
        for word in self._words(term):
            yield from (self._step(name, word.text, name) for name in word.classes)

    def children(self, term: Term, limit: int | None) -> Iterator[Step]:
        name = index_form(term)
        return (self._step(member, member, name) for member in _members().get(name, ()))

    def is_class(self, term: Term) -> bool:
        return bool(self._words(term))

    def class_names(self, term: Term) -> Mapping[str, tuple[Evidence, ...]]:
        return {
            other: (Evidence(self.name, f"{other} = {word.text}"),)
            for word in self._words(term)
            for other in (word.text, *word.spellings, *word.close_synonyms)
            if other in (word.text, *word.spellings)
            or len(word.synonyms) + len(_word(other).synonyms) <= _FEW_SYNONYMS
        }

    def _step(self, to: str, member: str, name: str) -> Step:
        return Step(to, (Evidence(self.name, f"{member} → {name} (model-labelled)"),), _SHARE_RIGHT)

    @kept_with_term
    def _words(self, term: Term) -> list[Word]:
        """Return the rows of the term and of its other spellings."""
        own = index_form(term)
        found = [own] if own in _rows() else []
        if term.entry and not term.ending:
            alike = [text for text in _spellings(term.norm) if text != own]
            if alike and _has_one_normal_form(term):
                found += [text for text in alike if _is_spelling_of(term, text)]
        return [_word(text) for text in found]


def is_reviewed(word: str) -> bool:
    return word in _rows()


def sure_full_forms(word: str) -> tuple[str, ...]:
    return _word(word).full_forms if word in _rows() else ()


def names_a_class(word: str) -> bool:
    return word in _members()


def _verdict(x: Word, y: Word) -> tuple[Claim, str]:
    if _differ(x, y):
        return Claim.NOT_SYNONYM, "different"
    if y.text in x.spellings:
        return Claim.VARIANT, "spellings of one word"
    if y.text in x.loose_synonyms:
        return Claim.LOOSE_SYNONYM, "loose synonyms"
    return Claim.SYNONYM, "synonyms"


def _differ(x: Word, y: Word) -> bool:
    return y.text in x.others or x.text in y.others


def _has_one_normal_form(term: Term) -> bool:
    """はし is three words, so it has the verdicts of none."""
    if term.kanji:
        return True
    return len({entry.norm for entry in ordinary_words(term.base)}) <= 1


def _is_spelling_of(term: Term, text: str) -> bool:
    other = Term(text)
    if term.text.isascii() != text.isascii():
        return False
    if not same_word(term, other) or not _has_one_normal_form(other):
        return False
    # 辛い is both からい and つらい, so a kana spelling takes only that of the usual reading.
    return bool(term.kanji) == bool(other.kanji) or Term(term.base).reading == other.reading


@cache
def _rows() -> dict[str, str]:
    lines = gzip.decompress(REVIEWED_FILE.read_bytes()).decode().removesuffix("\n").split("\n")
    return {line[: line.index("\t")]: line for line in lines}


def _spellings(norm: str) -> list[str]:
    """Return the words that have this normal form."""
    others = _other_spellings().get(norm, [])
    is_listed = _rows().get(norm, "").startswith("\t\t", len(norm))
    return sorted([norm, *others]) if is_listed else others


@cache
def _other_spellings() -> dict[str, list[str]]:
    spellings = defaultdict(list)
    for text, norm in _WITH_A_NORMAL_FORM.findall("\n".join(["", *_rows().values()])):
        spellings[norm].append(text)
    return spellings


@lru_cache(REMEMBERED_TERMS)
def _word(text: str) -> Word:
    spellings, close, loose, others, full_forms, classes = (
        tuple(field.split(LIST_SEPARATOR)) if field else ()
        for field in _rows()[text].split("\t")[2:]
    )
    return Word(text, spellings, close, loose, frozenset(others), full_forms, classes)


@cache
def _members() -> dict[str, list[str]]:
    members = defaultdict(list)
    for text, line in _rows().items():
        for name in line.rpartition("\t")[2].split(LIST_SEPARATOR):
            members[name].append(text)
    return members
