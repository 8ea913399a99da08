"""Printing."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, TextIO
from unicodedata import east_asian_width

from kotolex.resources.matching.match import EQUIVALENT, Match
from kotolex.resources.sources.signals import Evidence, in_words

if TYPE_CHECKING:
    from kotolex.resources.matching.alignment import Alignment

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


def json_line(value: object) -> str:
    return json.dumps(value, ensure_ascii=False) + "\n"


def print_json(value: object, out: TextIO | None = None) -> None:
    (out or sys.stdout).write(json_line(value))


def one_line(value: object) -> str:
    text = f"{value:.3f}" if isinstance(value, float) else str(value)
    return text if text.isprintable() else _CONTROL.sub(" ", text)


def fields_line(*fields: object) -> str:
    return "\t".join(map(one_line, fields)) + "\n"


def print_fields(*fields: object, out: TextIO | None = None) -> None:
    (out or sys.stdout).write(fields_line(*fields))


def width(text: str) -> int:
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


def print_table(rows: Iterable[Sequence[object]], indent: str = "") -> None:
    """Line up columns, counting a full-width character as two."""
    cells = [[one_line(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print(
            indent
            + "  ".join(
                cell + " " * (size - width(cell)) for cell, size in zip(row, widths, strict=True)
            ).rstrip()
        )


def match_row(match: Match) -> list[object]:
    return [match.a, match.b, *_verdict(match.relation, match.score, match.evidence)]


def match_line(match: Match) -> str:
    verdict = _verdict_line(match.relation, match.score, match.evidence)
    a, b = match.a, match.b
    if not (a.isprintable() and b.isprintable()):
        a, b = one_line(a), one_line(b)
    return f"{a}\t{b}\t{verdict}"


def _verdict(relation: str, score: float, evidence: tuple[Evidence, ...]) -> list[object]:
    return ["match" if relation in EQUIVALENT else "differ", relation, score, in_words(evidence)]


@lru_cache(maxsize=1000)  # most pairs of a long file get one of a few verdicts
def _verdict_line(relation: str, score: float, evidence: tuple[Evidence, ...]) -> str:
    return fields_line(*_verdict(relation, score, evidence))


def print_alignment(alignment: "Alignment", leftovers: bool = True) -> None:
    print_table(
        (
            [link.a.text, link.b.text, link.relation, in_words(link.evidence)]
            for link in alignment.links
        ),
        "  ",
    )
    for name, spans in (("first", alignment.unaligned1), ("second", alignment.unaligned2)):
        if spans and leftovers:
            print(f"  only in the {name}: {one_line(' / '.join(span.text for span in spans))}")


def print_sources(sources: Sequence[str]) -> None:
    missing = [name for name in ("redirects", "hyponyms", "wordnet") if name not in sources]
    print(
        f"sources: {', '.join(sources)}"
        + (f" (not in use: {', '.join(missing)})" if missing else "")
    )


def shows_progress(quiet: bool) -> bool:
    """Answers that scroll by in the terminal are progress enough."""
    return not quiet and not sys.stdout.isatty()
