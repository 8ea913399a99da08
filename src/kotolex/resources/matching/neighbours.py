"""Listing what stands beside, above and below one term."""

from collections.abc import Iterable
from typing import NamedTuple

from kotolex.resources.matching.match import Match
from kotolex.resources.matching.matcher import Matcher
from kotolex.resources.sources.signals import Evidence, Step
from kotolex.resources.text.term import Term


class Kin(NamedTuple):
    """A broader or narrower term, with the chain that leads to it."""

    term: str
    score: float
    evidence: tuple[Evidence, ...]
    via: str | None = None
    """The term before it in the chain, if it is not a direct neighbour."""

    def to_dict(self) -> dict[str, object]:
        return {
            **self._asdict(),
            "score": round(self.score, 4),
            "evidence": [item._asdict() for item in self.evidence],
        }


def synonyms(matcher: Matcher, term: Term) -> list[Match]:
    judged = ((name, matcher.same(term, matcher.term(name))) for name in matcher.names(term))
    matches = [Match(term.written, name, *found) for name, found in judged if found]
    return sorted(matches, key=lambda match: -match.score)


def tied_names(matcher: Matcher, term: Term) -> list[Match]:
    """Return the synonyms, then the names that are only tied to the term."""
    matches = [
        Match(term.written, name, *matcher.compare(term, matcher.term(name)))
        for name in matcher.names(term)
    ]
    return sorted((m for m in matches if m.relation != "none"), key=lambda m: (not m, -m.score))


def kin(matcher: Matcher, term: Term, steps: Iterable[Step]) -> list[Kin]:
    """Rank the terms that ``steps`` lead to, less those that the policy puts level or apart."""
    policy = matcher.policy
    scored = [
        Kin(step.term, policy.kin_score(step.confidence, step.steps), step.evidence, step.via)
        for step in steps
    ]
    best: dict[str, Kin] = {}
    for found in sorted(scored, key=lambda found: -found.score):
        best.setdefault(found.term, found)
    return [
        found
        for name, found in best.items()
        if not policy.veto(term, other := matcher.term(name)) and not matcher.same(term, other)
    ]
