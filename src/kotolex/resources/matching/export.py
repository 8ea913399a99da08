"""Choosing what to export. ``export_formats`` and ``export_lmf`` write it."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter
from typing import TextIO

from kotolex.resources.choices import HYPONYM_FORMATS, STRATEGIES, SYNONYM_FORMATS, check_choice
from kotolex.resources.errors import InputError
from kotolex.resources.formats.lmf import write_lmf
from kotolex.resources.formats.rules import Entry, Rule, write_rules
from kotolex.resources.matching.aligner import Aligner
from kotolex.resources.sources.names import LEAD_ALIAS, PAGE_KINDS, WikiNames
from kotolex.resources.text.spelling import bare_title


def export_synonyms(
    aligner: Aligner,
    out: TextIO,
    format: str = "tsv",
    *,
    terms: Iterable[str] | None = None,
    min_score: float = 0.0,
) -> int:
    """Write the synonyms of ``terms``, or else every Wikipedia cluster. Return their count."""
    check_choice("format", [format], SYNONYM_FORMATS)
    if terms is not None:
        rules = _rules_for_terms(aligner, terms)
    elif names := aligner.comparison.names:
        rules = _rules_for_pages(names)
    elif aligner.wordnet and aligner.sources == ("wordnet",):
        rules = _rules_for_terms(aligner, aligner.wordnet.words())
    else:
        raise InputError("no lexicon is built; run `kotolex build DUMP`, or give a list of terms")
    return write_rules(_allowed(aligner, rules, min_score), out, format, ("term", "synonym"))


def export_hyponyms(
    aligner: Aligner,
    out: TextIO,
    format: str = "tsv",
    *,
    terms: Iterable[str] | None = None,
    min_score: float = 0.0,
) -> int:
    """Write the is-a pairs that hold one of ``terms``, or else all. Return the classes written."""
    check_choice("format", [format], HYPONYM_FORMATS)
    rules = _allowed(aligner, _hyponym_rules(aligner, terms), min_score)
    return (
        write_lmf(rules, out)
        if format == "lmf"
        else write_rules(rules, out, format, ("hypernym", "hyponym"))
    )


def _allowed(aligner: Aligner, rules: Iterable[Rule], min_score: float) -> Iterator[Rule]:
    never = aligner.comparison.never
    for rule in rules:
        entries, terms = [], [rule.head]
        for entry in rule.entries:
            if entry.score < min_score:
                continue
            if never and never.memberships(term := aligner.term(entry.term)):
                if any(never.joining(term, aligner.term(other)) for other in terms):
                    continue
                terms += [] if rule.one_way else [entry.term]
            entries.append(entry)
        if entries:
            yield rule._replace(entries=entries)


def _rules_for_pages(names: WikiNames) -> Iterator[Rule]:
    for page, cluster in groupby(names.all_names(), key=lambda row: row[0].page):
        head, head_is_ambiguous = bare_title(page), bare_title(page) != page
        entries: dict[str, Entry] = {}
        for name, ambiguous in cluster:
            text = bare_title(name.title)
            if name.kind in PAGE_KINDS:
                head_is_ambiguous |= ambiguous
            elif text != head:
                source = "aliases" if name.kind == LEAD_ALIAS else "redirects"
                entry = Entry(text, source, name.score, page, ambiguous or text != name.title)
                if text not in entries or entry.score > entries[text].score:
                    entries[text] = entry
        if entries:
            yield Rule(head, list(entries.values()), head_is_ambiguous)


def _rules_for_terms(aligner: Aligner, terms: Iterable[str]) -> Iterator[Rule]:
    """The rules lead from the user's term only, unless all its synonyms name a single thing."""
    for term in dict.fromkeys(terms):
        found = [match for match in aligner.lookup(term) if match and bare_title(match.b) != term]
        entries = {
            bare_title(match.b): Entry(
                bare_title(match.b),
                match.evidence[0].source,
                match.score,
                match.evidence[0].page or "",
            )
            for match in reversed(found)
        }
        if not entries:
            continue
        senses = {
            entry.page or entry.term
            for entry in entries.values()
            if entry.source not in ("spelling", "user")
        }
        yield Rule(
            term,
            [
                entry._replace(ambiguous=_names_several(aligner, entry.term))
                for entry in reversed(entries.values())
            ],
            ambiguous=len(senses) > 1 or _names_several(aligner, term),
            one_way=len(senses) > 1,
        )


def _names_several(aligner: Aligner, text: str) -> bool:
    term, sources = aligner.term(text), aligner.comparison
    if sources.synonyms and (memberships := sources.synonyms.memberships(term)):
        return len(memberships) > 1
    candidates = sources.names.naming(term).candidates if sources.names else ()
    return len({name.page for name in candidates}) > 1


def _hyponym_rules(aligner: Aligner, terms: Iterable[str] | None) -> Iterator[Rule]:
    hyponymy = aligner.comparison.hyponymy
    if not hyponymy:
        raise InputError("no hyponyms are built; run `kotolex build DUMP`")
    select = "SELECT hypernym, hyponym, strategy, score, page FROM hyponyms"
    rows: Iterable[tuple[str, str, str, float, str]]
    if terms is None:
        rows = hyponymy.lexicon.stream(f"{select} ORDER BY hypernym")
    else:
        spellings = {
            spelling for term in terms for spelling in hyponymy.spellings(aligner.term(term))
        }
        sql = f"{select} WHERE hyponym = ?1 OR hypernym = ?1"
        rows = sorted(
            {row for spelling in spellings for row in hyponymy.lexicon.rows(sql, (spelling,))}
        )
    wanted = hyponymy.strategies or STRATEGIES
    return (
        Rule(hypernym, [Entry(*row[1:]) for row in group if row[2] in wanted], one_way=True)
        for hypernym, group in groupby(rows, key=itemgetter(0))
    )
