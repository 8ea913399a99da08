"""Hyponymy as a WN-LMF lexicon, with one synset for each term."""

import re
import sqlite3
from collections.abc import Iterable
from contextlib import closing
from hashlib import blake2b
from itertools import groupby
from operator import itemgetter
from typing import TextIO
from xml.sax.saxutils import quoteattr

from kotolex import __version__
from kotolex.resources.formats.rules import NOTICE, Rule

_HEADER = f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<!-- {NOTICE} -->
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
  <Lexicon id="kotolex" label="Hyponymy from Japanese Wikipedia" language="ja" email=""
           license="https://creativecommons.org/licenses/by-sa/4.0/" version="{__version__}">
"""
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def write_rules(rules: Iterable[Rule], out: TextIO) -> None:
    # Entries must come before synsets, so the links wait in a temporary database.
    with closing(sqlite3.connect("")) as links:
        links.execute("CREATE TABLE links (term, type, other, score)")
        for rule in rules:
            links.executemany(
                "INSERT INTO links VALUES (?1, 'hyponym', ?2, ?3), (?2, 'hypernym', ?1, ?3)",
                ((rule.head, entry.term, entry.score) for entry in rule.entries),
            )
        links.execute("CREATE INDEX ordered ON links (term, type, other, score)")
        out.write(_HEADER)
        for (term,) in links.execute("SELECT DISTINCT term FROM links ORDER BY term"):
            name = _name(term)
            out.write(
                f'    <LexicalEntry id="{name}-w"><Lemma '
                f"writtenForm={quoteattr(_NOT_XML.sub('', term))} "
                f'partOfSpeech="n"/><Sense id="{name}-s" synset="{name}-n"/></LexicalEntry>\n'
            )
        rows = links.execute("SELECT term, type, other, max(score) FROM links GROUP BY 1, 2, 3")
        for term, relations in groupby(rows, key=itemgetter(0)):
            out.write(f'    <Synset id="{_name(term)}-n" ili="" partOfSpeech="n">\n')
            out.writelines(
                f'      <SynsetRelation relType="{kind}" target="{_name(other)}-n" '
                f'confidenceScore="{score}"/>\n'
                for _, kind, other, score in relations
            )
            out.write("    </Synset>\n")
        out.write("  </Lexicon>\n</LexicalResource>\n")


def _name(term: str) -> str:
    return "kotolex-" + blake2b(term.encode(), digest_size=10).hexdigest()
