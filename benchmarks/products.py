"""What the product makes of the pages that training never reads."""

import io
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from xml.sax.saxutils import escape

from training_data import full_articles, is_held_out, lead_articles, older_leads

import kotolex
from kotolex.builders.wikitext.markup import prose
from kotolex.resources.choices import STRATEGIES
from kotolex.resources.sources import READY_SOURCES

SENTENCES_FROM_A_PAGE = 90
CORPUS_CHARS = 100_000


def held_out_pages(data):
    pages = {page.title: page for page in lead_articles(data) + full_articles(data)}
    return [page for page in pages.values() if is_held_out(page.title)]


def pages_with_aliases(data):
    """Aliases are few, so the leads of 2008 are read for them too."""
    return held_out_pages(data) + [page for page in older_leads(data) if is_held_out(page.title)]


def extracted(pages, min_score):
    """Build a lexicon, and return each strategy's pairs and the aliases, each with its page."""
    xml = "".join(
        f"<page><title>{escape(page.title)}</title><ns>0</ns><id>{number}</id>"
        f"<revision><text>{escape(page.text)}</text></revision></page>"
        for number, page in enumerate(pages, 1)
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "dump.xml").write_text(f"<mediawiki>{xml}</mediawiki>", encoding="utf-8")
        db = kotolex.build(Path(folder, "dump.xml"), Path(folder, "x.db"), min_score=min_score).path
        with closing(sqlite3.connect(db)) as connection:
            pairs = connection.execute(
                "SELECT strategy, hyponym, hypernym, page FROM hyponyms"
            ).fetchall()
            pairs += connection.execute(
                "SELECT 'aliases', alias, page, page FROM aliases "
                "WHERE cue NOT IN ('reading', 'nickname')"
            )
    found = {name: {} for name in (*STRATEGIES, "aliases")}
    for name, a, b, page in pairs:
        found[name][a, b] = page
    return found


def running_text(data, held_out=True):
    """Return sentences spread over the bodies of full articles, one on each line."""
    lines = []
    for page in full_articles(data):
        if is_held_out(page.title) == held_out:
            sentences = [
                s for line in prose(page.text) for s in line.split("。") if 15 < len(s) < 120
            ]
            lines += sentences[:: len(sentences) // SENTENCES_FROM_A_PAGE + 1]
    return "".join(f"{line}。\n" for line in lines)


def exported_pairs(text):
    """Return the synonyms that are exported for the start of a text, with nothing built."""
    out, aligner = io.StringIO(), kotolex.Aligner(sources=READY_SOURCES)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "corpus.txt").write_text(text[:CORPUS_CHARS], encoding="utf-8")
        kotolex.export_synonyms(aligner, out, "jsonl", corpus=[Path(folder, "corpus.txt")])
    return {(row["term"], row["synonym"]) for row in map(json.loads, out.getvalue().splitlines())}
