"""A user's synonym or never-match list, in whichever format it has."""

import re
from pathlib import Path

from kotolex.resources.choices import LIST_FORMATS, check_choice
from kotolex.resources.errors import InputError
from kotolex.resources.formats import solr, sudachi
from kotolex.resources.formats.delimited import SEPARATORS, likeliest_separators
from kotolex.resources.formats.inputs import Group, InputFile, Row
from kotolex.resources.formats.sheets import from_spreadsheet_text
from kotolex.resources.formats.tables import (
    HEADER_SEARCH_ROWS,
    Table,
    column_key,
    header_index,
    preview,
    read_content,
    rows_of,
    table_of,
)
from kotolex.resources.formats.terms import SYNONYM_NAMES, pair_columns
from kotolex.resources.home import PathArg

_TABLE_SUFFIXES = (".csv", ".tsv")
_TAB_BETWEEN_TERMS = re.compile(r"[^\s,>] *\t\s*[^\s,=]")
_QUOTED_CELL = re.compile(r'(?:^|,) *"(?:[^"\n]|"")+" *(?:,|$)', re.MULTILINE)
_ANY_SEPARATOR = re.compile(f"[{SEPARATORS}、，]")
_UNSPLIT = re.compile(r"[\t;|、，]|,(?!\d{3})")


def read_groups(path: PathArg) -> list[Group]:
    file = InputFile.of(path)
    content = read_content(file)
    list_format = file.list_format or _format_of(content, file)
    check_choice("list format", [list_format], LIST_FORMATS)
    if list_format == "solr":
        if not isinstance(content, str):
            raise InputError(f"{file}: a workbook is no Solr file")
        groups = list(solr.read_groups(content, file))
    else:
        rows = rows_of(content, file, _is_header)
        if list_format == "sudachi":
            return list(sudachi.read_groups(rows, file))
        groups = _table_groups(table_of(rows, file, header_index(rows, file, _is_header)))
    if groups and all(len(group.members) < 2 for group in groups):
        raise InputError(f"{file}: no line lists two terms; separate them with tabs or commas")
    return groups


def _is_header(names: list[str]) -> bool:
    return bool(_term_columns(names))


def _term_columns(names: list[str]) -> list[int]:
    """Return the pair that a header names, and any more such as ``synonym2`` or ``term3``."""
    stems = [name.rstrip("0123456789") for name in names]
    if not (pair := pair_columns(names) or pair_columns(stems)):
        return []
    wanted = {*SYNONYM_NAMES, *(stems[index] for index in pair)}
    return list(dict.fromkeys([*pair, *(i for i, stem in enumerate(stems) if stem in wanted)]))


def _format_of(content: str | list[Row], file: InputFile) -> str:
    if isinstance(content, str):
        lines = [line for line in content[:100_000].split("\n") if line.strip()]
        start = [
            [cell.strip('" ') for cell in _ANY_SEPARATOR.split(line)]
            for line in lines[:HEADER_SEARCH_ROWS]
        ]
    else:
        start = [row.cells for row in rows_of(content, file, _is_header)[:HEADER_SEARCH_ROWS]]
    if any(map(sudachi.looks_like_a_row, start)):
        return "sudachi"
    if file.header and any(
        len(cells) > 1 and _is_header([column_key(cell) for cell in cells])
        for cells in _up_to_first_full_row(start)
    ):
        return "table"
    _refuse_row_numbers(start, file)
    return _solr_or_table(content, file) if isinstance(content, str) else "table"


def _up_to_first_full_row(start: list[list[str]]) -> list[list[str]]:
    widths = [sum(map(bool, cells)) for cells in start]
    return [cells for i, cells in enumerate(start) if all(w < widths[i] for w in widths[:i])]


def _solr_or_table(text: str, file: InputFile) -> str:
    rules = solr.BOOST.sub("", re.sub(r"(?m)^#.*$", "", text))
    if file.separator or _TAB_BETWEEN_TERMS.search(rules):
        return "table"
    if "=>" in rules:
        return "solr"
    separators = likeliest_separators(rules)
    named_as_table = Path(file.name).suffix.lower() in _TABLE_SUFFIXES
    if "," not in separators and separators[0] in rules:
        return "table"
    if doubt := (re.search(r"\\,", text) if named_as_table else _QUOTED_CELL.search(text)):
        raise file.error(
            text.count("\n", 0, doubt.start()) + 1,
            "CSV and Solr read its quotes or backslashes differently; give --list-format",
        )
    return "table" if named_as_table or len(separators) > 1 else "solr"


def _refuse_row_numbers(start: list[list[str]], file: InputFile) -> None:
    numbers = [int(cells[0]) for cells in start if len(cells) > 2 and cells[0].isdecimal()]
    if len(numbers) > 1 and numbers[0] <= 1 and numbers == list(range(numbers[0], numbers[-1] + 1)):
        line = next(n for n, cells in enumerate(start, 1) if cells[0].isdecimal())
        raise file.error(
            line,
            "the first column may be row numbers or terms. Head the others term and synonym, or "
            "give --list-format to read every cell",
        )


def _table_groups(table: Table) -> list[Group]:
    columns, groups = _term_columns(table.names), []
    for row in table.rows:
        cells = [row.cell(index) for index in columns] or row.cells
        terms = [from_spreadsheet_text(cell) for cell in cells if cell]
        unsplit = len(terms) == 1 and _UNSPLIT.search(terms[0])
        if unsplit or any("\n" in term or "\t" in term for term in terms):
            raise table.file.error(
                row.line,
                f"{preview(row)} is not separated as the other lines are; mend it, or give "
                "--list-format",
            )
        if terms:
            groups.append(Group.of(f"{table.file.name}, line {row.line}", terms))
        else:
            table.file.passed_over([row.line], "has no term")
    return groups
