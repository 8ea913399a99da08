"""Writing the hyponyms and aliases layers."""

import sqlite3
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from kotolex.builders.dump.pages import Page
from kotolex.builders.layers import LayerReport
from kotolex.builders.wikitext.aliases import Alias, lead_aliases
from kotolex.builders.wikitext.lead import parse_lead
from kotolex.builders.wikitext.names import is_mere_nickname
from kotolex.resources.choices import STRATEGIES
from kotolex.resources.store.kinds import NICKNAME
from kotolex.resources.store.schema import filling
from kotolex.resources.text.spelling import bare_title, is_subsequence, title_keys

if TYPE_CHECKING:
    from kotolex.builders.hyponymy.extraction import Pair

AliasRow = tuple[str, str, str, str]
_MIN_READING_KANA = 4


def alias_rows(title: str, aliases: list[Alias]) -> list[AliasRow]:
    """Keep the names that are safe without a redirect to vouch for them."""
    if not aliases:
        return []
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


@dataclass
class Findings:
    """The rows that a batch of pages gives, each ending with its page's version."""

    pairs: list[tuple[object, ...]] = field(default_factory=list)
    aliases: list[tuple[object, ...]] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)
    below_threshold: int = 0

    def add_article(
        self, page: Page, opening: bytes | None, strategies: tuple[str, ...], min_score: float
    ) -> None:
        """``opening`` is None for a list."""
        from kotolex.builders.hyponymy.extraction import article_pairs

        lead = None if opening is None else parse_lead(page.title, opening)
        self._add(
            article_pairs(page.title, page.text, lead, strategies, min_score), page, min_score
        )
        if lead:
            self.aliases += [
                (*row, page.version) for row in alias_rows(page.title, lead_aliases(lead))
            ]

    def add_category(self, page: Page, min_score: float) -> None:
        from kotolex.builders.hyponymy.category import is_hidden
        from kotolex.builders.hyponymy.extraction import category_pairs

        if is_hidden(text := page.text):
            self.hidden.append(page.name)
        elif not page.redirect:
            self._add(category_pairs(page.name, text, min_score), page, min_score)

    def _add(self, pairs: "list[Pair]", page: Page, min_score: float) -> None:
        origin = page.title, page.version
        kept = [pair + origin for pair in pairs if pair[3] >= min_score]
        self.pairs += kept
        self.below_threshold += len(pairs) - len(kept)


def stage(connection: sqlite3.Connection) -> None:
    connection.execute(
        "CREATE TABLE scratch.found_pairs (hyponym, hypernym, strategy, score, category, page, "
        "version)"
    )
    connection.execute("CREATE TABLE scratch.found_aliases (key, alias, page, cue, version)")
    connection.execute("CREATE TABLE scratch.hidden (name PRIMARY KEY) WITHOUT ROWID")


def add(connection: sqlite3.Connection, found: Findings) -> None:
    connection.executemany("INSERT INTO found_pairs VALUES (?, ?, ?, ?, ?, ?, ?)", found.pairs)
    connection.executemany("INSERT INTO found_aliases VALUES (?, ?, ?, ?, ?)", found.aliases)
    connection.executemany("INSERT OR IGNORE INTO hidden VALUES (?)", zip(found.hidden))


_FROM_NEWEST_COPY = (
    "NOT EXISTS (SELECT 1 FROM repeated AS r WHERE r.title = page AND r.version != found.version)"
)


def write_hyponyms(connection: sqlite3.Connection, report: LayerReport) -> None:
    with filling(connection, "hyponyms"):
        report.rows = connection.execute(
            f"""INSERT OR IGNORE INTO hyponyms SELECT hyponym, hypernym, strategy, score, page
            FROM found_pairs AS found WHERE category NOT IN hidden AND {_FROM_NEWEST_COPY}
            ORDER BY hyponym, hypernym, strategy, score DESC, page"""
        ).rowcount
    (found,) = connection.execute("SELECT count(*) FROM found_pairs").fetchone()
    report.skipped["repeated pairs, and pairs from hidden categories"] += found - report.rows
    totals = ", ".join(f"total(strategy = '{strategy}')" for strategy in STRATEGIES)
    counts = connection.execute(f"SELECT {totals} FROM hyponyms").fetchone()
    report.kept.update(dict(zip(STRATEGIES, map(int, counts), strict=True)))


def write_aliases(connection: sqlite3.Connection, report: LayerReport) -> None:
    with filling(connection, "aliases"):
        connection.execute(
            f"""INSERT OR IGNORE INTO aliases SELECT key, alias, page, cue
            FROM found_aliases AS found WHERE {_FROM_NEWEST_COPY} ORDER BY key, alias, page, cue"""
        )
    report.kept.update(dict(connection.execute("SELECT cue, count(*) FROM aliases GROUP BY 1")))
    report.rows = report.kept.total()
