"""A term, with everything that matching asks about it worked out at most once."""

from collections.abc import Iterable
from numbers import Real
from typing import Any

from kotolex.resources.errors import InputError
from kotolex.resources.lazy import lazy
from kotolex.resources.text.morphology import (
    PREDICATE_POS,
    Token,
    homographs,
    is_headword,
    short_units,
    tokenize,
)
from kotolex.resources.text.spelling import KANJI, TO_KATAKANA, loosen, normalize, respell

MAX_TERM_CHARS = 1000
_SHORT = 5
_MISSING = ("nan", "<NA>", "NaT")
_PLAIN_AUXILIARIES = frozenset({"た", "ます", "です", "だ"})
_NEGATIONS = frozenset({"ない", "ず", "ぬ", "無い"})
_MOODS = ("命令形", "意志推量形", "仮定形")
_NO_MEANING = _PLAIN_AUXILIARIES | {"為る", "居る"}


class Term:
    """A term as every source sees it.

    >>> term = Term("ｻｰﾊﾞｰを買わなかった")
    >>> term.text, term.base, term.ending
    ('サーバーを買わなかった', 'サーバーを買う', '否定')
    """

    def __init__(self, written: str, tokens: list[Token] | None = None) -> None:
        """``tokens`` is the term's analysis in its sentence, where it comes from one."""
        check_term(written)
        self.written = written
        self.kept: dict[object, Any] = {}
        """What ``kept_with_term`` methods have found."""
        self.text = text = normalize(written)
        if not text:
            raise InputError("a term is empty")
        self.respelled = respell(text)
        self.key = loosen(self.respelled)
        self.ending = ""
        """What the inflection adds in meaning: negation, voice, mood. Empty for tense alone."""
        self.may_inflect = "ぁ" <= text[-1] <= "ん"
        self._is_analysed_anyway = self.may_inflect or tokens is not None or len(text) <= _SHORT
        if tokens:
            self.tokens = tokens
        self.base = text
        """The dictionary form in the writer's spelling: 購入した gives 購入, 走った gives 走る."""
        if self.may_inflect:
            self.stem, self.ending = _split_ending(self.tokens)
            self.base = self._dictionary_form()

    def __repr__(self) -> str:
        return f"Term({self.written!r})"

    @lazy
    def kanji(self) -> str:
        """Its kanji in order, in today's forms."""
        return "".join(KANJI.findall(self.respelled))

    @lazy
    def tokens(self) -> list[Token]:
        return tokenize(self.text)

    @lazy
    def stem(self) -> list[Token]:
        return self.tokens

    @lazy
    def units(self) -> list[Token]:
        """The stem's shortest units: 国立 and 大学."""
        return [unit for token in self.stem for unit in short_units(token)]

    @lazy
    def entry(self) -> Token | None:
        """The term as one word of the dictionary, which a look-up mostly rules out unanalysed."""
        if self._is_analysed_anyway or is_headword(self.text):
            return self.stem[0] if len(self.stem) == 1 else None
        return None

    @property
    def may_be_one_word(self) -> bool:
        """Sudachi splits a spelling that it lacks, as 耳飾, but a long compound is a compound."""
        return self.may_inflect or len(self.text) <= _SHORT or self.entry is not None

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

    @property
    def is_negated(self) -> bool:
        return self.ending.count("否定") % 2 == 1

    @lazy
    def groups(self) -> list[int]:
        """Sudachi's synonym groups. ソヴィエト連邦 has those of its normalised spelling."""
        if self.entry:
            return self.entry.groups
        entries = homographs(self.norm) if self.norm != self.text else []
        return entries[0].groups if entries else []


def check_term(written: object) -> None:
    if not isinstance(written, str):
        raise InputError(f"a term must be text, not {written!r:.40}")
    if len(written) > MAX_TERM_CHARS:
        raise InputError(f"a term is longer than the limit of {MAX_TERM_CHARS} characters")


def as_terms(terms: Iterable[str]) -> list[str]:
    """Refuse one string for a list of terms, which would be read letter by letter."""
    if isinstance(terms, str) or not isinstance(terms, Iterable):
        raise InputError(f"expected a list of terms, not {terms!r:.40}")
    listed = list(terms)
    for term in listed:
        check_term(term)
    return listed


def names_or_missing(items: Iterable[object]) -> list[str | None]:
    """Read a column of a table, such as a pandas Series. None stands for an empty cell."""
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise InputError(f"expected a list of terms, not {items!r:.40}")
    return [_name_or_missing(item) for item in items]


def _name_or_missing(item: object) -> str | None:
    if isinstance(item, str):
        check_term(item)
        return str(item) if item.isalnum() or normalize(item) else None
    if item is None or str(item) in _MISSING:
        return None
    if isinstance(item, Real):  # a column of codes, which one empty cell turns to floats
        return str(item).removesuffix(".0")
    raise InputError(f"a term must be text, not {item!r:.40}")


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
        elif token.pos[0] in ("助動詞", "動詞") and token.norm not in _NO_MEANING:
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
