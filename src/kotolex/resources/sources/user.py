"""A caller's own lists of terms."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from typing import Any

from kotolex.resources.errors import InputError
from kotolex.resources.formats.inputs import Group, Member
from kotolex.resources.home import PathArg
from kotolex.resources.lazy import Forgetful, kept_with_term
from kotolex.resources.sources.base import LISTED, Source
from kotolex.resources.sources.signals import Claim, Reference, Signal
from kotolex.resources.text.spelling import fold, normalize
from kotolex.resources.text.term import Term, check_term
from kotolex.resources.text.variants import spelled_alike

ListArg = PathArg | Iterable[PathArg | Sequence[str]]
"""A file, or any mix of files and groups of terms."""
Memberships = dict[int, list[Member]]
"""The members that a term is, by the number of their group."""


def read_lists(lists: ListArg) -> list[Group]:
    groups: list[Group] = []
    for item in [lists] if isinstance(lists, str | PathLike) else _checked(lists):
        if isinstance(item, str | PathLike):
            from kotolex.resources.formats.lists import read_groups

            groups += read_groups(item)
            continue
        terms = list(_checked(item))
        for term in terms:
            check_term(term)
        groups += [Group.of("given list", terms)] if terms else []
    return groups


def _checked(items: Any) -> Any:
    if not isinstance(items, Iterable) or isinstance(items, dict | bytes):
        raise InputError(f"expected a file, or a list of files or of groups, not {items!r:.40}")
    return items


class TermGroups(Forgetful):
    """Groups of terms, in which a listed term stands for its other spellings too."""

    def __init__(self, groups: list[Group]) -> None:
        self.groups = groups
        self._by_key: dict[str, dict[str, Memberships]] = defaultdict(dict)
        for number, group in enumerate(groups):
            for member in group.members:
                spellings = self._by_key[fold(member.term)]
                listed = spellings.setdefault(normalize(member.term), {})
                listed.setdefault(number, []).append(member)

    @kept_with_term
    def memberships(self, term: Term) -> Memberships:
        """The term's own spelling wins over others, so a list can tell IOC from IoC."""
        spellings = self._by_key.get(term.key)
        if not spellings and not term.ending and term.base != term.text:
            spellings = self._by_key.get(fold(term.base))
        if not spellings:
            return {}
        if exact := spellings.get(term.text) or spellings.get(term.base):
            return exact
        found: Memberships = {}
        for spelling, listed in spellings.items():
            for number, members in listed.items() if spelled_alike(term, spelling) else ():
                found.setdefault(number, []).extend(members)
        return found

    def joining(self, a: Term, b: Term) -> Group | None:
        """Return a group that lists the two terms as different members."""
        if not (of_a := self.memberships(a)) or of_a is (of_b := self.memberships(b)):
            return None
        for number in min(of_a, of_b, key=len):
            for x in of_a.get(number, ()):
                if any(x.term != y.term and (x.expands or y.expands) for y in of_b.get(number, ())):
                    return self.groups[number]
        return None


class UserSynonyms(Source):
    """The caller's synonym lists, which win over every other source."""

    name = "user"

    def __init__(self, groups: list[Group]) -> None:
        self._lists = TermGroups(groups)

    def signals(self, a: Term, b: Term) -> Iterator[Signal]:
        if group := self._lists.joining(a, b):
            yield self.signal(Claim.LISTED, group.origin)

    def clues(self, term: Term) -> Iterable[int]:
        return self.keys(term)

    def keys(self, term: Term) -> Iterable[int]:
        return self._lists.memberships(term)

    def names(self, term: Term) -> Iterator[str]:
        for number in self._lists.memberships(term):
            yield from (member.term for member in self._lists.groups[number].members)

    def vocabulary(self) -> Iterator[str]:
        return (member.term for group in self._lists.groups for member in group.members)

    def references(self, term: Term) -> Iterator[Reference]:
        for members in self._lists.memberships(term).values():
            yield from (Reference(name, LISTED) for member in members for name in member.canonical)
