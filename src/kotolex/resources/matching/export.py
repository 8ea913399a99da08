"""Choosing what to export. The modules of ``formats`` write it."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import TextIO

from kotolex.resources.choices import HYPONYM_FORMATS, SYNONYM_FORMATS, check_choice
from kotolex.resources.errors import InputError
from kotolex.resources.formats import lmf, solr, sudachi
from kotolex.resources.formats.rules import Entry, Rule
from kotolex.resources.formats.sheets import write_sheet
from kotolex.resources.matching.aligner import Aligner
from kotolex.resources.matching.matcher import Matcher
from kotolex.resources.matching.synonym_rules import SynonymRules
from kotolex.resources.progress import tracked
from kotolex.resources.sources.hyponyms import Pair, WikiHyponyms
from kotolex.resources.text.term import as_terms

_SYNONYM_COLUMNS = ("term", "synonym", "source", "score", "page", "ambiguous")
_WRITERS = {"solr": solr.write_rules, "sudachi": sudachi.write_rules, "lmf": lmf.write_rules}


class _Counted:
    """Counts the rules as a writer takes them."""

    def __init__(self, rules: Iterable[Rule]) -> None:
        self.rules, self.count = rules, 0

    def __iter__(self) -> Iterator[Rule]:
        for rule in self.rules:
            self.count += 1
            yield rule


def export_synonyms(
    aligner: Aligner,
    out: TextIO,
    format: str = "tsv",
    *,
    terms: Iterable[str] | None = None,
    min_score: float = 0.0,
    progress: bool = False,
) -> int:
    """Write the synonyms of ``terms``, or else all that the sources hold. Count the rules."""
    check_choice("format", [format], SYNONYM_FORMATS)
    maker = SynonymRules(aligner.matcher, min_score)
    found = maker.of_everything() if terms is None else maker.of_terms(as_terms(terms))
    rules = _Counted(tracked(found, "exporting", None, " rules", progress))
    if format in _WRITERS:
        _WRITERS[format](rules, out)
    else:
        rows = (
            (rule.head, e.term, e.source, round(e.score, 3), e.page, rule.ambiguous or e.ambiguous)
            for rule in rules
            for e in rule.entries
        )
        write_sheet(_SYNONYM_COLUMNS, rows, out, format)
    return rules.count


def export_hyponyms(
    aligner: Aligner,
    out: TextIO,
    format: str = "tsv",
    *,
    terms: Iterable[str] | None = None,
    min_score: float = 0.0,
    progress: bool = False,
) -> int:
    """Write Wikipedia's is-a pairs that hold one of ``terms``, or else all. Count the classes."""
    check_choice("format", [format], HYPONYM_FORMATS)
    found = _hyponym_rules(aligner.matcher, _pairs(aligner, terms), min_score)
    rules = _Counted(tracked(found, "exporting", None, " classes", progress))
    if format in _WRITERS:
        _WRITERS[format](rules, out)
    else:
        rows = (
            (e.term, rule.head, e.source, round(e.score, 3), e.page)
            for rule in rules
            for e in rule.entries
        )
        write_sheet(Pair._fields, rows, out, format)
    return rules.count


def _pairs(aligner: Aligner, terms: Iterable[str] | None) -> Iterable[Pair]:
    """Return them class by class, the best members first."""
    if not (source := aligner.source(WikiHyponyms)):
        raise InputError("no hyponyms are built; run `kotolex build DUMP`")
    if terms is None:
        return (pair for name in source.classes() for pair in source.pairs("hypernym", name))
    spellings = {
        spelling
        for term in as_terms(terms)
        for spelling in source.spellings(aligner.matcher.term(term))
    }
    pairs = {
        pair
        for spelling in spellings
        for column in ("hyponym", "hypernym")
        for pair in source.pairs(column, spelling)
    }
    return sorted(pairs, key=lambda pair: (pair.hypernym, -pair.score, pair))


def _hyponym_rules(matcher: Matcher, pairs: Iterable[Pair], min_score: float) -> Iterator[Rule]:
    policy, term = matcher.policy, matcher.term
    for hypernym, members in groupby(pairs, key=attrgetter("hypernym")):
        entries = [
            Entry(pair.hyponym, pair.strategy, pair.score, pair.page)
            for pair in members
            if pair.score >= min_score
            and not (policy.never and policy.veto(term(hypernym), term(pair.hyponym)))
        ]
        if entries:
            yield Rule(hypernym, entries, one_way=True)
