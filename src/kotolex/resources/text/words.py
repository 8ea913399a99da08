"""A sentence as the words that can be linked, each with the grammar that follows it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from kotolex.resources.text.morphology import NOMINAL_POS, Token, tokenize
from kotolex.resources.text.numerals import NUMBER
from kotolex.resources.text.spelling import normalize
from kotolex.resources.text.term import is_inflection

_LIGHT_SUFFIXES = frozenset({"達", "たち", "等", "ら", "さん", "氏", "ちゃん", "君", "様", "共"})
_FORMAL_NOUNS = frozenset({"事", "物", "為", "様", "筈", "訳", "よう", "所", "の"})
_COMPOUND_PARTICLES = frozenset(
    {
        "よっ",
        "より",
        "よる",
        "よれ",
        "つい",
        "おい",
        "おけ",
        "おける",
        "対し",
        "対する",
        "関し",
        "関する",
        "とっ",
    }
)


class Span(NamedTuple):
    """A stretch of a text."""

    start: int
    end: int
    text: str


@dataclass(slots=True)
class Word:
    """A word of a sentence, at ``text[start:end]``."""

    start: int
    end: int
    tokens: list[Token]
    """A noun with its affixes, a number with its counter, or a predicate with its inflection."""
    after: list[Token] = field(default_factory=list)
    """The particles, auxiliaries and punctuation up to the next word."""

    @property
    def is_nominal(self) -> bool:
        return self.tokens[-1].pos[0] in NOMINAL_POS


def words_of(text: str) -> list[Word]:
    tokens = [token for token in tokenize(text) if token.surface]
    words: list[Word] = []
    position = 0
    for index, token in enumerate(tokens):
        start, position = position, position + len(token.surface)
        last = words[-1] if words else None
        if (
            last
            and not last.after
            and position - last.start < 200
            and _continues(last.tokens[-1], token)
        ):
            last.tokens.append(token)
            last.end = position
        elif _is_word(tokens, index):
            words.append(Word(start, position, [token]))
        elif last:
            last.after.append(token)
    return words


def _continues(previous: Token, token: Token) -> bool:
    kind = token.pos[0]
    if kind == "接尾辞":
        return token.norm not in _LIGHT_SUFFIXES
    if previous.pos[0] == "接頭辞":
        return token.is_content or kind == "接頭辞"
    if kind == "名詞":
        if previous.pos[1] == "数詞":
            return "助数詞" in token.pos[2] or bool(NUMBER.match(normalize(token.surface)))
        return False
    if previous.pos[0] in NOMINAL_POS or previous.pos[0] in ("代名詞", "副詞"):
        return kind == "動詞" and is_inflection(token, previous)  # 購入した, but not 学生だ
    return kind != "補助記号" and is_inflection(token, previous)


def _is_word(tokens: list[Token], index: int) -> bool:
    token = tokens[index]
    kind = token.pos[0]
    if not (
        token.is_content or kind == "接頭辞" or (kind == "連体詞" and token.surface[-1] == "な")
    ):
        return False
    if not token.surface.isalnum() and not normalize(token.surface):
        return False
    if index == 0:
        return True
    previous = tokens[index - 1]
    after_copula = previous.surface == "で" or (
        previous.surface in ("は", "も") and tokens[index - 2].surface == "で"
    )
    if kind == "動詞":
        if (
            token.pos[1] == "非自立可能"
            and previous.pos[1] == "接続助詞"
            and previous.norm in ("て", "で")
        ):
            return False  # ておく, てしまう
        if token.norm == "有る" and after_copula:
            return False
        if previous.surface == "に" and token.surface in _COMPOUND_PARTICLES:
            return False
        return not (
            token.norm in ("為る", "言う")
            and previous.surface == "と"
            and token.surface in ("し", "いう")
        )
    if kind == "形容詞" and token.norm == "無い":
        return previous.pos[0] != "助動詞" and not after_copula
    return not (
        token.norm in _FORMAL_NOUNS
        and token.surface[0] < "ァ"
        and previous.pos[0] in ("動詞", "助動詞", "形容詞")
    )
