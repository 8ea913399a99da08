"""Spellings of one word, and opposites that show in the writing."""

from collections.abc import Hashable, Iterable, Iterator

from kotolex.resources.sources.base import Thesaurus
from kotolex.resources.sources.signals import Claim, Signal
from kotolex.resources.text.okurigana import kana_keys
from kotolex.resources.text.opposites import OPPOSED_KANJI, differing_kanji, negated_by_prefix
from kotolex.resources.text.spelling import HIRAGANA_WORD, ends_of, fold
from kotolex.resources.text.term import Term
from kotolex.resources.text.variants import Difference, by_spelling, loanword_key

_CLAIMS = {Difference.WIDTH: Claim.SAME_TEXT, Difference.LETTERS: Claim.RESPELLING}


class Spelling(Thesaurus):
    """福澤諭吉 is 福沢諭吉, and 輸入 is the opposite of 輸出."""

    name = "spelling"

    def signals(self, a: Term, b: Term) -> Iterator[Signal]:
        if difference := by_spelling(a, b):
            yield self.signal(_CLAIMS.get(difference, Claim.LOOSE_SPELLING), difference.value)
        elif negated_by_prefix(a.text, b.text):
            yield self.signal(Claim.OPPOSITE, "a negating prefix")
        elif (pair := differing_kanji(a, b)) in OPPOSED_KANJI:
            yield self.signal(Claim.OPPOSITE, f"they differ only in {pair}")

    def clues(self, term: Term) -> Iterable[Hashable] | None:
        if term.may_inflect:  # a word all in kana may be the reading of any other
            return ends_of(fold(term.base)) if term.kanji else None
        if term.text[-1] == "ー" and HIRAGANA_WORD.fullmatch(term.text):
            return None
        return ["one letter"] if len(term.text) == 1 else ()

    def keys(self, term: Term) -> Iterator[Hashable]:
        yield term.key
        if term.base != term.text:
            yield fold(term.base)
        if key := loanword_key(term):
            yield key
        yield from kana_keys(term)
