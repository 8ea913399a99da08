"""Sudachi's normalised forms and synonym groups."""

from collections.abc import Hashable, Iterable, Iterator

from kotolex.resources.sources.base import Thesaurus
from kotolex.resources.sources.signals import Claim, Reference, Signal
from kotolex.resources.store import sudachi_cache
from kotolex.resources.text.spelling import KATAKANA_WORD, ends_of, fold, is_subsequence
from kotolex.resources.text.term import Term
from kotolex.resources.text.variants import NormalForm, by_normal_form, words_with_other_kanji

NORMAL_FORM, FULL_FORM, OWN_NAME = "normal form", "full form", "own name"
_MANY_GROUPS = 3


class Sudachi(Thesaurus):
    """問合せ is 問い合わせ, and 国保 shares a group with 国民健康保険."""

    name = "sudachi"
    refers_words = True

    def signals(self, a: Term, b: Term) -> Iterator[Signal]:
        if form := by_normal_form(a, b):
            detail = f"normalised form {min(a.norm, b.norm)}{form.value}"
            if form is NormalForm.ONE_WORD:
                yield self.signal(Claim.LOOSE_SPELLING, detail)
            elif form is NormalForm.OTHER_READING:
                yield self.signal(Claim.NOT_SYNONYM, detail)
            else:
                related = self.signal(Claim.RELATED, detail, "normalised alike")
                yield related
                if len(a.stem) == len(b.stem) > 1:  # 年をとる is 歳をとる if 年 is 歳
                    needs = tuple(words_with_other_kanji(a, b))
                    yield related._replace(claim=Claim.SAME_PARTS, needs=needs)
            return
        shared = set(a.groups).intersection(b.groups) if a.entry or b.entry else None
        # Words with one key are one entry of the dictionary, and spelling has judged them.
        if shared and not (a.ending or b.ending or a.key == b.key or a.norm_key == b.norm_key):
            yield self._tie(a, b, shared)

    def _tie(self, a: Term, b: Term, shared: set[int]) -> Signal:
        """Sudachi omits its never-expand flags, but those are mostly on words of several groups."""
        others = [min(len(term.groups) - len(shared), _MANY_GROUPS) for term in (a, b)]
        if (len(a.key), a.key) > (len(b.key), b.key):
            others.reverse()
        return self.signal(
            Claim.TIE,
            f"synonym group {min(shared)}",
            "group",
            f"other groups of the shorter={others[0]}",
            f"other groups of the longer={others[1]}",
            f"groups shared={min(len(shared), 2)}",
        )

    def clues(self, term: Term) -> Iterable[Hashable]:
        if term.may_be_one_word or term.text.isascii():
            return *ends_of(term.norm_key), *term.groups
        return ()

    def keys(self, term: Term) -> Iterable[Hashable]:
        return term.norm_key, *term.groups

    def names(self, term: Term) -> Iterator[str]:
        if not term.ending:
            if all(token.known for token in term.stem):  # or it is a name, and cut at random
                yield term.norm
            for group in term.groups:
                yield from (member.word for member in sudachi_cache.members(group))

    def vocabulary(self) -> Iterable[str]:
        return sudachi_cache.normal_forms()

    def references(self, term: Term) -> Iterator[Reference]:
        """Only names, abbreviations and odd spellings are worth finding, not every word."""
        entry = term.entry
        if not entry or entry.pos[0] != "名詞" or not entry.known or term.base != term.text:
            return
        if full := [name for name in full_forms(term.norm, term.groups) if _is_long(name, term)]:
            yield from (Reference(name, FULL_FORM) for name in full)
        elif term.norm != term.text and _is_plain_respelling(term):
            yield Reference(term.norm, NORMAL_FORM)
        elif term.groups and (entry.is_name or len(term.units) > 1):
            yield Reference(term.text, OWN_NAME)


def full_forms(norm: str, groups: Iterable[int]) -> list[str]:
    """Return the words of these groups that ``norm`` abbreviates: 国際連合 for 国連."""
    short = fold(norm)
    # One letter for a word (米 for 米国) has too many other readings.
    members = [m for group in groups for m in sudachi_cache.members(group) if len(short) > 1]
    longer = [m for m in members if len(fold(m.norm)) > len(short)]
    return sorted({m.norm for m in longer if is_subsequence(short, fold(m.word))})


def _is_long(full: str, short: Term) -> bool:
    """A noun with one letter less is mostly a word of its own, as 対策 is beside 対応策."""
    return full[-1] > "ん" and len(full) > len(short.text) + 1


def _is_plain_respelling(term: Term) -> bool:
    """Sudachi also normalises to kanji that no one writes, and English to katakana."""
    if term.kanji:
        return term.kanji == Term(term.norm).kanji
    return bool(KATAKANA_WORD.fullmatch(term.text) and KATAKANA_WORD.fullmatch(term.norm))
