"""The one home of precedence, scores and the caller's never list."""

from collections.abc import Iterable
from typing import NamedTuple

from kotolex.resources.formats.inputs import Group
from kotolex.resources.learned import load_model
from kotolex.resources.matching.match import EQUIVALENT, Finding, Relation
from kotolex.resources.matching.ties import TIE_MODEL, tie_features
from kotolex.resources.sources.signals import Claim, Evidence, Signal
from kotolex.resources.sources.user import TermGroups
from kotolex.resources.sources.wordnet import SHARED_SYNSET
from kotolex.resources.store.kinds import LEAD_ALIAS, PAGE_KINDS
from kotolex.resources.text.term import Term

Signals = dict[Claim, list[Signal]]
IDENTICAL = Finding("same", 1.0, (Evidence("spelling", "identical"),))
UNRELATED = Finding("none", 0.0)


class _Rule(NamedTuple):
    claim: Claim
    relation: Relation
    score: float
    unless: tuple[Claim, ...] = ()


_APART = (Claim.SEPARATE_PAGES,)
_DENIED = (Claim.NOT_SYNONYM,)
_SAMENESS = (
    _Rule(Claim.LISTED, "synonym", 1.0),
    # Wikipedia gives look-alikes separate pages only when they are different things.
    _Rule(Claim.SAME_TEXT, "variant", 1.0, _APART),
    _Rule(Claim.RESPELLING, "variant", 0.99, _APART),
    _Rule(Claim.LOOSE_SPELLING, "variant", 0.97, _APART),
    _Rule(Claim.VARIANT, "variant", 0.96, _DENIED),
    # Wikipedia often covers a thing and its opposite on one page.
    _Rule(Claim.SAME_PAGE, "synonym", 0.98, (*_DENIED, Claim.OPPOSITE)),
    _Rule(Claim.SAME_ORGANISATION, "synonym", 0.95, _DENIED),
    _Rule(Claim.SAME_PARTS, "synonym", 0.92, _APART + _DENIED),
    _Rule(Claim.SYNONYM, "synonym", 0.9, _DENIED),
    _Rule(Claim.LOOSE_SYNONYM, "synonym", 0.78, _DENIED),
)
"""The first that applies wins. After these come opposites, ties, is-a and mere relatedness."""
_NAME_SCORES = {
    **dict.fromkeys(PAGE_KINDS, 1.0),
    "spelling": 0.98, "reading": 0.96, "alias": 0.95, "abbreviation": 0.94, "dictionary": 0.93,
    "transliteration": 0.92, LEAD_ALIAS: 0.9, "renaming": 0.88, "likeness": 0.86,
}  # fmt: skip
_UNVOUCHED_NAME = 0.8
_SURE_TIE, _LOOSE_TIE, _TIE_RANGE = 0.8, 0.6, 0.1
"""A tie scores from one of the first two, and up to the third more by its probability."""
SAFE_IN_A_QUERY = 0.8
_NARROWER, _DECAY_FOR_EACH_STEP = 0.75, 0.93
_OPPOSITE, _RELATED, _MUTUALLY_NARROWER = 0.1, 0.55, 0.6
_FAR_APART, _SHARED_KANJI = 0.45, 0.1
_INFLECTED, _OTHER_ENDING = 0.97, 0.7


class Policy:
    """Turns what the sources say of a pair into one finding."""

    def __init__(self, never: list[Group], raw_synsets: bool, related_threshold: float) -> None:
        self.never = TermGroups(never) if never else None
        self.raw_synsets, self.related_threshold = raw_synsets, related_threshold

    def may_veto(self, term: Term) -> bool:
        return self.never is not None and bool(self.never.memberships(term))

    def veto(self, a: Term, b: Term) -> Finding | None:
        if self.never and (group := self.never.joining(a, b)):
            return Finding("none", 0.0, (Evidence("user", f"never match: {group.origin}"),))
        return None

    def same(self, a: Term, b: Term, signals: Signals) -> Finding | None:
        """Return a finding only if the two name the same thing."""
        for rule in _SAMENESS:
            if rule.claim in signals and signals.keys().isdisjoint(rule.unless):
                if rule.claim is Claim.SAME_PAGE:
                    return max(map(_same_page, signals[rule.claim]), key=lambda f: f.score)
                pages = signals.get(Claim.SAME_PAGE, []) if rule.relation == "variant" else []
                return Finding(rule.relation, rule.score, _why(*pages[:1], signals[rule.claim][0]))
        ties = signals.get(Claim.TIE)
        if not ties or Claim.OPPOSITE in signals:
            return None
        forced = self.raw_synsets and any(SHARED_SYNSET in tie.facts for tie in ties)
        # Spelling has already judged words with one key: コル is not コール.
        if (Claim.NOT_SYNONYM in signals or a.key == b.key) and not forced:
            return None
        probability = _tie_probability(a, b, signals)
        if forced or probability >= load_model(TIE_MODEL).threshold:
            return Finding("synonym", _SURE_TIE + _TIE_RANGE * probability, _why(*ties))
        return None

    def other(self, a: Term, b: Term, signals: Signals) -> Finding:
        """Say what two terms that are not the same thing are to each other."""
        if a.key == b.key and Claim.SEPARATE_PAGES in signals:
            return Finding("none", 0.0, _why(*signals[Claim.SEPARATE_PAGES]))
        if opposites := signals.get(Claim.OPPOSITE):
            return Finding("opposite", _OPPOSITE, opposites[0].evidence)
        up, down = signals.get(Claim.NARROWER), signals.get(Claim.BROADER)
        if up and down:
            return Finding("related", _MUTUALLY_NARROWER, _why(up[0], down[0]))
        if steps := up or down:
            score = self.kin_score(steps[0].confidence, steps[0].steps)
            return Finding("narrower" if up else "broader", score, steps[0].evidence)
        if Claim.TIE in signals or Claim.NOT_SYNONYM in signals:
            return _loose_tie(a, b, signals)
        if related := signals.get(Claim.RELATED):
            return Finding("related", _RELATED, related[0].evidence)
        closeness = 0.0
        for similar in signals.get(Claim.SIMILAR, ()):
            if similar.confidence > self.related_threshold:
                return Finding("related", _RELATED * similar.confidence, similar.evidence)
            closeness = _FAR_APART * similar.confidence
        # A shared kanji is no evidence, but it does rank one non-match above another.
        shared = sum(letter > "ヿ" for letter in set(a.key).intersection(b.key))
        return Finding("none", closeness + _SHARED_KANJI * shared / max(len(a.key), len(b.key)))

    def kin_score(self, confidence: float, steps: int) -> float:
        return _NARROWER * confidence * _DECAY_FOR_EACH_STEP**steps

    def with_endings(self, stems: Finding, a: Term, b: Term) -> Finding:
        """Carry the relation of two stems over to their inflected forms."""
        if stems.relation == "none" or not (a.ending or b.ending):
            return stems
        if a.ending == b.ending:
            if stems.relation == "same":
                return Finding("variant", _INFLECTED, (Evidence("spelling", "inflection"),))
            return stems.mirrored() if a.is_negated else stems
        rest_a, rest_b = (term.ending.replace("否定", "").strip("+") for term in (a, b))
        if stems.relation in EQUIVALENT and rest_a == rest_b and a.is_negated != b.is_negated:
            note = Evidence("spelling", "only one is negated")
            return Finding("opposite", _OPPOSITE, (*stems.evidence, note))
        note = Evidence("spelling", "but the endings differ in negation, voice or mood")
        score = min(stems.score, _OTHER_ENDING - (1 - stems.score) / 5)
        return Finding("related", score, (*stems.evidence, note))


def _why(*signals: Signal) -> tuple[Evidence, ...]:
    return tuple(item for signal in signals for item in signal.evidence)


def _same_page(signal: Signal) -> Finding:
    kinds = set(signal.facts)
    respelled = len(kinds) > 1 and kinds <= PAGE_KINDS | {"spelling"}
    score = min(_NAME_SCORES["spelling"], *(_NAME_SCORES.get(k, _UNVOUCHED_NAME) for k in kinds))
    return Finding("variant" if respelled else "synonym", score, signal.evidence)


def tie_facts(signals: Signals) -> Iterable[str]:
    for claim in (Claim.TIE, Claim.RELATED, Claim.SEPARATE_PAGES):
        for signal in signals.get(claim, ()):
            yield from (*signal.facts, *signal.dear_facts())


def _tie_probability(a: Term, b: Term, signals: Signals) -> float:
    return load_model(TIE_MODEL).probability(tie_features(a, b, tie_facts(signals)))


def _loose_tie(a: Term, b: Term, signals: Signals) -> Finding:
    ties = signals.get(Claim.TIE, [])
    probability = _tie_probability(a, b, signals) if ties else 0.0
    against = [*signals.get(Claim.NOT_SYNONYM, [])[:1], *signals.get(Claim.SEPARATE_PAGES, [])]
    evidence = _why(*ties, *against)
    if Claim.NOT_SYNONYM not in signals:
        evidence += (Evidence("policy", f"synonyms with a probability of only {probability:.2f}"),)
    return Finding("related", _LOOSE_TIE + _TIE_RANGE * probability, evidence)
