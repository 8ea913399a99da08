"""Gathering a list of terms into groups that each name one thing."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kotolex.resources.batches import in_batches
from kotolex.resources.collector import collector_paused
from kotolex.resources.matching.match import Relation
from kotolex.resources.matching.matcher import Matcher, indexed_keys
from kotolex.resources.sources.user import UserSynonyms
from kotolex.resources.text.term import Term

_Block = dict[str, list[int]]
"""Terms, each with the keys that it shares."""
_BLOCKS_IN_A_BATCH = 500
_RIVALS_FOR_EACH_KEY = 12
_GROUPS_FOR_EACH_KEY = 100
_MEMBERS_CHECKED = 12


@dataclass(slots=True, eq=False)
class _Group:
    members: list[Term] = field(default_factory=list)
    listed: dict[Hashable, Term] = field(default_factory=dict)
    """One member for each place in the never list, which speaks for its other spellings."""


class GroupLabel(NamedTuple):
    """A term's group, numbered from 1, and that group's name. Both are None for a missing term."""

    group: int | None
    canonical: str | None


def group_terms(
    matcher: Matcher, terms: Iterable[str], jobs: int | None, progress: bool
) -> list[list[str]]:
    """Return the groups, and the terms within each, in the order given."""
    texts = list(dict.fromkeys(terms))
    order = {text: index for index, text in enumerate(texts)}
    with collector_paused():
        keys = dict(zip(texts, indexed_keys(matcher, texts, jobs, progress), strict=True))
        blocks, label = _blocks(keys), "grouping" if progress else None
        shared = [block for block in blocks if len(block) > 1]
        groups = [list(block) for block in blocks if len(block) == 1]
        for found in in_batches(_split_blocks, matcher, shared, _BLOCKS_IN_A_BATCH, jobs, label):
            groups += [sorted(group, key=order.__getitem__) for group in found]
    return sorted(groups, key=lambda group: order[group[0]])


def _blocks(keys: dict[str, list[int]]) -> list[_Block]:
    """Part the terms so that no key is in two blocks, each of which can then be grouped alone."""
    sharing: dict[int, list[str]] = defaultdict(list)
    for text, own in keys.items():
        for key in own:
            sharing[key].append(text)
    block_of: dict[str, _Block] = {}
    blocks: list[_Block] = []
    for text, own in keys.items():
        if text not in block_of:
            block: _Block = {}
            blocks.append(block)
            block_of[text], waiting, met = block, [text], set[int]()
            while waiting:
                for key in set(keys[waiting.pop()]) - met:
                    met.add(key)
                    waiting += (new := [other for other in sharing[key] if other not in block_of])
                    block_of.update(dict.fromkeys(new, block))
        block_of[text][text] = [key for key in own if len(sharing[key]) > 1]
    return blocks


def _split_blocks(matcher: Matcher, blocks: Sequence[_Block]) -> list[list[str]]:
    groups = (group for block in blocks for group in _Grouper(matcher, block).groups())
    return [[term.written for term in group.members] for group in groups]


def label_groups(
    matcher: Matcher, terms: list[str | None], jobs: int | None, progress: bool
) -> list[GroupLabel]:
    counts = Counter(term for term in terms if term is not None)
    labels: dict[str | None, GroupLabel] = {None: GroupLabel(None, None)}
    for number, group in enumerate(group_terms(matcher, counts, jobs, progress), 1):
        labels.update(dict.fromkeys(group, GroupLabel(number, _canonical(matcher, group, counts))))
    return [labels[term] for term in terms]


def _canonical(matcher: Matcher, group: list[str], counts: Counter[str]) -> str:
    """Take the name that the user's list prefers; or else the fullest, tidiest and commonest."""
    if source := matcher.source(UserSynonyms):
        listed = {r.name for text in group for r in source.references(matcher.term(text))}
        if len(listed) == 1 and matcher.same(matcher.term(group[0]), matcher.term(*listed)):
            return listed.pop()
    if len(group) == 1:
        return group[0]
    terms = [matcher.term(text) for text in group]
    return max(
        terms, key=lambda t: (len(t.kanji), t.written == t.text, counts[t.written], len(t.text))
    ).written


class _Grouper:
    """A term joins a group only if it matches the members, so no chain of matches forms one.

    Only terms that share a key are compared. Those with the fewest matches go first, so that an
    ambiguous term meets all the groups that it might join, and stays out if there are several.
    """

    def __init__(self, matcher: Matcher, block: _Block) -> None:
        self.matcher = matcher
        self.keys = {matcher.term(text): keys for text, keys in block.items()}
        self.sharing: dict[int, list[Term]] = defaultdict(list)
        for term, keys in self.keys.items():
            for key in keys:
                self.sharing[key].append(term)
        self.judged: dict[frozenset[Term], Relation | None] = {}

    def groups(self) -> list[_Group]:
        groups: list[_Group] = []
        by_key: dict[int, dict[_Group, None]] = defaultdict(dict)
        for term in sorted(self.keys, key=self._count_matches):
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
