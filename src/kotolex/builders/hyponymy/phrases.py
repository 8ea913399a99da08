"""Noun phrases that may name a class, and their heads."""

import re
from functools import lru_cache
from typing import NamedTuple

from kotolex.builders.hyponymy import scoring
from kotolex.resources.text.morphology import NOMINAL_POS, Token, short_units, tokenize
from kotolex.resources.text.spelling import KANJI_WORD

MAX_PHRASE_CHARS = 50
UNCLEAN = re.compile(r"[\x00-\x1f\[\]{}|<>=#*「」『』（）()。:：;/／…~〜～]|^[\W\d]+$")
_EMPTY_HEADS = frozenset(
    """
    事 物 者 為 他 等 方 中 際 内 間 上 下 前 後 様 所 時 通り 一覧 リスト 一部 一つ 一種 総称
    名称 呼称 略称 別名 通称 別称 俗称 名 意味 場合 全般 全体 関連 関係 こと もの その他 以降 以前
    以外 別 編 行 順 的 用 系 例 一人 一員 略
    """.split()
)
_RELATIONS = frozenset(
    "姉妹 友好 隣接 周辺 近隣 関連 関係 歴代 所属 加盟 参加 系列 傘下 提携".split()
)
_PRAISE = re.compile(
    "^(?:主な|おもな|主要な?|代表的な|著名な|有名な|基本的な|一部の|その他の|他の|各種)"
)


class Phrase(NamedTuple):
    """A noun phrase that may name a class: 日本の漫画家."""

    text: str
    compound: str
    """The run of nouns that ends the phrase: 漫画家 in 日本の漫画家."""
    head: str
    kind: str
    is_name: bool
    """It is a proper name, which has no members."""
    features: tuple[str, ...]


def without_praise(text: str) -> str:
    return _PRAISE.sub("", text)


def final_run(tokens: list[Token], end: int) -> int:
    """Return where the run of nouns that ends before ``end`` begins."""
    start = end
    while start and (
        tokens[start - 1].pos[0] in NOMINAL_POS
        or (start < end and _is_inside_compound(tokens, start - 1))
    ):
        start -= 1
    while start < end - 1 and (
        tokens[start].pos[0] not in ("名詞", "接頭辞", "形状詞")
        or (tokens[start].pos[2] == "副詞可能" and tokens[start].surface < "ァ")
    ):
        start += 1
    return start


def _is_inside_compound(tokens: list[Token], index: int) -> bool:
    token = tokens[index]
    if token.pos[0] == "形状詞":
        return True
    if token.surface not in ("・", "-", " ", "=", "＝") or index == 0:
        return False
    # Between foreign words a dot is a space; between native ones it is a comma.
    return all(
        "ァ" <= c <= "ー" or c.isascii()
        for c in (tokens[index - 1].surface[-1:], tokens[index + 1].surface[:1])
    )


@lru_cache(maxsize=30_000)
def phrase(text: str) -> Phrase | None:
    """Analyse a phrase; None if it cannot name a class."""
    if not text or len(text) > MAX_PHRASE_CHARS or UNCLEAN.search(text):
        return None
    tokens = tokenize(text)
    last = tokens[-1]
    if (
        last.pos[0] not in ("名詞", "接尾辞")
        or last.pos[1] == "数詞"
        or tokens[0].pos[0] in ("助詞", "助動詞")
    ):
        return None
    run = tokens[final_run(tokens, len(tokens)) :]
    head = last.surface
    if last.pos[0] == "接尾辞" and len(run) > 1:
        head = run[-2].surface + head
    elif last.norm in _EMPTY_HEADS or head in _EMPTY_HEADS:
        return None
    unit = short_units(last)[-1].surface
    known = scoring.model()
    kind = (
        known.kinds.get(head) or known.kinds.get(last.surface) or known.kinds.get(unit) or "unknown"
    )
    has_name = any(token.pos[1] == "固有名詞" for token in run)
    is_name = last.pos[1] == "固有名詞"
    modified = len(run) < len(tokens)
    defining = known.defining.get(head, 0)
    features = (
        f"head={head}",
        f"unit={unit}",
        f"last={head[-1]}",
        f"kind={kind}",
        f"pos={'-'.join(last.pos[:3])}",
        f"defining={defining}",
        f"defining unit={known.defining.get(unit, 0)}",
        f"shape={modified:d}{has_name:d}{min(len(run), 3)}",
        f"modified={modified:d},defining={min(defining, 2)}",
        f"digits={any(token.pos[1] == '数詞' for token in run):d}",
    )
    return Phrase(text, "".join(token.surface for token in run), head, kind, is_name, features)


@lru_cache(maxsize=30_000)
def standing_alone(compound: str) -> str | None:
    """参加団体 and 姉妹都市 mean nothing without their page, but 団体 and 都市 do."""
    first, *rest = tokens = tokenize(compound)
    units = [unit for token in tokens for unit in short_units(token)]
    if units[0].surface in _RELATIONS and len(units) > 1:
        rest = units[1:]
    elif not rest or first.pos[2] != "サ変可能" or not KANJI_WORD.fullmatch(first.surface):
        return compound
    head = "".join(token.surface for token in rest)
    return head if rest[0].pos[0] == "名詞" and len(head) > 1 and phrase(head) else None


def shared_ending(a: str, b: str) -> int:
    """Count the characters, up to three, with which both end."""
    if a[-1:] != b[-1:]:
        return 0
    return 1 if a[-2:] != b[-2:] else 2 if a[-3:] != b[-3:] else 3
