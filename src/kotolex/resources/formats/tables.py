"""Delimited files as people save them: any usual separator, titles, empty rows and columns."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from kotolex.resources.errors import InputError
from kotolex.resources.files import read_text
from kotolex.resources.home import PathArg

SEPARATORS = "\t,;|"
HEADER_SEARCH_ROWS = 20
PAIR_COLUMNS = [
    ("a", "b"),
    *((f"{stem}1", f"{stem}2") for stem in ("term", "word", "語", "単語", "用語")),
    *((f"{stem}a", f"{stem}b") for stem in ("term", "word", "語", "単語", "用語")),
    ("source", "target"),
    ("left", "right"),
    ("term", "synonym"),
    ("representative", "variant"),
]
TERM_COLUMNS = {"term", "terms", "word", "words", "name", "names", "用語", "単語", "名前", "名称"}


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


def column_key(name: str) -> str:
    """Spell a column name without regard to width, case or word separators."""
    return re.sub(r"[\s_.-]", "", unicodedata.normalize("NFKC", name)).lower()


def parse_rows(text: str, path: PathArg, separators: str = SEPARATORS) -> list[Row]:
    """Split text into its non-empty rows, with cells trimmed and trailing empty cells removed."""
    if declared := re.match(r'"?sep=(.)"?\n', text):  # Excel's hint
        separators, text = declared[1], text[declared.end() - 1 :]
    separator = _separator(text, separators)
    try:
        rows = list(_rows(text, separator, csv.QUOTE_MINIMAL))
        if separator != "\t" or not any(
            "\t" in cell and "\n" in cell for row in rows for cell in row.cells
        ):
            return rows
    except InputError as error:
        if separator != "\t":
            raise InputError(f"{path}, {error}") from None
    # Most TSV has no quoting, so a quotation mark that pairs with nothing is text.
    try:
        return list(_rows(text, separator, csv.QUOTE_NONE))
    except InputError as error:
        raise InputError(f"{path}, {error}") from None


def _rows(text: str, separator: str, quoting: int) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        quoting=quoting,  # type: ignore[arg-type]
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for raw in reader:
            cells = [cell.strip() for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"line {line}: bad quoting or an overlong cell ({error})") from None


def _separator(text: str, separators: str) -> str:
    """Choose the separator that most lines hold outside quotes; the earlier one wins a tie."""
    lines = re.sub(r'"[^"\t]*"', "", text[:100_000]).split("\n")[:200]
    return max(separators, key=lambda separator: sum(separator in line for line in lines))


def find_header(rows: list[Row], is_header: Callable[[list[str]], bool]) -> int | None:
    """Return the index of the header row, which may stand below a title."""
    for index, row in enumerate(islice(rows, HEADER_SEARCH_ROWS)):
        if is_header([column_key(cell) for cell in row.cells]):
            return index
    return None


def body_of(rows: list[Row], header: int) -> list[Row]:
    """Return the rows below the header, less the repeats of it that joined files hold."""
    return [row for row in rows[header + 1 :] if row.cells != rows[header].cells]


def without_margin(rows: list[Row]) -> list[Row]:
    """Drop comment lines, and the empty columns at the left of a spreadsheet."""
    rows = [row for row in rows if not row.cells[0].startswith(("# ", "```"))]
    margin = min((next(i for i, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    return [Row(row.line, row.cells[margin:]) for row in rows] if margin else rows


def pair_columns(names: list[str]) -> tuple[int, int] | None:
    for first, second in PAIR_COLUMNS:
        if first in names and second in names:
            return names.index(first), names.index(second)
    return None


def named_pairs(rows: list[Row]) -> list[Row] | None:
    """Return the two columns that a header names as a pair of terms, if there is such a header."""
    header = find_header(rows, lambda names: pair_columns(names) is not None)
    if header is None or any(len(row.cells) >= len(rows[header].cells) for row in rows[:header]):
        return None  # full rows above it make it data, such as the pair A, B
    columns = pair_columns([column_key(cell) for cell in rows[header].cells]) or ()
    return [Row(row.line, [row.cell(index) for index in columns]) for row in body_of(rows, header)]


def read_pairs(path: PathArg) -> list[Row]:
    """Read pairs of terms: the columns that a header names, or else the first two."""
    text = read_text(path)
    rows = without_margin(parse_rows(text, path))
    pairs = named_pairs(rows)
    if pairs is None:
        while len(rows) > 1 and len(rows[0].cells) == 1 and _stands_apart(rows[0], rows[1]):
            rows = rows[1:]
        pairs = [Row(row.line, [row.cell(0), row.cell(1)]) for row in rows]
    for row in pairs:
        if not all(row.cells):
            raise InputError(
                f"{path}, line {row.line}: expected two terms separated by a tab or comma, "
                f"found {''.join(row.cells)[:40]!r}"
            )
    if not pairs:
        raise InputError(f"{path}: holds no pairs of terms")
    return pairs


def _stands_apart(title: Row, following: Row) -> bool:
    return following.line > title.line + 1


def read_terms(path: PathArg) -> list[str]:
    """Read a list of terms: one on each line, or the column that a header names ``term``."""
    text = read_text(path)
    rows = without_margin(parse_rows(text, path))
    header = find_header(rows[:5], lambda names: not TERM_COLUMNS.isdisjoint(names))
    if header is not None and len(rows[header].cells) > 1:
        names = [column_key(cell) for cell in rows[header].cells]
        column = next(index for index, name in enumerate(names) if name in TERM_COLUMNS)
    else:
        # With no header to say so, a comma is part of a term: "1,000円".
        if not all(len(row.cells) == 1 for row in rows):
            rows = without_margin(parse_rows(text, path, "\t"))
        column = 0
        if header and not _stands_apart(rows[header - 1], rows[header]):
            header = None
    body = rows if header is None else body_of(rows, header)
    if not (terms := [term for row in body if (term := row.cell(column))]):
        raise InputError(f"{path}: holds no terms")
    return terms
