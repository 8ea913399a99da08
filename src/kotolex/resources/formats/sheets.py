"""Writing rows as TSV, JSON Lines, or CSV for a spreadsheet."""

import csv
import json
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

_FORMULA = re.compile(r"[=+\-@＝＋－＠\t\r]")
_PLAIN_NUMBER = re.compile(r"[+-][0-9]+(?:\.[0-9]+)?")


def write_sheet(
    columns: Sequence[str],
    rows: Iterable[Sequence[object]],
    out: TextIO,
    format: str,
    for_excel: bool = True,
) -> None:
    if format == "jsonl":
        for row in rows:
            out.write(json.dumps(dict(zip(columns, row, strict=True)), ensure_ascii=False) + "\n")
    elif format == "csv":
        out.write("\ufeff" if for_excel else "")  # Excel needs the mark to read UTF-8
        table = csv.writer(out, lineterminator="\r\n" if for_excel else "\n")
        table.writerow(map(as_spreadsheet_text, columns))
        table.writerows(map(as_spreadsheet_text, row) for row in rows)
    else:
        table = csv.writer(out, "excel-tab", lineterminator="\n")
        table.writerow(columns)
        table.writerows(rows)


def as_spreadsheet_text(cell: object) -> object:
    """Put an apostrophe before a cell that a spreadsheet would run as a formula."""
    if isinstance(cell, str) and _FORMULA.match(cell) and not _PLAIN_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


def from_spreadsheet_text(cell: str) -> str:
    return cell[1:] if as_spreadsheet_text(cell[1:]) == cell else cell


def unused_names(wanted: Iterable[str], taken: Iterable[str], suffix: str) -> list[str]:
    """Return column names, with the suffix on each that is already in use."""
    names, used = [], set(taken)
    for name in wanted:
        while name in used:
            name += suffix
        used.add(name)
        names.append(name)
    return names
