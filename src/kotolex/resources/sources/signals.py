"""What a source can say about a pair of terms."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple


class Evidence(NamedTuple):
    """One reason for an answer, in words."""

    source: str
    detail: str
    """The rule that applied, or the entry that was found."""
    page: str | None = None
    """The Wikipedia page that says so."""

    def __str__(self) -> str:
        return f"{self.source}: {self.detail}"


def in_words(evidence: Iterable[Evidence]) -> str:
    return "; ".join(map(str, evidence))


class Claim(Enum):
    """What a signal says that ``a`` is to ``b``. The policy says what that is worth."""

    # Any source may say these.
    VARIANT = auto()
    SYNONYM = auto()
    NOT_SYNONYM = auto()
    OPPOSITE = auto()
    NARROWER = auto()
    BROADER = auto()
    RELATED = auto()

    # The policy treats these apart.
    LISTED = auto()
    SAME_TEXT = auto()
    RESPELLING = auto()
    LOOSE_SPELLING = auto()
    SAME_PAGE = auto()
    SAME_PARTS = auto()
    SAME_ORGANISATION = auto()
    LOOSE_SYNONYM = auto()
    """They are synonyms in a dictionary, but a search for one does not want the other."""
    TIE = auto()
    """They may be synonyms; the signal's facts go to the learned model."""
    SEPARATE_PAGES = auto()
    SIMILAR = auto()
    """The signal's confidence is a Wu-Palmer score."""

    __hash__ = object.__hash__  # Enum's own is written in Python, and slow in a dictionary


class Signal(NamedTuple):
    """One thing that a source knows about a pair."""

    claim: Claim
    evidence: tuple[Evidence, ...]
    facts: tuple[str, ...] = ()
    """What the source observed, for the policy to weigh."""
    confidence: float = 1.0
    """The source's own measure, where it stores one."""
    steps: int = 1
    """The length of an is-a chain."""
    needs: tuple[tuple[str, str], ...] = ()
    """Pairs of terms that must match too."""
    dear_facts: Callable[[], Iterable[str]] = tuple
    """Gives further facts, which are worked out only if the policy comes to weigh them."""


class Step(NamedTuple):
    """A way from a term to a broader or a narrower one."""

    term: str
    evidence: tuple[Evidence, ...]
    confidence: float = 1.0
    steps: int = 1
    via: str | None = None
    """The term before it in the chain, if it is not a direct neighbour."""


class Reference(NamedTuple):
    """Something that a stretch of running text may name."""

    name: str
    how: str
    """``listed``, or how the text leads to the name, for the policy to weigh."""
