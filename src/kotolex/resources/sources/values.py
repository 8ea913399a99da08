"""Terms that differ only in how they write a value."""

import re
from collections.abc import Iterable, Iterator

from kotolex.resources.lazy import kept_with_term
from kotolex.resources.sources.base import Thesaurus
from kotolex.resources.sources.signals import Claim, Signal
from kotolex.resources.text.look_alikes import only_look_alike
from kotolex.resources.text.numerals import NEEDS_REWRITING, arabic_numerals
from kotolex.resources.text.spelling import fold, normalize
from kotolex.resources.text.term import Term
from kotolex.resources.text.values import by_value, eras_in

_HINT = re.compile("[0-9ivx]|元年")
_ROMAN_SIGN = re.compile("(?<![Ⅹ])[ⅠⅤⅩ](?![Ⅰ-Ⅻ])")
_ROMAN_VALUES = {"Ⅰ": "1", "Ⅴ": "5", "Ⅹ": "10"}


class Values(Thesaurus):
    """令和元年 is 2019年, 5km is 5キロメートル, and Ⅱ型 is 2型."""

    name = "values"

    def signals(self, a: Term, b: Term) -> Iterator[Signal]:
        if a.key == b.key or not (_HINT.search(a.key) and _HINT.search(b.key)):
            return
        x, y = self._rewritten(a), self._rewritten(b)
        if fold(x) != fold(y) or only_look_alike(Term(x), Term(y)):
            return
        if _counts_with_a_word(a) or _counts_with_a_word(b):
            return
        eras_a, eras_b = eras_in(a.text), eras_in(b.text)
        if eras_a and eras_b and eras_a != eras_b:
            yield self.signal(Claim.RELATED, f"two parts of {x}")  # 昭和64年 and 平成元年
        else:
            yield self.signal(Claim.VARIANT, f"both are {min(x, y)}")

    def clues(self, term: Term) -> Iterable[str]:
        return ["a value"] if _HINT.search(term.key) else ()

    def keys(self, term: Term) -> Iterable[str]:
        return [fold(self._rewritten(term))] if _HINT.search(term.key) else []

    def names(self, term: Term) -> Iterable[str]:
        """The 一 of 一方的 is part of a word, which no one writes as 1方的."""
        if not _HINT.search(term.key):
            return []
        words = (unit.surface for unit in term.units if unit.pos[1] != "数詞")
        return [] if any(map(NEEDS_REWRITING.search, words)) else [self._rewritten(term)]

    @kept_with_term
    def _rewritten(self, term: Term) -> str:
        # As a sign of its own, Ⅴ is surely a numeral, where the letter V is not.
        written = _ROMAN_SIGN.sub(lambda found: _ROMAN_VALUES[found[0]], term.written)
        return by_value(normalize(written))


def _counts_with_a_word(term: Term) -> bool:
    """The 八 of a name such as 八名 is no number."""
    if arabic_numerals(term.text) == term.text:
        return False
    return any(
        unit.is_name and arabic_numerals(unit.surface) != unit.surface for unit in term.units
    )
