"""Rules that need nothing built: spellings, Sudachi's dictionary, and compounds of the two."""

import re
from functools import lru_cache

from kotolex.resources.matching.match import Finding, finding
from kotolex.resources.text.morphology import Token, homographs, is_headword, short_units
from kotolex.resources.text.spelling import (
    HIRAGANA_WORD,
    KANJI,
    KATAKANA_WORD,
    case_matters,
    fold,
    is_subsequence,
    normalize,
    respell,
)
from kotolex.resources.text.term import Term

_MAX_COMPOUND_PARTS = 30
_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_SHORT_WORD = 10
_LETTERS_KEPT = 0.8
_MIN_UNAMBIGUOUS_KANA = 4
_MAX_TOKENS_IN_PART = 4


def by_spelling(a: Term, b: Term) -> Finding | None:
    if a.key == b.key:
        if a.text == b.text:
            return finding("variant", 1.0, "spelling", "character width or spacing")
        if a.respelled == b.respelled:
            return finding("variant", 0.99, "spelling", "kana, kanji form, numerals or separators")
        if not fold_misleads(a, b):
            return finding("variant", 0.97, "spelling", "letter case or long vowels")
        return None
    if a.ending != b.ending:
        return None
    inflected = a.base != a.text or b.base != b.text if a.may_inflect or b.may_inflect else False
    if inflected and respell(a.base) == respell(b.base):
        return finding("variant", 0.97, "spelling", f"inflections of {a.base}")
    if _fewer_kanji(a, b) or _fewer_kanji(b, a):
        return finding(
            "variant", 0.95, "spelling", f"okurigana or kana for kanji, read {a.reading}"
        )
    return None


def fold_misleads(a: Term, b: Term) -> bool:
    """Tell whether the case or long vowels that ``fold`` drops are what sets two words apart."""
    if case_matters(a.text, b.text):
        return True
    runs_a, runs_b = (set(KATAKANA_WORD.findall(term.respelled)) for term in (a, b))
    if a.key == b.key and any(len(run.replace("ー", "")) < 3 for run in runs_a ^ runs_b):
        return a.norm != b.norm
    return any(_different_loanwords(x, y) for x in _loanwords(a) for y in _loanwords(b))


def spelled_alike(term: Term, stored: str) -> bool:
    """Confirm a name that was found under the term's folded key."""
    stored = normalize(stored)
    if respell(stored) == term.respelled:
        return True
    return fold(stored) == term.key and not fold_misleads(term, Term(stored))


def _loanwords(term: Term) -> list[Token]:
    units = [unit for token in term.tokens for unit in (token, *short_units(token))]
    return [unit for unit in units if unit.known and KATAKANA_WORD.fullmatch(unit.surface)]


def _different_loanwords(x: Token, y: Token) -> bool:
    if x.norm == y.norm or respell(x.surface) == respell(y.surface):
        return False
    key = fold(x.surface)
    if key != fold(y.surface):
        return False
    if len(key) <= 3 or abs(len(x.surface) - len(y.surface)) > 1:
        return True
    return x.pos[1] == y.pos[1] == "普通名詞" and x.surface.rstrip("ー") != y.surface.rstrip("ー")


def _fewer_kanji(plain: Term, full: Term) -> bool:
    """Tell whether ``plain`` writes in kana some of what ``full`` writes in kanji."""
    first = plain.respelled[0]
    if first != full.respelled[0] and not ("ァ" <= first <= "ヺ" and full.text[0] > "ヺ"):
        return False
    if (
        len(plain.text) < len(full.text)
        or not _KANA.search(plain.text)
        or not KANJI.search(full.text)
    ):
        return False
    kanji, all_kanji = ("".join(KANJI.findall(term.respelled)) for term in (plain, full))
    if kanji:
        return is_subsequence(kanji, all_kanji) and plain.reading == full.reading
    # Short kana words have many homophones, and a known one may be another word altogether.
    return (
        bool(all_kanji and HIRAGANA_WORD.fullmatch(plain.text))
        and len(plain.text) >= _MIN_UNAMBIGUOUS_KANA
        and plain.reading == full.reading
        and all(entry.norm in (plain.text, full.norm) for entry in homographs(plain.text))
    )


def may_be_respellings(a: Term, b: Term) -> bool:
    """Rule out, without analysing them, compounds that differ at both ends in the same script."""
    return (
        a.key[0] == b.key[0]
        or a.key[-1] == b.key[-1]
        or any(term.may_inflect and len(term.text) <= _SHORT_WORD for term in (a, b))
        or a.text.isascii() != b.text.isascii()
        or bool(a.entry and b.entry)
    )


def by_normal_form(a: Term, b: Term) -> Finding | None:
    if not may_be_respellings(a, b):
        return None
    if a.norm_key == b.norm_key and a.ending == b.ending and not fold_misleads(a, b):
        detail = f"normalised form {min(a.norm, b.norm)}"
        if _chooses_another_kanji(a, b):
            return finding("related", 0.75, "sudachi", f"{detail}, but the kanji differ")
        return finding("variant", 0.96, "sudachi", detail)
    return None


def _chooses_another_kanji(a: Term, b: Term) -> bool:
    """Sudachi normalises 盗る and 撮る alike, as one native word. The kanji says which is meant."""
    kanji_a, kanji_b = (set(KANJI.findall(term.respelled)) for term in (a, b))
    if kanji_a <= kanji_b or kanji_b <= kanji_a:
        return False
    return a.is_predicate or b.is_predicate or min(len(kanji_a), len(kanji_b)) == 1


def by_synonym_group(a: Term, b: Term) -> Finding | None:
    """Sudachi omits its never-expand flags, so a word in several groups needs more care."""
    if not a.groups and not b.groups:
        return None
    if not (shared := set(a.groups_when_respelled).intersection(b.groups_when_respelled)):
        return None
    if a.ending != b.ending or a.key == b.key or a.norm_key == b.norm_key:
        return None  # one entry of the dictionary, which the spelling rules have already judged
    short, long = sorted((a, b), key=lambda term: (len(term.key), term.key))
    short_has_other_senses = len(short.groups) > len(shared)
    doubtful = short_has_other_senses and (len(long.groups) > len(shared) or short.key in long.key)
    # A common noun under another head (漫画, 漫画雑誌) is clipped only in a passing way.
    doubtful |= (
        long.key.startswith(short.key)
        and bool(KANJI.match(short.key[-1]) and KANJI.match(long.key[-1]))
        and short.stem[0].pos[1] == "普通名詞"
        and len(short.key) == 2
    )
    detail = f"synonym group {min(shared)}"
    if doubtful:
        return finding("related", 0.7, "sudachi", f"{detail}, but {short.text} has other senses")
    return finding("synonym", 0.9, "sudachi", detail)


def by_parts(a: Term, b: Term) -> Finding | None:
    """Match compounds part by part, changing only spellings and abbreviations."""
    if (a.key[0] != b.key[0] and a.key[-1] != b.key[-1]) or a.ending != b.ending or a.key == b.key:
        return None
    if not 2 < len(a.stem) + len(b.stem) <= _MAX_COMPOUND_PARTS:
        return None
    letters_a, letters_b = set(a.norm_key), set(b.norm_key)
    if len(letters_a & letters_b) < _LETTERS_KEPT * min(len(letters_a), len(letters_b)):
        return None
    parts_a, parts_b = _without_genitive(a, b), _without_genitive(b, a)
    changes = _align_parts(tuple(_names(parts_a)), tuple(_names(parts_b)))
    if changes is None:  # the dictionary may hold one of the two whole
        units_a, units_b = (
            [unit for part in parts for unit in short_units(part)] for parts in (parts_a, parts_b)
        )
        changes = _align_parts(tuple(_names(units_a)), tuple(_names(units_b)))
    if changes is None:
        return None
    if len(parts_a) + len(parts_b) < len(a.stem) + len(b.stem):
        changes = (*changes, "の left out")
    return finding("synonym", 0.92, "compound", ", ".join(changes)) if changes else None


def _names(parts: list[Token]) -> list[str]:
    return [part.surface for part in parts if not part.surface.isspace() and part.surface != "・"]


def _without_genitive(term: Term, other: Term) -> list[Token]:
    """憲法の改正 is 憲法改正, but 日本の銀行 is not 日本銀行, nor 本の店 a 本店."""
    parts = term.stem
    if "の" not in term.text or any(token.pos[1] == "固有名詞" for token in other.stem):
        return parts
    return [
        part
        for index, part in enumerate(parts)
        if not (
            part.surface == "の"
            and 0 < index < len(parts) - 1
            and all(
                side.pos[1] == "普通名詞" and len(side.surface) > 1
                for side in (parts[index - 1], parts[index + 1])
            )
        )
    ]


@lru_cache(maxsize=4096)
def _align_parts(a: tuple[str, ...], b: tuple[str, ...]) -> tuple[str, ...] | None:
    """Return the changes that turn one run of words into the other, or None if none do."""
    if "".join(a) == "".join(b):
        return ()
    if not a or not b:
        return None
    if a[0] == b[0]:
        return _align_parts(a[1:], b[1:])
    if a[-1] == b[-1]:
        return _align_parts(a[:-1], b[:-1])
    sizes = range(2, _MAX_TOKENS_IN_PART + 1)
    for i, j in ((1, 1), *((1, size) for size in sizes), *((size, 1) for size in sizes)):
        if i > len(a) or j > len(b):
            continue
        x, y = "".join(a[:i]), "".join(b[:j])
        if _same_part(x, y) and (rest := _align_parts(a[i:], b[j:])) is not None:
            return rest if x == y else (f"{x} = {y}", *rest)
    return None


def _same_part(x: str, y: str) -> bool:
    if x == y:
        return True
    if x.startswith(y) or y.startswith(x):  # only a long vowel or okurigana can be added so
        extra = x.removeprefix(y) if len(x) > len(y) else y.removeprefix(x)
        if (
            len(extra) > 1
            and not HIRAGANA_WORD.fullmatch(extra)
            and not is_headword(max(x, y, key=len))
        ):
            return False
    elif (
        x[0] != y[0]
        and x[-1] != y[-1]
        and not (is_headword(x) and is_headword(y))
        and fold(x) != fold(y)
    ):
        return False
    a, b = _part(x), _part(y)
    if a is None or b is None:
        return False
    if (written := by_spelling(a, b) or by_normal_form(a, b)) and written.relation == "variant":
        return True
    short, long = sorted((a.key, b.key), key=len)
    group = by_synonym_group(a, b)
    # One letter for a word (米 for 米国) has too many other readings inside a compound.
    return bool(group and group.relation == "synonym" and len(short) > 1) and is_subsequence(
        short, long
    )


@lru_cache(maxsize=20_000)
def _part(text: str) -> Term | None:
    return Term(text) if text.isalnum() else None
