"""Names of organisations, with and without their legal form."""

import re
from collections.abc import Hashable, Iterable, Iterator

from kotolex.resources.lazy import kept_with_term
from kotolex.resources.sources.base import Thesaurus
from kotolex.resources.sources.signals import Claim, Signal
from kotolex.resources.text.legal_forms import HINT, LegalName, legal_name
from kotolex.resources.text.spelling import LETTER_NAMES, respell
from kotolex.resources.text.term import Term
from kotolex.resources.text.variants import NormalForm, by_normal_form, by_spelling

_INITIALS = re.compile("(?<![A-Za-z])[A-Z]{1,5}(?![A-Za-z])")
_LARGE_KANA = str.maketrans("ャュョッ", "ヤユヨツ")
"""Older companies are registered without small kana, as キヤノン is."""


class Organisations(Thesaurus):
    """株式会社青空商事 is ㈱青空商事 and 青空商事, but not 有限会社青空商事."""

    name = "organisations"

    def signals(self, a: Term, b: Term) -> Iterator[Signal]:
        if not (HINT.search(a.text) or HINT.search(b.text)):
            return
        (x, name_a), (y, name_b) = self._split(a), self._split(b)
        if not (x.form or y.form):
            return
        if _same_name(name_a, name_b):
            yield self._by_forms(x, y)
        elif (
            _is_a_brand(name_a) and _is_a_brand(name_b) and set(name_a.groups) & set(name_b.groups)
        ):
            yield self._by_forms(x, y)._replace(needs=((x.name, y.name),))

    def _by_forms(self, x: LegalName, y: LegalName) -> Signal:
        if not (x.form and y.form):
            return self.signal(Claim.SAME_ORGANISATION, f"the name without {x.form or y.form}")
        if x.form != y.form:
            forms = " and ".join(sorted((x.form, y.form)))
            return self.signal(Claim.NOT_SYNONYM, f"one name, but the legal forms are {forms}")
        if x.leads != y.leads:
            return self.signal(Claim.NOT_SYNONYM, f"one name, but {x.form} stands at either end")
        return self.signal(Claim.VARIANT, f"the legal form {x.form}")

    def clues(self, term: Term) -> Iterable[str] | None:
        return None if HINT.search(term.text) and self._split(term)[0].form else ()

    def keys(self, term: Term) -> Iterable[Hashable]:
        name = self._split(term)[1] if HINT.search(term.text) else term
        return (
            name.key,
            name.norm_key,
            _as_registered(name),
            *(name.groups if _is_a_brand(name) else ()),
        )

    def names(self, term: Term) -> Iterable[str]:
        found, _ = self._split(term)
        return [*found.spellings(), found.name] if found.form else []

    def _split(self, term: Term) -> tuple[LegalName, Term]:
        found, name = self._parts(term)
        return found, name or term

    @kept_with_term
    def _parts(self, term: Term) -> tuple[LegalName, Term | None]:
        """A term that kept itself would wait for the cycle collector."""
        found = legal_name(term.text)
        return found, Term(found.name) if found.form else None


def _same_name(a: Term, b: Term) -> bool:
    """A registered name keeps its kanji, so 株式会社さくら is not 株式会社桜."""
    if a.key == b.key:
        return bool(by_spelling(a, b))
    if _as_registered(a) == _as_registered(b):
        return True
    return a.kanji == b.kanji and by_normal_form(a, b) is NormalForm.ONE_WORD


def _as_registered(name: Term) -> str:
    """Until 2002 a name could hold no Latin letter, so JSP is registered as ジェイエスピー."""
    spelled, initials = _INITIALS.subn(
        lambda found: found[0].lower().translate(LETTER_NAMES), name.text
    )
    return (
        (respell(spelled) if initials else name.respelled)
        .translate(_LARGE_KANA)
        .replace("エイ", "エー")
    )


def _is_a_brand(name: Term) -> bool:
    return name.entry is not None and name.entry.pos[1:3] == ("固有名詞", "一般")
