"""The two sentences of a pair, each with what stands for its words in the other."""

from kotolex.resources.matching.alignment import Alignment, Link
from kotolex.resources.matching.match import EQUIVALENT
from kotolex.resources.text.spelling import KANJI
from kotolex.resources.text.words import Word
from kotolex.rte.default.clauses import Chunk, chunks_of
from kotolex.rte.default.direction import NARROWER, WIDER, Place, places_of
from kotolex.rte.default.quantities import quantities

_SUPPORTING = (*EQUIVALENT, "narrower")
IS_A = ("narrower", "broader")
_CLOSE_ENOUGH_TO_PAIR = 0.6
LIGHT = "light words"
_LIGHT_WORDS = frozenset(
    """
    為る 有る 居る 成る 事 物 行う 出来る 其れ 此れ 所 為 様 中 一 つ 言う 持つ 無い 以上 以下 以内
    約 存在 因る
    """.split()
)


class Side:
    """One sentence, and how well the other supports each of its words."""

    def __init__(self, text: str, words: list[Word]) -> None:
        self.text, self.words, self.chunks = text, words, chunks_of(words)
        self.norms = [
            "".join(
                [
                    t.norm
                    for t in word.tokens
                    if t.pos[0] not in ("助動詞", "助詞")
                    and (t is word.tokens[0] or t.pos[0] != "動詞")
                ]
            )
            for word in words
        ]
        self.kinds = [_kind(word, norm) for word, norm in zip(words, self.norms, strict=True)]
        self.chunk_of = [chunk for chunk in self.chunks for _ in range(chunk.first, chunk.last + 1)]
        self.kanji = [KANJI.findall(norm) for norm in self.norms]
        self.joined = "".join(self.norms)
        self.quantities = quantities(text, words)
        self.places = places_of(text, words, self.chunks)
        self.relations = ["none"] * len(words)
        self.partners: dict[Chunk, set[Chunk]] = {chunk: set() for chunk in self.chunks}
        self.gaps: list[int] = []
        """The words that the other sentence does not hold in any form."""
        self.unmatched: set[int] = set()
        """The gaps that are not light words."""

    def place_of(self, word: int) -> Place:
        return self.places[self.chunk_of[word]]


def link_place(link: Link, premise: Side, hypothesis: Side) -> Place:
    """A wider term needs a hypothesis that allows it, and a narrower one a premise that does."""
    if link.stems.relation == "narrower":
        return hypothesis.place_of(link.words[1][-1])
    return premise.place_of(link.words[0][-1])


def runs_the_right_way(link: Link, premise: Side, hypothesis: Side) -> bool:
    needed = WIDER if link.stems.relation == "narrower" else NARROWER
    return link_place(link, premise, hypothesis).allows == needed


def effective_relation(link: Link, premise: Side, hypothesis: Side) -> str:
    """Call an is-a link ``narrower`` if it supports the hypothesis, and else ``broader``."""
    relation = link.stems.relation
    if relation not in IS_A or premise.place_of(link.words[0][-1]).allows == WIDER:
        return relation
    return "narrower" if runs_the_right_way(link, premise, hypothesis) else "broader"


def sides_of(alignment: Alignment) -> tuple[Side, Side]:
    premise, hypothesis = (
        Side(alignment.text1, alignment.words[0]),
        Side(alignment.text2, alignment.words[1]),
    )
    for link in alignment.links:
        relation, score = effective_relation(link, premise, hypothesis), link.stems.score
        for side, words in zip((premise, hypothesis), link.words, strict=True):
            for index in words:
                side.relations[index] = relation
        if score >= _CLOSE_ENOUGH_TO_PAIR or relation == "opposite":
            _pair_up(premise, link.words[0][-1], hypothesis, link.words[1][-1])
    _pair_repeats(premise, hypothesis)
    _prefer_whole_partners(premise, hypothesis)
    _support_ranges(premise, hypothesis)
    for side in (premise, hypothesis):
        side.gaps = [
            index for index, relation in enumerate(side.relations) if relation not in _SUPPORTING
        ]
        side.unmatched = {index for index in side.gaps if side.kinds[index] != LIGHT}
    return premise, hypothesis


def _kind(word: Word, norm: str) -> str:
    pos = word.tokens[0].pos if word.tokens[0].pos[0] != "接頭辞" else word.tokens[-1].pos
    if any(token.pos[1] == "数詞" for token in word.tokens):
        return "numbers"
    if norm in _LIGHT_WORDS or pos[0] == "代名詞":
        return LIGHT
    if pos[1] == "固有名詞":
        return "names"
    if pos[0] == "名詞":
        return "nouns" if word.is_nominal else "verbs"
    return "verbs" if pos[0] == "動詞" else "modifiers"


def _pair_up(premise: Side, i: int, hypothesis: Side, j: int) -> None:
    a, b = premise.chunk_of[i], hypothesis.chunk_of[j]
    premise.partners[a].add(b)
    hypothesis.partners[b].add(a)


def _pair_repeats(premise: Side, hypothesis: Side) -> None:
    """Links are one to one, but a word said twice may stand for either of its copies."""
    places: dict[str, list[int]] = {}
    for i, norm in enumerate(premise.norms):
        places.setdefault(norm, []).append(i)
    for j, norm in enumerate(hypothesis.norms):
        for i in places.get(norm, ())[:5]:
            premise.relations[i] = (
                premise.relations[i] if premise.relations[i] in EQUIVALENT else "same"
            )
            hypothesis.relations[j] = (
                hypothesis.relations[j] if hypothesis.relations[j] in EQUIVALENT else "same"
            )
            _pair_up(premise, i, hypothesis, j)


def _prefer_whole_partners(premise: Side, hypothesis: Side) -> None:
    """テニス選手 shares its head with 野球選手, but is not it where テニス選手 is there too."""
    for chunk, partners in hypothesis.partners.items():
        if len(partners) > 1 and chunk.first < chunk.last:
            words = hypothesis.norms[chunk.first : chunk.last + 1]
            if whole := {
                other for other in partners if premise.norms[other.first : other.last + 1] == words
            }:
                for other in partners - whole:
                    premise.partners[other].discard(chunk)
                hypothesis.partners[chunk] = whole


def _support_ranges(premise: Side, hypothesis: Side) -> None:
    for wanted in hypothesis.quantities:
        for given in premise.quantities:
            if given.supports(wanted) and hypothesis.relations[wanted.word] not in EQUIVALENT:
                relation = "variant" if wanted.supports(given) else "narrower"
                hypothesis.relations[wanted.word] = premise.relations[given.word] = relation
                _pair_up(premise, given.word, hypothesis, wanted.word)
