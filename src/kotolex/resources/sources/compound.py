"""Compounds that are the same part by part."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, permutations, product
from typing import NamedTuple

from kotolex.resources.lazy import REMEMBERED_TERMS, kept_with_term
from kotolex.resources.sources.base import Thesaurus
from kotolex.resources.sources.reviewed import sure_full_forms
from kotolex.resources.sources.signals import Claim, Evidence, Signal
from kotolex.resources.sources.sudachi import full_forms
from kotolex.resources.store import sudachi_cache
from kotolex.resources.text.look_alikes import only_look_alike
from kotolex.resources.text.morphology import Token, short_units
from kotolex.resources.text.spelling import fold
from kotolex.resources.text.term import Term
from kotolex.resources.text.variants import same_word

_MAX_PARTS = 15
_MAX_READINGS = 16
_LETTERS_KEPT = 0.8


class Reading(NamedTuple):
    """A compound or a part with its abbreviations written out, and without its の."""

    text: str
    changes: tuple[tuple[str, str], ...] = ()


class Compound(Thesaurus):
    """国連大学 is 国際連合大学, and 憲法の改正 is 憲法改正."""

    name = "compound"

    def signals(self, a: Term, b: Term) -> Iterator[Signal]:
        if not _may_share_parts(a, b):
            return
        of_a, of_b = self._readings(a), self._readings(b)
        for key in sorted(of_a.keys() & of_b.keys()):
            changes = sorted(set(of_a[key].changes) ^ set(of_b[key].changes))
            details = [f"{short} = {full}" for short, full in changes]
            if a.text.count("の") != b.text.count("の"):
                if _keeps_its_genitive(a, b) or _keeps_its_genitive(b, a):
                    return
                details.append("の left out")
            x, y = Term(of_a[key].text), Term(of_b[key].text)
            if details and not only_look_alike(x, y):
                evidence = Evidence(self.name, ", ".join(details))
                yield Signal(Claim.SAME_PARTS, (evidence,), needs=tuple(changes))

    def clues(self, term: Term) -> Iterable[str]:
        return ()

    def keys(self, term: Term) -> Iterable[str]:
        return self._readings(term)

    def names(self, term: Term) -> Iterator[str]:
        if not _is_compound(term) or term.base != term.text:
            return
        # 民主 can mean 民主党, but 民主党化 is no word, so only sure abbreviations make names.
        for reading in self._readings(term).values():
            if all(full in sure_full_forms(short) for short, full in reading.changes):
                yield reading.text
        for token in term.stem:
            for group in token.groups:
                for member in sudachi_cache.members(group):
                    if token.norm in sure_full_forms(member.word):
                        yield term.text.replace(token.surface, member.word, 1)

    @kept_with_term
    def _readings(self, term: Term) -> dict[str, Reading]:
        if not _is_compound(term):
            return {}
        readings = _joined([_readings_of(part) for part in _without_genitive(term.stem)])
        return {
            fold(reading.text): reading
            for reading in reversed(readings)
            if not _says_twice(term, [full for _, full in reading.changes])
        }


def _says_twice(term: Term, written_out: list[str]) -> bool:
    """不可欠 is short for 必要不可欠, but not inside it."""
    return any(full in term.text for full in written_out) or any(
        a != b and a in b for a, b in permutations(written_out, 2)
    )


def _is_compound(term: Term) -> bool:
    return len(term.stem) <= _MAX_PARTS and (len(term.stem) > 1 or len(term.units) > 1)


def _may_share_parts(a: Term, b: Term) -> bool:
    if (a.key[0] != b.key[0] and a.key[-1] != b.key[-1]) or a.ending != b.ending or a.key == b.key:
        return False
    letters_a, letters_b = set(a.norm_key), set(b.norm_key)
    if len(letters_a & letters_b) < _LETTERS_KEPT * min(len(letters_a), len(letters_b)):
        return False
    if a.entry and b.entry and not set(a.groups).isdisjoint(b.groups):
        return False  # the dictionary ties the wholes
    return _is_compound(a) and _is_compound(b)


def _readings_of(token: Token) -> list[Reading]:
    units = short_units(token)
    readings = _joined([_readings_of(unit) for unit in units]) if len(units) > 1 else []
    # A country's short name outlives its states: 中国の歴史 is not 中華人民共和国の歴史.
    groups = () if token.pos[3] == "国" else tuple(token.groups)
    return [*_spelled_out(token.surface, token.norm, groups), *readings]


@lru_cache(REMEMBERED_TERMS)
def _spelled_out(surface: str, norm: str, groups: tuple[int, ...]) -> list[Reading]:
    is_respelling = surface != norm and surface.isalpha() and same_word(Term(surface), Term(norm))
    own = norm if is_respelling and not norm.isdigit() else surface
    return [Reading(own), *(Reading(full, ((own, full),)) for full in full_forms(own, groups))]


def _joined(parts: list[list[Reading]]) -> list[Reading]:
    return [
        Reading(
            "".join([part.text for part in chosen]),
            tuple(change for part in chosen for change in part.changes),
        )
        for chosen in islice(product(*parts), _MAX_READINGS)
    ]


def _without_genitive(parts: list[Token]) -> list[Token]:
    """憲法の改正 is 憲法改正, but 日本の銀行 is not 日本銀行, nor 本の店 a 本店."""
    kept = parts[:1]
    for before, part, after in zip(parts, parts[1:], parts[2:], strict=False):
        if part.surface != "の" or not (_is_long_noun(before) and _is_long_noun(after)):
            kept.append(part)
    return kept + parts[1:][-1:]


def _is_long_noun(token: Token) -> bool:
    return token.pos[1] == "普通名詞" and len(token.surface) > 1


def _keeps_its_genitive(phrase: Term, compound: Term) -> bool:
    """A name is not the phrase that its words would make."""
    has_more = phrase.text.count("の") > compound.text.count("の")
    return has_more and any(token.is_name for token in compound.stem)
