"""Finding the sources' terms in running text."""

import re
from itertools import islice
from typing import Any, NamedTuple

from kotolex.resources.collector import collector_paused
from kotolex.resources.lazy import Memo
from kotolex.resources.matching.matcher import Matcher
from kotolex.resources.matching.mentions import Resolution, judge, resolve
from kotolex.resources.sources.base import Thesaurus
from kotolex.resources.text.morphology import has_other_names, parts_of_speech, passages, word_ends
from kotolex.resources.text.numerals import KANJI_NUMERALS
from kotolex.resources.text.spelling import bare_title, loosen, normalize, respell

_MAX_TERM_CHARS = 100
_CACHED_STRINGS = 300_000
_PASSAGES_AT_ONCE = 20
"""Sudachi is quicker over several in a row, with its tables in the processor's cache."""
_SEPARATORS = frozenset("・･=＝ 　-")
_DASHES = frozenset("─━―—〜～~")
"""After a name, one of these would be taken for a long vowel, and be lost in a rewrite."""
_NEVER_FIRST = ("助詞", "助動詞", "補助記号", "空白", "接尾辞")
_DIGIT = f"[0-9０-９{KANJI_NUMERALS}]"
_IN_A_NUMBER = frozenset(f"0123456789０１２３４５６７８９,.，．{KANJI_NUMERALS}")
_INSIDE_A_NUMBER = re.compile(
    rf"(?<={_DIGIT})(?:{_DIGIT}|[,.，．][0-9０-９])|(?<=[0-9０-９][,.，．])[0-9０-９]"
)


class Mention(NamedTuple):
    """A term at ``text[start:end]``, and what it names.

    >>> (mention,) = Aligner().find("国保に入る")
    >>> mention.text, mention.canonical
    ('国保', '国民健康保険')
    """

    start: int
    end: int
    text: str
    candidates: tuple[str, ...]
    """The canonical names that the text may stand for, best first."""
    score: float
    """How sure it is, from 0 to 1, that the text stands for the first of them."""
    canonical: str | None
    """That candidate, if it is safe to write in the text's place."""

    @property
    def name(self) -> str:
        """The first candidate without Wikipedia's qualifier."""
        return bare_title(self.candidates[0])

    def to_dict(self) -> dict[str, Any]:
        return {**self._asdict(), "score": round(self.score, 4), "name": self.name}


class _Probe(NamedTuple):
    goes_on: bool
    """A longer term may start so."""
    resolution: Resolution | None = None


_DEAD_END, _UNFINISHED = _Probe(False), _Probe(True)


class TermFinder:
    """Terms start and end between Sudachi's words, so 京都 is not found in 東京都."""

    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._with_words = [source for source in matcher.sources if source.refers_words]
        self._with_names = [s for s in matcher.sources if not isinstance(s, Thesaurus)]
        self._probes = Memo(self._probe, _CACHED_STRINGS)
        self._can_start = [pos[0] not in _NEVER_FIRST for pos in parts_of_speech()]
        self._stands_alone = [
            pos[0] in ("名詞", "形状詞") and pos[1] != "助動詞語幹" for pos in parts_of_speech()
        ]

    def find(self, text: str) -> list[Mention]:
        mentions: list[Mention] = []
        offset, rest = 0, passages(text)
        with collector_paused():
            while some := list(islice(rest, _PASSAGES_AT_ONCE)):
                for passage, words in zip(some, list(map(word_ends, some)), strict=True):
                    mentions += self._find_in(passage, offset, *words)
                    offset += len(passage)
        return mentions

    def _find_in(self, text: str, offset: int, ends: list[int], pos: list[int]) -> list[Mention]:
        mentions = []
        probes, can_start, count = self._probes, self._can_start, len(ends)
        start = first = 0
        while first < count:
            best = None
            if can_start[pos[first]]:
                for last in range(first, count):
                    written = text[start : ends[last]]
                    goes_on, resolution = probes[written]
                    if (
                        resolution
                        and (last > first or self._stands_alone[pos[first]])
                        and not _splits_a_number(text, start, ends[last])
                    ):
                        best = last, written, resolution
                    if not goes_on:
                        break
            if best:
                first, written, resolution = best
                end = ends[first]
                score, canonical = judge(resolution, text, start, end)
                mentions.append(
                    Mention(
                        offset + start,
                        offset + end,
                        written,
                        resolution.candidates,
                        score,
                        canonical,
                    )
                )
            start = ends[first]
            first += 1
        return mentions

    def _probe(self, written: str) -> _Probe:
        if len(written) >= _MAX_TERM_CHARS or "\n" in written:
            return _DEAD_END
        if written[-1:] in _SEPARATORS:
            return _UNFINISHED
        if not (key := loosen(respell(text := normalize(written)))):
            return _DEAD_END
        if text[-1] == "ー" and written[-1] in _DASHES:
            return _UNFINISHED
        asked = [source for source in self._with_names if source.starts_a_name(key)]
        goes_on = bool(asked)
        if self._with_words and has_other_names(text):
            wanted = asked + self._with_words
            asked = [source for source in self._matcher.sources if source in wanted]
        if asked and (resolution := resolve(self._matcher, written, asked)):
            return _Probe(goes_on, resolution)
        return _UNFINISHED if goes_on else _DEAD_END


def _splits_a_number(text: str, start: int, end: int) -> bool:
    if text[start] not in _IN_A_NUMBER and text[end - 1] not in _IN_A_NUMBER:
        return False
    return bool(_INSIDE_A_NUMBER.match(text, start) or _INSIDE_A_NUMBER.match(text, end))
