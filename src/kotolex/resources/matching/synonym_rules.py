"""Turning matches, which are not transitive, into rules that join nothing else."""

from collections.abc import Container, Iterator, Sequence
from itertools import combinations

from kotolex.resources.batches import in_batches
from kotolex.resources.formats.rules import Entry, Rule
from kotolex.resources.matching.corpus import is_noise
from kotolex.resources.matching.match import Match
from kotolex.resources.matching.matcher import Matcher
from kotolex.resources.matching.neighbours import synonyms
from kotolex.resources.sources.names import WikiNames
from kotolex.resources.sources.signals import in_words
from kotolex.resources.text.spelling import bare_title, normalize
from kotolex.resources.text.term import Term

_NAMES_CHECKED = 12
_BATCH = 500


class SynonymRules:
    """Names that all match one another make a two-way rule. Otherwise it leads from its head."""

    def __init__(
        self, matcher: Matcher, min_score: float, corpus: Container[str] | None = None
    ) -> None:
        """With the terms of a ``corpus``, synonyms that would only add noise to a query go."""
        self._matcher, self._min_score, self._corpus = matcher, min_score, corpus
        self._wikipedia = matcher.source(WikiNames)

    def rules(self, terms: list[str] | None, jobs: int | None, progress: bool) -> Iterator[Rule]:
        """Yield the rules for ``terms``, or else for all that the sources hold."""
        everything = terms is None
        heads = list(dict.fromkeys(self._vocabulary() if terms is None else terms))
        done: set[str] = set()
        two_way: set[frozenset[str]] = set()
        # A one-way rule says nothing of where its synonyms lead, so they get rules of their own.
        for _ in range(2 if everything else 1):
            done.update(heads)
            led_to: dict[str, None] = {}
            label = "exporting" if progress else None
            for batch in in_batches(_rules_of_each, self, heads, _BATCH, jobs, label):
                for rule in batch:
                    names = [entry.term for entry in rule.entries]
                    if rule.one_way:
                        led_to.update(dict.fromkeys(names))
                        yield rule
                    elif (members := frozenset((rule.head, *names))) not in two_way:
                        two_way.add(members)
                        yield rule
            heads = [name for name in led_to if name not in done]

    def _vocabulary(self) -> Iterator[str]:
        # The user's terms come first and then Wikipedia's, since those are the canonical names.
        sources = sorted(
            self._matcher.sources, key=lambda s: (s.name != "user", s is not self._wikipedia)
        )
        return (term for source in sources for term in source.vocabulary() if normalize(term))

    def rules_of(self, text: str) -> list[Rule]:
        head = self._matcher.term(text)
        matches = self._allowed(head)
        if not matches or self._all_match(matches):
            return [self._two_way(head, matches)] if matches else []
        # A page's names stay one rule, even if a dictionary adds a word that knows only the title.
        of_page = [match for match in matches if _page(match)]
        if len(of_page) < 2 or not self._all_match(of_page):
            return [_one_way(head, matches)]
        rest = [match for match in matches if not _page(match)]
        return [self._two_way(head, of_page), _one_way(head, rest)]

    def _all_match(self, matches: list[Match]) -> bool:
        first, *others = terms = [self._matcher.term(match.b) for match in matches]
        pairs = [
            *combinations(terms[:_NAMES_CHECKED], 2),
            *((first, t) for t in others[_NAMES_CHECKED - 1 :]),
        ]
        return all(self._matcher.same(a, b) for a, b in pairs)

    def _two_way(self, head: Term, matches: list[Match]) -> Rule:
        inside = {head.written, *self._matcher.names(head)}
        entries = [
            _entry(match, self._names_more(self._matcher.term(match.b), head, inside))
            for match in matches
        ]
        return Rule(bare_title(head.written), entries, self._has_homonyms(head))

    def _allowed(self, head: Term) -> list[Match]:
        """Return one match for each name, and of two that must never meet, the better."""
        policy, found = self._matcher.policy, dict[str, Match]()
        listed = [self._bare(head)]
        for match in synonyms(self._matcher, head):
            name = self._bare(self._matcher.term(match.b))
            if match.score < self._min_score or name.written == listed[0].written:
                continue
            if _only_adds_suru(head, name):
                continue
            if self._corpus is not None and is_noise(match, head, name, self._corpus):
                continue
            if policy.may_veto(name):
                if any(policy.veto(name, other) for other in listed):
                    continue
                listed.append(name)
            found.setdefault(name.written, match)
        return list(found.values())

    def _bare(self, term: Term) -> Term:
        return self._matcher.term(bare_title(term.written))

    def _names_more(self, term: Term, head: Term, inside: set[str]) -> bool:
        """Tell whether a term has a synonym that is none of the head's."""
        matcher = self._matcher
        outside = (matcher.term(name) for name in matcher.names(term) if name not in inside)
        return self._has_homonyms(term) or any(
            matcher.same(term, other) and not matcher.same(head, other) for other in outside
        )

    def _has_homonyms(self, term: Term) -> bool:
        if term.written != bare_title(term.written):
            return True
        candidates = self._wikipedia.naming(term).candidates if self._wikipedia else ()
        return len({name.page for name in candidates}) > 1


def _rules_of_each(maker: SynonymRules, heads: Sequence[str]) -> list[Rule]:
    return [rule for head in heads for rule in maker.rules_of(head)]


def _only_adds_suru(a: Term, b: Term) -> bool:
    return a.text != b.text and a.text.removesuffix("する") == b.text.removesuffix("する")


def _one_way(head: Term, matches: list[Match]) -> Rule:
    entries = [_entry(match, ambiguous=False) for match in matches]
    return Rule(bare_title(head.written), entries, ambiguous=True, one_way=True)


def _entry(match: Match, ambiguous: bool) -> Entry:
    source = match.evidence[0].source if match.evidence else ""
    return Entry(
        bare_title(match.b), source, match.score, _page(match), ambiguous, in_words(match.evidence)
    )


def _page(match: Match) -> str:
    return next((item.page for item in match.evidence if item.page), "")
