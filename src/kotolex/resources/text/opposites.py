"""Signs of opposition in the way two words are written."""

from kotolex.resources.text.spelling import KANJI
from kotolex.resources.text.term import Term

_NEGATING_PREFIXES = "不非無未"
_OPPOSED = """
上下 昇降 登降 高低 高安 大小 多少 長短 増減 加減 強弱 重軽 深浅 広狭 厚薄 遠近 早遅 速遅 新古
新旧 老若 明暗 暑寒 温冷 暖寒 熱冷 乾湿 硬軟 難易 良悪 善悪 好嫌 美醜 優劣 貧富 正誤 真偽 有無
可否 賛反 賛否 勝敗 勝負 成敗 得失 損得 入出 開閉 始終 発着 往復 起寝 立座 生死 存廃 売買 貸借
送受 攻守 集散 拡縮 伸縮 進退 就退 就辞 任免 前後 先後 左右 内外 表裏 東西 南北 昼夜 朝夕 夏冬
春秋 男女 父母 兄弟 姉妹 夫妻 親子 公私 官民 与野 陰陽 黒白 黒赤 初末 首尾 加被
"""
OPPOSED_KANJI = frozenset("".join(sorted(pair)) for pair in _OPPOSED.split())
"""Kanji that Japanese sets against each other. WordNet, if it is built, adds those it has seen."""


def negated_by_prefix(a: str, b: str) -> bool:
    """可能 and 不可能."""
    if a[0] in _NEGATING_PREFIXES and a[1:] == b:
        return len(b) > 1
    return b[0] in _NEGATING_PREFIXES and b[1:] == a and len(a) > 1


def differing_kanji(a: Term, b: Term) -> str | None:
    """As ``kanji_swapped``, but a name is the opposite of nothing: 高田 and 安田."""
    pair = kanji_swapped(a.base, b.base)
    return None if pair and any(t.entry and t.entry.is_name for t in (a, b)) else pair


def kanji_swapped(a: str, b: str) -> str | None:
    """Return the one pair of kanji in which two words differ: 輸入 and 輸出 give 入出."""
    if len(a) != len(b) or (len(a) > 1 and a[0] != b[0] and a[-1] != b[-1]):
        return None
    differences = [x + y if x < y else y + x for x, y in zip(a, b, strict=True) if x != y]
    if len(differences) == 1 and all(map(KANJI.match, differences[0])):
        return differences[0]
    return None
