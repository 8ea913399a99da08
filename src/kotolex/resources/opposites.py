"""Signs of opposition in the way two words are written."""

from kotolex.resources.spelling import KANJI

_NEGATING_PREFIXES = "不非無未"


def negated_by_prefix(a: str, b: str) -> bool:
    """可能 and 不可能."""
    short, long = (a, b) if len(a) < len(b) else (b, a)
    return len(short) > 1 and long[0] in _NEGATING_PREFIXES and long[1:] == short


def differing_kanji(a: str, b: str) -> str | None:
    """Return the one pair of kanji in which two words differ: 輸入 and 輸出 give 入出."""
    if len(a) != len(b):
        return None
    differences = [x + y if x < y else y + x for x, y in zip(a, b, strict=True) if x != y]
    if len(differences) == 1 and all(map(KANJI.match, differences[0])):
        return differences[0]
    return None
