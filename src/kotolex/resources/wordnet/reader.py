"""Japanese WordNet, from the index that ``kotolex build-wordnet`` compiles."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Self

from kotolex.resources.choices import CONVENTIONS, PARTS_OF_SPEECH, check_choice
from kotolex.resources.home import PathArg, wordnet_path
from kotolex.resources.lazy import kept_with_term, lazy, remembered
from kotolex.resources.store.connections import WORDNET
from kotolex.resources.store.database import Database
from kotolex.resources.text.spelling import normalize
from kotolex.resources.text.term import Term, check_term
from kotolex.resources.text.variants import same_word
from kotolex.resources.wordnet.lemmas import plain_lemma
from kotolex.resources.wordnet.shortcuts import WORD_SEPARATOR
from kotolex.resources.wordnet.taxonomy import Convention, Taxonomy


class Sense(NamedTuple):
    """A synset: one meaning, with its Japanese and English words."""

    id: str
    pos: str
    """``n``, ``v``, ``a`` or ``r``."""
    lemmas: tuple[str, ...]
    """Empty where Japanese has no word for the synset."""
    english: tuple[str, ...]
    gloss: str

    def __str__(self) -> str:
        return "/".join((self.lemmas or self.english)[:3])


class Relatedness(NamedTuple):
    """A Wu-Palmer score, with the two senses that give it."""

    score: float
    a: Sense
    b: Sense
    ancestor: Sense | None
    """None if the senses meet only at the virtual root."""


class WordNet:
    """Japanese WordNet's own answers, unfiltered.

    >>> with WordNet() as wordnet:
    ...     "動物" in wordnet.hypernyms("猫", transitive=True)
    True

    Threads may share one, and it can be sent to other processes.
    """

    def __init__(self, path: PathArg | None = None) -> None:
        self._database = Database(wordnet_path(path), WORDNET)
        self.path = self._database.path
        rows = self._database.rows
        self.about: dict[str, Any] = dict(
            zip(("lexicons", "lemmas", "synsets"), rows("SELECT * FROM about")[0], strict=True)
        )
        self.taxonomy = Taxonomy(
            {name: array("i", data) for name, data in rows("SELECT * FROM arrays")}
        )

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return WordNet, (self.path,)

    def __contains__(self, word: str) -> bool:
        return bool(self.synsets(word))

    def senses(self, word: str, pos: str | None = None) -> list[Sense]:
        """Return a word's senses. Their order says nothing of their frequency."""
        return [self.sense(synset) for synset in self.synsets(word, pos)]

    def glosses(self, word: str, pos: str | None = None) -> list[str]:
        return [sense.gloss for sense in self.senses(word, pos) if sense.gloss]

    def synonyms(self, word: str, pos: str | None = None) -> list[str]:
        """Return every word that shares a synset. ``Aligner.synonyms`` filters out the noise."""
        return self._lemmas(self.synsets(word, pos), word)

    def antonyms(self, word: str, pos: str | None = None) -> list[str]:
        return self._lemmas(self.linked(self.synsets(word, pos), "antonym"), word)

    def hypernyms(self, word: str, pos: str | None = None, transitive: bool = False) -> list[str]:
        """Return broader words, nearest first."""
        return self._walk(word, pos, transitive, "SELECT target FROM relations WHERE source = ?")

    def hyponyms(self, word: str, pos: str | None = None, transitive: bool = False) -> list[str]:
        return self._walk(word, pos, transitive, "SELECT source FROM relations WHERE target = ?")

    def wu_palmer(
        self, a: str, b: str, convention: Convention = "wn", pos: str | None = None
    ) -> float | None:
        """Score the closest senses within a part of speech; None for an unknown word."""
        _check_convention(convention)
        return next(self._scores([(a, b)], convention, pos))

    def wu_palmer_many(
        self, pairs: Iterable[tuple[str, str]], convention: Convention = "wn"
    ) -> Iterator[float | None]:
        _check_convention(convention)
        return self._scores(pairs, convention, None)

    def _scores(
        self, pairs: Iterable[tuple[str, str]], convention: Convention, pos: str | None
    ) -> Iterator[float | None]:
        synsets, best_senses = self.synsets, self.taxonomy.wu_palmer
        for a, b in pairs:
            of_a, of_b = synsets(a, pos), synsets(b, pos)
            scored = best_senses(of_a, of_b, convention)
            yield scored[0] if scored else 0.0 if of_a and of_b else None

    def relatedness(self, a: str, b: str, convention: Convention = "wn") -> Relatedness | None:
        """Return the Wu-Palmer score with the senses and the common ancestor behind it."""
        _check_convention(convention)
        if not (scored := self.taxonomy.wu_palmer(self.synsets(a), self.synsets(b), convention)):
            return None
        score, x, y, ancestor = scored
        common = None if ancestor == self.taxonomy.root else self.sense(ancestor)
        return Relatedness(score, self.sense(x), self.sense(y), common)

    def synsets(self, word: str, pos: str | None = None) -> Sequence[int]:
        """Return the numbers of a word's synsets: its own, or else those of its other spellings."""
        if type(word) is not str or not (found := self._exact(word)):
            check_term(word)
            found = self._synsets_of_spellings(word)
        if pos is None:
            return found
        check_choice("part of speech", [pos], PARTS_OF_SPEECH)
        return [synset for synset in found if self.taxonomy.pos[synset] == ord(pos)]

    @remembered
    def _synsets_of_spellings(self, word: str) -> Sequence[int]:
        found = self._exact(plain_lemma(word))
        if not found and (plain := normalize(word)):
            return self._exact(plain) or self.synsets_of(Term(plain))
        return found

    @kept_with_term
    def sense_shares(self, term: Term) -> dict[int, float]:
        """Return the term's synsets, each with an estimate of its share of the term's uses.

        Sense order says nothing, but the use of the English synset, shared out among its Japanese
        words, says something.
        """
        uses, size = self.taxonomy.uses, self.taxonomy.size
        weights = {s: ((uses[s] + 1) / size[s]) ** 0.5 for s in self.synsets_of(term)}
        total = sum(weights.values())
        return {synset: weight / total for synset, weight in weights.items()}

    @remembered
    def closeness(self, terms: tuple[Term, Term]) -> float | None:
        """Return the Wu-Palmer score of two terms, or None if they share no part of speech."""
        a, b = self.sense_shares(terms[0]), self.sense_shares(terms[1])
        return scored[0] if (scored := self.taxonomy.wu_palmer(a, b, "wn")) else None

    def synsets_of(self, term: Term) -> Sequence[int]:
        """Return the synsets of a term's dictionary form, with 購入 and 購入する as one word."""
        # A compound has no other spelling in WordNet that is worth its analysis.
        if term.ending or not term.may_be_one_word:
            return self._exact(term.text)
        rows = self._database.rows(
            "SELECT lemma, synsets FROM words WHERE norm = ?", (term.norm_key,)
        )
        forms = (term.text, term.base, term.base + "+する") if rows else ()
        found = [data for lemma, data in rows if lemma in forms]
        if not found and term.base != term.text and (own := self._exact(term.base)):
            return own
        found = found or [data for lemma, data in rows if same_word(term, Term(plain_lemma(lemma)))]
        return list(dict.fromkeys(array("i", b"".join(found))))

    def _exact(self, word: str) -> Sequence[int]:
        places, numbers = self._word_list
        at = places.get(word)
        return () if at is None else numbers[at : at + numbers[at - 1]]

    @lazy
    def _word_list(self) -> tuple[dict[str, int], Sequence[int]]:
        ((words, starts, numbers),) = self._database.rows("SELECT * FROM word_list")
        listed = words.decode().split(WORD_SEPARATOR)
        return dict(zip(listed, array("i", starts), strict=False)), array("i", numbers)

    @remembered
    def sense(self, synset: int) -> Sense:
        sql = "SELECT name, pos, lemmas, english, gloss FROM synsets WHERE id = ?"
        name, pos, *words, gloss = self._database.rows(sql, (synset,))[0]
        japanese, english = (tuple(text.split("\t")) if text else () for text in words)
        return Sense(name, pos, japanese, english, gloss)

    def linked(self, synsets: Iterable[int], relation: str) -> list[int]:
        links = self._side_links[relation]
        return [target for synset in synsets for target in links.get(synset, ())]

    def words(self) -> Iterator[str]:
        return iter(dict.fromkeys(map(plain_lemma, self._database.distinct("words", "lemma"))))

    @lazy
    def _side_links(self) -> dict[str, dict[int, list[int]]]:
        links: dict[str, dict[int, list[int]]] = {"antonym": {}, "similar": {}}
        sql = "SELECT type, source, target FROM relations WHERE type IN ('antonym', 'similar')"
        for relation, source, target in self._database.rows(sql):
            links[relation].setdefault(source, []).append(target)
        return links

    @lazy
    def opposed_kanji(self) -> dict[str, int]:
        """Pairs such as 上下, with the number of antonyms that differ in just that pair."""
        return dict(self._database.rows("SELECT pair, words FROM opposed_kanji"))

    def _walk(self, word: str, pos: str | None, transitive: bool, sql: str) -> list[str]:
        sql += " AND type IN ('hypernym', 'instance_hypernym')"
        reached: dict[int, None] = {}
        level = list(self.synsets(word, pos))
        while level:
            found = (other for synset in level for (other,) in self._database.rows(sql, (synset,)))
            level = [synset for synset in dict.fromkeys(found) if synset not in reached]
            reached.update(dict.fromkeys(level))
            if not transitive:
                break
        return self._lemmas(reached, word)

    def _lemmas(self, synsets: Iterable[int], word: str) -> list[str]:
        lemmas = dict.fromkeys(lemma for synset in synsets for lemma in self.sense(synset).lemmas)
        return [lemma for lemma in lemmas if lemma != word]


def _check_convention(convention: str) -> None:
    if convention not in CONVENTIONS:
        check_choice("convention", [convention], CONVENTIONS)
