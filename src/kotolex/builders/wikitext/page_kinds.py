"""Telling articles from lists, disambiguation pages and pages with no topic."""

import re

from kotolex.builders.dump.pages import Page, unescape
from kotolex.builders.wikitext.markup import without_hidden
from kotolex.resources.store.kinds import DISAMBIGUATION, LIST
from kotolex.resources.text.spelling import title_key

_LIST_TITLE = re.compile(
    r"(?:一覧|の登場(?:人物|キャラクター|兵器|怪獣)|の用語|の年表)(?: .*|表)?$"
)
_PERHAPS_A_LIST = ("のリスト", "年表")
"""シンドラーのリスト is a film and 理科年表 a book, so with these the categories decide."""
_LIST_CATEGORY = re.compile(r"\[\[(?i:Category|カテゴリ):[^\[\]|\n]*(?:一覧|リスト|年表)[|\]]")
_LATIN_TEMPLATE = r"[a-z]*aimai|disambig(?:uation)?|(?:people-|math)?dab|(?:hn|geo)dis"
_DISAMBIGUATION_MARK = re.compile(
    rf"\{{\{{\s*(?:Template:)?(?:{_LATIN_TEMPLATE}|(?:[^{{}}|\n]{{1,12}}の)?曖昧さ回避)\s*[|}}]|"
    r"__DISAMBIG__|"
    r"\[\[(?:Category|カテゴリ):(?:(?:[^\[\]|\n]{1,12}の)?曖昧さ回避|同名の[^\[\]|\n]{1,12})[|\]]",
    re.IGNORECASE,
)
_LATIN_HINT = re.compile(
    rf"\{{\{{(?:\s|　)*+(?i:(?:Template:)?(?:&lt;!--|{_LATIN_TEMPLATE}))".encode()
)
_HINTS = [hint.encode() for hint in ("曖昧さ回避", ":同名の", "__DISAMBIG__")]
_SOFT_REDIRECT = re.compile(
    r"\{\{\s*(?:soft ?redirect|wiktionary redirect|wtr)\s*[|}]", re.IGNORECASE
)
_SIGNPOST_BYTES = 200
_TOP, _FOOT = 600, 1800


def page_kind(page: Page) -> str:
    # The template stands at the top or the foot of a page, so the middle need not be read.
    text = page.escaped
    edges = text if len(text) < _TOP + _FOOT else text[:_TOP] + text[-_FOOT:]
    if _is_marked_as_disambiguation(edges):
        return DISAMBIGUATION
    if page.title.endswith(_PERHAPS_A_LIST) and _LIST_CATEGORY.search(page.text):
        return LIST
    return kind_from_title(page.title)


def _is_marked_as_disambiguation(escaped: bytes) -> bool:
    """Hints rule out most pages before they are decoded."""
    if max(map(escaped.find, _HINTS)) < 0 and not _LATIN_HINT.search(escaped):
        return False
    return bool(_DISAMBIGUATION_MARK.search(without_hidden(unescape(escaped, errors="ignore"))))


def is_signpost(page: Page) -> bool:
    """A soft redirect, or a page that holds only another spelling of its title, has no topic."""
    if len(page.escaped) > _SIGNPOST_BYTES:
        return False
    text = page.text
    if "{{" in text:
        return bool(_SOFT_REDIRECT.search(text))
    return bool(text) and title_key(text) == title_key(page.title)


def is_disambiguation_title(title: str) -> bool:
    return title.endswith("(曖昧さ回避)")


def kind_from_title(title: str) -> str:
    """All that can be said of a target that is absent from the input."""
    if is_disambiguation_title(title):
        return DISAMBIGUATION
    return LIST if _LIST_TITLE.search(title) else "article"
