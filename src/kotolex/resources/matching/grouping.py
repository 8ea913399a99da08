"""Gathering a list of terms into groups that each name one thing."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from kotolex.resources.collector import collector_paused
from kotolex.resources.matching.match import Relation
from kotolex.resources.matching.matcher import Key, Matcher
from kotolex.resources.text.term import Term

_RIVALS_FOR_EACH_KEY = 12
_GROUPS_FOR_EACH_KEY = 100
_MEMBERS_CHECKED = 12


@dataclass(slots=True, eq=False)
class _Group:
    members: list[Term] = field(default_factory=list)
    listed: dict[Hashable, Term] = field(default_factory=dict)
    """One member for each place in the never list, which speaks for its other spellings."""


def group_terms(matcher: Matcher, terms: Iterable[str]) -> list[list[str]]:
    """Return the groups, and the terms within each, in the order given."""
    order = {text: index for index, text in enumerate(dict.fromkeys(terms))}
    with collector_paused():
        groups = _Grouper(matcher, [matcher.term(text) for text in order]).groups()
        written = [
            sorted((term.written for term in group.members), key=order.__getitem__)
            for group in groups
        ]
    return sorted(written, key=lambda group: order[group[0]])


class _Grouper:
    """A term joins a group only if it matches the members, so no chain of matches forms one.

    Only terms that share a key are compared. Those with the fewest matches go first, so that an
    ambiguous term meets all the groups that it might join, and stays out if there are several.
    """

    def __init__(self, matcher: Matcher, terms: list[Term]) -> None:
        self.matcher, self.terms = matcher, terms
        self.sharing: dict[Key, list[Term]] = defaultdict(list)
        for term in terms:
            for key in matcher.keys(term):
                self.sharing[key].append(term)
        self.keys: dict[Term, list[Key]] = {term: [] for term in terms}
        for key, sharing in self.sharing.items():
            for term in sharing if len(sharing) > 1 else ():
                self.keys[term].append(key)
        self.judged: dict[frozenset[Term], Relation | None] = {}

    def groups(self) -> list[_Group]:
        groups: list[_Group] = []
        by_key: dict[Key, dict[_Group, None]] = defaultdict(dict)
        for term in sorted(self.terms, key=self._count_matches):
            group = self._only_fit(term, {g for key in self.keys[term] for g in by_key[key]})
            if group is None:
                groups.append(group := _Group())
            self._add(term, group)
            for key in self.keys[term]:
                if len(by_key[key]) < _GROUPS_FOR_EACH_KEY:
                    by_key[key][group] = None
        return groups

    def _count_matches(self, term: Term) -> int:
        rivals = {t for key in self.keys[term] for t in self.sharing[key][:_RIVALS_FOR_EACH_KEY]}
        return sum(self._relation(term, other) is not None for other in rivals)

    def _relation(self, a: Term, b: Term) -> Relation | None:
        if (pair := frozenset((a, b))) not in self.judged:
            found = self.matcher.same(a, b)
            self.judged[pair] = found.relation if found else None
        return self.judged[pair]

    def _only_fit(self, term: Term, groups: set[_Group]) -> _Group | None:
        fits = [group for group in groups if self._fits(term, group)]
        spellings = [
            group
            for group in fits
            if any(self._relation(term, m) == "variant" for m in group.members[:_MEMBERS_CHECKED])
        ]
        chosen = spellings or fits
        return chosen[0] if len(chosen) == 1 else None

    def _fits(self, term: Term, group: _Group) -> bool:
        return all(
            self._relation(term, member) for member in group.members[:_MEMBERS_CHECKED]
        ) and not any(self.matcher.policy.veto(term, member) for member in group.listed.values())

    def _add(self, term: Term, group: _Group) -> None:
        group.members.append(term)
        never = self.matcher.policy.never
        if never and (memberships := never.memberships(term)):
            place = frozenset(member.term for members in memberships.values() for member in members)
            group.listed.setdefault(place, term)
