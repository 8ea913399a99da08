"""Solr's synonym format, as Lucene's ``SolrSynonymParser`` reads it."""

import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from kotolex.resources.formats.inputs import Group, InputFile, Member
from kotolex.resources.formats.limits import MOST_IN_SOLR, within_limit, without_erased_terms
from kotolex.resources.formats.rules import NOTICE, Rule
from kotolex.resources.text.spelling import normalize

BOOST = re.compile(r"\|[0-9]*\.[0-9]+(?=[ \t]*(?:,|=>|$))", re.MULTILINE)
"""Solr's weight for a term, as in ``冷蔵庫|0.9``."""
_ANY_BOOST = re.compile(r"(?<=.)\|[0-9]*\.?[0-9]+$")
_TOKEN = re.compile(r"\\(.)|(=>|,)|(.)")
_SPECIAL = re.compile(r"[\\,#]|=(?=>)")
_COMMENTED_TERMS = re.compile(r"#[^\s#].*[,\t]")


def read_groups(text: str, file: InputFile) -> Iterator[Group]:
    lines = list(enumerate(text.split("\n"), 1))
    doubtful = [number for number, line in lines if _COMMENTED_TERMS.match(line)]
    file.passed_over(doubtful, r"read as a comment; a term that starts with # is written \#")
    for number, line in lines:
        if line.startswith("#"):
            continue
        origin, (left, *right) = f"{file.name}, line {number}", _sides(line)
        if len(right) > 1 or (right and not (left and right[0])):
            raise file.error(number, "a rule needs terms on both sides of a single =>")
        if right:
            yield Group(origin, _mapping(left, right[0]))
        elif left:
            yield Group.of(origin, left)


def _sides(line: str) -> list[list[str]]:
    sides = [[""]]
    for escaped, separator, character in _TOKEN.findall(line):
        if separator == "=>":
            sides.append([""])
        elif separator:
            sides[-1].append("")
        else:
            sides[-1][-1] += escaped or character
    return [
        [_ANY_BOOST.sub("", term.strip()) for term in side if normalize(term)] for side in sides
    ]


def _mapping(left: list[str], right: list[str]) -> list[Member]:
    """In ``AI => 人工知能, 人工授精`` the terms on the right are not synonyms of each other."""
    members = [Member(term, (term,) if term in right else tuple(right)) for term in left]
    return members + [Member(term, (term,), expands=False) for term in right if term not in left]


def write_rules(rules: Iterable[Rule], out: TextIO) -> None:
    out.write(f"# {NOTICE}\n")
    for rule in within_limit(without_erased_terms(rules), MOST_IN_SOLR):
        out.writelines(_lines(rule))


def _lines(rule: Rule) -> Iterator[str]:
    terms = {
        _SPECIAL.sub(r"\\\g<0>", term): ambiguous
        for term, ambiguous in rule.searchable_terms().items()
    }
    if len(terms) < 2:
        return
    head = next(iter(terms))
    if rule.one_way:
        yield f"{head} => {', '.join(terms)}\n"
        return
    sure = [term for term, ambiguous in terms.items() if not ambiguous]
    if len(sure) > 1:
        yield ", ".join(sure) + "\n"
    for term, ambiguous in terms.items():
        if ambiguous and (sure or term != head):
            yield f"{term} => {', '.join([term, *(sure or [head])])}\n"
