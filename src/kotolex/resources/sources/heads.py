"""A compound is a kind of its head."""

import re
from collections.abc import Iterator
from itertools import pairwise

from kotolex.resources.sources.base import Hierarchy
from kotolex.resources.sources.reviewed import names_a_class
from kotolex.resources.sources.signals import Evidence, Step
from kotolex.resources.text.morphology import Token, is_headword
from kotolex.resources.text.spelling import KANJI_WORD, normalize
from kotolex.resources.text.term import Term

_MAX_UNITS = 12
_SHARE_RIGHT = 0.9
_NOT_QUITE = frozenset(
    """
    元 前 旧 故 次期 副 準 准 助 亜 半 非 不 無 未 反 脱 抗 対 偽 贋 似非 疑似 擬似 偽造 模擬 模造
    模型 仮想 架空 自称 名誉 義理 代用 人造 玩具 フェイク ダミー ミニチュア バーチャル アンチ ノン
    ポスト セミ ネオ
    """.split()
)
"""Modifiers that take a thing out of its head's class: a former or a deputy minister is none."""
# A company is named for its trade (東京電力), but an institution for what it is (東京大学).
_INSTITUTION = re.compile("[学校院館行社駅園寺宮場所港会団省庁局店線橋城山川湖島]$")
_CHINESE_READING = re.compile(".[ャュョ]?[ンウイキクチツ]?")
"""A kanji read so is a root and no word: 方式 is not a kind of 式."""
_ONLY_LOOKS_LIKE = "海"
"""In a fixed word it names a likeness: 海猫 is a gull."""


class Heads(Hierarchy):
    """国立大学 is a 大学, but 元首相 is no 首相, nor ウミウシ a ウシ."""

    name = "heads"
    exact = True

    def parents(self, term: Term) -> Iterator[Step]:
        if term.base == term.text and len(term.text) > 1:
            for head in _heads(term):
                evidence = Evidence(self.name, f"{term.text} ends in the noun {head}")
                yield Step(head, (evidence,), _SHARE_RIGHT)


def _heads(term: Term) -> Iterator[str]:
    units = term.units
    last = units[-1]
    if len(units) > _MAX_UNITS or not all(map(_is_part_of_a_noun, units)) or last.is_name:
        return
    is_brand = term.stem[-1].is_name and term.stem[-1].pos[2] != "地名"
    if (is_brand and not _INSTITUTION.search(term.text)) or last.pos[0] == "形状詞":
        return
    from_a_word = {"".join(t.surface for t in term.stem[at:]) for at in range(1, len(term.stem))}
    for start, (modifier, first) in enumerate(pairwise(units), 1):
        if modifier.norm in _NOT_QUITE or modifier.pos[1] == "数詞":
            return
        # What holds a name or a number is one thing, and no class: 神聖ローマ帝国, ヘンリー8世.
        if any(unit.is_name or unit.pos[1] == "数詞" for unit in units[start:]):
            continue
        head = "".join(unit.surface for unit in units[start:])
        if first is last:
            is_a_noun = _stands_alone(last)
        else:  # 社会主義国家 is no 主義国家, since 社会主義 is one word
            is_a_noun = not is_headword(modifier.surface + first.surface) and (
                head in from_a_word or is_headword(head)
            )
        if is_a_noun and first.pos[0] != "接尾辞":
            yield head
    if inner := _inner_head(last):
        yield inner


def _is_part_of_a_noun(unit: Token) -> bool:
    return unit.pos[0] in ("名詞", "接頭辞", "接尾辞", "形状詞") and bool(normalize(unit.surface))


def _stands_alone(head: Token) -> bool:
    """The 生 of 高校生 is not the word 生, and is read another way."""
    if head.pos[1] != "普通名詞" or head.pos[2] == "形状詞可能" or not head.known:
        return False
    if len(head.surface) > 1:
        return True
    is_a_root = _CHINESE_READING.fullmatch(head.reading) and not names_a_class(head.surface)
    return not is_a_root and head.reading == Term(head.surface).reading


def _inner_head(word: Token) -> str | None:
    """Sudachi holds 胃がん and 柴犬 whole. The reading shows their head, but none in 海馬."""
    modifier = KANJI_WORD.match(word.surface)
    if not modifier or word.pos[1:3] != ("普通名詞", "一般") or len(word.surface) < 2:
        return None
    cut = min(modifier.end(), len(word.surface) - 1)
    start, head = word.surface[:cut], word.surface[cut:]
    if start in _NOT_QUITE or start == _ONLY_LOOKS_LIKE:
        return None
    alone = Term(head)
    if not alone.entry or alone.entry.pos[1] != "普通名詞" or len(alone.reading) < 2:
        return None
    if KANJI_WORD.match(head):
        is_a_word = not _CHINESE_READING.fullmatch(alone.reading)
    else:  # kana for a kanji, and not okurigana
        is_a_word = not word.norm.endswith(head[-1]) and len(word.norm) == cut + 1
    return head if is_a_word and word.reading.endswith(alone.reading) else None
