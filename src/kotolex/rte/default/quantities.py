"""Numbers and dates by value."""

import re
from math import inf, nextafter
from typing import NamedTuple

from kotolex.resources.text.spelling import normalize
from kotolex.resources.text.values import ERAS, UNITS, by_value
from kotolex.resources.text.words import Word

_QUANTITY = re.compile(r"(\d+(?:\.\d+)?)(.{0,6})")
_LEADS_A_VALUE = re.compile(f"(?:{'|'.join(ERAS)}|西暦|午前|午後)$")
_MINUS = re.compile(r"(?:(?<![0-9A-Za-z年月日時度円])[-−‐－▲△]|マイナス|氷点下|零下)$")
_UNIT = re.compile("|".join(["年度", *map(re.escape, sorted(UNITS, key=len, reverse=True))]))
_OVER = re.compile("を?超[えす過]?|を上回|余り|あまり|を過ぎ|より(?:も)?(?:多|後|大|高|長|重)")
_UNDER = re.compile("未満|を下回|足らず|に満たな|より(?:も)?(?:少|前|小|低|短|軽)")
_AT_LEAST, _AT_MOST = re.compile("以上|以降|以後"), re.compile("以下|以内|以前|までに")
_ROUGHLY_BEFORE, _ROUGHLY_AFTER = (
    ("約", "凡そ", "略"),
    ("程", "ほど", "前後", "くらい", "ぐらい", "ごろ"),
)
_SAME_UNIT = {
    "ヶ月": "か月", "カ月": "か月", "ヵ月": "か月", "箇月": "か月", "か月間": "か月",
    "年間": "年", "日間": "日", "°C": "度",
}  # fmt: skip
_ROUGH_MARGIN = 0.1
_CONTEXT = 8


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
    found = (_quantity(text, words, index) for index, word in enumerate(words) if _counts(word))
    return [quantity for quantity in found if quantity]


def _counts(word: Word) -> bool:
    return word.tokens[0].norm in ("一人", "二人", "元年", "半年") or any(
        token.pos[1] == "数詞" for token in word.tokens
    )


def _quantity(text: str, words: list[Word], index: int) -> Quantity | None:
    word = words[index]
    before = text[max(word.start - _CONTEXT, 0) : word.start]
    written = normalize(text[word.start : word.end])[:40]
    after = normalize(text[word.end : word.end + 2 * _CONTEXT])
    if word.tokens[-1].pos[1] == "数詞" and (unit_after := _UNIT.match(after)):
        written, after = written + unit_after[0], after[unit_after.end() :]
    if written.startswith(("数", "何")):  # 数百 is no one value
        return None
    written = re.sub("(?<=年)度$", "", written).replace("半年", "6か月")
    lead = _LEADS_A_VALUE.search(before)
    # A bare キロ is a distance or a weight, but the same one in both sentences.
    written = re.sub("キロ(?:グラム)?$|kg$", "km", written)
    if not (parts := _QUANTITY.search(by_value((lead[0] if lead else "") + written))):
        return None
    is_negative = _MINUS.search(before) or _MINUS.search(parts.string[: parts.start()])
    value, unit = float(parts[1]) * (-1 if is_negative else 1), _SAME_UNIT.get(parts[2], parts[2])
    low = high = value
    if unit == "世紀":
        unit, low, high = "年", value * 100 - 99, value * 100
    elif unit == "年代":
        unit, high = "年", value + 9
    neighbours = [word.tokens[0], *(words[index - 1].tokens if index else ())]
    if _AT_LEAST.match(after):
        high = inf
    elif _OVER.match(after):
        low, high = nextafter(high, inf), inf
    elif _AT_MOST.match(after):
        low = -inf
    elif _UNDER.match(after):
        low, high = -inf, nextafter(low, -inf)
    elif after.startswith(_ROUGHLY_AFTER) or any(t.norm in _ROUGHLY_BEFORE for t in neighbours):
        low, high = sorted((value * (1 - _ROUGH_MARGIN), value * (1 + _ROUGH_MARGIN)))
    return Quantity(value, unit, low, high, index)
