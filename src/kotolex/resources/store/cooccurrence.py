"""Pointwise mutual information from the cooccurrence layer."""

from functools import lru_cache
from math import log

from kotolex.resources.errors import StoreError
from kotolex.resources.store.lexicon import Lexicon

WINDOW = 7
COUNTED_POS = frozenset({"名詞", "動詞", "形容詞", "形状詞"})


class Cooccurrence:
    """Words are Sudachi's normalised forms."""

    def __init__(self, lexicon: Lexicon | None) -> None:
        if lexicon is None or "cooccurrence" not in lexicon.layers:
            raise StoreError(
                "no co-occurrence counts are built; run `kotolex build-cooccurrence DUMP`"
            )
        self.lexicon = lexicon
        self.layer = lexicon.layers["cooccurrence"]
        totals = self.layer["summary"]["kept"]
        self._smoothed_total = totals["words"] + totals["distinct words"]
        self.count = lru_cache(maxsize=50_000)(self._count)

    def _count(self, word: str) -> int:
        rows = self.lexicon.rows("SELECT count FROM word_counts WHERE word = ?", (word,))
        return rows[0][0] if rows else 0

    def together(self, a: str, b: str) -> int:
        if a == b:
            return self.count(a)
        rows = self.lexicon.rows(
            "SELECT count FROM pair_counts WHERE first = ? AND second = ?", sorted((a, b))
        )
        return rows[0][0] if rows else 0

    def pmi(self, a: str, b: str) -> float:
        """Return positive PMI, with one added to every count."""
        joint, alone = self.together(a, b) + 1, (self.count(a) + 1) * (self.count(b) + 1)
        return max(0.0, log(joint * self._smoothed_total / alone))

    @property
    def highest_pmi(self) -> float:
        return log(self._smoothed_total)
