"""Chaining the sources' is-a steps."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from kotolex.resources.lazy import kept_with_term
from kotolex.resources.sources.base import Hierarchy, Source, Taxonomy
from kotolex.resources.sources.signals import Evidence, Step
from kotolex.resources.text.term import Term

_MAX_CHAIN = 3
"""Category links drift and loop, so a chain is short."""
_LEAST_CONFIDENCE = 0.6
_MAX_BRANCHES = 30


class _Climb(NamedTuple):
    step: Step
    source: Hierarchy | None
    """The source of its steps that may drift, if it has any."""
    drifts: int


class Hierarchies:
    """柴犬 is a 犬 by its head, and so a 動物 by WordNet."""

    def __init__(self, sources: Sequence[Source], term: Callable[[str], Term]) -> None:
        self._all = [source for source in sources if isinstance(source, Hierarchy)]
        self._taxonomies = [source for source in self._all if isinstance(source, Taxonomy)]
        self._of_terms = [source for source in self._all if not isinstance(source, Taxonomy)]
        self._term = term

    def narrower(self, a: Term, b: Term) -> Step | None:
        """Return the way up from ``a`` to ``b``, if there is one."""
        if not self._is_class(b) and not a.key.endswith(b.key):
            return None
        taxonomies = [taxonomy for taxonomy in self._taxonomies if taxonomy.is_class(b)]
        for taxonomy in taxonomies:
            if step := taxonomy.narrower(a, b):
                return step
        if not (above := self._above(a)):
            return None
        for name, why in self._class_names(b).items():
            if climb := above.get(name):
                return climb.step._replace(evidence=climb.step.evidence + why)
        for taxonomy in taxonomies:
            for step, term in self._footholds(a):
                if rest := taxonomy.narrower(term, b):
                    return _chained(step, rest)
        return None

    def may_be_kin(self, a: Term, b: Term) -> bool:
        """For two terms of which neither ends in the other."""
        return self._is_class(a) or self._is_class(b)

    def marks_above(self, term: Term) -> list[Hashable]:
        """The term is below only those that have one of these among their ``marks_as_a_class``."""
        marks: list[Hashable] = list(self._above(term))
        for taxonomy in self._taxonomies:
            for start in (term, *(foothold for _, foothold in self._footholds(term))):
                marks += taxonomy.senses_above(start)
        return marks

    def marks_as_a_class(self, term: Term) -> list[Hashable]:
        if not self._is_class(term):
            return []
        senses = (sense for taxonomy in self._taxonomies for sense in taxonomy.senses(term))
        return [*self._class_names(term), *senses]

    def hypernyms(self, term: Term) -> Iterator[Step]:
        yield from (climb.step for climb in self._above(term).values())
        for taxonomy in self._taxonomies:
            yield from taxonomy.parents(term)
            for step, above in self._footholds(term):
                yield from (_chained(step, rest) for rest in taxonomy.parents(above))

    def hyponyms(self, term: Term, limit: int | None) -> Iterator[Step]:
        for source in self._all:
            yield from source.children(term, limit)

    @kept_with_term
    def _is_class(self, term: Term) -> bool:
        return any([source.is_class(term) for source in self._all])  # noqa: C419 (it is quicker)

    @kept_with_term
    def _class_names(self, term: Term) -> dict[str, tuple[Evidence, ...]]:
        names: dict[str, tuple[Evidence, ...]] = {term.text: ()}
        if term.entry and not term.is_predicate:
            names[term.norm] = ()
        for source in self._of_terms:
            names = {**names, **source.class_names(term), **names}
        return names

    @kept_with_term
    def _footholds(self, term: Term) -> list[tuple[Step, Term]]:
        """Entering a taxonomy from far up a chain would compound two kinds of drift."""
        climbs = self._above(term).values()
        return [(climb.step, self._term(climb.step.term)) for climb in climbs if climb.drifts <= 1]

    @kept_with_term
    def _above(self, term: Term) -> dict[str, _Climb]:
        found: dict[str, _Climb] = {}
        if not (level := self._first_steps(term)):
            return found
        for length in range(1, _MAX_CHAIN + 1):
            kept: list[_Climb] = []
            for climb in sorted(level, key=lambda climb: -climb.step.confidence):
                name = climb.step.term
                is_new = name not in found and name != term.text
                if is_new and (length == 1 or len(kept) < _MAX_BRANCHES):
                    found[name] = climb
                    kept.append(climb)
            level = [c for climb in kept if length < _MAX_CHAIN for c in self._onward(climb)]
        return found

    def _onward(self, climb: _Climb) -> Iterator[_Climb]:
        for step, source, _ in self._first_steps(self._term(climb.step.term)):
            may_follow = not (source and climb.source) or (
                source is climb.source and source.transitive
            )
            if may_follow and climb.step.confidence * step.confidence >= _LEAST_CONFIDENCE:
                drifts = climb.drifts + (source is not None)
                yield _Climb(_chained(climb.step, step), source or climb.source, drifts)

    @kept_with_term
    def _first_steps(self, term: Term) -> list[_Climb]:
        return [
            _Climb(step, None if source.exact else source, int(not source.exact))
            for source in self._of_terms
            for step in source.parents(term)
        ]


def _chained(first: Step, rest: Step) -> Step:
    return Step(
        rest.term,
        first.evidence + rest.evidence,
        first.confidence * rest.confidence,
        first.steps + rest.steps,
        via=first.term,
    )
