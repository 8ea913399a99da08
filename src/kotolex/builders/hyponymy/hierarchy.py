"""Pairs from the tree of an article's title, headings, definition lists and bullets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import pairwise
from math import log
from typing import NamedTuple

from kotolex.builders.dump.titles import ARTICLE, parse_link
from kotolex.builders.hyponymy.phrases import (
    Phrase,
    phrase,
    shared_ending,
    standing_alone,
    without_praise,
)
from kotolex.builders.hyponymy.scoring import Candidate, Features, model, weight
from kotolex.builders.wikitext.lead import without_parentheses
from kotolex.builders.wikitext.markup import BOLD, GAP, clean
from kotolex.resources.text.spelling import bare_title

_MAX_LINE_CHARS = 300
_MAX_LEVELS_UP = 3
_MAX_HEADING_CHARS = 30
_MOST_THAT_ITEMS_ADD = 3.0
_FORMS = _PLAIN, _HEAD_OF_CLAUSE, _MADE_SPECIFIC = "plain", "head of clause", "made specific"
_TERM_RANK, _BULLET_RANK = 10, 20
_LINE = re.compile(rf"\n(={{2,6}}+|[*#;:]{{1,8}}+)[*#;: ]*+([^\n]{{1,{_MAX_LINE_CHARS}}})")
_ITEM = re.compile(
    r"(?:\{\{(?:[A-Z]{3}|[Ff]lagicon\|[^{}]*)\}\} *)?(?:''')?[『「]?(?:''')?"
    r"(?:\[\[([^\[\]|#]++)(?:\|([^\[\]]*+))?\]\]|\{\{仮リンク\|([^|{}=\[]++)\|[^{}]*+\}\}|"
    r"(?<=『)([^『』\[\]{}<'|]{1,50})(?=』))"
    r"(?:''')?[』」]?(?:''')?\s*+(?:$|([（(：:、,，…‐–—―－/／・※\[-]|\{\{|<))"
)
_BOILERPLATE = re.compile(
    "関連項目|関連記事|関連リンク|関連人物|参考|文献|外部リンク|脚注|出典|注釈|参照|典拠|資料|"
    "ギャラリー|"
    "^(?:概要|概説|歴史|沿革|年表|略歴|経歴|来歴|生涯|年譜|あらすじ|エピソード|特徴|評価|人物|"
    "備考)$|受賞歴|生産地|産地"
)
_LIST_WORD = re.compile("(?:の?一覧|の?リスト|の詳細|など|等|の例|各種)$")
_KINDS_OF_TITLE = re.compile("(?:種類|分類|下位分類|種別|品種|ジャンル|一覧|分野)$")
_INDEX = re.compile(
    r"[ぁ-んァ-ンA-Z0-9・\s~〜-]{1,7}行?$(?<![ァ-ン]{3})|英数字?|数字|記号|その他|\d+年代?"
)
_VAGUE = re.compile(
    "作品|著書|著作|登場|出演|キャラクター|製品|商品|人物|出身|著名人|有名人|楽曲|シングル|"
    "アルバム|メンバー|施設|名[所物産]|特産"
)
_NOT_A_TERM = re.compile(
    r"^[\d前紀元]*\d+(?:年代?|世紀|月(?:\d+日)?)|^\W+$|一覧|^.{2}時代$|^(?:明治|大正|昭和|平成|"
    r"令和)$|の登場人物|の歴史$"
)
_ABOUT_THE_PAGE = re.compile(
    "関連|関する|登場|題材|扱|描いた|描かれ|モデル|出演|演じ|派生|挿絵|装[画丁幀]|翻訳|訳書|舞台と|研究"
)
"""Under such a heading a novel is about the page's subject, or by someone else."""
_PLACE_SUFFIXES = frozenset("市町村区郡県都府州")
_COORDINATION = re.compile("・|、|･|と|や|および|及び")


class _Look(NamedTuple):
    """How a list line is written."""

    after: str
    label: str
    quoted: bool
    last_letter: str
    is_place: bool
    is_phrase: bool


class _Item(NamedTuple):
    title: str
    name: str
    look: _Look


@dataclass(slots=True)
class _Node:
    rank: int
    text: str
    lines: list[tuple[str, bool]] = field(default_factory=list)
    """The list lines directly under it, each with whether it has lines under it in turn."""


def hierarchy_pairs(title: str, wikitext: str, min_score: float) -> list[Candidate]:
    found: list[Candidate] = []
    if not (lines := _LINE.findall("\n" + wikitext)):
        return found
    name = bare_title(title)
    for path in _lists(lines):
        above = tuple([(node.text, node.rank < _TERM_RANK) for node in path[:0:-1]])
        if classes := list(_classes(name, _read_path(above, min_score), min_score)):
            _add_pairs(title, path[-1].lines, classes, found)
    return found


def _has_a_chance(found: Phrase, how: Features, min_score: float) -> bool:
    """Under a heading such as 交通 no item can pass, so the items need not be read."""
    if not min_score:
        return True
    so_far = weight("hierarchy", found.features) + weight("hierarchy", how)
    return so_far >= _least_weight(min_score)


@cache
def _least_weight(min_score: float) -> float:
    needed = log(min_score / (1.001 - min_score))
    return needed - model().weights["hierarchy"]["bias"] - _MOST_THAT_ITEMS_ADD


def _lists(marked: list[tuple[str, str]]) -> Iterator[list[_Node]]:
    """Yield the path to each node that has list lines directly under it, once it is complete."""
    path, ignored_below = [_Node(0, "")], 0
    lines = [(_rank(marks), text) for marks, text in marked]
    for (rank, text), (next_rank, _) in pairwise([*lines, (1, ""), (1, "")]):
        if ignored_below and rank > ignored_below:
            continue
        while path[-1].rank >= rank:
            if path[-1].lines:
                yield path
            path.pop()
        if rank >= _TERM_RANK:
            path[-1].lines.append((text, next_rank > rank))
        elif next_rank > rank:
            ignored_below = rank if _BOILERPLATE.search(text := text.rstrip("= \t")) else 0
        if next_rank > rank:
            path.append(_Node(rank, text))
        elif rank < _TERM_RANK:
            ignored_below = 0
    if path[0].lines:
        yield path[:1]


@cache
def _rank(marks: str) -> int:
    if marks[0] == "=":
        return len(marks)
    return _TERM_RANK if marks == ";" else _BULLET_RANK + len(marks.lstrip(":") or marks)


def _item(line: str) -> _Item | None:
    if not (found := _ITEM.match(line)):
        return None
    target, label, foreign, quoted, after = found.groups()
    link = parse_link(target or foreign or quoted)
    if not link or link.namespace != ARTICLE or after == "[" or _NOT_A_TERM.search(link.title):
        return None
    name, shown = bare_title(link.title), "same"
    if label and label != name:
        shown = "part" if label in name else "other"
        # A label that shares nothing with its target names something else: [[作者|作品名]].
        if shown == "other" and len(set(label.lower()) & set(link.title.lower())) * 2 < len(
            set(label)
        ):
            return None
    is_place = name[-1] in _PLACE_SUFFIXES or name.endswith("地方")
    look = _Look(after, shown, quoted is not None, name[-1], is_place, "の" in name)
    return _Item(link.title, name, look)


@lru_cache(maxsize=20_000)
def _heading(label: str) -> tuple[str, bool]:
    """Reduce 主なXの一覧 to X, and tell whether it was such a heading."""
    text = clean(label).replace(BOLD, "").replace(GAP, "").replace("(", "（").replace(")", "）")
    text = without_parentheses(text).strip(" :：　")
    reduced = re.sub(
        "(?<=[ぁ-ん])(?:主な|おもな|主要な?)", "", _LIST_WORD.sub("", without_praise(text))
    )
    return reduced, reduced != text


_Class = tuple[Phrase, str, Features]
"""What the items under a node may be: its phrase, the hypernym, and how it was found."""


class _Path(NamedTuple):
    """What the headings and lines above a list say of it, whichever page it is on."""

    classes: list[tuple[Phrase, Features, bool]]
    """Each with how it was found, and whether it is an item of an outer list."""
    is_its_own: bool
    names_kinds: bool
    under_item: bool
    depth: int


@lru_cache(maxsize=20_000)
def _read_path(above: tuple[tuple[str, bool], ...], min_score: float) -> _Path:
    """``above`` holds each line, nearest first, with whether it is a heading."""
    classes = []
    up, skipped, kinds_of_title, under_item = 0, "", False, False
    for position, (line, is_heading) in enumerate(above):
        marker, listlike, found, names_kinds = _read_node(line, is_heading)
        kinds_of_title, under_item = kinds_of_title or names_kinds, under_item or marker == "item"
        if marker == "index":
            continue
        if (
            found
            and not found.is_name
            and up < _MAX_LEVELS_UP
            and (marker != "item" or not position)
        ):
            how: Features = (f"{marker},up={up}", f"listlike={listlike:d}", f"over={skipped}")
            if _is_joined(found):
                how += ("coordinated",)
            if any(_has_a_chance(found, (*how, form), min_score) for form in _FORMS):
                classes.append((found, how, marker == "item"))
        skipped = skipped or _kind_of_node(marker, found)
        up += 1
    is_its_own = not any(_ABOUT_THE_PAGE.search(line) for line, _ in above[1:])
    return _Path(classes, is_its_own, kinds_of_title, under_item, up)


def _classes(name: str, path: _Path, min_score: float) -> Iterator[_Class]:
    for heading, how, is_item in path.classes:
        for hypernym, form in _heading_classes(name, heading, is_item, path.is_its_own):
            if _has_a_chance(heading, features := (*how, form), min_score):
                yield heading, hypernym, features
    is_list = "一覧" in name or name.endswith("リスト")
    if is_list or path.names_kinds:
        listed, reduced = _heading(name)
        if (reduced or path.names_kinds) and (found := phrase(listed)) and not found.is_name:
            kind = f"title,list={is_list and reduced:d}"
            how = kind, f"{kind},under item={path.under_item:d}", f"title,up={min(path.depth, 3)}"
            if _has_a_chance(found, how, min_score):
                yield found, listed, how


def _kind_of_node(marker: str, found: Phrase | None) -> str:
    if marker == "item":
        return marker
    if not found:
        return "text"
    return "name" if found.is_name else found.kind


@lru_cache(maxsize=20_000)
def _read_node(line: str, is_heading: bool) -> tuple[str, bool, Phrase | None, bool]:
    item = None if is_heading else _item(line)
    text, listlike = (item.name, False) if item else _heading(line)
    names_kinds = not text or bool(_KINDS_OF_TITLE.search(text))
    if _INDEX.fullmatch(text):
        marker = "index"
    elif item:
        marker = "item"
    else:
        marker = "heading" if is_heading else "term"
    found = (
        phrase(text)
        if len(text) < _MAX_HEADING_CHARS and not _KINDS_OF_TITLE.fullmatch(text)
        else None
    )
    return marker, listlike, found, names_kinds


def _is_joined(found: Phrase) -> bool:
    return bool(_COORDINATION.search(found.text.removesuffix(found.compound)[-3:]))


def _heading_classes(
    name: str, found: Phrase, is_item: bool, is_its_own: bool
) -> Iterator[tuple[str, str]]:
    text = found.text
    if name in text or is_item:
        yield text, _PLAIN
        return
    alone = standing_alone(found.compound)
    if alone and not _is_joined(found) and not _VAGUE.search(found.compound):
        yield alone, _PLAIN if alone == text else _HEAD_OF_CLAUSE
    if text == found.compound and is_its_own and not _LIST_WORD.search(name[-4:]):
        yield f"{name}の{text}", _MADE_SPECIFIC


def _add_pairs(
    title: str, lines: list[tuple[str, bool]], classes: list[_Class], pairs: list[Candidate]
) -> None:
    items = [(*item, nested) for line, nested in lines if (item := _item(line))]
    if not items:
        return
    common = f"size={min(len(items).bit_length(), 6)}", f"linked={4 * len(items) // len(lines)}"
    for found, hypernym, how in classes:
        text, head, kind = found.text, found.head, found.kind
        endings = [
            shared_ending(name, text) if name[-1] == text[-1] else 0 for _, name, _, _ in items
        ]
        agreeing = (4 * (len(items) - endings.count(0)) + len(items) - 1) // len(items)
        shared, own_names = (
            (*found.features, *how, *common, f"agreeing={agreeing}"),
            (hypernym, text, title),
        )
        pairs += [
            (
                linked,
                hypernym,
                "hierarchy",
                shared,
                _item_features(look, nested, ending, agreeing, head, kind),
                "",
            )
            for (linked, name, look, nested), ending in zip(items, endings, strict=True)
            if name not in own_names
        ]


@lru_cache(maxsize=30_000)
def _item_features(
    look: _Look,
    nested: bool,
    ending: int,
    agreeing: int,
    head: str,
    kind: str,
) -> Features:
    after, shown, quoted, last, is_place, is_phrase = look
    return (
        f"after={after}",
        f"label={shown}",
        f"quoted={quoted:d}",
        f"ending={ending},agreeing={agreeing}",
        f"children={nested:d},ending={bool(ending):d}",
        f"place={is_place:d},{head if is_place else ''}",
        f"place={is_place:d},kind={kind}",
        f"pair={last},{head[-2:]}",
        f"item={last},{kind}",
        f"item phrase={is_phrase:d}",
    )
