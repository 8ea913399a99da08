"""Files of terms, and of pairs of terms."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from kotolex.resources.collector import collector_paused
from kotolex.resources.errors import UsageError
from kotolex.resources.formats.delimited import likeliest_separators, sample_lines
from kotolex.resources.formats.inputs import InputFile, Row
from kotolex.resources.formats.tables import (
    HEADER_SEARCH_ROWS,
    HeaderTest,
    Table,
    column_key,
    column_keys,
    header_index,
    is_comment,
    naming,
    preview,
    read_content,
    require_rows,
    rows_of,
    separator_of_header,
    table_of,
)
from kotolex.resources.home import PathArg
from kotolex.resources.text.term import MAX_TERM_CHARS

TERM_NAMES = ("term", "terms", "用語")
LIKELY_TERM_NAMES = ("word", "words", "name", "names", "単語", "名前", "名称")
"""These head a column of terms too, but alone on a line they may as well be terms."""
SYNONYM_NAMES = ("synonym", "synonyms", "同義語", "類義語", "類語", "別名", "別表記", "表記ゆれ")
_TOO_LONG = f"a term is over the limit of {MAX_TERM_CHARS} characters"
_STEMS = ("term", "word", "語", "単語", "用語")
PAIR_NAMES = (
    ("a", "b"),
    *((f"{stem}1", f"{stem}2") for stem in _STEMS),
    *((f"{stem}a", f"{stem}b") for stem in _STEMS),
    ("source", "target"),
    ("left", "right"),
    ("representative", "variant"),
    *((term, other) for term in TERM_NAMES + LIKELY_TERM_NAMES for other in SYNONYM_NAMES),
)


class TermColumn(NamedTuple):
    """A table, and which of its columns holds the terms."""

    table: Table
    column: int

    @property
    def terms(self) -> list[str]:
        return [row.cell(self.column) for row in self.table.rows]


def pair_columns(names: list[str]) -> list[int]:
    """Return the two columns that a header names as a pair, or none."""
    for first, second in PAIR_NAMES:
        if first in names and second in names:
            return [names.index(first), names.index(second)]
    return []


@collector_paused()
def read_pairs(path: PathArg, columns: Sequence[str] = ()) -> list[tuple[str, str]]:
    """Read the two ``columns``, or those that a header names, or the only two."""
    if len(columns) not in (0, 2):
        raise UsageError("give --column twice, once for each term of a pair")
    file = InputFile.of(path)
    is_header = naming(columns, lambda names: bool(pair_columns(names)))
    rows = rows_of(read_content(file), file, is_header)
    table = table_of(rows, file, header_index(rows, file, is_header))
    require_rows(table, "pairs of terms")
    chosen = [table.column(name) for name in columns] or pair_columns(table.names)
    first, second = chosen or _only_columns(table, 2, "give --column twice")
    pairs, last = [], max(first, second)
    for row in table.rows:
        cells = row.cells
        if len(cells) <= last or not ((a := cells[first]) and (b := cells[second])):
            raise file.error(
                row.line, f"expected two terms separated by a tab or comma, found {preview(row)}"
            )
        if len(a) > MAX_TERM_CHARS or len(b) > MAX_TERM_CHARS:
            raise file.error(row.line, _TOO_LONG)
        pairs.append((a, b))
    return pairs


def read_terms(path: PathArg, column: str | None = None) -> list[str]:
    table, index = read_term_column(path, column)
    table.file.passed_over([row.line for row in table.rows if not row.cell(index)], "has no term")
    return [term for row in table.rows if (term := row.cell(index))]


def read_term_column(path: PathArg, column: str | None = None) -> TermColumn:
    """Find ``column``, or the one that a header names as terms, or the only one."""
    file = InputFile.of(path)
    usual = TERM_NAMES + LIKELY_TERM_NAMES
    is_header = naming([column] if column else [], lambda names: not set(usual).isdisjoint(names))
    content = read_content(file)
    if isinstance(content, str) and not file.separator and _is_plain_list(content, is_header):
        file = replace(file, separator="\t")
    rows = rows_of(content, file, is_header)
    if all(len(row.cells) == 1 for row in rows):
        header = _lone_header(rows, file, column)
    else:
        header = header_index(rows, file, is_header)
    table = table_of(rows, file, header)
    require_rows(table, "terms")
    if wanted := column or next((name for name in usual if name in table.names), None):
        index = table.column(wanted)
    else:
        advice = "give --column, or --separator tab if each line is one term"
        (index,) = _only_columns(table, 1, advice)
    for row in table.rows:
        if len(row.cell(index)) > MAX_TERM_CHARS:
            raise file.error(row.line, _TOO_LONG)
    return TermColumn(table, index)


def _is_plain_list(text: str, is_header: HeaderTest) -> bool:
    """Where most lines have no separator, one in the rest is text: ``Kaku Co., Ltd.``"""
    separator, lines = likeliest_separators(text)[0], sample_lines(text)
    split = sum(separator in line for line in lines)
    return 2 * split <= len(lines) and not separator_of_header(lines, is_header)


def _lone_header(rows: list[Row], file: InputFile, column: str | None) -> int | None:
    """In a file of one column, nothing but its place tells a header from a term."""
    given = column_key(column) if column and not column.isdecimal() else None
    comments = len(list(takewhile(is_comment, rows[:HEADER_SEARCH_ROWS])))
    for index, row in enumerate(rows[:HEADER_SEARCH_ROWS] if file.header else []):
        (name,) = column_keys(row)
        stands_apart = index == comments or row.line > rows[index - 1].line + 1
        is_at_the_top = index <= comments + 1
        if name == given or (not given and name in TERM_NAMES and stands_apart and is_at_the_top):
            return index
        doubtful = name in TERM_NAMES or (name in LIKELY_TERM_NAMES and is_at_the_top)
        if not given and stands_apart and doubtful:
            raise file.error(
                row.line,
                f"{row.cells[0]} may be a header or a term; give --column {row.cells[0]} or "
                "--no-header",
            )
    return None


def _only_columns(table: Table, count: int, advice: str) -> list[int]:
    if table.width <= count:
        return list(range(count))
    filled: set[int] = set()
    for row in table.rows:
        filled.update(index for index, cell in enumerate(row.cells) if cell)
        if len(filled) > count:
            raise table.file.error(
                row.line, f"cannot tell which column to read in {preview(row)}; {advice}"
            )
    return sorted(filled) if len(filled) == count else list(range(count))
