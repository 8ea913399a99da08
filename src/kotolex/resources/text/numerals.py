"""Numbers by value: 三十, 30, 3万5,000 and 二〇二五."""

import re
from decimal import Decimal

_DIGITS = str.maketrans("〇零一壱二弐三参四五伍六七八九", "001122334556789")
_SMALL_UNITS = {"十": 10, "拾": 10, "百": 100, "千": 1000}
_LARGE_UNITS = {"万": 10**4, "億": 10**8, "兆": 10**12}
KANJI_NUMERALS = "〇零一壱二弐三参四五伍六七八九十拾百千万億兆"
_ALSO_WORDS = "参伍拾"
"""Formal numerals that mostly stand in words such as 参加 and 収拾."""
_ROUGH_COUNT = re.compile(
    "(?<![〇一二三四五六七八九])(?:一二|二三|三四|四五|五六|六七|七八|八九)(?![〇一二三四五六七八九])"
)
"""二三日 is "two or three days", unless what stands around it shows an exact number."""
_BEFORE_EXACT = ("第", "明治", "大正", "昭和", "平成", "令和", "月")
_AFTER_EXACT = ("月", "号", "条", "世紀")
_ARABIC = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?"
NUMBER = re.compile(f"(?=[0-9{KANJI_NUMERALS}])(?:{_ARABIC}|[{KANJI_NUMERALS}])+")
NEEDS_REWRITING = re.compile(f"[{KANJI_NUMERALS}]|[0-9],")
_PART = re.compile(r"[0-9.]+|.")
_MAX_LENGTH = 24


def number_value(text: str) -> Decimal | None:
    """Return the value of a numeral, or None if it is no single well-formed number."""
    if len(text) > _MAX_LENGTH or text[0] in _LARGE_UNITS:
        return None
    total = group = Decimal(0)
    pending: Decimal | None = None
    small, large = 10**4, 10**16
    for part in _PART.findall(text.replace(",", "").translate(_DIGITS)):
        if unit := _SMALL_UNITS.get(part):
            if unit >= small:
                return None
            group, pending, small = group + (1 if pending is None else pending) * unit, None, unit
        elif unit := _LARGE_UNITS.get(part):
            if unit >= large:
                return None
            total += (group + (pending or 0)) * unit
            group, pending, small, large = Decimal(0), None, 10**4, unit
        elif part.count(".") > 1 or pending is not None:
            return None
        else:
            pending = Decimal(part)
    return total + group + (pending or 0)


def _rewrite(found: re.Match[str]) -> str:
    text = found[0]
    if text.isascii():
        return text.replace(",", "")
    whole, start, end = found.string, found.start(), found.end()
    if text in _ALSO_WORDS and not whole.startswith("円", end):
        return text
    is_exact = whole.endswith(_BEFORE_EXACT, 0, start) or whole.startswith(_AFTER_EXACT, end)
    if _ROUGH_COUNT.search(text) and not is_exact:
        return text
    value = number_value(text)
    return text if value is None else f"{value.normalize():f}"


def arabic_numerals(text: str) -> str:
    return NUMBER.sub(_rewrite, text) if NEEDS_REWRITING.search(text) else text
