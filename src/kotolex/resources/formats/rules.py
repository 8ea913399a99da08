"""Synonym and hyponym rules in the formats of other tools."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TextIO

from kotolex.resources.text.spelling import bare_title

NOTICE = (
    "Derived by kotolex from Japanese Wikipedia (https://ja.wikipedia.org/), by its contributors, "
    "under CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/)."
)
_FIRST_SUDACHI_GROUP = 100_001
"""Above the numbers that Sudachi's own dictionary uses."""
_FORMULA = re.compile(r"[=+\-@＝＋－＠\t\r]")


class Entry(NamedTuple):
    term: str
    source: str
    score: float
    page: str
    ambiguous: bool = False
    """It also names something else, so it must not join this rule's terms to that."""


class Rule(NamedTuple):
    head: str
    entries: list[Entry]
    ambiguous: bool = False
    one_way: bool = False
    """The head leads to the entries, which lead neither back nor to each other."""


def write_rules(rules: Iterable[Rule], out: TextIO, format: str, names: tuple[str, str]) -> int:
    columns: tuple[str, ...] = (*names, "source", "score", "page", "ambiguous")
    if names[0] == "hypernym":
        columns = ("hyponym", "hypernym", "strategy", "score", "page")
    table = (
        csv.writer(out) if format == "csv" else csv.writer(out, "excel-tab", lineterminator="\n")
    )
    if format == "solr":
        out.write(f"# {NOTICE}\n")
    elif format in ("csv", "tsv"):
        out.write("\ufeff" if format == "csv" else "")  # Excel needs the mark to read UTF-8
        table.writerow(columns)
    count = 0
    for count, rule in enumerate(rules, 1):
        if format == "solr":
            out.writelines(_solr_lines(rule))
        elif format == "sudachi":
            out.write(_sudachi_group(rule, _FIRST_SUDACHI_GROUP + count - 1))
        else:
            rows = [_row(rule, entry, columns) for entry in rule.entries]
            if format == "jsonl":
                out.writelines(
                    json.dumps(dict(zip(columns, row, strict=True)), ensure_ascii=False) + "\n"
                    for row in rows
                )
            else:
                table.writerows(map(as_spreadsheet_text, rows) if format == "csv" else rows)
    return count


def _row(rule: Rule, entry: Entry, columns: tuple[str, ...]) -> tuple[object, ...]:
    rest = entry.source, round(entry.score, 3), entry.page
    if columns[0] == "hyponym":
        return entry.term, rule.head, *rest
    return rule.head, entry.term, *rest, rule.ambiguous or entry.ambiguous


def as_spreadsheet_text(row: Iterable[object]) -> list[object]:
    return [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]


def _searchable(rule: Rule) -> dict[str, bool]:
    """Map each term to whether it is ambiguous. An analyser erases a term that is only symbols."""
    terms: dict[str, bool] = {}
    for term, ambiguous in [
        (rule.head, rule.ambiguous),
        *((e.term, e.ambiguous) for e in rule.entries),
    ]:
        text = " ".join(bare_title(term).split())
        if any(map(str.isalnum, text)):
            terms.setdefault(text, ambiguous)
        elif not terms and rule.one_way:
            return {}
    return terms


def _solr_lines(rule: Rule) -> Iterator[str]:
    terms = {
        re.sub(r"[\\,#]|=(?=>)", r"\\\g<0>", term): unsure
        for term, unsure in _searchable(rule).items()
    }
    if len(terms) < 2:
        return
    if rule.one_way:
        yield f"{next(iter(terms))} => {', '.join(terms)}\n"
        return
    sure = [term for term, ambiguous in terms.items() if not ambiguous]
    if len(sure) > 1:
        yield ", ".join(sure) + "\n"
    for term in terms:
        if terms[term] and (
            others := sure or [other for other in list(terms)[:1] if other != term]
        ):
            yield f"{term} => {', '.join([term, *others])}\n"


def _sudachi_group(rule: Rule, number: int) -> str:
    """chikkarpy splits on every comma and ignores quotes, so terms with either are left out."""
    terms = {
        term: unsure
        for term, unsure in _searchable(rule).items()
        if "," not in term and '"' not in term
    }
    if len(terms) < 2 or (rule.one_way and bare_title(rule.head) not in terms):
        return ""
    rows = [
        f"{number},1,{int(index > 0 if rule.one_way else ambiguous)},{index + 1},0,0,0,(),{term},"
        ",\n"
        for index, (term, ambiguous) in enumerate(terms.items())
    ]
    return "".join(rows) + "\n"
