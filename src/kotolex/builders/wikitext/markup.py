"""From wikitext to plain text, in time linear in its length.

mwparserfromhell is quadratic on unclosed markup, so the common forms are handled by scans and it
sees only short fragments with something else left in them.
"""

import re
from collections.abc import Iterator

from kotolex.builders.dump.titles import decode_entities

BOLD = "\x02"
"""Stands for ``'''`` in cleaned text."""
GAP = "\x03"
"""Stands for a template whose text is unknown."""
_MAX_NESTING = 6
_MAX_PARSED_CHARS = 300
_MAX_LEAD_CHARS = 700
_MAX_LEAD_SOURCE = 4000

_HIDDEN_START = re.compile(
    r"<(?:!--|(ref|nowiki|pre|math|gallery|source|syntaxhighlight|timeline|score|imagemap|chem)"
    r"(?:\s[^<>]{0,500}+|/)?>)",
    re.IGNORECASE,
)
_TEMPLATE = re.compile(r"\{\{([^{}]*+)\}\}")
_TEMPLATE_REMAINS = re.compile(r"(?<![A-Za-z0-9=_])[A-Za-z0-9=_]*+\}\}")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]")
_NON_TEXT_LINK = re.compile(
    r"\[\[\s*(?i:ファイル|画像|file|image|category|カテゴリ)\s*:(?:[^\[\]]|\[\[[^\[\]]*+\]\])*+\]\]"
)
_PLAIN_TAG = re.compile(r"</?(?:small|big|span|sup|sub|i|b|u|em|code|var|ruby|rb|div|p)\b[^<>]*+>")
_PROSE_LINE = re.compile(
    r"^(?:[^\s{}|!<*#:;=\[_]|\[\[(?!(?i:ファイル|画像|file|image|category|カテゴリ):)|"
    r"[{<\[](?=[^\n]*?'''|[^\n]*+(?<=。)))",
    re.M,
)
_NAMED_ARGUMENT = re.compile(r"\s*[A-Za-z][\w -]*=")
_FIRST_ARGUMENT = frozenset(
    """
    en de fr la el ru zh ko es it snamei sname nowrap unicode small smaller ruby ルビ math mvar
    jis2004フォント 補助漢字フォント 要出典範囲 特殊文字 linktext vanc abbr 拡張漢字 en仮リンク
    """.split()
) | {"visible anchor"}
_SILENT = re.compile(
    r"sfn|efn|ref|r$|rp$|harv|要|いつ|誰|独自|信頼|出典|疑問|cite|ipa|audio|発音|anchor|flagicon|注"
)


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
    """Return the visible text of a short fragment, with ``BOLD`` and ``GAP`` marks."""
    if "[[" in fragment:
        if ":" in fragment:
            fragment = _NON_TEXT_LINK.sub("", fragment)
        fragment = "".join(_LINK.split(fragment))
    for _ in range(_MAX_NESTING):
        if "{{" not in fragment:
            break
        fragment, count = _TEMPLATE.subn(_template_text, fragment)
        if not count:
            break
    if "}}" in fragment:
        fragment = _TEMPLATE_REMAINS.sub("", fragment)
    if "''" in fragment:
        fragment = fragment.replace("'''''", BOLD).replace("'''", BOLD).replace("''", "")
    if "<" in fragment:
        fragment = _PLAIN_TAG.sub("", fragment)
    if ("<" in fragment or "[http" in fragment) and len(fragment) <= _MAX_PARSED_CHARS:
        import mwparserfromhell

        code = mwparserfromhell.parse(fragment.replace("<br", " <br"), skip_style_tags=True)
        return str(code.strip_code())
    return decode_entities(fragment)


def _template_text(found: re.Match[str]) -> str:
    name, *arguments = found[1].split("|")
    name = name.strip().lower()
    values = [
        value.strip().removeprefix("1=") for value in arguments if not _NAMED_ARGUMENT.match(value)
    ]
    if _SILENT.match(name):
        return ""
    if not values:
        return GAP
    if name == "仮リンク":
        labels = [value.partition("=")[2] for value in arguments if value.startswith("label=")]
        return labels[0] if labels else values[0]
    if name in ("lang", "rtl-lang", "transl", "翻字併記"):
        return values[-1]
    if name.startswith("lang-"):
        return f"外国語: {values[0]}"
    if name.startswith("読み仮名"):
        return f"{values[0]}（{'、'.join(values[1:])}）"
    return values[0] if name in _FIRST_ARGUMENT else GAP


def lead_paragraphs(lead: str) -> Iterator[str]:
    """Yield the cleaned lines of prose that open an article, skipping infoboxes and pictures."""
    lead = without_hidden(lead[:60_000]).replace("\n}}'", "\n}}\n'")
    position = depth = size = 0
    while size < _MAX_LEAD_CHARS and (found := _PROSE_LINE.search(lead, position)):
        start = found.start()
        end = lead.find("\n", start)
        end = len(lead) if end < 0 else end
        depth = max(0, depth + nesting(lead, position, start))
        position = end
        if depth:
            depth = max(0, depth + nesting(lead, start, end))
            continue
        while (
            depth := max(0, nesting(lead, start, position))
        ) and position - start < _MAX_LEAD_SOURCE:
            position = lead.find("\n", position + 1)  # a note or citation runs over several lines
            if position < 0:
                position = len(lead)
                break
        text = clean(lead[start : min(position, start + _MAX_LEAD_SOURCE)]).strip(f" \n{GAP}")
        if text and "{{" not in text[:80]:
            size += len(text)
            yield text[:_MAX_LEAD_CHARS]


def nesting(text: str, start: int, end: int) -> int:
    """Return how many more templates and tables open than close in a stretch of text."""
    templates = text.count("{{", start, end) - text.count("}}", start, end)
    if text.find("{|", start, end) < 0 and text.find("\n|}", start, end) < 0:
        return templates
    tables = text.count("\n{|", start, end) + text.startswith("{|", start)
    return templates + tables - text.count("\n|}", start, end) + text.count("\n|}}", start, end)


def prose(wikitext: str) -> Iterator[str]:
    """Yield the sentences of an article as plain text, without its tables and infoboxes."""
    for line in without_hidden(wikitext).split("\n"):
        if "。" in line and line[0] not in "|!{} ":
            yield clean(line[:_MAX_LEAD_SOURCE].lstrip("*#:;")).replace(BOLD, "").replace(GAP, "")
