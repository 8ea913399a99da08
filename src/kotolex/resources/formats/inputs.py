"""A user's file, with the settings that settle what its content leaves open."""

import logging
import os
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import NamedTuple

from kotolex.resources.errors import InputError
from kotolex.resources.home import PathArg

_LINES_NAMED = 5


@dataclass(frozen=True)
class InputFile:
    """Stands in for a path wherever a table or a list is read.

    >>> Aligner(synonyms=InputFile("用語.txt", encoding="cp932", list_format="solr"))
    """

    path: PathArg
    _: KW_ONLY
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header: bool = True
    """False if every row is data, whatever it looks like."""
    list_format: str | None = None

    @classmethod
    def of(cls, given: PathArg) -> "InputFile":
        return given if isinstance(given, InputFile) else cls(given)

    def __fspath__(self) -> str:
        return os.fspath(Path(self.path).expanduser())

    def __str__(self) -> str:
        return os.fspath(self.path)

    @property
    def name(self) -> str:
        return Path(self.path).name

    def error(self, line: int, cause: str) -> InputError:
        return InputError(f"{self}, line {line}: {cause}")

    def passed_over(self, lines: Sequence[int], why: str) -> None:
        """Say which lines were not read as data, so that none goes in silence."""
        if lines:
            named = ", ".join(map(str, lines[:_LINES_NAMED]))
            more = f" and {len(lines) - _LINES_NAMED:,} more" if len(lines) > _LINES_NAMED else ""
            logging.getLogger("kotolex").warning("%s, line %s%s: %s", self, named, more, why)


class Row(NamedTuple):
    """A row of a table, with its line in the file."""

    line: int
    cells: list[str]
    """Trimmed, and without the empty ones at the end."""

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Member(NamedTuple):
    """A term in a group of synonyms."""

    term: str
    canonical: tuple[str, ...]
    """The names that the list prefers for it."""
    expands: bool = True
    """False for a term that others lead to but that leads nowhere itself, being ambiguous."""


class Group(NamedTuple):
    """Terms that a list ties together, and where it does so."""

    origin: str
    members: list[Member]

    @classmethod
    def of(cls, origin: str, terms: Sequence[str]) -> "Group":
        """Make a group of equals, whose first term is its canonical name."""
        return cls(origin, [Member(term, (terms[0],)) for term in terms])
