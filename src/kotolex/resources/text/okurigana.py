"""Spellings of one word that differ in how much of it is written in kana."""

import re
from collections.abc import Iterator

from kotolex.resources.text.morphology import homographs
from kotolex.resources.text.spelling import (
    HIRAGANA_WORD,
    KANJI,
    KANJI_CHARS,
    TO_KATAKANA,
    is_subsequence,
)
from kotolex.resources.text.term import Term

_KANA = re.compile("[ぁ-ゖァ-ヺ]")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_STEM_ENDING = re.compile("[ぁ-ん]{0,2}[いきぎしじちびみりえけげせぜてでねべめれっ]")
_KANJI_AND_KANA = re.compile("([^ぁ-ゖ])([ぁ-ゖ]*)")
_MIN_UNAMBIGUOUS_KANA = 4
_ONE_END_IN_KANA = re.compile(f"([ぁ-ゖ]*)([{KANJI_CHARS}]+)([ぁ-ゖ]*)")
_MOST_SOUNDS_OF_A_KANJI = 3
_SHORT_WORD = 6
_SOUNDS_IN_KEY = 2


def kana_keys(term: Term) -> Iterator[tuple[str, str]]:
    """Yield keys, of which two terms that ``differ_in_kana`` always share one."""
    yield "reading", term.reading
    if len(term.kanji) > 1:
        yield "kanji", _HIRAGANA.sub("", term.text)
    if term.kanji and len(term.text) <= _SHORT_WORD:
        yield "first letter", term.respelled[0] + term.reading[-_SOUNDS_IN_KEY:]
        yield "last letter", term.reading[:_SOUNDS_IN_KEY] + term.respelled[-1]


def differ_in_kana(a: Term, b: Term) -> bool:
    if a.respelled[0] != b.respelled[0] and not any("ぁ" <= t.text[0] <= "ヺ" for t in (a, b)):
        return False
    return (
        _kana_for_kanji(a, b)
        or _kana_for_kanji(b, a)
        or _drops_okurigana(a, b)
        or _drops_okurigana(b, a)
    )


def _kana_for_kanji(plain: Term, full: Term) -> bool:
    """Tell whether ``plain`` writes in kana some of what ``full`` writes in kanji."""
    first = plain.respelled[0]
    if first != full.respelled[0] and not ("ァ" <= first <= "ヺ" and full.text[0] > "ヺ"):
        return False
    if len(plain.text) < len(full.text) or not full.kanji or not _KANA.search(plain.text):
        return False
    if not plain.kanji:
        # Short kana words have many homophones, and a known one may be another word altogether.
        return (
            len(plain.text) >= _MIN_UNAMBIGUOUS_KANA
            and bool(HIRAGANA_WORD.fullmatch(plain.text))
            and plain.reading == full.reading
            and all(entry.norm in (plain.text, full.norm) for entry in homographs(plain.text))
        )
    if not is_subsequence(plain.kanji, full.kanji):
        return False
    # Two short words of the dictionary are two: 寄せ ends in okurigana, not in kana for 席.
    is_short = plain.kanji != full.kanji and (len(plain.text) == 2 or "々" in full.text)
    if is_short and plain.entry and full.entry and plain.norm != full.norm:
        return False
    return plain.reading == full.reading or _spells_out_a_kanji(plain, full)


def _spells_out_a_kanji(plain: Term, full: Term) -> bool:
    """Sudachi misreads 風がわり, which it does not know, but the kana fit 風変わり's reading."""
    if plain.entry or not full.entry or len(plain.text) > _SHORT_WORD:
        return False
    if len(full.kanji) != len(plain.kanji) + 1 or not (
        parts := _ONE_END_IN_KANA.fullmatch(plain.text)
    ):
        return False
    before, kanji, after = parts.groups()
    sounds = (before or after).translate(TO_KATAKANA)
    at_that_end = str.startswith if before else str.endswith
    at_the_other = str.endswith if before else str.startswith
    return (
        len(before + after) == len(sounds) >= _SOUNDS_IN_KEY
        and at_the_other(full.text, kanji)
        and at_that_end(full.reading, sounds)
        and at_that_end(plain.reading, sounds)
        and len(kanji) <= len(full.reading) - len(sounds) <= _MOST_SOUNDS_OF_A_KANJI * len(kanji)
    )


def _drops_okurigana(short: Term, full: Term) -> bool:
    """連出す is 連れ出す, but 食物 is a word of its own and not 食べ物."""
    if len(short.kanji) < 2 or short.kanji != full.kanji or len(short.text) >= len(full.text):
        return False
    if _HIRAGANA.sub("", short.text) != _HIRAGANA.sub("", full.text):
        return False
    short_parts, full_parts = (_KANJI_AND_KANA.findall(term.text) for term in (short, full))
    short_start = short.text.index(short_parts[0][0])
    full_start = full.text.index(full_parts[0][0])
    if short.text[:short_start] != full.text[:full_start]:
        return False
    for (letter, kept), (_, written) in zip(short_parts, full_parts, strict=True):
        if kept != written:
            dropped = written.removesuffix(kept) if written.endswith(kept) else ""
            if not (
                KANJI.match(letter)
                and _STEM_ENDING.fullmatch(dropped)
                and _is_okurigana(full, full_start, len(dropped))
                and _may_hide_okurigana(short, short_start, full.reading)
            ):
                return False
        short_start += 1 + len(kept)
        full_start += 1 + len(written)
    return True


def _is_okurigana(term: Term, kanji_at: int, kana: int) -> bool:
    """The kana must belong to their kanji's verb or noun, and be no particle."""
    end = 0
    for token in term.tokens:
        end += len(token.surface)
        if end > kanji_at:
            return end > kanji_at + kana and token.pos[0] in ("動詞", "名詞", "接尾辞")
    return False


def _may_hide_okurigana(term: Term, kanji_at: int, reading: str) -> bool:
    """The bare kanji must not be inside a word that Sudachi knows and reads another way."""
    end = 0
    for token in term.tokens:
        end += len(token.surface)
        if end > kanji_at:
            is_alone = len(KANJI.findall(token.surface)) == 1
            has_okurigana = re.search(f"{term.text[kanji_at]}[ぁ-ん]", token.norm)
            readings = {entry.reading for entry in homographs(term.text)}
            return is_alone or not token.known or bool(has_okurigana) or reading in readings
    return False
