"""Whether the two titles of a redirect are forms of one name.

These rules are looser than the aligner's, because an editor has already tied the two titles
together. They only have to tell another name from a part, a member or a work of the target.
"""

import re
from functools import lru_cache

from rapidfuzz.distance import Indel, Postfix, Prefix

from kotolex.builders.redirects.sounds import consonants, first_consonant
from kotolex.resources.text.morphology import homographs
from kotolex.resources.text.spelling import (
    HIRAGANA_WORD,
    KANJI,
    KANJI_CHARS,
    KATAKANA_WORD,
    bare_title,
    fold,
    is_subsequence,
)
from kotolex.resources.text.term import Term
from kotolex.resources.text.variants import by_normal_form, by_spelling

_SYMBOLS = re.compile(r"[^\w+#]|_")
_NUMBERS = re.compile(r"\d+")
_LATIN = re.compile("[a-zà-ɏ]")
_PHONETIC = re.compile("[ァ-ヺa-zà-ɏ0-9]+")
_KANJI_WORD = re.compile(f"[{KANJI_CHARS}]+")
_INITIALS = re.compile(r"[A-Z][A-Z0-9]{1,6}|(?:[A-Z][.-]){1,6}[A-Z]\.?")
_SEVERAL_THINGS = re.compile(r"[、,&/]|(?<=[^ぁ-ん])(?:と|および|及び)(?=[^ぁ-ん])")
_ASPECT_OF = re.compile("ノ|ニオケル|ニ関スル|ヲ|事件|問題|事故|論争|シリズ|作品")
_FORMAL_AFFIX = re.compile(
    "^(?:株式会社|有限会社|(?:一般|公益)?[財社]団法人|学校法人|独立行政法人|ザ|the)|"
    "(?:株式会社|共和国|王国|帝国|連邦|社会主義|inc|corporation)+$"
)
_FOREIGN_PART = re.compile("[ァ-ヺー]{3,}|[A-Za-z]{3,}")
_UNVOICED = str.maketrans(
    "ガギグゲゴザジズゼゾダデドバビブベボパピプペポ",
    "カキクケコサシスセソタテトハヒフヘホハヒフヘホ",
)
_term = lru_cache(maxsize=1024)(Term)


def kinship(source: str, target: str) -> str | None:
    """Name the way in which two titles are akin, if they are."""
    a, b = Term(bare_title(source)), _term(bare_title(target))
    key_a, key_b = _SYMBOLS.sub("", a.key), _SYMBOLS.sub("", b.key)
    if a.key == b.key or (key_a and key_a == key_b):
        return None if _is_other_sense(source, target) else "spelling"
    if not key_a or not key_b:
        return None
    if by_normal_form(a, b) or by_spelling(a, b):
        return "spelling"
    if _reads_alike(a, b):
        return "reading"
    if _abbreviates(a, b, key_a, key_b):
        return "abbreviation"
    if _NUMBERS.findall(key_a) == _NUMBERS.findall(key_b) and _sounds_alike(key_a, key_b, b):
        return "transliteration"
    return _one_part_changed(a, b)


def _is_other_sense(source: str, target: str) -> bool:
    """東京 (曲) → 東京 (アルバム) joins two things that only share a name."""
    first, second = (
        set(title[len(bare_title(title)) :]) - set(" ()") for title in (source, target)
    )
    return bool(first and second) and first.isdisjoint(second)


def _reads_alike(a: Term, b: Term) -> bool:
    for x, y in ((a.key[0], b.key[0]), (a.key[-1], b.key[-1])):
        if x != y and "ァ" <= x <= "ヺ" and "ァ" <= y <= "ヺ":
            return False
    if not KANJI.search(a.text + b.text):
        return False
    # In a compound a consonant may be voiced or not, and the analyser often guesses wrong.
    return _plain_reading(a).translate(_UNVOICED) == _plain_reading(b).translate(_UNVOICED)


def _plain_reading(term: Term) -> str:
    if "reading" not in term.found:
        term.found["reading"] = _SYMBOLS.sub("", fold(term.reading.replace("キゴウ", "")))
    return str(term.found["reading"])


def _abbreviates(a: Term, b: Term, key_a: str, key_b: str) -> bool:
    if _INITIALS.fullmatch(a.text) and _is_spelled_out(key_a, b):
        return True
    if key_a[0] == key_b[0] and len(key_a) > len(key_b) > 1:
        # The target may be the short form, if only a formality or an inner word has gone.
        inner_word_gone = key_a[-1] == key_b[-1] and not key_a.endswith(key_b)
        if inner_word_gone and is_subsequence(key_b, key_a) and not key_a.startswith(key_b):
            return _NUMBERS.findall(key_a) == _NUMBERS.findall(key_b)
    if (key_a[:2] in key_b or key_b[:2] in key_a) and _FORMAL_AFFIX.sub(
        "", key_a
    ) == _FORMAL_AFFIX.sub("", key_b) != "":
        return True
    if (
        len(key_b) > 2
        and b.text.isupper()
        and key_b == "".join(re.findall(r"\b\w", a.text)).lower()
    ):
        return True
    if not 2 <= len(key_a) < len(key_b) or not is_subsequence(key_a, key_b):
        return False
    if not set(a.groups).isdisjoint(b.groups):
        return True
    if _SEVERAL_THINGS.search(b.text) and key_a in key_b:
        return False
    if key_b.startswith(key_a) and (
        _ASPECT_OF.match(rest := key_b[len(key_a) :]) or rest.isdigit()
    ):
        return False
    word = a.tokens[0]
    is_common_noun = len(a.tokens) == 1 and word.known and word.pos[1] == "普通名詞"
    # A common noun with the target's own head is another class of thing: 市長 → 市町村長.
    return not (is_common_noun and KANJI.match(key_a[-1]) and key_a[-1] == key_b[-1])


def _is_spelled_out(initials: str, name: Term) -> bool:
    """Initials stand for the name's own words, or for the English behind a descriptive name."""
    if name.text.isascii():
        return (
            initials[0] == name.key[0]
            and " " in name.text
            and is_subsequence(re.sub(r"\d", "", initials), name.key)
        )
    head = name.tokens[-1]
    if KANJI.match(name.text[-1]):
        return (
            len(name.text) > 3 and head.pos[2] != "人名" and not _SEVERAL_THINGS.search(name.text)
        )
    words = [fold(token.surface) for token in name.tokens if token.is_content]
    letters = "".join(map(first_consonant, initials))
    firsts = "".join(first_consonant(word[0]) for word in words)
    return len(words) > 1 and Indel.normalized_similarity(letters, firsts) >= 0.66


def _sounds_alike(key_a: str, key_b: str, b: Term) -> bool:
    if key_b in key_a and len(key_a) - len(key_b) > 1:  # トイプードル is a kind of プードル
        return False
    while key_a and key_b and key_a[-1] == key_b[-1] and KANJI.match(key_a[-1]):
        key_a, key_b = key_a[:-1], key_b[:-1]
    if not _PHONETIC.fullmatch(key_a):
        return False
    if _PHONETIC.fullmatch(key_b):
        if _same_outline(key_a, key_b):
            return True
    elif (_LATIN.search(key_a) and _same_outline(key_a, _plain_reading(b))) or (
        len(b.key) < len(key_a)
        and len(b.tokens[-1].surface) == 1
        and _SYMBOLS.sub("", fold(b.reading[: -len(b.tokens[-1].reading)])) == key_a
    ):
        return True
    # Another spelling of a family name, or of a place without its 市 or 島.
    parts = [fold(part) for part in _FOREIGN_PART.findall(b.text) if part != b.text]
    if not parts or len(key_a) < 3 or _SEVERAL_THINGS.search(b.text) or "の" in b.text:
        return False
    if _LATIN.search(key_a):
        parts.append(fold(b.tokens[0].reading))
    return any(part not in key_a and _same_outline(key_a, part, shortest=2) for part in parts)


def _same_outline(key_a: str, key_b: str, shortest: int = 1) -> bool:
    one_script = bool(_LATIN.search(key_a)) == bool(_LATIN.search(key_b))
    if one_script and not 0.4 <= (letters := Indel.normalized_similarity(key_a, key_b)) < 0.8:
        return letters >= 0.8 and min(len(key_a), len(key_b)) > 4
    return any(
        len(x) >= shortest and Indel.normalized_similarity(x, y) >= 0.8
        for x in consonants(key_a)
        for y in consonants(key_b)
    )


def _one_part_changed(a: Term, b: Term) -> str | None:
    """Set aside what two titles share at their ends, and judge the parts that are left."""
    if (a.entry or b.entry) and _groups(a.text) & _groups(b.text):
        return "dictionary"
    if a.text[0] != b.text[0] and a.text[-1] != b.text[-1]:
        return None
    start = Prefix.similarity(a.text, b.text)
    end = Postfix.similarity(a.text[start:], b.text[start:])
    x, y = (term.text[start : len(term.text) - end] for term in (a, b))
    if not x or not y or (_NUMBERS.search(fold(x + y)) and start + end < 4):
        return None
    if start + end > 1 and _same_reading_kanji(x, y):
        return "reading"
    if start + end > 1 and any(
        KANJI.fullmatch(kanji)
        and len(kana) < 4
        and (HIRAGANA_WORD.fullmatch(kana) or KATAKANA_WORD.fullmatch(kana))
        for kanji, kana in ((x, y), (y, x))
    ):
        return "reading"
    words_a, words_b = (
        [token.norm for token in term.tokens if token.is_content] for term in (a, b)
    )
    own_a, own_b = (
        [token for token in term.tokens if token.is_content and token.norm not in others]
        for term, others in ((a, words_b), (b, words_a))
    )
    if not own_a and not own_b and words_a == words_b:
        return "spelling"
    if _groups("".join(t.surface for t in own_a)) & _groups("".join(t.surface for t in own_b)):
        return "dictionary"
    if start > 2 and not end and KATAKANA_WORD.fullmatch(a.text) and _KANJI_WORD.fullmatch(y):
        return "transliteration"  # half of it is translated: レストランシップ → レストラン船
    if _NUMBERS.search(fold(x)) and _NUMBERS.search(fold(y)):
        return None
    return "renaming" if _keeps_its_name(a, b, start, end, x, y) else None


def _same_reading_kanji(x: str, y: str) -> bool:
    """八橋藩 and 矢橋藩: a name's reading is often unknown where that of its kanji is not."""
    if not (KANJI.fullmatch(x) and KANJI.fullmatch(y)):
        return False
    return not {entry.reading for entry in homographs(x)}.isdisjoint(
        entry.reading for entry in homographs(y)
    )


def _groups(word: str) -> set[int]:
    entries = [
        entry for form in {word, word.replace("・", "")} if form for entry in homographs(form)
    ]
    return {group for entry in entries for group in entry.groups}


def _keeps_its_name(a: Term, b: Term, start: int, end: int, x: str, y: str) -> bool:
    """The distinctive part stays, and only a rank, title or owner changes: 単孔類 → 単孔目."""
    if start and not end:
        suffixes = (a.tokens[-1], b.tokens[-1])
        if any(token.pos[2] == "人名" for token in suffixes) or not _KANJI_WORD.fullmatch(x):
            return False
        return (len(x) == len(y) == 1 and start >= 2) or (
            len(x) <= 2 and len(y) <= 2 and start >= 4
        )
    if end >= 2 and not start:
        shared = [
            token
            for token in a.tokens[1:]
            if b.text.endswith(a.text[a.text.rfind(token.surface) :])
        ]
        return any(token.pos[1] == "固有名詞" and KANJI.search(token.surface) for token in shared)
    return False
