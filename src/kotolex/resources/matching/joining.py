"""Finding, for each name of one list, the name of another that it matches best."""

from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from kotolex.resources.batches import in_batches
from kotolex.resources.collector import collector_paused
from kotolex.resources.matching.match import Finding
from kotolex.resources.matching.matcher import Matcher, indexed_keys, key_numbers
from kotolex.resources.matching.policy import IDENTICAL
from kotolex.resources.sources.signals import Evidence
from kotolex.resources.text.legal_forms import legal_name
from kotolex.resources.text.spelling import fold, normalize

_BATCH = 2000
_NAMES_FOR_EACH_KEY = 200
_GUESSES, _LEAST_LIKENESS = 3, 75
_GUESS_BATCH = 200
_DECISIVE_SOURCES = {"user", "organisations"}
"""The user's word, or the very name less its legal form, beats a dictionary's other name."""


@dataclass(slots=True)
class Joined:
    """One left item, with the right item that it names. It is true if there is exactly one."""

    left: Any
    right: str | None = None
    index: int | None = None
    """The right item's position, counted from 0."""
    relation: str = "none"
    """``same``, ``variant`` or ``synonym``; or else ``ambiguous`` or ``none``."""
    score: float = 0.0
    evidence: tuple[Evidence, ...] = ()
    tied: list[int] = field(default_factory=list)
    """The positions of the right items between which it could not choose."""
    guesses: list[str] = field(default_factory=list)
    """Right items that merely look like it. They are for review, never matches."""

    def __bool__(self) -> bool:
        return self.index is not None

    @property
    def ambiguous(self) -> bool:
        return bool(self.tied)


class _Index(NamedTuple):
    matcher: Matcher
    names: list[str]
    keys: Sequence[int]
    """In order, each beside its name's number. A dictionary would take ten times the memory."""
    numbers: Sequence[int]

    def with_key(self, key: int) -> Sequence[int]:
        start = bisect_left(self.keys, key)
        limit = min(start + _NAMES_FOR_EACH_KEY, len(self.keys))
        return self.numbers[start : bisect_right(self.keys, key, start, limit)]


_Best = list[tuple[int, Finding]]
"""The right names that fit best, by number. More than one is a tie."""


def join_names(
    matcher: Matcher,
    left: Sequence[Any],
    left_names: Sequence[str | None],
    right_names: Sequence[str | None],
    suggest: bool,
    jobs: int | None,
    progress: bool,
) -> list[Joined]:
    with collector_paused():
        positions: dict[str, list[int]] = defaultdict(list)
        for position, name in enumerate(right_names):
            if name is not None:
                positions[name].append(position)
        names = list(positions)
        numbers = {name: number for number, name in enumerate(names)}
        wanted = [name for name in dict.fromkeys(left_names) if name is not None]
        # Nothing beats the very same name, so only the others need the sources.
        best = {name: [(numbers[name], IDENTICAL)] for name in wanted if name in numbers}
        if rest := [name for name in wanted if name not in numbers]:
            index = _indexed(matcher, names, jobs, progress)
            label = "joining" if progress else None
            found = in_batches(_best_of_each, index, rest, _BATCH, jobs, label)
            best.update(zip(rest, (fits for batch in found for fits in batch), strict=True))
        guesses = (
            _guesses(matcher, [n for n in rest if not best[n]], names, jobs) if suggest else {}
        )
        joined = []
        for item, name in zip(left, left_names, strict=True):
            fits = [] if name is None else best[name]
            rows = [position for number, _ in fits for position in positions[names[number]]]
            if len(rows) == 1:
                joined.append(Joined(item, names[fits[0][0]], rows[0], *fits[0][1]))
            elif rows:
                tie = Evidence("join", f"{len(rows)} rows fit: {_listed(names, fits)}")
                joined.append(Joined(item, relation="ambiguous", evidence=(tie,), tied=rows))
            else:
                joined.append(Joined(item, guesses=guesses.get(name or "", [])))
    return joined


def _listed(names: list[str], fits: _Best) -> str:
    return ", ".join(names[number] for number, _ in fits[:5])


def _indexed(matcher: Matcher, names: list[str], jobs: int | None, progress: bool) -> _Index:
    keys, numbers = array("q"), array("i")
    for number, own in enumerate(indexed_keys(matcher, names, jobs, progress)):
        keys.extend(own)
        numbers.extend([number] * len(own))
    order = sorted(range(len(keys)), key=keys.__getitem__)
    return _Index(
        matcher,
        names,
        array("q", map(keys.__getitem__, order)),
        array("i", map(numbers.__getitem__, order)),
    )


def _best_of_each(index: _Index, names: Sequence[str]) -> list[_Best]:
    matcher, best = index.matcher, []
    for name, keys in zip(names, key_numbers(matcher, names), strict=True):
        term = matcher.term(name)
        nearby = {n for key in keys for n in index.with_key(key)}
        judged = ((n, matcher.same(term, matcher.term(index.names[n]))) for n in sorted(nearby))
        fits = sorted(((n, found) for n, found in judged if found), key=lambda fit: -fit[1].score)
        best.append([fit for fit in fits if _ties_with(index, fit, fits[0])])
    return best


def _ties_with(index: _Index, fit: tuple[int, Finding], top: tuple[int, Finding]) -> bool:
    """A higher score settles a choice between spellings, but not between two things."""
    if fit[1].score == top[1].score:
        return True
    if top[1].relation != "synonym" or {e.source for e in top[1].evidence} <= _DECISIVE_SOURCES:
        return False
    a, b = (index.matcher.term(index.names[number]) for number, _ in (fit, top))
    return not index.matcher.same(a, b)


def _guesses(
    matcher: Matcher, unmatched: list[str], names: list[str], jobs: int | None
) -> dict[str, list[str]]:
    from rapidfuzz import fuzz, process

    keys, guesses = [_bare_key(name) for name in names], {}
    for start in range(0, len(unmatched) if names else 0, _GUESS_BATCH):
        batch = unmatched[start : start + _GUESS_BATCH]
        likeness = process.cdist(
            [_bare_key(name) for name in batch],
            keys,
            scorer=fuzz.ratio,
            score_cutoff=_LEAST_LIKENESS,
            workers=jobs or -1,
        )
        for name, row in zip(batch, likeness, strict=True):
            ranked = [names[n] for n in sorted(row.nonzero()[0], key=lambda n: -row[n])]
            term = matcher.term(name)
            allowed = (n for n in ranked if not matcher.policy.veto(term, matcher.term(n)))
            guesses[name] = list(islice(allowed, _GUESSES))
    return guesses


def _bare_key(name: str) -> str:
    """Two companies are not alike for both being a 株式会社."""
    return fold(legal_name(normalize(name)).name)
