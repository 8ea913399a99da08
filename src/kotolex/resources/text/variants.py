"""Whether two terms are spellings of one word. The answer is by rule, and needs nothing built."""

import re
from enum import Enum

from kotolex.resources.text.look_alikes import only_look_alike
from kotolex.resources.text.morphology import homographs
from kotolex.resources.text.okurigana import differ_in_kana
from kotolex.resources.text.spelling import KANJI, KATAKANA_WORD, fold, normalize, respell
from kotolex.resources.text.term import Term

_SHORT_WORD, _LONG_LOANWORD = 10, 4
_SPELLED_OUT_LENGTH = re.compile(
    "ッ|(?<=[エケゲセゼテデネヘベペメレ])イ|(?<=[オコゴソゾトドノホボポモヨョロユュ])ウ"
)
_KANA_WORD = re.compile("[ぁ-ヿ]+")
_DRAWL = re.compile("(?<=.)[アイウエオッン]")
"""What speech adds to a word without making another: すげー, すっげえ."""


class Difference(Enum):
    """How two spellings differ, in the words that the evidence uses."""

    WIDTH = "character width or spacing"
    LETTERS = "kana, kanji form, numerals or separators"
    CASE_OR_VOWELS = "letter case or long vowels"
    LOANWORD = "another way to write the same sounds"
    INFLECTION = "inflection"
    OKURIGANA = "okurigana, or kana for kanji"


class NormalForm(Enum):
    """What it means that Sudachi normalises two terms alike."""

    ONE_WORD = ""
    OTHER_KANJI = ", but the kanji differ"
    OTHER_READING = ", but the readings differ"


def by_spelling(a: Term, b: Term) -> Difference | None:
    found = _difference(a, b)
    return found if found and not only_look_alike(a, b) else None


def _difference(a: Term, b: Term) -> Difference | None:
    if a.key == b.key:
        if a.text == b.text:
            return Difference.WIDTH
        return Difference.LETTERS if a.respelled == b.respelled else Difference.CASE_OR_VOWELS
    if a.ending != b.ending:
        return None
    if a.key[0] == b.key[0] and _respells_a_loanword(a, b):
        return Difference.LOANWORD
    if (a.base != a.text or b.base != b.text) and respell(a.base) == respell(b.base):
        return Difference.INFLECTION
    return Difference.OKURIGANA if differ_in_kana(a, b) else None


def loanword_key(term: Term) -> str | None:
    """Set aside how a loanword's long vowels and doubled consonants are written."""
    if len(term.key) < _LONG_LOANWORD or not KATAKANA_WORD.fullmatch(term.respelled):
        return None
    key = _SPELLED_OUT_LENGTH.sub("", term.key.replace("テイ", "チ").replace("デイ", "ジ"))
    return key if len(key) >= _LONG_LOANWORD else None


def _respells_a_loanword(a: Term, b: Term) -> bool:
    """レインコウト can only be レインコート, but two words of the dictionary are two."""
    if not (key := loanword_key(a)) or key != loanword_key(b) or a.may_inflect or b.may_inflect:
        return False
    known = [term.entry for term in (a, b) if term.entry and term.entry.known]
    return len(known) == 1 and known[0].pos[1] == "普通名詞"


def by_normal_form(a: Term, b: Term) -> NormalForm | None:
    if not _may_be_respellings(a, b) or a.norm_key != b.norm_key or a.ending != b.ending:
        return None
    if only_look_alike(a, b):
        return None
    if words_with_other_kanji(a, b):
        return NormalForm.OTHER_KANJI
    return NormalForm.OTHER_READING if _read_differently(a, b) else NormalForm.ONE_WORD


def same_word(a: Term, b: Term) -> bool:
    return bool(by_spelling(a, b)) or by_normal_form(a, b) is NormalForm.ONE_WORD


def spelled_alike(term: Term, stored: str) -> bool:
    """Confirm a name that was found under the term's folded key."""
    if normalize(stored) == term.text:
        return True
    return fold(stored) == term.key and not only_look_alike(term, Term(stored))


def _may_be_respellings(a: Term, b: Term) -> bool:
    """Rule out, without analysing them, compounds that differ at both ends in the same script."""
    return (
        a.key[0] == b.key[0]
        or a.key[-1] == b.key[-1]
        or (a.may_inflect and len(a.text) <= _SHORT_WORD)
        or (b.may_inflect and len(b.text) <= _SHORT_WORD)
        or a.text.isascii() != b.text.isascii()
        or bool(a.entry and b.entry)
    )


def words_with_other_kanji(a: Term, b: Term) -> list[tuple[str, str]]:
    """Of two terms that Sudachi normalises alike, return the words that choose another kanji."""
    if not _chooses_another_kanji(a, b):
        return []
    if len(a.stem) != len(b.stem) or len(a.stem) == 1:
        return [(a.base, b.base)]
    words = [(x.lemma, y.lemma) for x, y in zip(a.stem, b.stem, strict=True) if x.lemma != y.lemma]
    return [
        (x, y)
        for x, y in words
        if x.isalnum() and y.isalnum() and _chooses_another_kanji(Term(x), Term(y))
    ]


def _chooses_another_kanji(a: Term, b: Term) -> bool:
    """Sudachi normalises 盗る and 撮る alike, as one native word. The kanji says which is meant."""
    kanji_a, kanji_b = set(a.kanji), set(b.kanji)
    if kanji_a <= kanji_b or kanji_b <= kanji_a:
        return False
    if a.is_predicate or b.is_predicate or min(len(kanji_a), len(kanji_b)) == 1:
        return True
    return _is_also_a_name(a) and _is_also_a_name(b)  # 古川 and 古河


def _is_also_a_name(term: Term) -> bool:
    return any(entry.is_name and entry.norm == term.text for entry in homographs(term.text))


def _read_differently(a: Term, b: Term) -> bool:
    """からい and つらい are both written 辛い, and so normalised alike."""
    if len(a.stem) == len(b.stem):
        words = [(x.lemma, y.lemma, x.norm) for x, y in zip(a.stem, b.stem, strict=True)]
    else:
        words = [(a.base, b.base, a.norm)]
    return any(
        _KANA_WORD.fullmatch(x + y)
        and KANJI.search(norm)
        and _DRAWL.sub("", fold(x)) != _DRAWL.sub("", fold(y))
        for x, y, norm in words
    )
