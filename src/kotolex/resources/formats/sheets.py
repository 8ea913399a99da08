"""Writing rows as TSV, JSON Lines, or CSV for a spreadsheet."""

import csv
import json
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

_FORMULA = re.compile(r"[=+\-@＝＋－＠\t\r]")
_PLAIN_NUMBER = re.compile(r"[+-][0-9]+(?:\.[0-9]+)?")


def write_sheet(
    columns: Sequence[str], rows: Iterable[Sequence[object]], out: TextIO, format: str
) -> None:
    if format == "jsonl":
        for row in rows:
            out.write(json.dumps(dict(zip(columns, row, strict=True)), ensure_ascii=False) + "\n")
    elif format == "csv":
        out.write("\ufeff")  # Excel needs the mark to read UTF-8
        table = csv.writer(out)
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
