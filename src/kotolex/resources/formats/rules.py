"""What an export holds, whatever its format."""

from typing import NamedTuple

from kotolex.resources.text.spelling import bare_title

NOTICE = (
    "Derived by kotolex from those of these that were in use: Japanese Wikipedia "
    "(https://ja.wikipedia.org/), by its contributors, under CC BY-SA 4.0 "
    "(https://creativecommons.org/licenses/by-sa/4.0/); Japanese WordNet, by NICT, under its "
    "licence; and SudachiDict, by Works Applications, under Apache-2.0."
)


class Entry(NamedTuple):
    """A term that a rule leads to."""

    term: str
    source: str
    score: float
    page: str
    ambiguous: bool = False
    """It also names something else, so it must not join this rule's terms to that."""
    evidence: str = ""


class Rule(NamedTuple):
    """A term with its synonyms or its hyponyms."""

    head: str
    entries: list[Entry]
    ambiguous: bool = False
    one_way: bool = False
    """The head leads to the entries, which lead neither back nor to each other."""

    def searchable_terms(self) -> dict[str, bool]:
        """Map each term to whether it is ambiguous. An analyser erases one that is only symbols."""
        terms: dict[str, bool] = {}
        named = [(self.head, self.ambiguous), *((e.term, e.ambiguous) for e in self.entries)]
        for term, ambiguous in named:
            text = " ".join(bare_title(term).split())
            if any(map(str.isalnum, text)):
                terms.setdefault(text, ambiguous)
            elif not terms and self.one_way:
                return {}
        return terms
