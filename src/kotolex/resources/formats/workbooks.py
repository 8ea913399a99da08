"""The rows of an Excel workbook."""

import io
import warnings
from datetime import datetime, time
from typing import Any
from zipfile import ZipFile

from kotolex.resources.errors import InputError
from kotolex.resources.files import MAX_FILE_BYTES
from kotolex.resources.formats.inputs import InputFile, Row

_Sheet = list[tuple[Any, ...]]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def workbook_rows(data: bytes, file: InputFile) -> list[Row]:
    """Read the sheet that ``file`` names, or else the only one that holds anything."""
    sheets = _sheets(data, file, computed=False)
    name = _chosen_sheet(sheets, file)
    has_formulas = any(_is_formula(cell) for row in sheets.get(name, []) for cell in row)
    values = _sheets(data, file, computed=True)[name] if has_formulas else sheets.get(name, [])
    rows = []
    for line, (written, computed) in enumerate(zip(sheets.get(name, []), values, strict=True), 1):
        for formula, cell in zip(written, computed, strict=True):
            # A formula that gives empty text is stored as text; one never computed, as a number.
            if _is_formula(formula) and cell.value is None and cell.data_type == "n":
                raise file.error(line, "a formula has no stored value; open and save the workbook")
        rows.append(Row(line, [_as_text(cell.value) for cell in computed]))
    return rows


def _is_formula(cell: Any) -> bool:
    return bool(cell.data_type == "f")


def _sheets(data: bytes, file: InputFile, computed: bool) -> dict[str, _Sheet]:
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(data)).infolist()) > MAX_FILE_BYTES:
            raise ValueError(f"it expands past the limit of {MAX_FILE_BYTES >> 20} MB")
        with warnings.catch_warnings(action="ignore"):  # of styles and the like, which go unread
            sheets = load_workbook(io.BytesIO(data), read_only=True, data_only=computed).worksheets
            for sheet in sheets:
                sheet.reset_dimensions()  # some programs record a wrong size
            return {sheet.title: list(sheet.rows) for sheet in sheets}
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise
        raise InputError(f"{file}: not a readable .xlsx workbook ({error})") from None


def _chosen_sheet(sheets: dict[str, _Sheet], file: InputFile) -> str:
    if file.sheet is not None:
        if file.sheet not in sheets:
            raise InputError(f"{file}: has no sheet {file.sheet}, only {', '.join(sheets)}")
        return file.sheet
    filled = [
        name
        for name, rows in sheets.items()
        if any(cell.value is not None for row in rows for cell in row)
    ]
    if len(filled) > 1:
        raise InputError(f"{file}: has the sheets {', '.join(filled)}; choose one with --sheet")
    return filled[0] if filled else ""


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)
