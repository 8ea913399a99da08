"""Entailment labels: two-way, three-way, and RITE's five."""

import re
import unicodedata
from collections.abc import Collection, Iterable

ENTAILMENT, CONTRADICTION, NEUTRAL = "entailment", "contradiction", "neutral"
NON_ENTAILMENT = "non-entailment"
TWO_WAY = (ENTAILMENT, NON_ENTAILMENT)
THREE_WAY = (ENTAILMENT, CONTRADICTION, NEUTRAL)
FIVE_WAY = ("F", "R", "B", "C", "I")
_FIVE_TO_THREE = {"F": ENTAILMENT, "B": ENTAILMENT, "C": CONTRADICTION, "R": NEUTRAL, "I": NEUTRAL}
_SPELLINGS = {
    ENTAILMENT: "entailment entails entailed entail e y yes true 1 1.0 ◎ ○ 〇 ◯ 含意 はい",
    CONTRADICTION: "contradiction contradicts contradict 矛盾",
    NEUTRAL: "neutral unknown 中立",
    NON_ENTAILMENT: "nonentailment notentailment noentailment n no false 0 0.0 △ × ✕ 非含意 いいえ",
    **{label: label.lower() for label in FIVE_WAY},
}
_LABELS = {spelling: label for label, text in _SPELLINGS.items() for spelling in text.split()}


_THREE_WAY_SPELLINGS = (
    {"c": CONTRADICTION, "e": ENTAILMENT, "n": NEUTRAL},
    {"unknown": NEUTRAL, "yes": ENTAILMENT, "no": CONTRADICTION},
)
"""Sets whose first label, where it occurs, changes what the others mean."""


def parse_label(written: object) -> str | None:
    return _LABELS.get(_spelling(written))


def parse_labels(written: Iterable[object]) -> list[str | None]:
    """Read a data set's labels together: beside E and C, N is neutral and not "no"."""
    spellings = [_spelling(label) for label in written]
    seen = set(spellings) - {""}
    for labels in _THREE_WAY_SPELLINGS:
        if next(iter(labels)) in seen and len(seen) > 1 and seen <= labels.keys():
            return [labels.get(spelling) for spelling in spellings]
    return [_LABELS.get(spelling) for spelling in spellings]


def _spelling(written: object) -> str:
    return re.sub("[ _-]", "", unicodedata.normalize("NFKC", str(written)).lower())


def scheme_of(labels: Iterable[str]) -> tuple[str, ...]:
    """Return the finest scheme in which all these labels can be said."""
    seen = set(labels)
    if NON_ENTAILMENT in seen:
        return TWO_WAY
    return FIVE_WAY if seen and seen <= set(FIVE_WAY) else THREE_WAY


def coarsen(label: str, scheme: Collection[str]) -> str:
    if label in scheme:
        return label
    label = _FIVE_TO_THREE.get(label, label)
    return label if label in scheme else NON_ENTAILMENT


def entails(label: str) -> bool:
    return coarsen(label, TWO_WAY) == ENTAILMENT
