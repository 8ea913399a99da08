"""Names of organisations, with and without their legal form."""

from collections.abc import Iterable, Iterator

from kotolex.resources.lazy import remembered
from kotolex.resources.sources.base import Thesaurus
from kotolex.resources.sources.signals import Claim, Signal
from kotolex.resources.text.legal_forms import HINT, LegalName, legal_name
from kotolex.resources.text.term import Term
from kotolex.resources.text.variants import NormalForm, by_normal_form, by_spelling

_LARGE_KANA = str.maketrans("ャュョッ", "ヤユヨツ")
"""Older companies are registered without small kana, as キヤノン is."""


class Organisations(Thesaurus):
    """株式会社青空商事 is ㈱青空商事 and 青空商事, but not 有限会社青空商事."""

    name = "organisations"

    def signals(self, a: Term, b: Term) -> Iterator[Signal]:
        if not (HINT.search(a.text) or HINT.search(b.text)):
            return
        (x, name_a), (y, name_b) = self._split(a), self._split(b)
        if not (x.form or y.form) or not _same_name(name_a, name_b):
            return
        if not (x.form and y.form):
            yield self.signal(Claim.SAME_ORGANISATION, f"the name without {x.form or y.form}")
        elif x.form != y.form:
            forms = " and ".join(sorted((x.form, y.form)))
            yield self.signal(Claim.NOT_SYNONYM, f"one name, but the legal forms are {forms}")
        elif x.leads != y.leads:
            yield self.signal(Claim.NOT_SYNONYM, f"one name, but {x.form} stands at either end")
        else:
            yield self.signal(Claim.VARIANT, f"the legal form {x.form}")

    def keys(self, term: Term) -> Iterable[str]:
        name = self._split(term)[1] if HINT.search(term.text) else term
        return name.key.translate(_LARGE_KANA), name.norm_key

    def names(self, term: Term) -> Iterable[str]:
        found, _ = self._split(term)
        return [*found.spellings(), found.name] if found.form else []

    @remembered
    def _split(self, term: Term) -> tuple[LegalName, Term]:
        found = legal_name(term.text)
        return found, Term(found.name) if found.form else term


def _same_name(a: Term, b: Term) -> bool:
    """A registered name keeps its kanji, so 株式会社さくら is not 株式会社桜."""
    if a.key == b.key:
        return bool(by_spelling(a, b))
    if a.text.translate(_LARGE_KANA) == b.text.translate(_LARGE_KANA):
        return True
    same_letters = a.kanji == b.kanji and a.text.isascii() == b.text.isascii()
    return same_letters and by_normal_form(a, b) is NormalForm.ONE_WORD
