"""Whether a redirect is another name for its target, and on what evidence."""

from functools import lru_cache
from pathlib import Path

from kotolex.builders.redirects.features import letters_of, resemblance
from kotolex.builders.wikitext.aliases import lead_aliases
from kotolex.builders.wikitext.lead import parse_lead
from kotolex.builders.wikitext.page_kinds import is_disambiguation_title, kind_from_title
from kotolex.resources.learned import load_model
from kotolex.resources.store.kinds import DISAMBIGUATION, LIST
from kotolex.resources.text.spelling import bare_title, normalize, title_key, title_keys
from kotolex.resources.text.term import Term
from kotolex.resources.text.variants import same_word

REDIRECT_MODEL = Path(__file__).parent.parent / "data" / "redirect-model.json"
_target_term = lru_cache(maxsize=1)(Term)


def redirect_kind(
    source: str,
    target: str,
    fragment: str = "",
    target_kind: str | None = None,
    opening: bytes | None = None,
) -> str:
    """``target_kind`` and ``opening`` are None for a target that is absent from the input."""
    target_kind = target_kind or kind_from_title(target)
    if fragment:
        return "section"
    if target_kind == DISAMBIGUATION or is_disambiguation_title(source):
        return "disambiguation"
    if target_kind == LIST:
        return "list"
    if not normalize(source) or not normalize(target):
        return "related"
    a, b = Term(bare_title(source)), _target_term(bare_title(target))
    if are_spellings(a, b):
        return "related" if _is_other_sense(source, target) else "spelling"
    kind = _kind_from_titles(a, b)
    if kind in ("related", "likeness") and opening and _lead_names(source, target, opening):
        return "alias"
    return kind


def are_spellings(a: Term, b: Term) -> bool:
    """An editor has tied the two, so even ビル and ビール would be one thing here."""
    return a.key == b.key or letters_of(a) == letters_of(b) != "" or same_word(a, b)


def _kind_from_titles(a: Term, b: Term) -> str:
    if not letters_of(a) or not letters_of(b):
        return "related"
    kind, features = resemblance(a, b)
    model = load_model(REDIRECT_MODEL)
    return kind if model.probability(features) >= model.threshold else "related"


def _is_other_sense(source: str, target: str) -> bool:
    """東京 (曲) → 東京 (アルバム) joins two things that only share a name."""
    first, second = (
        set(title[len(bare_title(title)) :]) - set(" ()") for title in (source, target)
    )
    return bool(first and second) and first.isdisjoint(second)


def _lead_names(source: str, target: str, opening: bytes) -> bool:
    if not _may_mention(opening, bare_title(source)):
        return False
    names = [alias.name for alias in lead_aliases(parse_lead(target, opening))]
    return title_key(source) in title_keys(names)


def _may_mention(opening: bytes, name: str) -> bool:
    """Look for pieces of a name, which its other spellings share, before reading a lead."""
    middle = len(name) // 2
    pieces = (name[:2], name[max(middle - 1, 0) : middle + 1], name[-2:])
    if name.isascii():
        return name.split()[0].lower().encode()[:3] in opening.lower()
    return sum(piece.encode() in opening for piece in pieces) >= 2
