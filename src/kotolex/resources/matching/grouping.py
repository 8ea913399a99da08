"""Gathering a list of terms into groups that each name one thing."""

from collections import defaultdict
from collections.abc import Iterable

from kotolex.resources.collector import collector_paused
from kotolex.resources.matching.comparison import Comparison
from kotolex.resources.matching.match import EQUIVALENT
from kotolex.resources.text.term import Term

_MAX_GROUPS_PER_KEY = 30
_MEMBERS_CHECKED = 12


def group_terms(comparison: Comparison, terms: Iterable[str]) -> list[list[str]]:
    """A term joins a group only if it matches the members, so no chain of matches forms one.

    Only terms that share a key are compared. Those with one sense go first, so that an ambiguous
    term meets all the groups that it might join, and stays out if there are several.
    """
    order = {text: index for index, text in enumerate(dict.fromkeys(terms))}
    with collector_paused():
        groups = _gather(comparison, [Term(text) for text in order])
        written = [
            sorted((term.written for term in group), key=order.__getitem__) for group in groups
        ]
    return sorted(written, key=lambda group: order[group[0]])


def _gather(comparison: Comparison, analysed: list[Term]) -> list[list[Term]]:
    groups: list[list[Term]] = []
    by_key: dict[object, list[int]] = defaultdict(list)
    for term in sorted(analysed, key=lambda term: _is_ambiguous(comparison, term)):
        keys = comparison.keys(term)
        if comparison.wordnet:
            keys = keys | set(comparison.wordnet.senses(term))
        nearby = sorted({number for key in keys for number in by_key.get(key, ())})
        number = _only_fit(comparison, term, {number: groups[number] for number in nearby})
        if number is None:
            number = len(groups)
            groups.append([])
        groups[number].append(term)
        for key in keys:
            if number not in (known := by_key[key]) and len(known) < _MAX_GROUPS_PER_KEY:
                known.append(number)
    return groups


def _is_ambiguous(comparison: Comparison, term: Term) -> bool:
    sources = [key[0] for key in comparison.keys(term) if isinstance(key, tuple)]
    return len(sources) > len(set(sources))


def _only_fit(comparison: Comparison, term: Term, groups: dict[int, list[Term]]) -> int | None:
    fits, spellings = [], []
    for number, members in groups.items():
        relations = set()
        for member in members[:_MEMBERS_CHECKED]:
            relations.add(relation := comparison.identify(term, member))
            if relation not in EQUIVALENT:
                break
        else:
            if comparison.never and any(
                comparison.never.joining(term, member) for member in members
            ):
                continue
            fits.append(number)
            if "variant" in relations:
                spellings.append(number)
    chosen = spellings or fits
    return chosen[0] if len(chosen) == 1 else None
