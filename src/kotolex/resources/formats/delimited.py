"""Splitting CSV, TSV and the like into rows."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Literal

from kotolex.resources.formats.inputs import InputFile, Row

SEPARATORS = "\t,;|"
_EXCELS_HINT = re.compile(r'"?sep=(.)"?(?=\n)')
_QUOTED_OR_THOUSANDS = re.compile(r'"[^"\t\n]*"|(?<=\d),(?=\d{3}(?!\d))')
_SAMPLE_CHARS, _SAMPLE_LINES = 200_000, 500


def sample_lines(text: str) -> list[str]:
    """Return the first lines, without the stretches where a separator is only text."""
    lines = _QUOTED_OR_THOUSANDS.sub("_", text[:_SAMPLE_CHARS]).split("\n")
    return [line for line in lines if line.strip()][:_SAMPLE_LINES]


def likeliest_separators(text: str) -> list[str]:
    """Return those that the most lines hold. A tab is never text, so it wins a tie."""
    if hint := _EXCELS_HINT.match(text):
        return [hint[1]]
    lines = sample_lines(text)
    counts = {separator: sum(separator in line for line in lines) for separator in SEPARATORS}
    best = [separator for separator in SEPARATORS if counts[separator] == max(counts.values())]
    return ["\t"] if "\t" in best else best


def split_rows(text: str, separator: str, file: InputFile) -> Iterator[Row]:
    if hint := _EXCELS_HINT.match(text):
        text = text[hint.end() :]
    # Most TSV has no quoting, so there a quotation mark that encloses no cell is text.
    quoted = separator != "\t" or _has_sound_quotes(text)
    return _rows(text, separator, csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE, file)


def _has_sound_quotes(text: str) -> bool:
    if '"' not in text:
        return True
    reader = csv.reader(io.StringIO(text), delimiter="\t", skipinitialspace=True, strict=True)
    try:
        return not any("\t" in cell and "\n" in cell for cells in reader for cell in cells)
    except csv.Error:
        return False


def _rows(text: str, separator: str, quoting: Literal[0, 3], file: InputFile) -> Iterator[Row]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, quoting=quoting, skipinitialspace=True, strict=True
    )
    line, new = 1, tuple.__new__  # skips Row's constructor, which is written in Python
    try:
        for cells in reader:
            yield new(Row, (line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise file.error(line, f"bad quoting or an overlong cell ({error})") from None
