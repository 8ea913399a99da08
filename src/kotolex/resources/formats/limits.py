"""Keeping rules within what a search engine can load and run."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from kotolex.resources.formats.rules import Rule
from kotolex.resources.text.morphology import is_headword
from kotolex.resources.text.spelling import bare_title

MOST_IN_SOLR = 200
"""Lucene allows a query 1,024 clauses, and from version 9 on each token of a term is one."""
MOST_IN_SUDACHI = 10_000
"""chikkarpy stores a group's size in 16 bits."""
_EXAMPLES = 5
_SIGNS_WITH_A_MEANING = frozenset("#%*@")
_SHORT_WORD = 3
_AT_THE_EDGES = re.compile(r"^\W+|\W+$")
_NOT_A_LETTER = re.compile(r"[\W_]")


def within_limit(rules: Iterable[Rule], most: int) -> Iterator[Rule]:
    """Keep the best of each term's expansions. An engine merges its rules, so they count as one."""
    used, cut = Counter[str](), Counter[str]()
    for rule in rules:
        entries = list({entry.term: entry for entry in reversed(rule.entries)}.values())[::-1]
        entries.sort(key=lambda entry: -entry.score)
        inputs = [rule.head] if rule.one_way else [rule.head, *(entry.term for entry in entries)]
        keys = {_NOT_A_LETTER.sub("", term).lower() for term in inputs}
        room = max(most - 1 - max(used[key] for key in keys), 0)
        if len(entries) > room:
            cut[rule.head] += len(entries) - room
        if kept := entries[:room]:
            used.update(dict.fromkeys(keys, len(kept)))
            yield rule._replace(entries=kept)
    if cut:
        examples = ", ".join(f"{head} ({count:,})" for head, count in cut.most_common(_EXAMPLES))
        logging.getLogger("kotolex").warning(
            f"cut the rules of {len(cut):,} terms to their best {most:,}, "
            f"leaving out most from {examples}"
        )


def without_erased_terms(rules: Iterable[Rule]) -> Iterator[Rule]:
    """An analyser drops symbols, so a rule for C++ would fire on the C of ビタミンC."""
    erased: dict[str, None] = {}
    for rule in rules:
        terms = [rule.head, *(entry.term for entry in rule.entries)]
        lost = {term for term in terms if _needs_its_symbols(bare_title(term))}
        erased.update(dict.fromkeys(sorted(lost)))
        entries = [entry for entry in rule.entries if entry.term not in lost]
        if rule.head not in lost:
            yield rule._replace(entries=entries)
        elif entries and not rule.one_way:
            yield Rule(entries[0].term, entries[1:], entries[0].ambiguous)
    if erased:
        examples = ", ".join(list(erased)[:_EXAMPLES])
        logging.getLogger("kotolex").warning(
            f"left out {len(erased):,} terms that are other words without their symbols: {examples}"
        )


def _needs_its_symbols(term: str) -> bool:
    if term.isalnum():
        return not any(unicodedata.category(letter) in ("Lo", "Ll", "Lu", "Nd") for letter in term)
    plain = unicodedata.normalize("NFKC", term)
    if any(
        c in _SIGNS_WITH_A_MEANING or (unicodedata.category(c)[0] == "S" and c not in "=−")
        for c in plain
    ):
        return True
    core = _AT_THE_EDGES.sub("", plain)
    return core != plain and (len(core) <= _SHORT_WORD or is_headword(core))
