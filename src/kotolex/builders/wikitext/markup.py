"""From wikitext to plain text, in time linear in its length.

mwparserfromhell reads the templates and tags. It is quadratic on unclosed markup, so it is given
one paragraph at a time, and only as far as that is closed and of a sane size.
"""

import re
from collections.abc import Iterator
from typing import Any

from kotolex.builders.dump.titles import decode_entities
from kotolex.builders.wikitext.templates import meaning_of

BOLD = "\x02"
"""Stands for ``'''`` in cleaned text."""
GAP = "\x03"
"""Stands for a template whose text is unknown."""
_MAX_PARAGRAPH_CHARS = 6000
_MAX_OPENERS, _MAX_DEPTH = 150, 8
_MAX_LEAD_CHARS = 700

_HIDDEN_START = re.compile(
    r"<(?:!--|(ref|nowiki|pre|math|gallery|source|syntaxhighlight|timeline|score|imagemap|chem)"
    r"(?:\s[^<>]{0,500}+|/)?>)",
    re.IGNORECASE,
)
_PLAIN_LINK = re.compile(r"\[\[(?:[^\[\]{}|:]*+\|)?([^\[\]{}|:]*+)\]\]")
_NOT_SHOWN = re.compile(r"\s*(?i:ファイル|画像|file|image|category|カテゴリ)\s*:")
_MARKUP = re.compile(r"\{\{|\[\[|<[A-Za-z/]|\[http")
_BRACKET = re.compile(r"\{\{|\}\}|\[\[|\]\]|<[A-Za-z]|\[http")
_LINE_OR_BLOCK = re.compile(r"\{\{|\}\}|^ *\{\||^ *\|\}(?!\})|\n", re.MULTILINE)
_NOT_PROSE = ("{|", "|", "!", "*", "#", ":", ";", "=", "__")
_UNREAD_TAGS = ("table", "rt", "rp", "ref", "gallery", "math")


def without_hidden(text: str) -> str:
    """Drop comments, references, nowiki and other tags whose content is not the page's prose."""
    found = _HIDDEN_START.search(text)
    if not found:
        return text
    kept, position, unclosed = [], 0, set()
    while found:
        kept.append(text[position : found.start()])
        position = found.end()
        closer = f"</{found[1]}" if found[1] else "-->"
        if not found[0].endswith("/>") and closer not in unclosed:
            end = text.find(closer, position)
            if end >= 0:
                position = text.find(">", end) + 1 or len(text)
            elif found[1]:
                unclosed.add(closer)  # searching again for each opener would be quadratic
            else:
                position = len(text)
        found = _HIDDEN_START.search(text, position)
    kept.append(text[position:])
    return "".join(kept)


def clean(fragment: str) -> str:
    """Return the visible text of a paragraph or less, with ``BOLD`` and ``GAP`` marks."""
    fragment = fragment[:_MAX_PARAGRAPH_CHARS]
    if "[[" in fragment:  # most links are plain, and the parser is slow to build a node for each
        fragment = "".join(_PLAIN_LINK.split(fragment))
    if _MARKUP.search(fragment):
        import mwparserfromhell

        # A comma after a template parts two names, where one inside it is part of a name.
        closed = _closed_part(fragment).replace("}}, ", "}}、")
        fragment = visible_text(mwparserfromhell.parse(closed, skip_style_tags=True))
    if "''" in fragment:
        fragment = fragment.replace("'''''", BOLD).replace("'''", BOLD).replace("''", "")
    return decode_entities(fragment)


def _closed_part(fragment: str) -> str:
    """Cut before a bracket that is never closed, or where there are more than prose ever has."""
    opened: list[int] = []
    for count, bracket in enumerate(_BRACKET.finditer(fragment)):
        if count > 2 * _MAX_OPENERS or len(opened) > _MAX_DEPTH:
            return fragment[: opened[0] if opened else bracket.start()]
        if bracket[0] in ("{{", "[["):
            opened.append(bracket.start())
        elif bracket[0] in ("}}", "]]") and opened:
            opened.pop()
    return fragment[: opened[0]] if opened else fragment


def visible_text(code: Any) -> str:
    """Render mwparserfromhell's tree."""
    return "".join(map(_shown, code.nodes))


def _shown(node: Any) -> str:
    match type(node).__name__:
        case "Template":
            if not (meaning := meaning_of(str(node.name))):
                return GAP
            return meaning(
                {str(p.name).strip(): visible_text(p.value).strip() for p in node.params}
            )
        case "Wikilink":
            if _NOT_SHOWN.match(str(node.title)):
                return ""
            return visible_text(node.text or node.title).removeprefix(":")
        case "Tag":
            tag = str(node.tag).lower()
            if node.wiki_markup and tag != "table":  # the mark of a list
                return str(node.wiki_markup)
            return (
                " " if tag == "br" else "" if tag in _UNREAD_TAGS else visible_text(node.contents)
            )
        case "ExternalLink":
            return visible_text(node.title) if node.title else "" if node.brackets else str(node)
        case "Text" | "HTMLEntity":
            return str(node)
    return ""


def paragraphs(wikitext: str) -> Iterator[str]:
    """Yield the lines of prose uncleaned. A note or a citation may carry one over several."""
    text, start, depth = without_hidden(wikitext) + "\n", 0, 0
    for mark in _LINE_OR_BLOCK.finditer(text):
        if mark[0] != "\n":
            depth = max(0, depth + (1 if "{" in mark[0] else -1))
        elif not depth:
            line, start = text[start : mark.start()], mark.end()
            if line and not line.startswith(_NOT_PROSE):
                yield line
    if start < len(text) and not text.startswith(_NOT_PROSE, start):
        yield text[start:]


def lead_paragraphs(lead: str) -> Iterator[str]:
    size = 0
    for paragraph in paragraphs(lead):
        if text := clean(paragraph).replace("\n", "").strip(f" {GAP}"):
            yield text[:_MAX_LEAD_CHARS]
            if (size := size + len(text)) >= _MAX_LEAD_CHARS:
                return


def prose(wikitext: str) -> Iterator[str]:
    """Yield the sentences of an article as plain text, without its tables and infoboxes."""
    for line in without_hidden(wikitext).split("\n"):
        if "。" in line and line[0] not in "|!{} ":
            yield clean(line.lstrip("*#:;")).replace(BOLD, "").replace(GAP, "")
