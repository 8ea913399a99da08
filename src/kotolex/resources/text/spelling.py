"""Spelling keys, from the most faithful to the loosest.

``normalize`` removes what no writer means. ``respell`` also removes the choices that never change
a word. ``fold`` also drops case and long vowels, which sometimes do (mW/MW, ビル/ビール), so it
only proposes candidates. Lexicons store ``fold`` keys: a change to it changes their format.
"""

import re
from collections.abc import Mapping
from unicodedata import is_normalized
from unicodedata import normalize as unicode_normalize

from kotolex.resources.text.kanji import MODERN_KANJI, RADICALS
from kotolex.resources.text.numerals import KANJI_NUMERALS, arabic_numerals

_EVERY_LETTER: list[int | str | None] = list(range(0x10000))


def letter_table(changes: Mapping[int, int | str | None]) -> list[int | str | None]:
    """``str.translate`` is several times faster through a list than a dict that mostly misses."""
    table = _EVERY_LETTER.copy()
    for code, letter in changes.items():
        if code < len(table):
            table[code] = letter
    return table


KANJI_CHARS = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff々〆"
KANJI = re.compile(f"[{KANJI_CHARS}]")
HIRAGANA_WORD = re.compile("[ぁ-ゖー]+")
KANJI_WORD = re.compile(f"[{KANJI_CHARS}]+")
KATAKANA_WORD = re.compile("[ァ-ヺー]+")
_KATAKANA_FOR = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
TO_KATAKANA = letter_table(_KATAKANA_FOR)
_LETTERS_READ_OUT = """
エー ビー シー ディー イー エフ ジー エイチ アイ ジェイ ケー エル エム エヌ オー ピー キュー アール
エス ティー ユー ブイ ダブリュー エックス ワイ ゼット
"""
LETTER_NAMES = dict(enumerate(_LETTERS_READ_OUT.split(), ord("a")))

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\xad\u200b-\u200f\u202a-\u202e\u2060\ufe00-\ufe0f\ufeff\ud800-\udfff"
    "\U000e0100-\U000e01ef]"
)
_DASHES = "‐‑‒–—―−─━⁃"
_UNTIDY = re.compile(_INVISIBLE.pattern[:-1] + rf"\s⺀-⻳〜~ー{_DASHES}-](?<![ぁ-ヿ]ー)")
_EXPONENT = re.compile("(?<=[0-9０-９])(?=[⁰¹²³⁴-⁹⁻])")
# NFKC would run ①② together as 12, and ⅠⅡ as III. ⅩⅢ is one numeral.
_ENCLOSED = "①-⑳⓪㉑-㉟㊱-㊿½⅓⅔¼¾㊀-㊉"
_NUMERALS_TOUCH = re.compile(
    f"(?<=[0-9０-９{_ENCLOSED}])(?=[{_ENCLOSED}])|(?<=[{_ENCLOSED}])(?=[0-9０-９])|(?<=[Ⅰ-Ⅸ])(?=[Ⅰ-Ⅻ])"
)
_LOOK_ALIKES = letter_table({**RADICALS, ord("゛"): "\u3099", ord("゜"): "\u309a"})
_DASH_FOR_VOWEL = re.compile(
    rf"(?:(?<=[ァ-ヂツ-ヲヴ])[{_DASHES}-]|(?<=[ぁ-ぢつ-をァ-ヂツ-ヲヴ])[〜~])(?![ A-Za-z0-9])"
)
_VOWEL_FOR_DASH = re.compile("(?<![ぁ-ヿ])ー")
_LETTERS: dict[int, int | str] = {
    **_KATAKANA_FOR,
    **MODERN_KANJI,
    **str.maketrans("ヂぢヅづヰゐヱゑヵゕヶゖ", "ジジズズイイエエカカケケ"),
    **str.maketrans("ァぁィぃゥぅェぇォぉ", "アアイイウウエエオオ"),
    **str.maketrans(_DASHES, "-" * len(_DASHES)),
    **str.maketrans("〜゠·•’", "~=・・'"),
}
_LETTER_TABLE = letter_table(_LETTERS)
_RARE_LETTERS = re.compile("[\U00010000-\U0003ffff]")
_RULE_TRIGGER = re.compile(f"[ヴ々ゝヽゞヾ・= 0-9{KANJI_NUMERALS}\U00010000-\U0003ffff-]")
_V_SOUNDS = {
    "ヴア": "バ",
    "ヴイ": "ビ",
    "ヴエ": "ベ",
    "ヴオ": "ボ",
    "ヴユ": "ビュ",
    "ヴュ": "ビュ",
    "ヴ": "ブ",
}
_V_SOUND = re.compile("ヴ[アイエオユュ]?")
_REPEAT = re.compile("(.)[々ゝヽ]")
_VOICED_REPEAT = re.compile("(.)[ゞヾ]")
_COUNTER = re.compile("[ケガ箇個](?<=[0-9数何].)(?=[月年国所条])")
_GENITIVE_KE = re.compile(f"(?<=[{KANJI_CHARS}])(?:ヶ(?![ァ-ー])|ケ(?=[{KANJI_CHARS}]))")
_RANGE = re.compile("(?<=[0-9])~(?=[0-9])")
_BETWEEN_ROMAN = re.compile(
    r"([ivxIVX](?<![A-Za-z].)[ivxIVX]{0,3})[・= -]+(?=[ivxIVX]{1,4}(?![A-Za-z]))"
)
# A separator between digits is part of a number (1・5), and an outer one is a sign (-1, A-).
_SEPARATOR = re.compile(r"[・= -](?:(?<=[^\W\d].)[・= -]*+(?=\w)|(?<=\d.)[・= -]*+(?=[^\W\d]))")
_QUALIFIER = re.compile(r"(?<=.) \([^()]+\)$")
_LATIN_RUN = re.compile("[A-Za-z]+")


def normalize(text: str) -> str:
    """Unify width and white space, and mend slips: ``ﾋﾞ－ﾙ`` gives ``ビール``."""
    if is_normalized("NFKC", text) and not _UNTIDY.search(text):
        return text
    text = _INVISIBLE.sub("", text).translate(_LOOK_ALIKES)
    text = _NUMERALS_TOUCH.sub("・", _EXPONENT.sub("^", text))
    text = " ".join(unicode_normalize("NFKC", text).split())
    return _DASH_FOR_VOWEL.sub("ー", _VOWEL_FOR_DASH.sub("-", text))


def respell(text: str) -> str:
    """Unify kana script, old kanji, ヴ, numerals and separators in normalized text."""
    if "ヶ" in text or "ケ" in text:
        text = _GENITIVE_KE.sub("ガ", text)
    text = text.translate(_LETTER_TABLE)
    if not _RULE_TRIGGER.search(text):
        return _COUNTER.sub("カ", text) if "数" in text or "何" in text else text
    if _RARE_LETTERS.search(text):
        text = text.translate(MODERN_KANJI)
    text = arabic_numerals(text)
    if "ヴ" in text:
        text = _V_SOUND.sub(lambda found: _V_SOUNDS[found[0]], text)
    if "々" in text or "ゝ" in text or "ヽ" in text:
        text = _REPEAT.sub(r"\1\1", text)
    if "ゞ" in text or "ヾ" in text:
        voiced = unicode_normalize("NFC", _VOICED_REPEAT.sub("\\1\\1\u3099", text))
        text = voiced.replace("\u3099", "").translate(_LETTER_TABLE)
    if "~" in text:
        text = _RANGE.sub("-", text)
    text = _COUNTER.sub("カ", text)
    return _SEPARATOR.sub("", _BETWEEN_ROMAN.sub(_kept_apart, text))


def _kept_apart(numeral: re.Match[str]) -> str:
    return f"{numeral[1]}/"


def loosen(respelled: str) -> str:
    return respelled.replace("ー", "").lower() or respelled


def fold(text: str) -> str:
    """Return the key that all spellings of a term share: ``サーサーン朝`` gives ``ササン朝``."""
    return loosen(respell(normalize(text)))


def ends_of(key: str) -> list[str]:
    """Return the first letter and the last, marked so that one is not taken for the other."""
    return [key[:1], key[-1:] + "$"]


def bare_title(title: str) -> str:
    """Drop a Wikipedia qualifier: ``マーキュリー (神)`` gives ``マーキュリー``."""
    return _QUALIFIER.sub("", title) if title[-1:] == ")" else title


def title_key(title: str) -> str:
    return loosen(respell(bare_title(normalize(title))))


def title_keys(titles: list[str]) -> list[str]:
    """Return the ``title_key`` of each, at a fraction of the cost of asking one by one."""
    lines = "\n".join([bare_title(normalize(title)) for title in titles])
    return [loosen(line) for line in respell(lines).split("\n")] if titles else []


def case_matters(a: str, b: str) -> bool:
    """Tell whether two strings differ in the case of a symbol, as mW/MW and IOC/IoC do."""
    runs_a, runs_b = _LATIN_RUN.findall(a), _LATIN_RUN.findall(b)
    for x, y in zip(runs_a, runs_b, strict=False):
        if x == y or len(x) > 3 or x.lower() != y.lower():
            continue
        if len(x) == 1:
            if re.search(f"^{x}$|[0-9]{x}(?![A-Za-z])", a):  # m/M and 5m/5M, but not Tシャツ
                return True
        elif not all(
            run.islower() or run.isupper() or (len(run) == 3 and run.istitle()) for run in (x, y)
        ):
            return True
    return False


def script_of(text: str) -> str:
    if text.isascii():
        return "latin"
    if not KANJI.search(text):
        return "hiragana" if HIRAGANA_WORD.fullmatch(text) else "katakana"
    return "kanji" if KANJI_WORD.fullmatch(text) else "mixed"


def is_subsequence(short: str, long: str) -> bool:
    letters = iter(long)
    return all(letter in letters for letter in short)
