"""Passing over the unrelated pairs among terms that keep coming back."""

from collections.abc import Hashable, Iterable

from kotolex.resources.lazy import REMEMBERED_TERMS
from kotolex.resources.matching.match import Finding
from kotolex.resources.matching.matcher import Matcher
from kotolex.resources.matching.policy import UNRELATED
from kotolex.resources.text.term import Term

_BITS = 2048
_EVERY_BIT = -1
_SIGHTINGS_WORTH_A_MASK = 3
_MOST_MASKS = 2 * REMEMBERED_TERMS


class Screen:
    """Hashes all that could tie a frequent term to another into the bits of one number.

    A pair with no bit in common is one that the matcher would call unrelated, and most pairs of a
    long list are then settled without reaching for their analyses. Bits that collide only send a
    pair on to the matcher.
    """

    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._as_first: dict[str, int] = {}
        self._as_second: dict[str, int] = {}

    def compare(self, a: str, b: str) -> Finding:
        first = self._as_first.get(a) if type(a) is str else None
        second = self._as_second.get(b) if type(b) is str else None
        if first and second and not first & second:
            return UNRELATED
        x, y = self._matcher.term(a), self._matcher.term(b)
        if not first:
            self._count(x)
        if not second:
            self._count(y)
        return self._matcher.compare(x, y)

    def _count(self, term: Term) -> None:
        sightings = term.kept[self] = term.kept.get(self, 0) + 1
        if sightings < _SIGHTINGS_WORTH_A_MASK:
            return
        if len(self._as_first) >= _MOST_MASKS:
            self._as_first, self._as_second = {}, {}
        self._as_first[term.written], self._as_second[term.written] = self._masks(term)

    def _masks(self, term: Term) -> tuple[int, int]:
        """What is above the first term must meet the second, and the other way round."""
        if (clues := self._matcher.clues(term)) is None:
            return _EVERY_BIT, _EVERY_BIT
        hierarchies, shared = self._matcher.hierarchies, _mask("clue", clues)
        above, own = hierarchies.marks_above(term), hierarchies.marks_as_a_class(term)
        return (
            shared | _mask("up", above) | _mask("down", own),
            shared | _mask("up", own) | _mask("down", above),
        )


def _mask(kind: str, marks: Iterable[Hashable]) -> int:
    return sum([1 << bit for bit in {hash((kind, mark)) % _BITS for mark in marks}])
