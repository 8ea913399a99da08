"""Sudachi's analysis as plain tuples, from any thread."""

import re
import threading
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from kotolex.resources.errors import StoreError

# Sudachi refuses input past 65,535 bytes after its own normalisation, which makes 33 of ﷺ.
_MAX_CHARS = 1900
_LONGEST_HEADWORD = 24
_SENTENCES = re.compile(f"(?s).{{0,{_MAX_CHARS - 1}}}(?:[。\n]|.\\Z)|.{{{_MAX_CHARS}}}")
_SURROGATE = re.compile("[\ud800-\udfff]")
_local = threading.local()


class Token(NamedTuple):
    """One word of Sudachi's analysis."""

    surface: str
    norm: str
    """Sudachi's normalised dictionary form."""
    pos: tuple[str, ...]
    """UniDic's four part-of-speech levels, conjugation type and conjugation form."""
    groups: list[int]
    """Sudachi's synonym groups."""
    morpheme: Any

    @property
    def reading(self) -> str:
        return str(self.morpheme.reading_form() or self.surface)

    @property
    def lemma(self) -> str:
        """The dictionary form in the writer's own spelling."""
        return str(self.morpheme.dictionary_form())

    @property
    def known(self) -> bool:
        return not self.morpheme.is_oov()

    @property
    def is_name(self) -> bool:
        return self.pos[1] == "固有名詞"

    @property
    def is_content(self) -> bool:
        return self.pos[0] in CONTENT_POS


CONTENT_POS = frozenset({"名詞", "代名詞", "動詞", "形容詞", "形状詞", "副詞"})
NOMINAL_POS = frozenset({"名詞", "接頭辞", "接尾辞"})
PREDICATE_POS = frozenset({"動詞", "形容詞"})


@cache
def _dictionary() -> tuple[Any, list[tuple[str, ...]]]:
    from sudachipy import Dictionary

    try:
        dictionary = Dictionary(dict="core")
    except Exception as error:  # SudachiPy raises a bare Exception for most faults
        raise StoreError(
            f"cannot load Sudachi's dictionary ({error}). SudachiPy 0.6 reads none from 20260723.1 "
            "on, so run: pip install 'sudachidict-core<20260723.1'"
        ) from None
    parts_of_speech: list[tuple[str, ...]] = []
    while pos := dictionary.pos_of(len(parts_of_speech)):
        parts_of_speech.append(pos)
    return dictionary, parts_of_speech


def parts_of_speech() -> list[tuple[str, ...]]:
    """Return the parts of speech by Sudachi's id."""
    return _dictionary()[1]


def morphemes(text: str, boundaries_only: bool = False) -> Any:
    """Return Sudachi's own morphemes, for loops that cannot afford a ``Token`` for each."""
    try:
        tokenizer = _local.tokenizers[boundaries_only]
    except AttributeError:
        create = _dictionary()[0].create
        _local.tokenizers = create(), create(fields={"pos"})
        tokenizer = _local.tokenizers[boundaries_only]
    try:
        return tokenizer.tokenize(text)
    except UnicodeEncodeError:
        return tokenizer.tokenize(_SURROGATE.sub("\ufffd", text))


def word_ends(text: str) -> tuple[list[int], list[int]]:
    """Return where each word ends, and the id of its part of speech."""
    found = list(morphemes(text, boundaries_only=True))
    return [m.end() for m in found], [m.part_of_speech_id() for m in found]


def passages(text: str) -> Iterator[str]:
    """Cut text of any length into pieces that Sudachi accepts, at sentence ends if it can."""
    return (found[0] for found in _SENTENCES.finditer(text))


def tokenize(text: str) -> list[Token]:
    """Split text into its longest dictionary units. The surfaces add up to the text."""
    if len(text) > _MAX_CHARS:
        return [token for passage in passages(text) for token in tokenize(passage)]
    return _tokens(morphemes(text))


def short_units(token: Token) -> list[Token]:
    """Split a compound that the dictionary holds whole: 国際連合 gives 国際 and 連合."""
    parts = token.morpheme.split("A")
    return _tokens(parts) if len(parts) > 1 else [token]


def is_headword(surface: str) -> bool:
    return len(surface) <= _LONGEST_HEADWORD and len(_look_up(surface)) > 0


def has_other_names(surface: str) -> bool:
    """Tell whether an entry spelled so has a synonym group, or another normal form."""
    entries = _look_up(surface) if len(surface) <= _LONGEST_HEADWORD else ()
    return any(m.synonym_group_ids() or m.normalized_form() != surface for m in entries)


def homographs(surface: str) -> list[Token]:
    """Return every dictionary entry spelled exactly so."""
    return _tokens(_look_up(surface)) if len(surface) <= _MAX_CHARS else []


def ordinary_words(surface: str) -> list[Token]:
    """Return the entries spelled so that are not names."""
    return [entry for entry in homographs(surface) if not entry.is_name]


def _look_up(surface: str) -> Any:
    return _dictionary()[0].lookup(surface.lower())  # it keeps Latin headwords in lower case


def _tokens(found: Any) -> list[Token]:
    pos, new = _dictionary()[1], tuple.__new__
    return [
        new(
            Token,
            (
                m.raw_surface(),
                m.normalized_form(),
                pos[m.part_of_speech_id()],
                m.synonym_group_ids(),
                m,
            ),
        )
        for m in found
    ]
