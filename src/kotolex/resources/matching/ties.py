"""The features from which a model learns whether a dictionary's tie means synonymy."""

from collections.abc import Iterable
from pathlib import Path

from rapidfuzz.distance import Indel

from kotolex.resources.learned import step
from kotolex.resources.text.opposites import differing_kanji
from kotolex.resources.text.spelling import KANJI, is_subsequence, script_of
from kotolex.resources.text.term import Term

TIE_MODEL = Path(__file__).parent.parent / "data" / "tie-model.json"
SOUND_ALIKE = 0.75
_KINDS_OF_TIE = ("synset", "group", "normalised alike")


def tie_features(a: Term, b: Term, facts: Iterable[str]) -> list[str]:
    """Join the sources' facts with how the words look, which means more for some ties."""
    facts = list(facts)
    tie = "+".join(kind for kind in _KINDS_OF_TIE if kind in facts)
    short, long = sorted((a, b), key=lambda term: (len(term.base), term.base))
    looks = [
        f"reading={_readings(short, long)}",
        f"shape={_shape(short, long)}",
        f"scripts={'/'.join(sorted((script_of(a.base), script_of(b.base))))}",
        f"kanji shared={_kanji_shared(a, b)}",
        f"words={'/'.join(sorted((_word_class(a), _word_class(b))))}",
        f"okurigana={_okurigana(short, long)}",
        f"shorter={script_of(short.base)},{step(len(short.base), 2, 3, 4)}",
    ]
    features = [*facts, f"tie={tie}", *looks, *(f"{look},tie={tie}" for look in looks)]
    # Between spellings of one word, how many senses each has says little.
    if Indel.normalized_similarity(short.reading, long.reading) >= SOUND_ALIKE:
        features += [f"{feature},sound alike" for feature in (*facts, *looks)]
    return features


def _readings(short: Term, long: Term) -> str:
    if short.reading == long.reading:
        native = short.is_predicate or short.kanji != short.base or long.kanji != long.base
        return f"same,{'native' if native else 'all kanji'},{_kanji_shared(short, long)}"
    likeness = Indel.normalized_similarity(short.reading, long.reading)
    scripts = {script_of(short.base), script_of(long.base)}
    return f"{step(likeness, 0.3, 0.5, 0.65, 0.75, 0.85)},all katakana={scripts == {'katakana'}}"


def _shape(short: Term, long: Term) -> str:
    x, y = short.norm_key, long.norm_key
    if short.is_predicate and long.is_predicate and short.kanji == long.kanji != "":
        return "other okurigana"  # 始まる and 始める
    if differing_kanji(short, long):
        return f"one kanji differs,{min(len(x), 3)}"
    added = min(len(y) - len(x), 3)
    if y.startswith(x):
        return f"start of the longer,{added},{script_of(y[len(x) :] or y)}"
    if y.endswith(x):
        return f"end of the longer,{added}"
    return "inside the longer" if is_subsequence(x, y) else "unlike"


def _okurigana(a: Term, b: Term) -> str:
    """Sudachi misreads a rare kanji, but 恤む still ends as 恵む does."""
    kana_a, kana_b = (KANJI.sub("", term.base) for term in (a, b))
    if not (a.kanji and b.kanji and kana_a and kana_b):
        return "none"
    return f"same,{min(len(kana_a), 3)}" if kana_a == kana_b else "other"


def _kanji_shared(a: Term, b: Term) -> str:
    if not (a.kanji and b.kanji):
        return "no kanji"
    shared = len(set(a.kanji) & set(b.kanji))
    return str(step(shared / max(len(a.kanji), len(b.kanji)), 0.01, 0.5, 0.6, 1))


def _word_class(term: Term) -> str:
    head = term.stem[-1]
    if head.is_name:
        return head.pos[2]
    return head.pos[0] if len(term.stem) == 1 and head.known else f"phrase,{head.pos[0]}"
