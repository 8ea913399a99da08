"""Finding where an article's prose begins, without decoding what stands above it."""

import re

from kotolex.builders.wikitext.templates import shows_text

_MAX_LEAD_BYTES, _OPENING_BYTES = 200_000, 9000
_COMMENT, _COMMENT_END = b"&lt;!--", b"--&gt;"
_NEXT_BLOCK = re.compile(
    r"(?:\s++|__[A-Z]++__|[:;*#][^\n]*+|&lt;/?(?:br|div|noinclude|onlyinclude)[^\n&]*+&gt;)*+"
    r"(?:\{\{([^|{}\n]{0,100}+)|(\{\|)|"
    r"(\[\[ *(?i:ファイル|画像|file|image|category) *:)|(&lt;!--))?".encode()
)
_TEMPLATE_MARKS = re.compile(rb"\{\{|\}\}|&lt;!--")
_TABLE_MARKS = re.compile(rb"\{\||\n *\|\}(?!\})|&lt;!--")
_LINK_MARKS = re.compile(rb"\[\[|\]\]|&lt;!--")
_OPENERS = (b"{{", b"{|", b"[[")


def opening_of(escaped: bytes) -> bytes:
    """Return the start of the lead, past infoboxes, notices, tables and pictures."""
    position, end = 0, _end_of_lead(escaped, 0)
    while block := _NEXT_BLOCK.match(escaped, position, end):
        template, table, link, comment = block.groups()
        if block.lastindex is None:
            position = block.end()
            break
        position = block.start(block.lastindex) - (0 if template is None else len(b"{{"))
        if template is not None and shows_text(template.decode(errors="ignore")):
            break
        marks = _TABLE_MARKS if table else _LINK_MARKS if link else _TEMPLATE_MARKS
        after = (
            _after_comment(escaped, position) if comment else _after_block(escaped, position, marks)
        )
        if after is None:
            break
        position = after
        if after > end:  # the block held a heading
            end = _end_of_lead(escaped, after)
    return escaped[position : min(end, position + _OPENING_BYTES)]


def _end_of_lead(escaped: bytes, start: int) -> int:
    heading = escaped.find(b"\n==", start, _MAX_LEAD_BYTES)
    return min(len(escaped), _MAX_LEAD_BYTES) if heading < 0 else heading


def _after_block(escaped: bytes, position: int, marks: re.Pattern[bytes]) -> int | None:
    """Return where the block that opens at ``position`` ends; None if it never does."""
    depth = 0
    while found := marks.search(escaped, position, _MAX_LEAD_BYTES):
        position = found.end()
        if found[0] == _COMMENT:
            position = _after_comment(escaped, position)
        elif (depth := depth + (1 if found[0] in _OPENERS else -1)) == 0:
            return position
    return None


def _after_comment(escaped: bytes, position: int) -> int:
    end = escaped.find(_COMMENT_END, position)
    return len(escaped) if end < 0 else end + len(_COMMENT_END)
