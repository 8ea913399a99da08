"""Alignments as SVG, and the HTML page that holds pictures."""

import html
import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple
from unicodedata import east_asian_width

from kotolex.resources.text.words import Span

COLOURS = {
    "same": "#7f8c99", "variant": "#0072b2", "synonym": "#009e73", "narrower": "#8e44ad",
    "broader": "#e69f00", "opposite": "#d62728", "related": "#a6761d",
}  # fmt: skip
_EM, _MARGIN, _TOP, _GAP = 20, 16, 34, 100
_LINE_WIDTH, _LINE_HEIGHT = 44 * _EM, 38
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


class _Place(NamedTuple):
    """Where a letter, or a run of them, is drawn."""

    left: int
    right: int
    baseline: int


def alignment_svg(alignment: Picture) -> str:
    top = _places(alignment.text1, _TOP)
    bottom = _places(alignment.text2, top[-1].baseline + _GAP)
    curves, marks = [], []
    for link in alignment.links:
        colour = COLOURS[link.relation]
        above, below = _stretches(link.a, top), _stretches(link.b, bottom)
        x1, y1 = (above[-1].left + above[-1].right) / 2, above[-1].baseline + 7
        x2, y2 = (below[0].left + below[0].right) / 2, below[0].baseline - _EM
        title = f"{link.a.text} – {link.b.text}: {link.relation} ({link.why})"
        curves.append(
            f'<path d="M{x1} {y1}C{x1} {y1 + 40} {x2} {y2 - 40} {x2} {y2}" fill="none" '
            f'stroke="{colour}" stroke-width="2" stroke-opacity="0.6"/>'
        )
        style = f'fill="{colour}" fill-opacity="0.18" stroke="{colour}"'
        marks.append(f"<g><title>{escape(title)}</title>{_boxes(above + below, style)}</g>")
    for text, spans, places in (
        (alignment.text1, alignment.unaligned1, top),
        (alignment.text2, alignment.unaligned2, bottom),
    ):
        unaligned = [stretch for span in spans for stretch in _stretches(span, places)]
        marks += (
            _boxes(unaligned, 'fill="none" stroke="#888" stroke-dasharray="3 2"'),
            *_letters(text, places),
        )
    used = {link.relation for link in alignment.links}
    foot = bottom[-1].baseline + 32
    key, right = legend({name: COLOURS[name] for name in COLOURS if name in used}, _MARGIN, foot)
    width = max(right, *(place.right for place in top + bottom))
    return svg(width + _MARGIN, foot + 12, curves + marks + key)


def _places(text: str, baseline: int) -> list[_Place]:
    places, left = [], _MARGIN
    for letter in text:
        width = _EM if east_asian_width(letter) in "WFA" else 13 if letter.isupper() else 11
        if left + width > _MARGIN + _LINE_WIDTH:
            left, baseline = _MARGIN, baseline + _LINE_HEIGHT
        places.append(_Place(left, left + width, baseline))
        left += width
    return places


def _stretches(span: Span, places: list[_Place]) -> list[_Place]:
    """Return the part of each line that a span covers."""
    lines = (list(line) for _, line in groupby(places[span.start : span.end], key=_baseline))
    return [line[0]._replace(right=line[-1].right) for line in lines]


def _baseline(place: _Place) -> int:
    return place.baseline


def _letters(text: str, places: list[_Place]) -> Iterator[str]:
    """Each letter is placed by hand, so that the boxes fit whatever the font."""
    start = 0
    for baseline, line in groupby(places, key=_baseline):
        centres = [f"{(place.left + place.right) / 2:g}" for place in line]
        yield (
            f'<text x="{" ".join(centres)}" y="{baseline}" font-size="{_EM - 2}" '
            f'text-anchor="middle" fill="#111" xml:space="preserve" pointer-events="none">'
            f"{escape(text[start : start + len(centres)])}</text>"
        )
        start += len(centres)


def _boxes(stretches: list[_Place], style: str) -> str:
    return "".join(
        f'<rect x="{left + 0.5}" y="{baseline - _EM}" width="{right - left - 1}" '
        f'height="{_EM + 7}" rx="4" {style}/>'
        for left, right, baseline in stretches
    )
