"""Turning matches, which are not transitive, into rules that join nothing else."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from kotolex.resources.formats.rules import Entry, Rule
from kotolex.resources.matching.match import Match
from kotolex.resources.matching.matcher import Matcher
from kotolex.resources.matching.neighbours import synonyms
from kotolex.resources.sources.names import WikiNames
from kotolex.resources.text.spelling import bare_title
from kotolex.resources.text.term import Term

_NAMES_CHECKED = 12


class SynonymRules:
    """Names that all match one another make a two-way rule. Otherwise it leads from its head."""

    def __init__(self, matcher: Matcher, min_score: float) -> None:
        self._matcher, self._min_score = matcher, min_score
        self._wikipedia = next((s for s in matcher.sources if isinstance(s, WikiNames)), None)

    def of_everything(self) -> Iterator[Rule]:
        # The user's terms come first and then Wikipedia's, since those are the canonical names.
        sources = sorted(
            self._matcher.sources, key=lambda s: (s.name != "user", s is not self._wikipedia)
        )
        return self.of_terms((term for s in sources for term in s.vocabulary()), both_ways=True)

    def of_terms(self, terms: Iterable[str], both_ways: bool = False) -> Iterator[Rule]:
        """With ``both_ways``, the synonyms in a one-way rule get rules of their own."""
        done: set[str] = set()
        written: set[frozenset[str]] = set()
        for first in terms:
            heads = [first]
            while heads:
                if (text := heads.pop()) in done:
                    continue
                done.add(text)
                rules = self._rules(self._matcher.term(text))
                for rule in rules:
                    names = [entry.term for entry in rule.entries]
                    if rule.one_way and both_ways and text == first:
                        heads += reversed(names)
                    elif not rule.one_way and len(rules) == 1:
                        done.update(entry.term for entry in rule.entries if not entry.ambiguous)
                    if rule.one_way or (members := frozenset((rule.head, *names))) not in written:
                        yield rule
                    if not rule.one_way and (len(rules) > 1 or rule.ambiguous):
                        written.add(members)

    def _rules(self, head: Term) -> list[Rule]:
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
            if policy.never and policy.never.memberships(name):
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


def _one_way(head: Term, matches: list[Match]) -> Rule:
    entries = [_entry(match, ambiguous=False) for match in matches]
    return Rule(bare_title(head.written), entries, ambiguous=True, one_way=True)


def _entry(match: Match, ambiguous: bool) -> Entry:
    source = match.evidence[0].source if match.evidence else ""
    return Entry(bare_title(match.b), source, match.score, _page(match), ambiguous)


def _page(match: Match) -> str:
    return next((item.page for item in match.evidence if item.page), "")
