"""A caller's own synonym and never-match lists."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from kotolex.resources.errors import InputError
from kotolex.resources.files import read_text
from kotolex.resources.formats.tables import Row, named_pairs, parse_rows, without_margin
from kotolex.resources.home import PathArg
from kotolex.resources.text.spelling import fold, normalize
from kotolex.resources.text.term import Term
from kotolex.resources.text.variants import spelled_alike

ListArg = PathArg | Iterable[PathArg | Sequence[str]]
"""A file, or any mix of files and groups of terms."""
_SUDACHI_ROW = re.compile(r'[,;\t|](?: *"?[\d.]*"?[,;\t|]){6} *"?(?:\(|,[^,\s])')
"""Six flags, then the subject field, which is in parentheses or empty."""
_SOLR_TOKEN = re.compile(r"\\(.)|(=>|,)|(.)")


class Member(NamedTuple):
    term: str
    expands: bool = True
    """False for a term that others lead to but that leads nowhere itself, being ambiguous."""


class Group(NamedTuple):
    origin: str
    members: list[Member]

    @property
    def canonical(self) -> str:
        return self.members[0].term


class TermGroups:
    def __init__(self, lists: ListArg) -> None:
        self.groups: list[Group] = []
        for item in [lists] if isinstance(lists, str | PathLike) else lists:
            if isinstance(item, str | PathLike):
                self.groups += read_groups(item)
            else:
                self.groups.append(Group("given list", [Member(term) for term in item]))
        self.by_key: dict[str, list[tuple[int, Member]]] = defaultdict(list)
        for number, group in enumerate(self.groups):
            for member in group.members:
                self.by_key[fold(member.term)].append((number, member))

    def memberships(self, term: Term) -> list[tuple[int, Member]]:
        """The term's own spelling wins over others, so a list can tell IOC from IoC."""
        entries = self.by_key.get(term.key) or (
            term.ending == "" and self.by_key.get(fold(term.base))
        )
        if not entries:
            return []
        exact = [entry for entry in entries if normalize(entry[1].term) in (term.text, term.base)]
        return exact or [entry for entry in entries if spelled_alike(term, entry[1].term)]

    def joining(self, a: Term, b: Term) -> Group | None:
        """Return a group that lists the two terms as different members."""
        if not (of_a := self.memberships(a)):
            return None
        for other, y in self.memberships(b):
            for number, x in of_a:
                if number == other and x != y and (x.expands or y.expands):
                    return self.groups[number]
        return None


def read_groups(path: PathArg) -> list[Group]:
    """Read TSV or CSV (a group on each row), Solr or Sudachi format, told apart by content."""
    text, name = read_text(path), Path(path).name
    if _SUDACHI_ROW.search(text[:5000]):
        groups = list(_sudachi_groups(parse_rows(text, path), path))
    elif "\t" not in text and re.search(r"^[^#\n].*(?:=>|\\)", text, re.MULTILINE):
        groups = list(_solr_groups(text, path))
    else:
        text = re.sub(r"(?m)^#(?![^\n]*\t\S).*$", "", text)
        rows = without_margin(parse_rows(text, path))
        rows = named_pairs(rows) or rows
        if len(rows) > 1 and all(
            len(row.cells) > 2 and row.cells[0].isdecimal() for row in rows[1:]
        ):
            rows = [Row(row.line, row.cells[1:]) for row in rows]  # a column of row numbers
        groups = [
            Group(
                f"{name}, line {row.line}", [Member(cell) for cell in row.cells if normalize(cell)]
            )
            for row in rows
        ]
    groups = [group for group in groups if len(group.members) > 1]
    if not groups and re.search(r"(?m)^[^#\s]", text):
        raise InputError(f"{path}: no line lists two terms; separate them with tabs or commas")
    return groups


def _sudachi_groups(rows: list[Row], path: PathArg) -> Iterator[Group]:
    members: dict[str, list[Member]] = defaultdict(list)
    for row in without_margin(rows):
        expansion = row.cell(2).removesuffix(".0")
        if not (row.cells[0][:1].isdecimal() and row.cell(8) and expansion in ("", "0", "1", "2")):
            if not members and not row.cell(7).startswith("("):
                continue  # a title or a header
            raise InputError(
                f"{path}, line {row.line}: a Sudachi row needs a group number, an expansion flag "
                "of 0, 1 or 2, and a word in the ninth column"
            )
        group = members[row.cells[0]]
        if expansion != "2":
            group.append(Member(row.cell(8), expands=expansion != "1"))
    for number, group in members.items():
        yield Group(f"{Path(path).name}, group {number}", group)


def _solr_groups(text: str, path: PathArg) -> Iterator[Group]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith("#") or not line.strip():
            continue
        sides = [[""]]
        for escaped, separator, character in _SOLR_TOKEN.findall(line):
            if separator == "=>":
                sides.append([""])
            elif separator:
                sides[-1].append("")
            else:
                sides[-1][-1] += escaped or character
        sides = [[term.strip() for term in side if normalize(term)] for side in sides]
        if len(sides) > 2 or (len(sides) == 2 and not all(sides)):
            raise InputError(
                f"{path}, line {number}: a rule needs terms on both sides of a single =>"
            )
        # In `AI => 人工知能, 人工授精` the terms on the right are not synonyms of each other.
        members = [Member(term) for term in sides[0]]
        members += [
            Member(term, expands=False)
            for side in sides[1:]
            for term in side
            if term not in sides[0]
        ]
        yield Group(f"{Path(path).name}, line {number}", members)
