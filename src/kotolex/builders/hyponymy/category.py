"""Pairs from categories: an article under its classes, and a class under its head or parent."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from kotolex.builders.dump.titles import parse_link
from kotolex.builders.hyponymy.phrases import Phrase, phrase, shared_ending
from kotolex.builders.hyponymy.scoring import Candidate, Features
from kotolex.resources.text.spelling import bare_title

HEADS_AGREE_SCORE = 0.85
HEADS_DIFFER_CEILING = 0.5
"""The labels hold no link between category pages, so the model is not trusted on them."""
_TAG = re.compile(r"\[\[ *(?:[Cc]ategory|CATEGORY|カテゴリ) *:([^\[\]|\n]{1,255})[|\]]")
_HIDDEN = re.compile(
    r"__(?:HIDDENCAT|カテゴリ非表示|カテ非表示|非表示カテ|隠しカテゴリ)__|"
    r"\{\{\s*(?:hidden ?cat(?:egory)?|隠しカテゴリ|category ?redirect|追跡用カテゴリ|tracking "
    r"category)\s*[|}]",
    re.IGNORECASE,
)
_NOT_A_CLASS = re.compile(
    "スタブ|書きかけ|出典|ウィキ|Wikipedia|曖昧さ回避|^同名の|リダイレクト|テンプレート|カテゴリ|"
    "別の|^各国の|"
    r"(?:記事|項目|ページ|一覧|年表|\d年[生没]|年不[明詳])(?:$|/)"
)
_INDEX_LETTER = re.compile(" [ぁ-んァ-ン]{1,2}$")
_PERSON = re.compile(r"\d年[生没]$|人物$")
_MAX_CATEGORIES = 200


def is_hidden(wikitext: str) -> bool:
    return bool(_HIDDEN.search(wikitext))


def category_names(wikitext: str) -> list[str]:
    names = map(_category_name, _TAG.findall(wikitext)[:_MAX_CATEGORIES])
    return [name for name in dict.fromkeys(names) if name]


@lru_cache(maxsize=30_000)
def _category_name(written: str) -> str | None:
    link = parse_link(written)
    return link and link.title


def class_name(category: str) -> str:
    return _INDEX_LETTER.sub("", bare_title(category)) if " " in category else category


@lru_cache(maxsize=30_000)
def class_of(category: str) -> Phrase | None:
    if _NOT_A_CLASS.search(category):
        return None
    found = phrase(class_name(category))
    return None if found is None or found.is_name else found


def article_classes(
    title: str, categories: list[str], defined_as: list[Phrase]
) -> Iterator[Candidate]:
    name = bare_title(title)
    classes = [(category, found) for category in categories if (found := class_of(category))]
    is_person = any(map(_PERSON.search, categories))
    heads = [found.head for _, found in classes]
    own_kind = "person" if is_person else defined_as[0].kind if defined_as else "undefined"
    count = f"categories={min(len(categories) // 2, 4)}"
    for category, found in classes:
        text = found.text
        if text == name:
            continue
        agreement = max([shared_ending(text, other.text) for other in defined_as] or [-1])
        in_title = text in name and not name.endswith(text)
        own = (
            *_by_endings(agreement, shared_ending(name, text), name in text, in_title),
            *_by_kinds(own_kind, found.kind, is_person, found.head[-1], heads.count(found.head)),
            count,
        )
        yield title, text, "category", found.features, own, category


@cache
def _by_endings(definition: int, title: int, holds_title: bool, in_title: bool) -> Features:
    return (
        f"definition ending={definition}",
        f"title ending={title}",
        f"holds title={holds_title:d},in title={in_title:d}",
    )


@lru_cache(maxsize=30_000)
def _by_kinds(own: str, kind: str, is_person: bool, last: str, siblings: int) -> Features:
    return (
        f"kinds={own},{kind}",
        f"same kind={own == kind:d},person={is_person:d}",
        f"person={is_person:d},last={last}",
        f"siblings={min(siblings, 3)}",
    )


@lru_cache(maxsize=30_000)
def head_class(category: str) -> str | None:
    """Return 漫画家 for 日本の漫画家, if the head can stand alone."""
    found = class_of(category)
    head = phrase(found.compound) if found and found.compound != found.text else None
    return head.text if head and "digits=0" in head.features else None


def heads_agree(child: Phrase, parent: Phrase) -> bool:
    return (
        child.text != parent.text
        and child.head.endswith(parent.head)
        and child.compound.endswith(parent.compound)
    )
