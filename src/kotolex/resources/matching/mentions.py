"""What a stretch of running text names, and whether it is safe to rewrite."""

import re
from typing import NamedTuple

from kotolex.resources.matching.matcher import Matcher
from kotolex.resources.sources.base import LISTED
from kotolex.resources.sources.names import ONE_OF_SEVERAL
from kotolex.resources.sources.signals import Reference
from kotolex.resources.text.morphology import is_headword
from kotolex.resources.text.spelling import bare_title, normalize
from kotolex.resources.text.term import Term

_NEVER_A_TERM = re.compile(r"[\W\d_]*|[ァ-ンa-z]")


class Resolution(NamedTuple):
    """What a mention may stand for, and how surely."""

    candidates: tuple[str, ...]
    score: float
    canonical: str | None


def resolve(matcher: Matcher, written: str, starts_a_name: bool) -> Resolution | None:
    if not starts_a_name and not is_headword(normalize(written)):
        return None
    term = Term(written)
    by_source = [list(source.references(term)) for source in matcher.sources]
    listed = [r for found in by_source for r in found if r.how == LISTED]
    if not listed and _NEVER_A_TERM.fullmatch(term.key):
        return None
    for references in [listed] if listed else reversed(by_source):
        scores = {r.name: s for r in references if (s := _score(matcher, term, r))}
        if scores:
            best = max(scores.values())
            sure = len(scores) == 1 and references[0].how != ONE_OF_SEVERAL
            return Resolution(
                tuple(scores), best / len(scores), next(iter(scores)) if sure else None
            )
    return None


def _score(matcher: Matcher, term: Term, reference: Reference) -> float:
    names = [matcher.term(name) for name in (reference.name, bare_title(reference.name))]
    if any(matcher.policy.veto(term, name) for name in names):
        return 0.0
    if reference.how == ONE_OF_SEVERAL:
        return 0.5
    found = matcher.same(term, names[0])
    return found.score if found else 0.0
