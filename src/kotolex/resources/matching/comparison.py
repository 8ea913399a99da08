"""Weighing what the sources say about one pair of terms."""

from dataclasses import dataclass

from kotolex.resources.matching.match import EQUIVALENT, Evidence, Finding, Relation, finding
from kotolex.resources.sources.hyponyms import WikiHyponymy
from kotolex.resources.sources.names import WikiNames
from kotolex.resources.sources.user import TermGroups
from kotolex.resources.sources.wordnet import WordNetRelations
from kotolex.resources.text import variants
from kotolex.resources.text.opposites import OPPOSED_KANJI, differing_kanji, negated_by_prefix
from kotolex.resources.text.term import Term

_NOTHING = Finding("none", 0.0)
_MIRRORED: dict[Relation, Relation] = {"narrower": "broader", "broader": "narrower"}


@dataclass
class Comparison:
    """The sources in use. Each is None or False when it is off."""

    spelling: bool
    sudachi: bool
    compounds: bool
    synonyms: TermGroups | None
    never: TermGroups | None
    names: WikiNames | None
    hyponymy: WikiHyponymy | None
    wordnet: WordNetRelations | None

    def identify(self, a: Term, b: Term) -> Relation:
        """As ``compare``, but it stops once it is clear that the two are not the same thing."""
        return self.compare(a, b, only_identity=True).relation

    def compare(self, a: Term, b: Term, only_identity: bool = False) -> Finding:
        if a.written > b.written:  # one order for both directions makes the answer symmetric
            return mirrored(self.compare(b, a, only_identity))
        if a.written == b.written:
            return finding("same", 1.0, "spelling", "identical")
        if self.never and (group := self.never.joining(a, b)):
            return finding("none", 0.0, "user", f"never match: {group.origin}")
        if self.synonyms and (group := self.synonyms.joining(a, b)):
            return finding("synonym", 1.0, "user", group.origin)
        tie = self._as_names(a, b)
        if tie and (tie.relation in EQUIVALENT or tie.relation == "none"):
            return tie
        if a.ending or b.ending:
            return with_endings(self.compare(a.plain, b.plain, only_identity), a, b)
        return self._by_meaning(a, b, tie, only_identity)

    def keys(self, term: Term) -> set[object]:
        """Return keys under which the term's likely equivalents can be found without a search.

        Spellings are strings; the keys of lexicons and lists are tuples.
        """
        keys: set[object] | None = term.found.get("keys")
        if keys is None:
            keys = {term.key, term.norm_key}
            if "の" in term.text:
                keys.add(term.norm_key.replace("ノ", ""))
            if self.compounds and len(term.stem) > 1:
                keys.add(
                    "/".join(str(min(token.groups, default=token.norm)) for token in term.stem)
                )
            if self.sudachi:
                keys.update(("sudachi", group) for group in term.groups_when_respelled)
            if self.names:
                keys.update(("page", name.page) for name in self.names.pages(term))
            if self.synonyms:
                keys.update(("user", number) for number, _ in self.synonyms.memberships(term))
            term.found["keys"] = keys
        return keys

    def _as_names(self, a: Term, b: Term) -> Finding | None:
        page = None
        if self.names:
            page = self.names.compare(a, b)
            if page and page.relation in EQUIVALENT:
                written = self.spelling and a.key == b.key and variants.by_spelling(a, b)
                return (
                    written._replace(evidence=page.evidence + written.evidence) if written else page
                )
            if self.names.separate(a, b):
                return Finding("none", 0.0, (_separate_pages(a, b),)) if a.key == b.key else None
        return (
            (self.spelling and variants.by_spelling(a, b))
            or (self.sudachi and variants.by_normal_form(a, b))
            or (self.compounds and variants.by_parts(a, b))
            or page
        )

    def _by_meaning(self, a: Term, b: Term, page: Finding | None, only_identity: bool) -> Finding:
        wordnet = self.wordnet
        if self.spelling and negated_by_prefix(a.text, b.text):
            return finding("opposite", 0.1, "spelling", "a negating prefix")
        if self.spelling and (pair := differing_kanji(a.base, b.base)) in OPPOSED_KANJI:
            return finding("opposite", 0.1, "spelling", f"they differ only in {pair}")
        group = variants.by_synonym_group(a, b) if self.sudachi else None
        synset = wordnet and wordnet.shared(a, b, corroborated=bool(group))
        if synset and synset.relation == "opposite":
            return synset
        best = page
        if group or synset:
            ties = [tie for tie in (group, synset, page) if tie]
            evidence = tuple(item for tie in ties for item in tie.evidence)
            best = max(ties, key=lambda tie: tie.score)._replace(evidence=evidence)
            if best.relation == "synonym":
                raw = wordnet and wordnet.raw_synsets and synset
                if raw or not (self.names and self.names.separate(a, b, articles_only=True)):
                    return best
                best = Finding("related", 0.7, (*evidence, _separate_pages(a, b)))
        if only_identity:
            return _NOTHING
        if wordnet and (opposite := wordnet.opposite(a, b)):
            return opposite
        if (wordnet or self.hyponymy) and (
            hierarchy := self._hierarchy(a, b, through_wordnet=not synset)
        ):
            return hierarchy
        if best:
            return best
        near = (wordnet and wordnet.nearness(a, b)) or _NOTHING
        if near.relation == "none" and (letters := set(a.key).intersection(b.key)):
            # A shared kanji is no evidence, but it does rank one non-match above another.
            shared = len([letter for letter in letters if letter > "ヿ"])
            return Finding("none", near.score + 0.1 * shared / max(len(a.key), len(b.key)))
        return near

    def _hierarchy(self, a: Term, b: Term, through_wordnet: bool) -> Finding | None:
        for source in (self.wordnet if through_wordnet else None, self.hyponymy):
            if source:
                up, down = source.narrower(a, b), source.narrower(b, a)
                if up and down:
                    return Finding("related", 0.6, up.evidence + down.evidence)
                if up or down:
                    return up or (down and mirrored(down))
        return None


def _separate_pages(a: Term, b: Term) -> Evidence:
    return Evidence("redirects", f"{a.written} and {b.written} lead to different pages")


def mirrored(found: Finding) -> Finding:
    return (
        found._replace(relation=_MIRRORED[found.relation]) if found.relation in _MIRRORED else found
    )


def with_endings(stems: Finding, a: Term, b: Term) -> Finding:
    """Carry the relation of two stems over to their inflected forms."""
    if stems.relation == "none" or not (a.ending or b.ending):
        return stems
    if a.ending == b.ending:
        if stems.relation == "same":
            return finding("variant", 0.97, "spelling", f"inflections of {a.base}")
        return mirrored(stems) if a.is_negated else stems
    rest_a, rest_b = (term.ending.replace("否定", "").strip("+") for term in (a, b))
    if stems.relation in EQUIVALENT and rest_a == rest_b and a.is_negated != b.is_negated:
        return Finding(
            "opposite", 0.1, (*stems.evidence, Evidence("spelling", "only one is negated"))
        )
    note = Evidence("spelling", "but the endings differ in negation, voice or mood")
    return Finding("related", min(stems.score, 0.5 + 0.2 * stems.score), (*stems.evidence, note))
