"""The answer to "what is a to b?"."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from kotolex.resources.sources.signals import Evidence

Relation = Literal[
    "same", "variant", "synonym", "narrower", "broader", "opposite", "related", "none"
]
EQUIVALENT = frozenset({"same", "variant", "synonym"})
_MIRRORED: dict[Relation, Relation] = {"narrower": "broader", "broader": "narrower"}


class Finding(NamedTuple):
    """What the policy concludes about a pair."""

    relation: Relation
    score: float
    evidence: tuple[Evidence, ...] = ()

    def mirrored(self) -> "Finding":
        """The same, said of the pair in the other order."""
        if self.relation in _MIRRORED:
            return Finding(_MIRRORED[self.relation], self.score, self.evidence)
        return self


@dataclass(slots=True)
class Match:
    """What ``a`` is to ``b``. It is true only when they name the same thing.

    >>> match = Aligner().match("国立大学", "大学")
    >>> bool(match), match.entails, match.relation
    (False, True, 'narrower')
    """

    a: str
    b: str
    relation: Relation
    score: float
    """Closeness in meaning, from 0 to 1. It ranks pairs and is not a probability."""
    evidence: tuple[Evidence, ...] = ()

    def __bool__(self) -> bool:
        return self.relation in EQUIVALENT

    @property
    def entails(self) -> bool:
        """Whether whatever is an ``a`` is also a ``b``: 犬 entails 動物, not the reverse."""
        return self.relation in EQUIVALENT or self.relation == "narrower"

    def to_dict(self) -> dict[str, Any]:
        return {
            "a": self.a,
            "b": self.b,
            "match": bool(self),
            "entails": self.entails,
            "relation": self.relation,
            "score": round(self.score, 4),
            "evidence": [item._asdict() for item in self.evidence],
        }
