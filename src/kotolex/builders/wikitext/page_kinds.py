"""Telling articles from lists, disambiguation pages and pages with no topic."""

import re

from kotolex.builders.dump.pages import Page, unescape
from kotolex.builders.wikitext.markup import without_hidden
from kotolex.resources.store.kinds import DISAMBIGUATION, LIST
from kotolex.resources.text.spelling import title_key

_LIST_TITLE = re.compile(
    r"(?:一覧|のリスト|の登場(?:人物|キャラクター|兵器|怪獣)|の用語|年表)(?: .*|表)?$"
)
_DISAMBIGUATION_MARK = re.compile(
    r"\{\{\s*(?:Template:)?(?:aimai|disambig(?:uation)?|(?:[^{}|\n]{1,12}の)?曖昧さ回避)\s*[|}]|"
    r"__DISAMBIG__|"
    r"\[\[(?:Category|カテゴリ):(?:[^\[\]|\n]{1,12}の)?曖昧さ回避[|\]]",
    re.IGNORECASE,
)
_AIMAI = "曖昧さ回避".encode()
_SOFT_REDIRECT = re.compile(
    r"\{\{\s*(?:soft ?redirect|wiktionary redirect|wtr)\s*[|}]", re.IGNORECASE
)
_SIGNPOST_BYTES = 200
_TOP, _FOOT = 400, 1400


def page_kind(page: Page) -> str:
    # The template stands at the top or the foot of a page, so the middle need not be read.
    text = page.escaped
    edges = text if len(text) < _TOP + _FOOT else text[:_TOP] + text[-_FOOT:]
    hinted = b"imai" in edges or _AIMAI in edges or b"isambig" in edges or b"DISAMBIG" in edges
    if hinted and _DISAMBIGUATION_MARK.search(without_hidden(unescape(edges, errors="ignore"))):
        return DISAMBIGUATION
    return kind_from_title(page.title)


def is_signpost(page: Page) -> bool:
    """A soft redirect, or a page that holds only another spelling of its title, has no topic."""
    if len(page.escaped) > _SIGNPOST_BYTES:
        return False
    text = page.text
    return bool(_SOFT_REDIRECT.search(text)) or (
        bool(text) and title_key(text) == title_key(page.title)
    )


def is_disambiguation_title(title: str) -> bool:
    return title.endswith("(曖昧さ回避)")


def kind_from_title(title: str) -> str:
    """All that can be said of a target that is absent from the input."""
    if is_disambiguation_title(title):
        return DISAMBIGUATION
    return LIST if _LIST_TITLE.search(title) else "article"
