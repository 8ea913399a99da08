"""Choose what the ``reviewed`` source has verdicts on, by word frequency and form alone.

    python training/choose_pairs.py OUT_FOLDER

It needs the train extra and `kotolex build-wordnet`, and writes what has no label yet.
docs/data.md says what the labeller is asked of each file.
"""

import sys
from collections import defaultdict
from functools import cache
from itertools import combinations
from math import log10
from pathlib import Path

from labelled import common_pairs
from rapidfuzz.distance import Indel
from wordfreq import get_frequency_dict, zipf_frequency

from kotolex import Term, WordNet
from kotolex.resources.matching.ties import SOUND_ALIKE
from kotolex.resources.store.sudachi_cache import dictionary_file
from kotolex.resources.store.system_dic import headwords
from kotolex.resources.text.morphology import tokenize
from kotolex.resources.text.spelling import fold, is_subsequence
from kotolex.resources.text.variants import NormalForm, by_normal_form, same_word

COMMON, ABBREVIATION, KNOWN = 3.0, 2.4, 2.0
"""On wordfreq's Zipf scale, where 3 is once in a million words."""
FREQUENCIES = get_frequency_dict("ja", "large")
NOUNS = ("一般", "地名", "サ変可能", "助数詞可能")
term = cache(Term)


def stem(word):
    return word.removesuffix("する") if len(word) > 3 else word


def listed_zipf(word):
    return log10(FREQUENCIES.get(stem(word).lower(), 1e-9)) + 9


@cache
def estimated_zipf(word):
    """Sudachi's groups hold compounds, which wordfreq can only estimate from their parts."""
    return zipf_frequency(word, "ja")


def wordnet_pairs():
    """Yield the pairs of known words, and a common word with each that sounds much like it."""
    wordnet = WordNet()
    for a in wordnet.words():
        for b in wordnet.synonyms(a) if listed_zipf(a) >= KNOWN else ():
            if listed_zipf(b) >= KNOWN or (listed_zipf(a) >= COMMON and sound_alike(a, b)):
                yield a, b


def sound_alike(a, b):
    return Indel.normalized_similarity(term(a).reading, term(b).reading) >= SOUND_ALIKE


def sudachi_pairs(words):
    """Return the pairs of common words in a group, and every pair in which one abbreviates."""
    groups = defaultdict(lambda: defaultdict(set))
    for word in words:
        for group in word.groups:
            groups[group][word.norm].add(word.surface)
    common, clipped = [], []
    for spellings in groups.values():
        usual = {
            norm
            if estimated_zipf(norm) >= COMMON
            else max(sorted({*own, norm}), key=estimated_zipf)
            for norm, own in spellings.items()
        }
        common += [
            p for p in combinations(sorted(usual), 2) if min(map(estimated_zipf, p)) >= COMMON
        ]
        for a, b in combinations(sorted(spellings, key=lambda word: (len(word), word)), 2):
            if fold(a) in fold(b) or (
                is_subsequence(fold(a), fold(b)) and listed_zipf(a) >= ABBREVIATION
            ):
                clipped.append((a, b))
    return common, clipped


def other_kanji_pairs(words):
    """Sudachi files 飲む and 呑む under one word, but also 引く and 轢く."""
    for word in words:
        if word.surface != word.norm:
            a, b = term(word.norm), term(word.surface)
            if b.base == b.text and by_normal_form(a, b) is NormalForm.OTHER_KANJI:
                yield word.norm, word.surface


def common_nouns():
    for word in FREQUENCIES:
        if listed_zipf(word) >= COMMON and not word.isascii():
            first, *rest = tokenize(word)
            if not rest and first.known and first.pos[0] == "名詞" and first.pos[2] in NOUNS:
                yield word


def words_to_respell(words):
    """Return the usual spelling of each known word that is no name."""
    usual = {}
    for word in sorted({word.surface for word in words if listed_zipf(word.surface) >= KNOWN}):
        entry = term(word).entry
        is_a_word = entry and entry.is_content and not entry.is_name and entry.pos[1] != "数詞"
        if is_a_word and term(word).base == word and not word.isascii():
            usual[entry.norm] = max(usual.get(entry.norm, word), word, key=listed_zipf)
    return sorted(word for word in usual.values() if term(word).kanji or len(word) > 3)


def write_new(path, pairs, done):
    new = {}
    for a, b in pairs:
        key = frozenset((stem(a), stem(b)))
        if len(key) == 2 and key not in done and not same_word(term(a), term(b)):
            new.setdefault(key, f"{a}\t{b}\n")
    path.write_text("".join(sorted(new.values())), encoding="utf-8")
    print(f"{path}: {len(new):,} pairs")


def main(out):
    words = list(headwords(dictionary_file(), grouped_only=False))
    done = {frozenset((stem(a), stem(b))) for a, b, _ in common_pairs()}
    common, clipped = sudachi_pairs(words)
    write_new(out / "common.tsv", [*wordnet_pairs(), *common], done)
    write_new(out / "other-kanji.tsv", other_kanji_pairs(words), done)
    write_new(out / "clipped.tsv", clipped, set())
    (out / "nouns.txt").write_text("\n".join(sorted(common_nouns())), encoding="utf-8")
    (out / "words.txt").write_text("\n".join(words_to_respell(words)), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
