"""Rough pronunciations, to tell whether two titles spell the same foreign name."""

import re
import unicodedata
from functools import lru_cache

from kotolex.resources.text.spelling import LETTER_NAMES, fold, letter_table

_ROWS = {
    "": "アイウエオヤユヨャュョワヲッー",
    "k": "カキクケコガギグゲゴ", "s": "サシスセソザジズゼゾチツ",
    "t": "タテトダデド", "n": "ナニヌネノン", "h": "ハヒフヘホ", "b": "バビブベボパピプペポ",
    "m": "マミムメモ", "r": "ラリルレロ",
}  # fmt: skip
_KANA = letter_table({ord(kana): sound or None for sound, row in _ROWS.items() for kana in row})
_SPELLINGS = {
    "tch": "s", "sch": "s", "tion": "sn", "ture": "s", "ph": "h", "th": "s", "sh": "s", "ch": "s",
    "ts": "s", "tz": "s", "dg": "s", "gh": "", "ck": "k", "wh": "", "x": "ks",
}  # fmt: skip
_SPELLING = re.compile("|".join(_SPELLINGS))
_LATIN = str.maketrans("cgqzjdfpvl", "kkkssthbbr", "aeiouwy")
_DOUBLED = re.compile(r"(.)(?=\1)")
_LATIN_LETTER, _ACCENT = re.compile("[a-zà-ɏ]"), re.compile("[\u0300-\u036f]")
_SILENT_R, _SOFT_C_OR_G = re.compile("(?<=[aeiou])r+(?![aeiouy])"), re.compile("[cg](?=[eiy])")


@lru_cache(maxsize=16)
def consonants(key: str) -> set[str]:
    """Return the consonant outlines of a folded title: Venom and ヴェノム both give ``bnm``."""
    key = key.replace("ング", "ンク")
    if not _LATIN_LETTER.search(key):
        return {_outline(key)}
    plain = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", key)))
    spelled = _SPELLING.sub(lambda found: _SPELLINGS[found[0]], plain)
    english = _SILENT_R.sub("", _SOFT_C_OR_G.sub("s", spelled))
    forms = {
        spelled,
        english,
        plain.replace("ch", "k").replace("th", "t").replace("w", "v").replace("j", ""),
    }
    if len(key) <= 6:
        forms.add(fold(plain.translate(LETTER_NAMES)))
    return {_outline(form.translate(_LATIN)) for form in forms}


@lru_cache(maxsize=4096)
def first_consonant(letter: str) -> str:
    """The outlines are sorted, or a tie would fall by hash order and differ between runs."""
    return min(sorted(consonants(letter)), key=len)[:1]


def _outline(text: str) -> str:
    return _DOUBLED.sub("", text.translate(_KANA).replace("mb", "nb"))
