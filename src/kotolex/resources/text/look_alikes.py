"""Where the differences that spelling keys drop are just what sets two words apart."""

import re

from kotolex.resources.text.morphology import Token, homographs
from kotolex.resources.text.numerals import KANJI_NUMERALS
from kotolex.resources.text.spelling import (
    KANJI,
    KATAKANA_WORD,
    TO_KATAKANA,
    case_matters,
    fold,
    respell,
)
from kotolex.resources.text.term import Term

_KANJI_NUMBER = re.compile(f"[{KANJI_NUMERALS}]+")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_KANA_SOUND = re.compile("[ァ-ヴー]")
_MUNICIPALITY = tuple("市区町村郡")
_SHORT_LOANWORD = 3


def only_look_alike(a: Term, b: Term) -> bool:
    if a.text == b.text:
        return False
    return (
        case_matters(a.text, b.text)
        or _numeral_in_a_word(a, b)
        or _numeral_in_a_word(b, a)
        or _different_places(a, b)
        or _script_and_sound_differ(a, b)
        or (a.respelled != b.respelled and _long_vowel_matters(a, b))
    )


def _numeral_in_a_word(term: Term, other: Term) -> bool:
    """The 五十 of 五十嵐 is no number, so it cannot be written 50."""
    own, others = (_KANJI_NUMBER.findall(t.text.replace("萬", "万")) for t in (term, other))
    # With no numeral in the other, it is another matter: いがらし is 五十嵐.
    if not own or own == others or not (others or any(map(str.isdigit, other.text))):
        return False
    for unit in term.units:
        number = _KANJI_NUMBER.search(unit.surface)
        if not number or number[0] in others or unit.pos[1] == "数詞" or not unit.known:
            continue
        if number[0] == unit.surface and not unit.is_name:  # 伍, which Sudachi takes for a noun
            continue
        counters = homographs(unit.surface[number.end() :])
        if (
            unit.is_name and number[0] in own
        ):  # 三本 is a surname, but far more often three of something
            is_count = unit.pos[3] == "姓" and any("助数詞" in entry.pos[2] for entry in counters)
        else:
            is_count = any("助数詞" in e.pos[2] or e.pos[0] == "接尾辞" for e in counters)
            is_count = is_count or (not unit.is_name and term.reading == other.reading)  # 一塁
        if not is_count and (unit.is_name or term.key == other.key):
            return True
    return False


def _different_places(a: Term, b: Term) -> bool:
    """A municipality has one official spelling, so 鹿島市 and 鹿嶋市 are two."""
    if not (a.text.endswith(_MUNICIPALITY) and b.text.endswith(_MUNICIPALITY)):
        return False
    if KANJI.findall(a.text) == KANJI.findall(b.text) or not (a.entry and b.entry):
        return False
    return a.entry.pos[2] == b.entry.pos[2] == "地名" and a.norm != b.norm


def _script_and_sound_differ(a: Term, b: Term) -> bool:
    """Either alone is a way of writing. Both at once make another word: ファン, ふあん."""
    if a.key != b.key or len(_HIRAGANA.findall(a.text)) == len(_HIRAGANA.findall(b.text)):
        return False
    if not (KATAKANA_WORD.search(a.text) or KATAKANA_WORD.search(b.text)):
        return False
    sounds_a, sounds_b = (_KANA_SOUND.findall(t.text.translate(TO_KATAKANA)) for t in (a, b))
    if sounds_a == sounds_b or not (_has_a_native_word(a) or _has_a_native_word(b)):
        return False
    return a.norm != b.norm and not any("ケ" in t.text or "ヶ" in t.text for t in (a, b))


def _has_a_native_word(term: Term) -> bool:
    """Tell a word or a particle in hiragana from a loanword spelled out in it."""
    if term.entry and term.entry.known:
        return bool(KANJI.search(term.norm))
    return term.tokens[-1].pos[0] == "助詞" and bool(KATAKANA_WORD.search(term.text))


def _long_vowel_matters(a: Term, b: Term) -> bool:
    if "ー" not in a.respelled and "ー" not in b.respelled:
        return False
    runs_a, runs_b = (set(KATAKANA_WORD.findall(term.respelled)) for term in (a, b))
    if a.key == b.key and any(
        len(run.replace("ー", "")) < _SHORT_LOANWORD for run in runs_a ^ runs_b
    ):
        return a.norm != b.norm
    return any(_different_loanwords(x, y) for x in _loanwords(a) for y in _loanwords(b))


def _loanwords(term: Term) -> list[Token]:
    words = (*term.tokens, *term.units)
    return [word for word in words if word.known and KATAKANA_WORD.fullmatch(word.surface)]


def _different_loanwords(x: Token, y: Token) -> bool:
    if x.norm == y.norm or respell(x.surface) == respell(y.surface):
        return False
    key = fold(x.surface)
    if key != fold(y.surface):
        return False
    if len(key) <= _SHORT_LOANWORD or abs(len(x.surface) - len(y.surface)) > 1:
        return True
    return x.pos[1] == y.pos[1] == "普通名詞" and x.surface.rstrip("ー") != y.surface.rstrip("ー")
