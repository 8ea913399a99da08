"""Writing the hyponyms and aliases layers."""

import json
import sqlite3
from dataclasses import dataclass, field
from zlib import crc32

from kotolex.builders.draft import insert_rows
from kotolex.builders.dump.pages import Page
from kotolex.builders.hyponymy.category import is_hidden
from kotolex.builders.hyponymy.extraction import (
    Article,
    Pair,
    candidates,
    category_pairs,
    scored_pairs,
)
from kotolex.builders.layers import LayerReport
from kotolex.builders.wikitext.aliases import Alias, lead_aliases
from kotolex.builders.wikitext.lead import parse_lead
from kotolex.builders.wikitext.markup import without_hidden
from kotolex.builders.wikitext.names import is_mere_nickname
from kotolex.resources.choices import STRATEGIES
from kotolex.resources.store.kinds import NICKNAME
from kotolex.resources.store.schema import create_hyponyms_view, filling
from kotolex.resources.text.spelling import bare_title, is_subsequence, title_keys

AliasRow = tuple[str, str, str, str]
_MIN_READING_KANA = 4


def alias_rows(title: str, aliases: list[Alias]) -> list[AliasRow]:
    """Keep the names that are safe without a redirect to vouch for them."""
    own, *keys = title_keys([title, *(alias.name for alias in aliases)])
    rows: dict[str, AliasRow] = {}
    for (name, cue), key in zip(aliases, keys, strict=True):
        if key in ("", own) or len(key) < (_MIN_READING_KANA if cue == "reading" else 2):
            continue
        # Without bold to mark it, a subject may be any phrase; a fuller form of the title is safe.
        if cue != "subject" or (
            is_subsequence(own, key) and "の" not in name.replace(bare_title(title), "")
        ):
            only_related = cue not in ("reading", "translation") and is_mere_nickname(name, title)
            rows.setdefault(name, (key, name, title, NICKNAME if only_related else cue))
    return list(rows.values())


_PairRow = tuple[int, int, int, int, int, int, int, str]
"""Hyponym, hypernym, strategy, score in thousandths, category, and the page, its checksum and
its version. The checksum breaks a tie between pages, whichever order they come in."""


@dataclass
class Findings:
    """The rows that a batch of pages gives, each ending with its page's version."""

    terms: dict[str, int] = field(default_factory=dict)
    """The strings of the pairs, each with the number that stands for it in this batch."""
    pairs: list[_PairRow] = field(default_factory=list)
    aliases: list[tuple[object, ...]] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    below_threshold: int = 0

    def add_articles(
        self, opened: list[tuple[Page, bytes | None]], strategies: tuple[str, ...], min_score: float
    ) -> None:
        """Each page comes with its opening, which is None for a list."""
        pages = [page for page, _ in opened]
        leads = [None if text is None else parse_lead(page.title, text) for page, text in opened]
        articles = [
            Article(page.title, without_hidden(page.text), lead)
            for page, lead in zip(pages, leads, strict=True)
        ]
        for page, found in zip(pages, candidates(articles, strategies, min_score), strict=True):
            if found:
                self._add(scored_pairs(found, min_score), page, min_score)
        stated = [lead_aliases(lead) if lead and lead.name else [] for lead in leads]
        for page, aliases in zip(pages, stated, strict=True):
            if aliases:
                self.aliases += [(*row, page.version) for row in alias_rows(page.title, aliases)]

    def add_category(self, page: Page, min_score: float) -> None:
        if is_hidden(text := page.text):
            self.hidden.append(page.name)
        elif not page.redirect:
            self._add(category_pairs(page.name, text, min_score), page, min_score)

    def _add(self, pairs: list[Pair], page: Page, min_score: float) -> None:
        kept = [pair for pair in pairs if pair[3] >= min_score]
        self.below_threshold += len(pairs) - len(kept)
        if not kept:
            return
        terms, number, version = self.terms, self.terms.setdefault, page.version
        origin, checksum = number(page.title, len(terms)), crc32(page.title.encode())
        self.pairs += [
            (
                number(hyponym, len(terms)),
                number(hypernym, len(terms)),
                STRATEGIES.index(strategy),
                round(score * 1000),
                number(category, len(terms)),
                origin,
                checksum,
                version,
            )
            for hyponym, hypernym, strategy, score, category in kept
        ]


def stage(connection: sqlite3.Connection) -> None:
    connection.execute("CREATE TABLE scratch.terms (id INTEGER PRIMARY KEY, term UNIQUE)")
    connection.execute(
        "CREATE TABLE scratch.found_pairs (hyponym, hypernym, strategy, thousandths, category, "
        "page, checksum, version)"
    )
    connection.execute("CREATE TABLE scratch.found_aliases (key, alias, page, cue, version)")
    connection.execute("CREATE TABLE scratch.hidden (name PRIMARY KEY) WITHOUT ROWID")


def add(connection: sqlite3.Connection, found: Findings) -> None:
    ids = _numbered(connection, list(found.terms))
    pairs = [
        (ids[low], ids[high], strategy, score, ids[category], ids[page], checksum, version)
        for low, high, strategy, score, category, page, checksum, version in found.pairs
    ]
    insert_rows(connection, "found_pairs", pairs)
    insert_rows(connection, "found_aliases", found.aliases)
    connection.executemany("INSERT OR IGNORE INTO hidden VALUES (?)", zip(found.hidden))


def _numbered(connection: sqlite3.Connection, terms: list[str]) -> list[int]:
    """Return each term's number in the lexicon, giving the next to those that are new."""
    listed = [json.dumps(terms, ensure_ascii=False)]
    connection.execute("INSERT OR IGNORE INTO terms (term) SELECT value FROM json_each(?)", listed)
    sql = "SELECT (SELECT id FROM terms WHERE term = value) FROM json_each(?)"
    return [number for (number,) in connection.execute(sql, listed)]


def write_hyponyms(connection: sqlite3.Connection, report: LayerReport) -> None:
    (found,) = connection.execute("SELECT count(*) FROM found_pairs").fetchone()
    with filling(connection, "hyponym_terms"):
        connection.execute("INSERT INTO hyponym_terms SELECT id, term FROM terms")
    connection.execute(
        """DELETE FROM found_pairs
        WHERE category IN (SELECT id FROM hidden JOIN terms ON term = name)
        OR page IN (SELECT id FROM repeated JOIN terms ON term = title) AND version != (
            SELECT version FROM repeated JOIN terms ON term = title WHERE id = page)"""
    )
    with filling(connection, "hyponym_links"):
        report.rows = connection.execute(
            """INSERT OR IGNORE INTO hyponym_links
            SELECT hyponym, hypernym, strategy, thousandths, nullif(page, hyponym) FROM found_pairs
            ORDER BY hyponym, hypernym, strategy, thousandths DESC, checksum"""
        ).rowcount
    create_hyponyms_view(connection)
    report.skipped["repeated pairs, and pairs from hidden categories"] += found - report.rows
    totals = ", ".join(f"total(strategy = {number})" for number in range(len(STRATEGIES)))
    counts = connection.execute(f"SELECT {totals} FROM hyponym_links").fetchone()
    report.kept.update(dict(zip(STRATEGIES, map(int, counts), strict=True)))


def write_aliases(connection: sqlite3.Connection, report: LayerReport) -> None:
    with filling(connection, "aliases"):
        connection.execute(
            """INSERT OR IGNORE INTO aliases SELECT key, alias, page, cue FROM found_aliases
            WHERE version = coalesce((SELECT version FROM repeated WHERE title = page), version)
            ORDER BY key, alias, page, cue"""
        )
    report.kept.update(dict(connection.execute("SELECT cue, count(*) FROM aliases GROUP BY 1")))
    report.rows = report.kept.total()
