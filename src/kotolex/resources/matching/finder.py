"""Finding the lexicon's terms in running text."""

import re
from bisect import bisect_left
from typing import Any, NamedTuple

from kotolex.resources.collector import collector_paused
from kotolex.resources.errors import InputError
from kotolex.resources.matching.comparison import Comparison
from kotolex.resources.sources.names import NO_TOPIC, PAGE_KINDS
from kotolex.resources.text.morphology import morphemes, parts_of_speech, passages
from kotolex.resources.text.spelling import HIRAGANA_WORD, bare_title, fold, normalize
from kotolex.resources.text.term import Term
from kotolex.resources.text.variants import spelled_alike

_MAX_TERM_CHARS = 100
_CACHED_STRINGS = 300_000
_SEPARATORS = frozenset("・･=＝ 　-")
_NEVER_A_TERM = re.compile(r"[\W\d_]*|[ぁ-んァ-ンA-Za-z]")
_NEVER_FIRST = ("助詞", "助動詞", "補助記号", "空白", "接尾辞")
_DEAD_END: tuple[bool, tuple[str, ...]] = (False, ())


class Mention(NamedTuple):
    start: int
    end: int
    text: str
    candidates: tuple[str, ...]
    """The canonical names that the text may stand for."""

    @property
    def canonical(self) -> str | None:
        """None if the name is ambiguous."""
        return self.candidates[0] if len(self.candidates) == 1 else None

    def to_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "canonical": self.canonical}


class TermFinder:
    """Terms start and end between Sudachi's words, so 京都 is not found in 東京都."""

    def __init__(self, comparison: Comparison) -> None:
        self.names, self.lists = comparison.names, comparison.synonyms
        if not self.names and not self.lists:
            raise InputError(
                "there are no terms to find; run `kotolex build DUMP`, or give a synonym list"
            )
        self._listed_keys = sorted(self.lists.by_key) if self.lists else []
        self._seen: dict[str, tuple[bool, tuple[str, ...]]] = {}
        self._can_start = [pos[0] not in _NEVER_FIRST for pos in parts_of_speech()]
        self._stands_alone = [
            pos[0] in ("名詞", "形状詞") and pos[1] != "助動詞語幹" for pos in parts_of_speech()
        ]

    def find(self, text: str) -> list[Mention]:
        mentions: list[Mention] = []
        offset = 0
        with collector_paused():
            for passage in passages(text):
                if len(self._seen) > _CACHED_STRINGS:
                    self._seen = {}
                self._find_in(passage, offset, mentions)
                offset += len(passage)
        return mentions

    def _find_in(self, text: str, offset: int, mentions: list[Mention]) -> None:
        found = list(morphemes(text, boundaries_only=True))
        ends, pos = [m.end() for m in found], [m.part_of_speech_id() for m in found]
        seen, can_start, count = self._seen, self._can_start, len(ends)
        start = first = 0
        while first < count:
            best = None
            if can_start[pos[first]]:
                for last in range(first, count):
                    written = text[start : ends[last]]
                    goes_on, candidates = seen.get(written) or self._probe(written)
                    if candidates and (last > first or self._stands_alone[pos[first]]):
                        best = last, written, candidates
                    if not goes_on:
                        break
            if best:
                first = best[0]
                mentions.append(Mention(offset + start, offset + ends[first], best[1], best[2]))
            start = ends[first]
            first += 1

    def _probe(self, written: str) -> tuple[bool, tuple[str, ...]]:
        """Return whether a longer term may start so, and what the text itself names."""
        result = _DEAD_END
        if written[-1:] in _SEPARATORS:
            result = len(written) < _MAX_TERM_CHARS, ()
        elif len(written) < _MAX_TERM_CHARS and "\n" not in written and (key := fold(written)):
            following = self.names.keys_from(key) if self.names else []
            if self._listed_keys:
                at = bisect_left(self._listed_keys, key)
                following += self._listed_keys[at : at + 1]
            if key in following:
                result = True, self._candidates(written)
            elif [other for other in following if other.startswith(key)]:
                result = True, ()
        self._seen[written] = result
        return result

    def _candidates(self, written: str) -> tuple[str, ...]:
        term = Term(written)
        if self.lists and (memberships := self.lists.memberships(term)):
            return tuple(
                dict.fromkeys(self.lists.groups[number].canonical for number, _ in memberships)
            )
        if not self.names or _NEVER_A_TERM.fullmatch(term.text):
            return ()
        naming = self.names.naming(term)
        if naming.exact and naming.exact.kind not in NO_TOPIC:
            return (naming.exact.page,) if naming.exact.kind in self.names.trusted else ()
        # Running text is full of hiragana that happens to spell a title written in katakana.
        exactly = bool(HIRAGANA_WORD.fullmatch(term.text))
        names = [
            name
            for name in naming.candidates
            if name.kind in self.names.trusted - {"disambiguation page"}
            and (
                normalize(bare_title(name.title)) == term.text
                if exactly
                else spelled_alike(term, bare_title(name.title))
            )
        ]
        return tuple(
            dict.fromkeys(
                name.page for name in sorted(names, key=lambda name: name.kind not in PAGE_KINDS)
            )
        )
