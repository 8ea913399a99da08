"""How the two titles of a redirect resemble each other, as features for the learned model."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product, starmap
from typing import NamedTuple

from rapidfuzz.distance import Indel, LCSseq, Postfix, Prefix

from kotolex.builders.redirects.sounds import consonants, first_consonant
from kotolex.resources.learned import step
from kotolex.resources.store import sudachi_cache
from kotolex.resources.text.morphology import Token
from kotolex.resources.text.spelling import fold, letter_table, script_of
from kotolex.resources.text.term import Term

_SYMBOLS = re.compile(r"[^\w+#]|_")
_NUMBERS = re.compile(r"\d+")
_INITIALS = re.compile(r"[A-Z][A-Z0-9&]{1,7}s?|(?:[A-Z][.-]){1,6}[A-Z]\.?")
_SEVERAL_THINGS = re.compile(r"[、,&/]|(?<=[^ぁ-ん])(?:と|および|及び)(?=[^ぁ-ん])")
_UNVOICED = letter_table(
    str.maketrans(
        "ガギグゲゴザジズゼゾダデドバビブベボパピプペポ",
        "カキクケコサシスセソタテトハヒフヘホハヒフヘホ",
    )
)
_LIKENESS_STEPS = (0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)
_MOSTLY, _HALF = 0.8, 0.5


class Resemblance(NamedTuple):
    """What two titles have in common."""

    kind: str
    """The word that best says how the titles are akin, if they are."""
    features: list[str]


def letters_of(term: Term) -> str:
    return term.key if term.key.isalnum() else _SYMBOLS.sub("", term.key)


class _Title(NamedTuple):
    """What the features ask of one title, whichever the other is."""

    letters: str
    script: str
    word_class: str
    reading: str
    numbers: list[str]
    parts: int
    tokens: list[Token]
    words: list[str]


@lru_cache(maxsize=2)
def _title(term: Term) -> _Title:
    """A target is described once for all the redirects that follow one another to it."""
    letters = letters_of(term)
    return _Title(
        letters,
        script_of(term.text),
        _word_class(term),
        _reading(term, letters),
        _NUMBERS.findall(letters),
        min(1 + term.text.count("・") + term.text.count(" "), 4),
        term.tokens,
        [token.norm for token in term.tokens],
    )


def resemblance(source: Term, target: Term) -> Resemblance:
    x, y = _title(source), _title(target)
    a, b, scripts = x.letters, y.letters, f"{x.script}>{y.script}"
    shape, same_end, classes = _shape(a, b), str(a[-1] == b[-1]), f"{x.word_class}>{y.word_class}"
    reading = Indel.normalized_similarity(x.reading, y.reading)
    sound = _sound_likeness(x.reading, y.reading)
    initials = _initials_explained(source, target) or _initials_explained(target, source)
    in_dictionary = not set(source.groups).isdisjoint(target.groups)
    unlike = shape == "unlike"
    features = [
        f"scripts={scripts},{shape}",
        f"words={classes}",
        f"words={classes},{shape}",
        f"same head={same_end},{classes},{shape},{scripts}",
        f"source={x.word_class},{shape},{step(len(a), 3, 4, 6, 9)}",
        f"letters={step(Indel.normalized_similarity(a, b), *_LIKENESS_STEPS)},{shape}",
        f"reading={step(reading, *_LIKENESS_STEPS)}",
        f"reading={step(reading, 0.4, 0.6, 0.8, 1)},{scripts}",
        f"sound={step(sound, *_LIKENESS_STEPS)},{shape}",
        f"sound={step(sound, 0.5, 0.7, 0.9)},{scripts}",
        f"sound={step(sound, 0.3, 0.5, 0.6, 0.7, 0.8, 1)},{step(len(x.reading), 3, 5, 8)},{unlike}",
        f"lengths={step(len(a) / len(b), 0.3, 0.5, 0.7, 0.9, 1.1, 1.5, 2)},{shape},{scripts}",
        f"same first sound={x.reading[:1] == y.reading[:1]},{shape}",
        f"numbers agree={x.numbers == y.numbers}",
        f"several things={bool(_SEVERAL_THINGS.search(target.text))},{shape}",
        f"parts={x.parts},{y.parts},{shape}",
        f"target ends={y.words[-1]},{same_end}",
        f"source ends={x.words[-1]},{same_end}",
        f"target's last letter={b[-1]},{same_end}",
        f"source's last letter={a[-1]},{same_end}",
        *_changed_letters(a, b),
        f"dictionary={in_dictionary}",
        f"in the dictionary={bool(source.groups)},{bool(target.groups)},{in_dictionary},{shape}",
        *_changed_words(x, y),
    ]
    if initials:
        features += [f"initials={initials}", f"initials={initials},{y.script}"]
        features += [f"initial={letter},{initials}" for letter in set(a) if letter.isascii()]
    if reading >= _MOSTLY and (source.kanji or target.kanji) and "inside" not in shape:
        return Resemblance("reading", features)
    if initials or "inside" in shape:
        return Resemblance("abbreviation", features)
    if in_dictionary:
        return Resemblance("dictionary", features)
    if sound >= _HALF and not source.kanji:
        return Resemblance("transliteration", features)
    return Resemblance("renaming" if shape.startswith("same") else "likeness", features)


def _shape(a: str, b: str) -> str:
    shared = LCSseq.similarity(a, b)
    for inner, outer, name in ((a, b, "source"), (b, a, "target")):
        if shared == len(inner):
            place = "start" if outer.startswith(inner) else "end" if outer.endswith(inner) else ""
            return f"{name} inside,{place or ('whole' if inner in outer else 'spread')}"
    start, end = a[:2] == b[:2], a[-2:] == b[-2:]
    return (
        "same ends" if start and end else "same start" if start else "same end" if end else "unlike"
    )


def _word_class(term: Term) -> str:
    head = term.tokens[-1]
    kind = head.pos[2] if head.is_name else "common" if head.known else "unknown"
    return kind if len(term.tokens) == 1 else f"compound {kind}"


def _reading(term: Term, letters: str) -> str:
    """In a compound a consonant may be voiced or not, and the analyser often guesses wrong."""
    if term.kanji or (term.text.isascii() and not term.text.isupper() and term.entry):
        letters = _SYMBOLS.sub("", fold(term.reading.replace("キゴウ", "")))
    return letters.translate(_UNVOICED)


def _sound_likeness(a: str, b: str) -> float:
    return max(starmap(Indel.normalized_similarity, product(consonants(a), consonants(b))))


def _initials_explained(initials: Term, name: Term) -> str | None:
    """Say how many of the letters start one of the name's words, or the English for one."""
    if not _INITIALS.fullmatch(initials.text) or _INITIALS.fullmatch(name.text):
        return None
    letters = [letter for letter in initials.text.lower() if letter.isalpha()]
    firsts = {first for unit in name.units for first in _first_letters(unit)}
    sounds = {first_consonant(fold(unit.reading)[:1]) for unit in name.units if unit.is_content}
    explained = sum(letter in firsts for letter in letters) / len(letters)
    heard = sum(first_consonant(letter) in sounds for letter in letters) / len(letters)
    if script_of(name.text) == "katakana":
        explained = max(explained, heard)
    return str(step(explained, 0.01, 0.5, 0.9))


def _first_letters(word: Token) -> Iterator[str]:
    yield word.surface[:1].lower()
    for group in word.groups:
        for member in sudachi_cache.members(group):
            if member.word.isascii():
                yield from (part[0] for part in member.word.lower().split())


def _changed_letters(a: str, b: str) -> Iterator[str]:
    """Sudachi cannot split most foreign names, so the letters show what has changed in them."""
    start = Prefix.similarity(a, b)
    end = Postfix.similarity(a[start:], b[start:])
    if start + end > 1:
        x, y = a[start : len(a) - end], b[start : len(b) - end]
        place = "middle" if start and end else "end" if start else "start"
        yield f"letters changed={place},{min(len(x), 4)},{min(len(y), 4)},{script_of(x + y)}"
        yield f"letters swapped={'/'.join(sorted((x[-2:], y[-2:])))}"


def _changed_words(source: _Title, target: _Title) -> Iterator[str]:
    """Set aside the words that two titles share at their ends, and describe what is left."""
    words_a, words_b = source.words, target.words
    if words_a[0] != words_b[0] and words_a[-1] != words_b[-1]:
        return
    start = Prefix.similarity(words_a, words_b)
    end = Postfix.similarity(words_a[start:], words_b[start:])
    x, y = source.tokens[start : len(words_a) - end], target.tokens[start : len(words_b) - end]
    place = "middle" if start and end else "end" if start else "start"
    yield f"changed={place},{_part_class(x)}>{_part_class(y)}"
    for side, part in (("source", x), ("target", y)):
        if part:
            yield f"only in the {side}={part[-1].norm},{bool(x and y)}"


def _part_class(part: list[Token]) -> str:
    if not part:
        return "nothing"
    head = part[-1]
    if head.pos[1] == "数詞":
        return "number"
    return "name" if head.is_name or not head.known else head.pos[0]
