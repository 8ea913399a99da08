"""A table as people save it: text or a workbook, with a title, a header, margins and gaps."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from kotolex.resources.collector import collector_paused
from kotolex.resources.errors import InputError, UsageError
from kotolex.resources.files import decode, read_bytes
from kotolex.resources.formats.delimited import SEPARATORS, likeliest_separators, split_rows
from kotolex.resources.formats.inputs import InputFile, Row
from kotolex.resources.formats.workbooks import is_workbook, workbook_rows
from kotolex.resources.lazy import Memo
from kotolex.resources.text.spelling import normalize

HEADER_SEARCH_ROWS = 20
HeaderTest = Callable[[list[str]], bool]
"""Takes the ``column_key`` of each cell of a row."""
_CELLS_REMEMBERED = 100_000
_COMMENT = ("# ", "```")


class Table(NamedTuple):
    """The rows of data in a file, and its header if it has one."""

    file: InputFile
    header: Row | None
    rows: list[Row]

    @property
    def names(self) -> list[str]:
        return column_keys(self.header) if self.header else []

    @property
    def width(self) -> int:
        return max([len(row.cells) for row in self.rows], default=0)

    @property
    def titles(self) -> list[str]:
        """The header as written, or else the columns' numbers."""
        return self.header.cells if self.header else [str(n + 1) for n in range(self.width)]

    def padded(self) -> list[list[str]]:
        width = len(self.titles)
        return [row.cells + [""] * (width - len(row.cells)) for row in self.rows]

    def column(self, wanted: str) -> int:
        """Find a column by its name, or by its number from 1."""
        if column_key(wanted) in self.names:
            return self.names.index(column_key(wanted))
        if wanted.isdecimal() and 1 <= int(wanted) <= max(self.width, len(self.names)):
            return int(wanted) - 1
        first = self.header or next(iter(self.rows), Row(1, []))
        raise self.file.error(first.line, f"no column {wanted} among {preview(first)}")


def column_key(name: str) -> str:
    """Spell a column name without regard to width, case or word separators."""
    return re.sub(r"[\s_.-]", "", unicodedata.normalize("NFKC", name)).lower()


def column_keys(row: Row) -> list[str]:
    return [column_key(cell) for cell in row.cells]


def preview(row: Row) -> str:
    return repr(" | ".join(row.cells)[:80])


def naming(columns: Sequence[str], otherwise: HeaderTest) -> HeaderTest:
    """Know a header by the column names that the user gave, if any is not a number."""
    named = {column_key(name) for name in columns if not name.isdecimal()}
    return named.issubset if named else otherwise


def read_content(file: InputFile) -> str | list[Row]:
    """Return a workbook's rows, or else the file's text."""
    data = read_bytes(file)
    return workbook_rows(data, file) if is_workbook(data) else decode(data, file, file.encoding)


def rows_of(content: str | list[Row], file: InputFile, is_header: HeaderTest) -> list[Row]:
    """Return the rows that hold anything, less the empty columns at the left."""
    with collector_paused():
        found: Iterable[Row] = (
            split_rows(content, _separator(content, file, is_header), file)
            if isinstance(content, str)
            else content
        )
        rows, trimmed = [], Memo(_trimmed, _CELLS_REMEMBERED).__getitem__
        for row in found:
            cells = row.cells
            cells[:] = map(trimmed, cells)
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                rows.append(row)
    margin = 0
    while rows and not any(row.cells[margin] for row in rows):
        margin += 1
    return [Row(row.line, row.cells[margin:]) for row in rows] if margin else rows


def _trimmed(cell: str) -> str:
    return cell.strip() if cell.isalnum() or normalize(cell) else ""


def _separator(text: str, file: InputFile, is_header: HeaderTest) -> str:
    if file.separator is not None:
        if len(file.separator) != 1 or file.separator in '"\n\r':
            raise UsageError(f"a separator is one character, not {file.separator!r}")
        return file.separator
    lines = text.split("\n", HEADER_SEARCH_ROWS)[:HEADER_SEARCH_ROWS]
    if separator := separator_of_header(lines, is_header):
        return separator
    tied = likeliest_separators(text)
    if len(tied) == 1:
        return tied[0]
    number = next((n for n, line in enumerate(lines, 1) if tied[0] in line), 1)
    raise file.error(number, f"either {' or '.join(tied)} may separate the cells; give --separator")


def separator_of_header(lines: list[str], is_header: HeaderTest) -> str | None:
    """A header below no other row of cells shows the separator, whatever the data holds."""
    for line in lines:
        for separator in SEPARATORS:
            names = [column_key(cell.strip('" ')) for cell in line.split(separator)]
            if len(names) > 1 and is_header(names):
                return separator
        if any(separator in line.strip(SEPARATORS) for separator in SEPARATORS):
            break
    return None


def header_index(rows: list[Row], file: InputFile, is_header: HeaderTest) -> int | None:
    """A header stands first, or below titles, which fill fewer cells than it does."""
    for index, row in enumerate(rows[:HEADER_SEARCH_ROWS] if file.header else []):
        if is_header(column_keys(row)):
            above = [title for title in rows[:index] if not is_comment(title)]
            if all(len(title.filled) < len(row.filled) for title in above):
                return index
    return None


def table_of(rows: list[Row], file: InputFile, header: int | None) -> Table:
    """Set aside the titles, the comments and the repeats of the header that joined files hold."""
    names = None if header is None else rows[header]
    if header is not None:
        file.passed_over([row.line for row in rows[:header]], "read as a title")
        rows = rows[header + 1 :]
    body, others = [], []
    repeat = names.cells if names and len(names.cells) > 1 else None
    for row in rows:
        if file.header and (row.cells == repeat or is_comment(row)):
            others.append(row.line)
        elif names and len(row.cells) > len(names.cells):
            raise file.error(
                row.line,
                f"{len(row.cells)} cells under a header of {len(names.cells)}; name every column, "
                "or give --no-header",
            )
        else:
            body.append(row)
    file.passed_over(others, "read as a comment or a repeated header")
    return Table(file, names, body)


def is_comment(row: Row) -> bool:
    return len(row.cells) == 1 and row.cells[0].startswith(_COMMENT)


def require_rows(table: Table, what: str) -> None:
    if not table.rows:
        raise InputError(f"{table.file}: holds no {what}")
