"""Whether a place in a sentence lets a wider term follow, a narrower one, or neither."""

import re
from typing import NamedTuple

from kotolex.resources.text.words import Word
from kotolex.rte.default.clauses import CONDITION, Chunk

WIDER, NARROWER, NEITHER = "wider", "narrower", "neither"
GENERAL, UNDER_A_CONDITION = "a general statement", "a condition"
_REVERSED = {WIDER: NARROWER, NARROWER: WIDER, NEITHER: NEITHER}
_ALL = frozenset("全て 全員 全部 皆 何れ 各 全 誰".split())
_ALL_BEFORE = re.compile("(?:あらゆる|どの|どんな|いかなる)$")
_DEMONSTRATIVE = re.compile("(?:[こそあ]の|ある)$")
_PROHIBITION = frozenset(
    "禁止 禁ずる 禁じる 厳禁 不可 断る 遠慮 控える 避ける 拒否 拒む 不要 除く 嫌い 苦手".split()
)
_OCCASIONS = frozenset("場合 時 際".split())
_SETS_THE_SCENE = frozenset("結果 為 一方 影響 よる 因る 調べ 発表".split())
"""What ends in one of these stands outside a negation that follows: 調査の結果、"""
_SUPERLATIVE = re.compile("最も|一番|いちばん|最[大小高低古長短多初後速年]|初の|唯一|[界本]一|番目")
_EXCLUSIVE = re.compile("だけ(?!で[はな])|のみ(?!なら)|しか")
_EXACTLY = re.compile("(?:ちょうど|きっかり|合計|全部で|計)$")
_EVENT = re.compile("(?:た|[んい]だ)(?:。|$)|[てで]い(?!ただ|け)|[てで]お[らり]")


class Place(NamedTuple):
    """The kind of term that may follow from a word, and the reason if it is not a wider one."""

    allows: str = WIDER
    reason: str = ""

    @property
    def is_turned(self) -> bool:
        """Something in its sentence turns or blocks it. A general statement is only a guess."""
        return self.reason not in ("", GENERAL)

    def reversed(self, reason: str) -> "Place":
        return self if self.allows == NEITHER else Place(_REVERSED[self.allows], reason)


def places_of(text: str, words: list[Word], chunks: list[Chunk]) -> dict[Chunk, Place]:
    """A word's place is that of its head, unless something between them turns it."""
    children: dict[Chunk | None, list[Chunk]] = {}
    for chunk in chunks:
        children.setdefault(chunk.head, []).append(chunk)
    sentence = _Sentence(text, words, children, _under_all(text, words, chunks))
    places: dict[Chunk, Place] = {}
    for chunk in reversed(chunks):
        places[chunk] = sentence.place(chunk, places[chunk.head] if chunk.head else Place())
    return places


def _under_all(text: str, words: list[Word], chunks: list[Chunk]) -> set[Chunk]:
    """すべての covers its whole noun phrase, and a bare すべて the noun before it."""
    found, reaching = set[Chunk](), False
    for previous, chunk in zip([None, *chunks], chunks, strict=False):
        start = words[chunk.first].start
        if chunk.norm in _ALL and previous and chunk.case != "の":
            found.add(previous)
        reaching |= bool(_ALL_BEFORE.search(text, max(start - 4, 0), start))
        if reaching or chunk.norm in _ALL:
            found.add(chunk)
        goes_on = chunk.modifies_noun or chunk.tail.strip("・- ") in ("", "の", "と", "や")
        reaching = goes_on and (reaching or (chunk.norm in _ALL and chunk.case == "の"))
    return found


class _Sentence(NamedTuple):
    text: str
    words: list[Word]
    children: dict[Chunk | None, list[Chunk]]
    under_all: set[Chunk]

    def place(self, chunk: Chunk, above: Place) -> Place:
        if reason := self._block(chunk):
            return Place(NEITHER, reason)
        head = chunk.head
        if head and chunk.is_predicate and not chunk.modifies_noun and not _is_content(chunk):
            above = Place()  # a clause beside another is not in its scope
        if chunk.norm in _SETS_THE_SCENE and chunk.tail.endswith(("、", "，")):
            above = Place()
        if chunk.negated:
            above = above.reversed("negation")
        elif chunk.is_predicate and self._last(chunk) in _PROHIBITION:
            above = above.reversed("prohibition")
        if self._is_condition(chunk):
            is_restated = head and above.reason == UNDER_A_CONDITION  # 場合に限り is one
            return above if is_restated else above.reversed(UNDER_A_CONDITION)
        # These stand outside a negation: no dog barks, whether or not すべて is said.
        if chunk.is_noun and chunk in self.under_all:
            return Place(NARROWER, "'all'")
        if chunk.is_noun and above.allows == WIDER and self._is_general(chunk):
            return Place(NARROWER, GENERAL)
        return above

    def _written(self, chunk: Chunk) -> str:
        return self.text[self.words[chunk.first].start : self.words[chunk.last].end]

    def _before(self, chunk: Chunk) -> str:
        start = self.words[chunk.first].start
        return self.text[max(start - 4, 0) : start]

    def _ending(self, chunk: Chunk) -> str:
        return self.text[self.words[chunk.last].end - 1] + chunk.tail

    def _last(self, chunk: Chunk) -> str:
        tokens = self.words[chunk.last].tokens
        return next((token.norm for token in tokens if token.pos[0] != "接頭辞"), "")

    def _is_count(self, chunk: Chunk) -> bool:
        return any(
            word.tokens[0].pos[1] == "数詞" for word in self.words[chunk.first : chunk.last + 1]
        )

    def _next(self, chunk: Chunk) -> Chunk | None:
        siblings = [*self.children[chunk.head], chunk.head]
        return siblings[siblings.index(chunk) + 1]

    def _block(self, chunk: Chunk) -> str:
        if not chunk.is_noun:
            return ""
        if _EXCLUSIVE.search(chunk.tail):
            return "'only'"
        modifiers = self.children.get(chunk, [])
        words = [chunk, *modifiers, *(c for m in modifiers for c in self.children.get(m, ()))]
        start = min(self.words[other.first].start for other in words)
        if _SUPERLATIVE.search(self.text, start, self.words[chunk.last].end):
            is_the_subject = chunk.head is None or chunk.case in ("は", "が", "の", "を")
            return "a superlative" if is_the_subject else ""
        following = self._next(chunk)
        if not following or self._is_count(chunk):
            return ""
        if chunk.case in ("で", "の") and _SUPERLATIVE.match(self._written(following)):
            return "a superlative"
        is_counted = chunk.case in ("が", "を", "は") and (
            _EXACTLY.match(self._written(following))
            or self.text.startswith("全部で", self.words[following.first].start)
            or (self._is_count(following) and _EXACTLY.search(self._before(following)))
        )
        return "an exact count" if is_counted else ""

    def _is_condition(self, chunk: Chunk) -> bool:
        if chunk.head is None:
            return False
        if chunk.norm in ("限る", "限り"):
            return True
        if chunk.is_predicate:
            return bool(CONDITION.search(self._ending(chunk))) and not chunk.modifies_noun
        return self._last(chunk) in _OCCASIONS and not _EVENT.search(_root(chunk).tail)

    def _is_general(self, chunk: Chunk) -> bool:
        word = self.words[chunk.last].tokens[-1]
        is_a_kind = word.pos[0] != "代名詞" and not word.is_name and not self._is_count(chunk)
        is_topic = "は" in chunk.tail[:2] and not chunk.is_predicate
        if is_a_kind and is_topic and not _DEMONSTRATIVE.search(self._before(chunk)):
            return not _EVENT.search(self._ending(_root(chunk)))
        return False


def _is_content(clause: Chunk) -> bool:
    return bool(re.search("こと|の[はをが]|[てで]は|よう|[てで]$", clause.tail))


def _root(chunk: Chunk) -> Chunk:
    while chunk.head:
        chunk = chunk.head
    return chunk
