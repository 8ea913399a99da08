"""The terms of a user's documents, and the synonym rules that are worth having for them."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from pathlib import Path

from kotolex.resources.batches import in_batches
from kotolex.resources.files import read_lines
from kotolex.resources.matching.match import Match
from kotolex.resources.matching.matcher import Key, Matcher
from kotolex.resources.matching.policy import SAFE_IN_A_QUERY
from kotolex.resources.sources.base import Thesaurus
from kotolex.resources.sources.reviewed import is_reviewed
from kotolex.resources.store import sudachi_cache
from kotolex.resources.text.morphology import (
    PREDICATE_POS,
    Token,
    is_headword,
    ordinary_words,
    passages,
    short_units,
    tokenize,
)
from kotolex.resources.text.spelling import HIRAGANA_WORD, KANJI, TO_KATAKANA, normalize
from kotolex.resources.text.term import Term
from kotolex.resources.text.variants import by_spelling

_MAX_PARTS, _MAX_TERM_CHARS = 5, 40
_LINES_IN_A_BATCH = 500
_SPELLINGS_FOR_EACH_KEY = 50
_SHORT_KANA = 3
_IN_A_NOUN = ("名詞", "接頭辞", "接尾辞", "形状詞")
_JOINS_NAMES = ("・", "-", "=", "&")


def count_terms(
    files: Iterable[Path], encoding: str | None, jobs: int | None, progress: bool
) -> Counter[str]:
    counts = Counter[str]()
    for path in files:
        lines = [line for line in read_lines(path, encoding) if line.strip()]
        label = f"reading {path.name}" if progress else None
        for found in in_batches(_count, None, lines, _LINES_IN_A_BATCH, jobs, label):
            counts.update(found)
    return counts


def _count(_: None, lines: Sequence[str]) -> Counter[str]:
    return Counter(
        term
        for line in lines
        for text in passages(normalize(line))
        for term in _terms(tokenize(text))
    )


def _terms(tokens: list[Token]) -> Iterator[str]:
    """Yield each noun, each run of nouns inside a compound, and each verb's dictionary form."""
    for first, token in enumerate(tokens):
        if token.pos[1] == "普通名詞" and len(units := short_units(token)) > 1:
            nouns = (unit.surface for unit in units if unit.pos[1] == "普通名詞")
            yield from filter(is_worth_a_rule, nouns)
        if token.pos[0] in PREDICATE_POS:
            if token.pos[1] == "一般" and KANJI.search(token.surface):
                yield token.lemma
        elif _starts_a_noun(token) and not (first and _is_its_counter(token, tokens[first - 1])):
            text = ""
            for part in tokens[first : first + _MAX_PARTS]:
                if text and not _continues(text, token, part):
                    break
                text += part.surface
                ends_a_noun = part.pos[0] in _IN_A_NOUN and part.pos[0] != "接頭辞"
                if ends_a_noun and len(text) <= _MAX_TERM_CHARS and is_worth_a_rule(text):
                    yield text


def _starts_a_noun(token: Token) -> bool:
    return token.pos[0] in ("名詞", "接頭辞", "形状詞") and token.pos[1] not in (
        "数詞",
        "助動詞語幹",
    )


def _continues(text: str, first: Token, part: Token) -> bool:
    """A ・ between kanji makes a list, and それぞれ or 以降 stands beside a term, not in it."""
    if part.surface in _JOINS_NAMES:
        return not KANJI.match(text[-1])
    is_adverbial = any(t.pos[2] == "副詞可能" and len(t.surface) > 1 for t in (first, part))
    is_grammar = part.pos[0] == "接尾辞" and HIRAGANA_WORD.fullmatch(part.surface)
    return part.pos[0] in _IN_A_NOUN and not is_adverbial and not is_grammar


def _is_its_counter(token: Token, before: Token) -> bool:
    return before.pos[1] == "数詞" and len(token.surface) == 1


def is_worth_a_rule(text: str) -> bool:
    """One letter, or a few kana, is mostly too many other words for a search engine to expand."""
    if HIRAGANA_WORD.fullmatch(text) and 1 < len(text) <= _SHORT_KANA:
        entries = ordinary_words(text)
        return len({entry.norm for entry in entries}) == 1 and entries[0].pos[1] == "普通名詞"
    return len(text) > 1 and any(map(str.isalpha, text))


def is_noise(match: Match, head: Term, name: Term, corpus: Container[str]) -> bool:
    """Tell whether a synonym would do a query more harm than good."""
    source = match.evidence[0].source
    if source == "user":
        return False
    if match.relation == "synonym" and not match.evidence[0].page:
        is_usual = name.norm == name.base or name.text in corpus or name.text.isupper()
        is_usual = is_usual or (is_reviewed(name.text) and not name.text.islower())
        if not is_usual or _is_only_a_noun(head, name) or _is_only_a_noun(name, head):
            return True
    return match.score < SAFE_IN_A_QUERY or not is_worth_a_rule(name.text)


def _is_only_a_noun(term: Term, other: Term) -> bool:
    """購入 can stand for 買う, but 行為 cannot for 行う."""
    pos = term.tokens[-1].pos
    is_plain = pos[0] == "名詞" and not pos[2].startswith(("サ変", "形状詞"))
    return other.is_predicate and is_plain


class CorpusSpellings(Thesaurus):
    """Lists the spellings that a query may use, and the corpus's own, which no dictionary holds."""

    name = "corpus"

    def __init__(self, matcher: Matcher, terms: Iterable[str]) -> None:
        self._matcher = matcher
        self._by_key: dict[Key, list[str]] = defaultdict(list)
        for text in terms:
            for key in matcher.keys(matcher.term(text)):
                if len(self._by_key[key]) < _SPELLINGS_FOR_EACH_KEY:
                    self._by_key[key].append(text)

    def clues(self, term: Term) -> list[str]:
        return []

    def names(self, term: Term) -> list[str]:
        own = {text for key in self._matcher.keys(term) for text in self._by_key.get(key, ())}
        return sorted(own | _usual_spellings(term))


def _usual_spellings(term: Term) -> set[str]:
    """Sudachi also holds spellings such as ヒッツ, so only those that a rule explains are taken."""
    if not term.entry or term.base != term.text:
        return set()
    found = set()
    if len(term.text) <= _SHORT_KANA and not term.kanji:
        found.add(term.text.translate(TO_KATAKANA))
    for text in filter(normalize, sudachi_cache.spellings(term.norm)):
        is_only_a_reading = term.kanji and not KANJI.search(text) and len(text) > _SHORT_KANA
        if not is_only_a_reading and (text.isupper() or by_spelling(term, Term(text))):
            found.add(text)
    return set(filter(is_headword, found))
