"""Numbers and dates by value."""

import re
from typing import NamedTuple

from kotolex.resources.text.numerals import arabic_numerals
from kotolex.resources.text.spelling import normalize
from kotolex.resources.text.words import Word

_QUANTITY = re.compile(r"(\d+(?:\.\d+)?)(.{0,6})")
_AT_LEAST = re.compile(
    "以上|を?超[えす]?|を上回|余り|あまり|以降|以後|より(?:も)?(?:多|後|大|高|長)"
)
_AT_MOST = re.compile(
    "以下|未満|以内|を下回|足らず|以前|までに|に満たな|より(?:も)?(?:少|前|小|低|短)"
)
_ROUGHLY = re.compile("約|およそ|ほぼ")
_UNITS = {
    "名": "人",
    "パーセント": "%",
    "キロメートル": "km",
    "キロ": "km",
    "メートル": "m",
    "才": "歳",
    "ヶ月": "か月",
    "カ月": "か月",
    "年間": "年",
    "日間": "日",
}
_ROUGH_MARGIN = 0.1


class Quantity(NamedTuple):
    """A number with its unit, and the range that the words around it allow."""

    value: float
    unit: str
    low: float
    high: float
    word: int

    def supports(self, other: "Quantity") -> bool:
        return self.unit == other.unit and other.low <= self.low and self.high <= other.high


def quantities(text: str, words: list[Word]) -> list[Quantity]:
    found = []
    for index, word in enumerate(words):
        if not any(token.pos[1] == "数詞" for token in word.tokens) and word.tokens[0].norm not in (
            "一人",
            "二人",
        ):
            continue
        parts = _QUANTITY.search(arabic_numerals(normalize(text[word.start : word.end]))[:40])
        if not parts:
            continue
        value, after = float(parts[1]), normalize(text[word.end : word.end + 7])
        unit = _UNITS.get(parts[2], parts[2]) or ("%" if after[:1] == "%" else "")
        low = high = value
        if unit == "割":
            low = high = value = value * 10
            unit = "%"
        elif unit == "世紀":
            unit, low, high = "年", value * 100 - 99, value * 100
        elif unit == "年代":
            unit, high = "年", value + 9
        after = after.removeprefix("%")
        if _AT_LEAST.match(after):
            high = float("inf")
        elif _AT_MOST.match(after):
            low = float("-inf")
        elif _ROUGHLY.search(text[max(0, word.start - 3) : word.end]):
            low, high = value * (1 - _ROUGH_MARGIN), value * (1 + _ROUGH_MARGIN)
        found.append(Quantity(value, unit, low, high, index))
    return found
