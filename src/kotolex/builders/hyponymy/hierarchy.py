"""Pairs from the tree of an article's title, headings, definition lists and bullets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from kotolex.builders.dump.titles import ARTICLE, parse_link
from kotolex.builders.hyponymy.phrases import Phrase, phrase, shared_ending, without_praise
from kotolex.builders.hyponymy.scoring import Candidate
from kotolex.builders.lead import without_parentheses
from kotolex.builders.wikitext import BOLD, GAP, clean
from kotolex.resources.spelling import bare_title

_MAX_LINE_CHARS = 300
_MAX_LEVELS_UP = 3
_TERM_RANK, _BULLET_RANK = 10, 20
_LINE = re.compile(rf"\n(={{2,6}}+|[*#;:]{{1,8}}+)[*#;: ]*+([^\n]{{1,{_MAX_LINE_CHARS}}})")
_ITEM = re.compile(
    r"(?:\{\{(?:[A-Z]{3}|[Ff]lagicon\|[^{}]*)\}\} *)?(?:''')?[『「]?(?:''')?"
    r"(?:\[\[([^\[\]|#]++)(?:\|([^\[\]]*+))?\]\]|\{\{仮リンク\|([^|{}=\[]++)\|[^{}]*+\}\}|(?<=『)([^『』\[\]{}<'|]{1,50})(?=』))"
    r"(?:''')?[』」]?(?:''')?\s*+(?:$|([（(：:、,，…‐–—―－/／・※\[-]|\{\{|<))"
)
_BOILERPLATE = re.compile(
    "関連項目|関連記事|関連リンク|関連人物|参考|文献|外部リンク|脚注|出典|注釈|参照|典拠|資料|ギャラリー|"
    "^(?:概要|概説|歴史|沿革|年表|略歴|経歴|来歴|生涯|年譜|あらすじ|エピソード|特徴|評価|人物|備考)$|受賞歴|生産地|産地"
)
_LIST_WORD = re.compile("(?:の?一覧|の?リスト|の詳細|など|等|の例|各種)$")
_KINDS_OF_TITLE = re.compile("(?:種類|分類|下位分類|種別|品種|ジャンル|一覧|分野)$")
_INDEX = re.compile(
    r"[ぁ-んァ-ンA-Z0-9・\s~〜-]{1,7}行?$(?<![ァ-ン]{3})|英数字?|数字|記号|その他|\d+年代?"
)
_VAGUE = re.compile(
    "作品|著書|著作|登場|出演|キャラクター|製品|商品|人物|出身|著名人|有名人|楽曲|シングル|アルバム|メンバー|施設|名[所物産]|特産"
)
_NOT_A_TERM = re.compile(
    r"^[\d前紀元]*\d+(?:年代?|世紀|月(?:\d+日)?)|一覧|^.{2}時代$|^(?:明治|大正|昭和|平成|令和)$|の登場人物|の歴史$"
)
_PLACE = re.compile("[市町村区郡県都府州]$|地方$")


class _Item(NamedTuple):
    title: str
    name: str
    features: tuple[str, ...]


@dataclass(slots=True)
class _Node:
    rank: int
    label: str
    item: _Item | None = None
    items: list["_Node"] = field(default_factory=list)
    has_children: bool = False
    lines: int = 0


def hierarchy_pairs(title: str, wikitext: str) -> Iterator[Candidate]:
    for path in _lists(wikitext):
        yield from _pairs(title, path)


def _lists(wikitext: str) -> Iterator[list[_Node]]:
    """Yield the path to each node that has items directly under it, once it is complete."""
    path, ignored_below = [_Node(0, "")], 0
    for marks, text in [*_LINE.findall("\n" + wikitext), ("=", "")]:
        is_heading = marks[0] == "="
        if ignored_below and not (is_heading and len(marks) <= ignored_below):
            continue
        rank = (
            len(marks)
            if is_heading
            else _TERM_RANK
            if marks == ";"
            else _BULLET_RANK + len(marks.lstrip(":") or marks)
        )
        while path[-1].rank >= rank:
            if path[-1].items:
                yield path[:]
            path.pop()
        node, parent = _Node(rank, text), path[-1]
        if is_heading:
            node.label = text.rstrip("= \t")
            ignored_below = rank if _BOILERPLATE.search(node.label) else 0
        else:
            parent.lines += 1
            parent.has_children = True
            if text[0] in "[『「'{" and (found := _ITEM.match(text)):
                node.item = _item(*found.groups())
                if node.item:
                    parent.items.append(node)
        path.append(node)
    if path[0].items:
        yield path[:1]


@lru_cache(maxsize=20_000)
def _item(
    target: str | None,
    label: str | None,
    foreign: str | None,
    quoted: str | None,
    after: str | None,
) -> _Item | None:
    written = target or foreign or quoted or ""
    link = parse_link(written)
    if not link or link.namespace != ARTICLE or _NOT_A_TERM.search(link.title) or after == "[":
        return None
    name = bare_title(link.title)
    # A label that shares nothing with its target names something else: [[作者|作品名]].
    if label and len(set(label.lower()) & set(link.title.lower())) * 2 < len(set(label)):
        return None
    shown = "same" if not label or label == name else "part" if label in name else "other"
    return _Item(link.title, name, (f"after={after}", f"label={shown}", f"quoted={bool(quoted):d}"))


@lru_cache(maxsize=20_000)
def _heading(label: str) -> tuple[str, bool]:
    """Reduce 主なXの一覧 to X, and tell whether it was such a heading."""
    text = clean(label).replace(BOLD, "").replace(GAP, "").replace("(", "（").replace(")", "）")
    text = without_parentheses(text).strip(" :：　")
    reduced = re.sub(
        "(?<=[ぁ-ん])(?:主な|おもな|主要な?)", "", _LIST_WORD.sub("", without_praise(text))
    )
    return reduced, reduced != text


def _classes(title: str, path: list[_Node]) -> Iterator[tuple[Phrase, str, tuple[str, ...]]]:
    """Yield what the items under a node may be: its phrase, the hypernym, and how it was found."""
    name = bare_title(title)
    up, skipped, kinds_of_title = 0, "", False
    for node in reversed(path[1:]):
        text, listlike = (node.item.name, False) if node.item else _heading(node.label)
        kinds_of_title = kinds_of_title or bool(_KINDS_OF_TITLE.search(text)) or not text
        if _INDEX.fullmatch(text):
            continue
        marker = "item" if node.item else "heading" if node.rank < _TERM_RANK else "term"
        found = phrase(text) if len(text) < 30 and not _KINDS_OF_TITLE.fullmatch(text) else None
        if (
            found
            and not found.is_name
            and up < _MAX_LEVELS_UP
            and not (node.item and node is not path[-1])
        ):
            how = (f"{marker},up={up}", f"listlike={listlike:d}", f"over={skipped}")
            joined = bool(
                re.search("・|、|･|と|や|および|及び", text.removesuffix(found.compound)[-3:])
            )
            if joined:
                how += ("coordinated",)
            if found.text == found.compound and marker != "item" and name not in text:
                if not _VAGUE.search(text):
                    yield found, text, (*how, "plain")
                if not _LIST_WORD.search(name):
                    yield found, f"{name}の{text}", (*how, "made specific")
            elif name in text or marker == "item":
                yield found, text, (*how, "plain")
            elif not joined and not _VAGUE.search(found.compound):
                yield found, found.compound, (*how, "head of clause")
        skipped = skipped or (
            "item"
            if node.item
            else "name"
            if found and found.is_name
            else found.kind
            if found
            else "text"
        )
        up += 1
    listed, is_list = _heading(name)
    is_list = (is_list and "一覧" in name) or name.endswith("リスト")
    if (is_list or kinds_of_title) and (found := phrase(listed)) and not found.is_name:
        under_item = any(node.item for node in path)
        yield (
            found,
            listed,
            (
                f"title,list={is_list:d}",
                f"title,list={is_list:d},under item={under_item:d}",
                f"title,up={min(up, 3)}",
            ),
        )


def _pairs(title: str, path: list[_Node]) -> Iterator[Candidate]:
    nodes = path[-1].items
    common = (
        f"size={min(len(nodes).bit_length(), 6)}",
        f"linked={4 * len(nodes) // max(path[-1].lines, 1)}",
    )
    for found, hypernym, how in _classes(title, path):
        items = [(node.item, node.has_children) for node in nodes if node.item]
        endings = [shared_ending(item.name, found.text) for item, _ in items]
        agreeing = (4 * sum(map(bool, endings)) + len(items) - 1) // len(items)
        shared = (*found.features, *how, *common, f"agreeing={agreeing}")
        for (item, has_children), ending in zip(items, endings, strict=True):
            if item.name in (hypernym, found.text, title):
                continue
            place = bool(_PLACE.search(item.name))
            own = (
                *item.features,
                f"ending={ending},agreeing={agreeing}",
                f"children={has_children:d},ending={bool(ending):d}",
                f"place={place:d},{found.head if place else ''}",
                f"place={place:d},kind={found.kind}",
                f"pair={item.name[-1]},{found.head[-2:]}",
                f"item={item.name[-1]},{found.kind}",
                f"item phrase={'の' in item.name:d}",
            )
            yield Candidate(item.title, hypernym, "hierarchy", shared, own)
