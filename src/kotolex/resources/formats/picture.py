"""Alignments as SVG, and the HTML page that holds pictures."""

import html
import re
from itertools import accumulate
from typing import NamedTuple
from unicodedata import east_asian_width

from kotolex.resources.text.words import Span

COLOURS = {
    "same": "#7f8c99", "variant": "#0072b2", "synonym": "#009e73", "narrower": "#8e44ad",
    "broader": "#e69f00", "opposite": "#d62728", "related": "#a6761d",
}  # fmt: skip
_EM, _MARGIN, _TOP, _BOTTOM = 20, 16, 34, 134
_UNPRINTABLE = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_STYLE = """
body { font: 15px/1.6 system-ui, "Noto Sans CJK JP", sans-serif; color: #1c2530;
  max-width: 62rem; margin: 2rem auto; padding: 0 1rem }
table { border-collapse: collapse; margin: 0.5rem 0 1.5rem }
th, td { padding: 0.25rem 0.8rem; border-bottom: 1px solid #d8dee4; text-align: left;
  word-break: keep-all }
td.number { text-align: right; font-variant-numeric: tabular-nums }
figure { margin: 0.5rem 0 1.5rem; overflow-x: auto }
.charts { display: flex; flex-wrap: wrap; gap: 1rem }
"""


class Tie(NamedTuple):
    """A line between two spans."""

    a: Span
    b: Span
    relation: str
    why: str


class Picture(NamedTuple):
    """What there is to draw of an alignment."""

    text1: str
    text2: str
    links: list[Tie]
    unaligned1: list[Span]
    unaligned2: list[Span]


def escape(text: object) -> str:
    return html.escape(_UNPRINTABLE.sub(" ", str(text)))


def html_page(title: str, body: str) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="ja"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style></head>\n"
        f"<body><h1>{escape(title)}</h1>\n{body}\n</body></html>\n"
    )


def html_table(header: list[str], rows: list[list[object]]) -> str:
    def cell(value: object) -> str:
        if isinstance(value, float):
            return f'<td class="number">{value:.3f}</td>'
        return (
            f'<td class="number">{value:,}</td>'
            if isinstance(value, int)
            else f"<td>{escape(value)}</td>"
        )

    head = "".join(f"<th>{escape(name)}</th>" for name in header)
    return (
        f"<table><tr>{head}</tr>"
        + "".join(f"<tr>{''.join(map(cell, row))}</tr>" for row in rows)
        + "</table>"
    )


def svg(width: float, height: float, parts: list[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" font-family="Noto Sans CJK JP, Hiragino Sans, '
        'Meiryo, sans-serif">'
        f'<rect width="100%" height="100%" fill="white"/>{"".join(parts)}</svg>'
    )


def legend(colours: dict[str, str], x: float, y: float) -> tuple[list[str], float]:
    parts = []
    for name, colour in colours.items():
        parts.append(f'<rect x="{x}" y="{y - 10}" width="10" height="10" fill="{colour}"/>')
        parts.append(f'<text x="{x + 14}" y="{y}" font-size="12" fill="#444">{escape(name)}</text>')
        x += 30 + sum(12 if east_asian_width(letter) in "WF" else 7 for letter in name)
    return parts, x


def alignment_svg(alignment: Picture) -> str:
    top, bottom = _offsets(alignment.text1), _offsets(alignment.text2)
    parts = []
    for link in alignment.links:
        colour = COLOURS[link.relation]
        x1, x2 = (
            (top[link.a.start] + top[link.a.end]) / 2,
            (bottom[link.b.start] + bottom[link.b.end]) / 2,
        )
        y1, y2 = _TOP + 7, _BOTTOM - _EM
        title = f"{link.a.text} – {link.b.text}: {link.relation} ({link.why})"
        parts.append(
            f"<g><title>{escape(title)}</title>"
            f'<path d="M{x1} {y1}C{x1} {y1 + 40} {x2} {y2 - 40} {x2} {y2}" fill="none" '
            f'stroke="{colour}" stroke-width="2"/>'
            + "".join(
                _box(span, offsets, y, f'fill="{colour}" fill-opacity="0.18" stroke="{colour}"')
                for span, offsets, y in ((link.a, top, _TOP), (link.b, bottom, _BOTTOM))
            )
            + "</g>"
        )
    for text, spans, offsets, y in (
        (alignment.text1, alignment.unaligned1, top, _TOP),
        (alignment.text2, alignment.unaligned2, bottom, _BOTTOM),
    ):
        parts += [
            _box(span, offsets, y, 'fill="none" stroke="#888" stroke-dasharray="3 2"')
            for span in spans
        ]
        # Each letter is placed by hand, so that the boxes fit in whatever font is at hand.
        centres = " ".join(f"{(offsets[i] + offsets[i + 1]) / 2:g}" for i in range(len(text)))
        parts.append(
            f'<text x="{centres}" y="{y}" font-size="{_EM - 2}" text-anchor="middle" fill="#111" '
            f'xml:space="preserve" pointer-events="none">{escape(text)}</text>'
        )
    used = {link.relation for link in alignment.links}
    key, right = legend(
        {name: colour for name, colour in COLOURS.items() if name in used}, _MARGIN, _BOTTOM + 32
    )
    return svg(max(top[-1], bottom[-1], right) + _MARGIN, _BOTTOM + 44, parts + key)


def _offsets(text: str) -> list[int]:
    widths = (
        _EM if east_asian_width(letter) in "WFA" else 13 if letter.isupper() else 11
        for letter in text
    )
    return list(accumulate(widths, initial=_MARGIN))


def _box(span: Span, offsets: list[int], baseline: int, style: str) -> str:
    x, width = offsets[span.start] + 0.5, offsets[span.end] - offsets[span.start] - 1
    return f'<rect x="{x}" y="{baseline - _EM}" width="{width}" height="{_EM + 7}" rx="4" {style}/>'
