"""Rewriting a text's terms to their canonical names."""

import re
from collections.abc import Iterator

from kotolex.resources.matching.finder import Mention, TermFinder
from kotolex.resources.matching.matcher import Matcher
from kotolex.resources.sources.user import UserSynonyms
from kotolex.resources.text.morphology import PREDICATE_POS, Token, tokenize
from kotolex.resources.text.words import Span

_SENTENCE = re.compile("[^。\n]+。?")
_MAX_PASSES = 4
_AS_A_VERB = re.compile("す[るれべ]|し[たてなまよろ、]|さ[れせ]|せ[ずよ]|でき")
_AS_AN_ADJECTIVE = re.compile("な(?![どらのんいくかけ])")
_IRREGULAR = ("行く", "いく", "ある", "問う")


class Normalizer:
    """Each sentence is rewritten until it no longer changes, so a second run changes nothing."""

    def __init__(self, matcher: Matcher, finder: TermFinder) -> None:
        self._matcher, self._finder = matcher, finder
        lists = [source for source in matcher.sources if isinstance(source, UserSynonyms)]
        self._listed_predicates = {
            word: names[0]
            for source in lists
            for word in source.vocabulary()
            if word[-1:] in "うくぐすつぬぶむるい" and word.strip()
            if len(names := list({r.name for r in source.references(matcher.term(word))})) == 1
        }

    def normalize(self, text: str) -> str:
        return _SENTENCE.sub(lambda found: self._settled(found[0]), text)

    def _settled(self, sentence: str) -> str:
        """Where names lead round in a circle, none of them is canonical, and the sentence stays."""
        current = sentence
        for _ in range(_MAX_PASSES):
            if (rewritten := self._rewritten(current)) == current:
                return current
            current = rewritten
        return sentence

    def _rewritten(self, sentence: str) -> str:
        mentions = self._finder.find(sentence)
        edits = [Span(m.start, m.end, m.name) for m in mentions if self._fits(m, sentence)]
        if self._listed_predicates:
            edits = sorted([*edits, *self._inflected(sentence)])
        parts: list[str] = []
        position = 0
        for start, end, name in edits:  # a name that ends a sentence would move the next run's cuts
            if start >= position and "。" not in name and "\n" not in name:
                parts += sentence[position:start], name
                position = end
        return "".join(parts) + sentence[position:]

    def _fits(self, mention: Mention, sentence: str) -> bool:
        """The name must take the ending that follows: 購入した cannot become 買うした."""
        if mention.canonical is None or mention.name == mention.text:
            return False
        old, new = self._matcher.term(mention.text), self._matcher.term(mention.name)
        if old.ending != new.ending or (old.base != old.text) != (new.base != new.text):
            return False
        if _conjugates(old.tokens[-1]) != _conjugates(new.tokens[-1]):
            return False
        was, now = (" ".join(term.tokens[-1].pos[:3]) for term in (old, new))
        if "サ変" in was and _AS_A_VERB.match(sentence, mention.end):
            return "サ変" in now
        return "形状詞" in now or not (
            "形状詞" in was and _AS_AN_ADJECTIVE.match(sentence, mention.end)
        )

    def _inflected(self, sentence: str) -> Iterator[Span]:
        """A listed verb or adjective keeps its ending if its canonical name conjugates alike."""
        end = 0
        for token in tokenize(sentence):
            start, end = end, end + len(token.surface)
            name = (
                self._listed_predicates.get(token.lemma) if token.pos[0] in PREDICATE_POS else None
            )
            if not name or name == token.lemma or not token.surface.startswith(token.lemma[:-1]):
                continue
            new = self._matcher.term(name).tokens[-1]
            irregular = name.endswith(_IRREGULAR) or token.lemma.endswith(_IRREGULAR)
            if new.pos[4] == token.pos[4] and "変格" not in new.pos[4] and not irregular:
                yield Span(start, end, name[:-1] + token.surface[len(token.lemma) - 1 :])


def _conjugates(token: Token) -> bool:
    return token.pos[4] != "*" and token.pos[5].startswith(("終止形", "連体形"))
