"""The source format of Sudachi's synonym dictionary."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TextIO

from kotolex.resources.formats.inputs import Group, InputFile, Member, Row
from kotolex.resources.formats.limits import MOST_IN_SUDACHI, within_limit
from kotolex.resources.formats.rules import Rule

_FIRST_GROUP = 100_001
"""Above the numbers that Sudachi's own dictionary uses."""
_EXPANSION, _FIELD, _WORD = 2, 7, 8
_ALWAYS, _ONLY_AS_A_TARGET, _NEVER = "0", "1", "2"
_NUMBER = re.compile(r"\d[\d./]*")


def looks_like_a_row(cells: list[str]) -> bool:
    """A group number, six flags, a subject field in parentheses or empty, and a word."""
    return (
        len(cells) > _WORD
        and all(_NUMBER.fullmatch(cell) or not cell for cell in cells[:_FIELD])
        and bool(cells[0] and cells[_WORD] and any(cells[1 : _FIELD + 1]))
        and cells[_FIELD][:1] in ("(", "")
    )


def read_groups(rows: list[Row], file: InputFile) -> Iterator[Group]:
    start = next((i for i, row in enumerate(rows) if row.cells[0][:1].isdecimal()), len(rows))
    file.passed_over([row.line for row in rows[:start]], "read as a title")
    words: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for row in rows[start:]:
        expansion = row.cell(_EXPANSION).removesuffix(".0") or _ALWAYS
        if not (
            row.cells[0][:1].isdecimal()
            and row.cell(_WORD)
            and expansion in (_ALWAYS, _ONLY_AS_A_TARGET, _NEVER)
        ):
            raise file.error(
                row.line,
                "a Sudachi row needs a group number, an expansion flag of 0, 1 or 2, and a word "
                "in the ninth column",
            )
        if expansion != _NEVER:
            words[row.cells[0]].append((row.cell(_WORD), expansion))
    for number, flagged in words.items():
        canonical = (flagged[0][0],)
        members = [Member(word, canonical, expansion == _ALWAYS) for word, expansion in flagged]
        yield Group(f"{file.name}, group {number}", members)


def write_rules(rules: Iterable[Rule], out: TextIO) -> None:
    for number, rule in enumerate(within_limit(rules, MOST_IN_SUDACHI), _FIRST_GROUP):
        terms = rule.searchable_terms()
        # chikkarpy splits on every comma and ignores quotes, so terms with either are left out.
        kept = [term for term in terms if "," not in term and '"' not in term]
        if len(kept) < 2 or (rule.one_way and kept[0] != next(iter(terms))):
            continue
        for index, term in enumerate(kept):
            only_a_target = index > 0 if rule.one_way else terms[term]
            expansion = _ONLY_AS_A_TARGET if only_a_target else _ALWAYS
            out.write(f"{number},1,{expansion},{index + 1},0,0,0,(),{term},,\n")
        out.write("\n")
