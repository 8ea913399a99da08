"""Whether a redirect is another name for its target, and on what evidence."""

from kotolex.builders.redirects.kinship import kinship
from kotolex.builders.wikitext.aliases import lead_aliases
from kotolex.builders.wikitext.lead import parse_lead
from kotolex.builders.wikitext.page_kinds import (
    DISAMBIGUATION,
    LIST,
    is_disambiguation_title,
    kind_from_title,
)
from kotolex.resources.text.spelling import bare_title, normalize, title_key, title_keys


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
    if akin := kinship(source, target):
        return akin
    if opening and _may_mention(opening, bare_title(source)):
        names = [alias.name for alias in lead_aliases(parse_lead(target, opening))]
        if title_key(source) in title_keys(names):
            return "alias"
    return "related"


def _may_mention(opening: bytes, name: str) -> bool:
    """Look for pieces of a name, which its other spellings share, before reading a lead."""
    middle = len(name) // 2
    pieces = (name[:2], name[max(middle - 1, 0) : middle + 1], name[-2:])
    if name.isascii():
        return name.split()[0].lower().encode()[:3] in opening.lower()
    return sum(piece.encode() in opening for piece in pieces) >= 2
