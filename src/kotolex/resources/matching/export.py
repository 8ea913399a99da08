"""Choosing what to export. The modules of ``formats`` write it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import TextIO

from kotolex.resources.choices import HYPONYM_FORMATS, SYNONYM_FORMATS, check_choice
from kotolex.resources.errors import InputError
from kotolex.resources.files import input_files
from kotolex.resources.formats import lmf, solr, sudachi
from kotolex.resources.formats.rules import Entry, Rule
from kotolex.resources.formats.sheets import write_sheet
from kotolex.resources.home import PathArgs
from kotolex.resources.matching.aligner import Aligner
from kotolex.resources.matching.corpus import CorpusSpellings, count_terms
from kotolex.resources.matching.matcher import Matcher
from kotolex.resources.matching.synonym_rules import SynonymRules
from kotolex.resources.progress import tracked
from kotolex.resources.sources.hyponyms import Pair, WikiHyponyms
from kotolex.resources.text.term import as_terms

_SYNONYM_COLUMNS = ("term", "synonym", "source", "score", "page", "ambiguous")
_REVIEW_COLUMNS = ("term_count", "synonym_count", "evidence")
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
    corpus: PathArgs | None = None,
    encoding: str | None = None,
    min_score: float = 0.0,
    jobs: int | None = 1,
    progress: bool = False,
) -> int:
    """Write the synonyms of ``terms`` and of those in the ``corpus`` files, or else all.

    Return the number of rules.
    """
    check_choice("format", [format], SYNONYM_FORMATS)
    matcher, wanted = aligner.matcher, None if terms is None else as_terms(terms)
    counts = None if corpus is None else count_terms(input_files(corpus), encoding, jobs, progress)
    if counts is not None:
        wanted = [*(wanted or ()), *(term for term, _ in counts.most_common())]
        matcher = Matcher([*matcher.sources, CorpusSpellings(matcher, counts)], matcher.policy)
    maker = SynonymRules(matcher, min_score, counts)
    rules = _Counted(maker.rules(wanted, jobs, progress))
    if format in _WRITERS:
        _WRITERS[format](rules, out)
    elif counts is None:
        write_sheet(_SYNONYM_COLUMNS, (_row(r, e) for r in rules for e in r.entries), out, format)
    else:
        write_sheet(_SYNONYM_COLUMNS + _REVIEW_COLUMNS, _rows_to_review(rules, counts), out, format)
    return rules.count


def _row(rule: Rule, entry: Entry) -> tuple[object, ...]:
    ambiguous = rule.ambiguous or entry.ambiguous
    return rule.head, entry.term, entry.source, round(entry.score, 3), entry.page, ambiguous


def _rows_to_review(rules: Iterable[Rule], counts: Counter[str]) -> Iterator[tuple[object, ...]]:
    """Each pair stands once, so that deleting its row is enough to be rid of it."""
    seen: set[frozenset[str]] = set()
    for rule in rules:
        for entry in rule.entries:
            if (pair := frozenset((rule.head, entry.term))) not in seen:
                seen.add(pair)
                yield *_row(rule, entry), counts[rule.head], counts[entry.term], entry.evidence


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
