"""A term, with everything that matching asks about it worked out at most once."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from kotolex.resources.errors import InputError
from kotolex.resources.text.morphology import (
    PREDICATE_POS,
    Token,
    homographs,
    is_headword,
    tokenize,
)
from kotolex.resources.text.spelling import TO_KATAKANA, loosen, normalize, respell

MAX_TERM_CHARS = 1000
_PLAIN_AUXILIARIES = frozenset({"た", "ます", "です", "だ"})
_NEGATIONS = frozenset({"ない", "ず", "ぬ", "無い"})
_MOODS = ("命令形", "意志推量形", "仮定形")
T = TypeVar("T")


class lazy(Generic[T]):
    """``functools.cached_property`` without the lock that makes it slow on Python 3.11."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self.compute, self.name = compute, compute.__name__

    def __get__(self, instance: Any, owner: type) -> T:
        setattr(instance, self.name, value := self.compute(instance))
        return value


class Term:
    def __init__(self, written: str, tokens: list[Token] | None = None) -> None:
        """``tokens`` is the term's analysis in its sentence, where it comes from one."""
        if len(written) > MAX_TERM_CHARS:
            raise InputError(f"a term is longer than the limit of {MAX_TERM_CHARS} characters")
        self.written = written
        self.text = text = normalize(written)
        if not text:
            raise InputError("a term is empty")
        self.respelled = respell(text)
        self.key = loosen(self.respelled)
        self.found: dict[str, Any] = {}
        """What each resource holds for this term."""
        self.ending = ""
        """What the inflection adds in meaning: negation, voice, mood. Empty for tense alone."""
        self.may_inflect = "ぁ" <= text[-1] <= "ん"
        self._in_context = tokens is not None
        if tokens:
            self.tokens = tokens
        self.base = text
        """The dictionary form in the writer's spelling: 購入した gives 購入, 走った gives 走る."""
        if self.may_inflect:
            self.stem, self.ending = _split_ending(self.tokens)
            self.base = self._dictionary_form()

    @lazy
    def tokens(self) -> list[Token]:
        return tokenize(self.text)

    @lazy
    def stem(self) -> list[Token]:
        return self.tokens

    @lazy
    def entry(self) -> Token | None:
        """The term as one word of the dictionary, which a look-up mostly rules out unanalysed."""
        if self.may_inflect or self._in_context or is_headword(self.text):
            return self.stem[0] if len(self.stem) == 1 else None
        return None

    @lazy
    def norm(self) -> str:
        """The stem in Sudachi's normalised spelling."""
        # Sudachi reads the range 二三 as 23 and drops leading zeros, so numerals keep their form.
        return "".join([t.surface if t.pos[1] == "数詞" else t.norm for t in self.stem])

    @lazy
    def norm_key(self) -> str:
        return self.key if self.norm == self.text else loosen(respell(normalize(self.norm)))

    def _dictionary_form(self) -> str:
        *first, last = self.stem
        lemma = last.lemma if last.pos[4] != "*" else last.surface
        return normalize("".join(token.surface for token in first) + lemma) or self.text

    @lazy
    def reading(self) -> str:
        return "".join([token.reading for token in self.tokens]).translate(TO_KATAKANA)

    @lazy
    def is_predicate(self) -> bool:
        return self.may_inflect and any(
            token.pos[0] in PREDICATE_POS for token in self.tokens[len(self.stem) - 1 :]
        )

    @lazy
    def plain(self) -> "Term":
        """The term without its ending."""
        if not self.ending:
            return self
        plain = Term(self.norm if "可能" in self.ending else self.base)
        plain.ending = ""
        return plain

    @lazy
    def identity(self) -> tuple[str, str, tuple[str, ...]]:
        """Equal for two terms that are written and analysed alike."""
        return self.written, self.norm, self.stem[-1].pos

    @property
    def is_negated(self) -> bool:
        return self.ending.count("否定") % 2 == 1

    @lazy
    def groups(self) -> list[int]:
        """Sudachi's synonym groups, if the dictionary holds the term as one word."""
        return self.entry.groups if self.entry else []

    @lazy
    def groups_when_respelled(self) -> list[int]:
        """ソヴィエト連邦 is two words, but in its normalised spelling it is one."""
        if self.entry or self.norm == self.text:
            return self.groups
        entries = homographs(self.norm)
        return entries[0].groups if entries else []


def _split_ending(tokens: list[Token]) -> tuple[list[Token], str]:
    end = len(tokens)
    if tokens[-1].pos[0] == "名詞":
        return tokens, ""
    while end > 1 and is_inflection(tokens[end - 1], tokens[end - 2]):
        end -= 1
    head = tokens[end - 1]
    if end < len(tokens) and head.pos[0] in ("助詞", "補助記号", "空白"):
        return tokens, ""
    marks = ["可能"] if is_potential(head) else []
    for token in tokens[end:]:
        if token.norm in _NEGATIONS:
            marks.append("否定")
        elif token.pos[0] in ("助動詞", "動詞") and token.norm not in _PLAIN_AUXILIARIES | {
            "為る",
            "居る",
        }:
            marks.append(token.norm)
    marks += [mood for mood in _MOODS if tokens[-1].pos[5].startswith(mood)]
    if tokens[-1].pos[0] == "助詞" and end < len(tokens):  # a bare て form is a request
        marks.append("て")
    return tokens[:end], "+".join(marks)


def is_inflection(token: Token, previous: Token) -> bool:
    if token.pos[0] == "助動詞":
        return True
    if token.norm in ("為る", "出来る"):
        return previous.pos[2].startswith("サ変")
    if token.norm == "居る":
        return previous.pos[1] == "接続助詞"
    if token.norm == "無い":
        return previous.pos[0] in ("形容詞", "助動詞")
    return token.pos[1] == "接続助詞" and token.norm in ("て", "で")


def is_potential(token: Token) -> bool:
    """Sudachi normalises 走れる to 走る, although it says "can run"."""
    return (
        token.pos[4].startswith("下一段")
        and token.pos[0] == "動詞"
        and token.morpheme.dictionary_form()[-2:] != token.norm[-2:]
        and len(token.norm) > 1
        and not token.norm.endswith(tuple(f"{kana}る" for kana in "えけげせぜてでねへべめれ"))
        and token.norm not in ("出る", "得る", "寝る", "経る")
    )
