"""Entailment labels: two-way, three-way, and RITE's five."""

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


def parse_label(written: object) -> str | None:
    text = unicodedata.normalize("NFKC", str(written)).lower()
    return _LABELS.get(text.translate(dict.fromkeys(map(ord, " -_"))))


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
