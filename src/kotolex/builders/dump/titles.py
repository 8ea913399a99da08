"""MediaWiki's rules for titles and redirects."""

import html
import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import unquote

ARTICLE, CATEGORY = 0, 14
INTERWIKI = -100
"""Stands for the namespace of a link to another wiki."""

_SUBJECTS = {
    2: "利用者 user", 4: "wikipedia wp project", 6: "ファイル 画像 file image", 8: "mediawiki",
    10: "template テンプレート", 12: "help ヘルプ", 14: "category カテゴリ", 100: "portal",
    102: "プロジェクト", 126: "mos", 828: "モジュール module",
}  # fmt: skip
NAMESPACES = {
    "メディア": -2, "media": -2, "特別": -1, "special": -1, "ノート": 1, "トーク": 1, "talk": 1,
    "利用者‐会話": 3,
    **{name: number for number, names in _SUBJECTS.items() for name in names.split()},
    **{
        name + suffix: number + 1
        for number, names in _SUBJECTS.items()
        for name in names.split()
        for suffix in ("‐ノート", "・トーク", " talk")
    },
}  # fmt: skip
# A dump does not list interwiki prefixes. These are the sister projects and the large languages.
_INTERWIKI = frozenset(
    """w wikt wiktionary b wikibooks n wikinews q wikiquote s wikisource v wikiversity voy
    wikivoyage species wikispecies c commons d wikidata m meta mw wmf foundation phab simple
    ar ca cs da de el en eo es fa fi fr he hi hu id it ko la ms nl no pl pt ro ru sr sv th tr uk
    vi zh""".split()
)
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")
_SPACES = re.compile("[ _\xa0\u1680\u180e\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+")
_ILLEGAL = re.compile(r"[\x00-\x1f\x7f<>\[\]{}|\ufffd]|~~~|%[0-9A-Fa-f]{2}|&[A-Za-z0-9]+;")
_ENTITY = re.compile(r"&#?[A-Za-z0-9]+;")
_REDIRECT = re.compile(
    r"\s*+(?:#REDIRECT|[#＃](?:転送|リダイレクト))\s*+:?\s*+\[\[([^\n|\]]{1,2000})(?:\|[^\n"
    r"]{0,2000}?)?\]\]",
    re.IGNORECASE,
)
_DOTTED_UTF8 = re.compile(r"\.[C-F][0-9A-F](?:\.[89AB][0-9A-F]){1,3}")
_DOTTED_SYMBOL = re.compile(r"\.(2[1-9A-CF]|3[B-F]|40|5[B-E]|60|7[B-E])")
_MAX_TITLE_BYTES = 255
_JAPANESE = "ぁ-ゖァ-ー々一-鿿"
_PLAIN_TITLE = re.compile(f"[{_JAPANESE}A-Z0-9](?: ?[{_JAPANESE}A-Za-z0-9()=!.-]){{0,60}}+")
"""Most titles are so, and need no normalising."""


class Link(NamedTuple):
    """Where a link or a redirect leads."""

    title: str
    """Without its namespace prefix."""
    namespace: int
    fragment: str


def decode_entities(text: str) -> str:
    """Unlike ``html.unescape``, leave ``&copy`` without its semicolon alone."""
    return _ENTITY.sub(lambda found: html.unescape(found[0]), text) if "&" in text else text


def parse_link(text: str, namespaces: dict[str, int] = NAMESPACES) -> Link | None:
    """Normalise a link target as MediaWiki does; None if it is no valid title."""
    if _PLAIN_TITLE.fullmatch(text):
        return Link(text, ARTICLE, "")
    text = unicodedata.normalize("NFC", decode_entities(unquote(text)))
    text = _SPACES.sub(" ", _DIRECTION_MARKS.sub("", text)).strip(" ").removeprefix(":")
    title, _, fragment = text.partition("#")
    namespace = ARTICLE
    prefix, colon, rest = title.partition(":")
    if colon:
        prefix = prefix.strip().lower()
        if prefix in namespaces:
            namespace, title = namespaces[prefix], rest
        elif prefix in _INTERWIKI:
            namespace = INTERWIKI
        elif prefix == "ja":
            return parse_link(text.partition(":")[2].replace("ja:", ""), namespaces)
    title = title.strip(" ")
    if not title or _ILLEGAL.search(title) or len(title.encode()) > _MAX_TITLE_BYTES:
        return None
    if len(capital := title[0].title()) == 1 and not "\u10d0" <= title[0] <= "\u10ff":
        title = capital + title[1:]
    return Link(title, namespace, _decode_fragment(fragment.strip(" ")))


def _decode_fragment(fragment: str) -> str:
    """Undo the old anchor encoding (``.E3.81.82``), but leave a plain ``1.25`` as it is."""
    if not fragment.isascii() or not (_DOTTED_UTF8.search(fragment) or fragment.endswith(".29")):
        return fragment
    escaped = _DOTTED_UTF8.sub(lambda found: found[0].replace(".", "%"), fragment)
    with suppress(UnicodeDecodeError):
        return unquote(_DOTTED_SYMBOL.sub(r"%\1", escaped), errors="strict")
    return fragment


def parse_redirect(text: str, stated: str | None, namespaces: dict[str, int]) -> Link | None:
    """Combine the target that the XML states, if it does, with the fragment from the wikitext."""
    found = _REDIRECT.match(text)
    written = parse_link(found[1], namespaces) if found else None
    if not stated or (written and written.title == stated):
        return written
    fragment = written.fragment if written else ""
    link = parse_link(stated, namespaces) or Link(stated, ARTICLE, "")
    if link.namespace in (ARTICLE, INTERWIKI) and ":" in stated:
        # MediaWiki wrote this title itself: only an interwiki prefix stays in lower case.
        if re.match("[a-z][a-z-]*:", stated):
            return Link(stated, INTERWIKI, fragment)
        return Link(link.title, ARTICLE, fragment)
    return link._replace(fragment=fragment or link.fragment)
