"""Pairs from categories: an article under its classes, and a class under its head or parent."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from kotolex.builders.dump.titles import parse_link
from kotolex.builders.hyponymy.phrases import Phrase, phrase, shared_ending
from kotolex.builders.hyponymy.scoring import Candidate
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
    heads = Counter(found.head for _, found in classes)
    own_kind = "person" if is_person else defined_as[0].kind if defined_as else "undefined"
    for category, found in classes:
        if found.text == name:
            continue
        agreement = max((shared_ending(found.text, other.text) for other in defined_as), default=-1)
        own = (
            f"definition ending={agreement}",
            f"title ending={shared_ending(name, found.text)}",
            f"kinds={own_kind},{found.kind}",
            f"same kind={own_kind == found.kind:d},person={is_person:d}",
            f"person={is_person:d},last={found.head[-1]}",
            f"siblings={min(heads[found.head], 3)}",
            f"holds title={name in found.text:d},in "
            f"title={found.text in name and not name.endswith(found.text):d}",
            f"categories={min(len(categories) // 2, 4)}",
        )
        yield title, found.text, "category", found.features, own, category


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
