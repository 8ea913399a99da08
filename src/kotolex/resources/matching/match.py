"""The answer to "what is a to b?"."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

Relation = Literal[
    "same", "variant", "synonym", "narrower", "broader", "opposite", "related", "none"
]
EQUIVALENT = frozenset({"same", "variant", "synonym"})


class Evidence(NamedTuple):
    source: str
    detail: str
    """The rule that applied, or the entry that was found."""
    page: str | None = None
    """The Wikipedia page that says so."""

    def __str__(self) -> str:
        return f"{self.source}: {self.detail}"


class Finding(NamedTuple):
    """What one source concludes about a pair."""

    relation: Relation
    score: float
    evidence: tuple[Evidence, ...] = ()


def finding(
    relation: Relation, score: float, source: str, detail: str, page: str | None = None
) -> Finding:
    return Finding(relation, score, (Evidence(source, detail, page),))


@dataclass(slots=True)
class Match:
    """True only when ``a`` and ``b`` name the same thing."""

    a: str
    b: str
    relation: Relation
    """What ``a`` is to ``b``."""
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
