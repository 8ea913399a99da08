"""Arrays that a WordNet index derives from its own tables, so that no query has to."""

import sqlite3
from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate, chain

from kotolex.resources.store.schema import create_table
from kotolex.resources.wordnet.lemmas import plain_lemma, suru_lemma
from kotolex.resources.wordnet.taxonomy import only_parents

WORD_SEPARATOR = "\0"


def write_shortcuts(connection: sqlite3.Connection) -> None:
    arrays = {name: array("i", data) for name, data in connection.execute("SELECT * FROM arrays")}
    connection.execute(
        "INSERT INTO arrays VALUES ('only_parent', ?)", (_packed(only_parents(arrays)),)
    )
    senses = _senses_by_word(connection)
    counted = [[len(synsets), *synsets] for synsets in senses.values()]
    create_table(connection, "word_list")
    connection.execute(
        "INSERT INTO word_list VALUES (?, ?, ?)",
        (
            WORD_SEPARATOR.join(senses).encode(),
            _packed(accumulate(map(len, counted), initial=1)),
            _packed(chain.from_iterable(counted)),
        ),
    )


def _senses_by_word(connection: sqlite3.Connection) -> dict[str, list[int]]:
    """購入 and 購入する both have the senses of 購入+する, after any of their own."""
    stored: dict[str, bytes] = defaultdict(bytes)
    stored.update(connection.execute("SELECT lemma, synsets FROM words"))
    words = [word for lemma in stored for word in (lemma.removesuffix("+する"), plain_lemma(lemma))]
    return {
        word: list(dict.fromkeys(array("i", stored[word] + stored[suru_lemma(word)])))
        for word in words
    }


def _packed(numbers: Iterable[int]) -> bytes:
    return array("i", numbers).tobytes()
