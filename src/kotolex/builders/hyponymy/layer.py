"""Writing the hyponyms and aliases layers."""

import sqlite3

from kotolex.builders.hyponymy.extraction import Pair
from kotolex.builders.layers import LayerReport, create_index, create_table, tables
from kotolex.builders.lead import Alias
from kotolex.resources.spelling import bare_title, is_subsequence, title_key

AliasRow = tuple[str, str, str, str]
_MIN_READING_KANA = 4


def alias_rows(title: str, aliases: list[Alias]) -> list[AliasRow]:
    """Keep the names that are safe without a redirect to vouch for them."""
    own = title_key(title)
    rows = {}
    for name, cue in aliases:
        key = title_key(name)
        if key in ("", own) or len(key) < (_MIN_READING_KANA if cue == "reading" else 2):
            continue
        # Without bold to mark it, a subject may be any phrase; a fuller form of the title is safe.
        if cue != "subject" or (
            is_subsequence(own, key) and "の" not in name.replace(bare_title(title), "")
        ):
            rows.setdefault(name, (key, name, title, cue))
    return list(rows.values())


def stage(connection: sqlite3.Connection) -> None:
    connection.execute(f"CREATE TABLE scratch.found_pairs ({', '.join(Pair._fields)}, version)")
    connection.execute("CREATE TABLE scratch.found_aliases (key, alias, page, cue, version)")
    connection.execute("CREATE TABLE scratch.hidden (name PRIMARY KEY) WITHOUT ROWID")


def add(
    connection: sqlite3.Connection,
    pairs: list[tuple[object, ...]],
    aliases: list[tuple[object, ...]],
    hidden: list[str],
) -> None:
    connection.executemany("INSERT INTO found_pairs VALUES (?, ?, ?, ?, ?, ?, ?)", pairs)
    connection.executemany("INSERT INTO found_aliases VALUES (?, ?, ?, ?, ?)", aliases)
    connection.executemany("INSERT OR IGNORE INTO hidden VALUES (?)", zip(hidden))


_FROM_NEWEST_COPY = (
    "NOT EXISTS (SELECT 1 FROM repeated AS r WHERE r.title = page AND r.version != found.version)"
)


def write_hyponyms(connection: sqlite3.Connection, report: LayerReport) -> None:
    columns = {"hyponym": str, "hypernym": str, "strategy": str, "score": float, "page": str}
    create_table(connection, "hyponyms", columns, key=("hyponym", "hypernym", "strategy"))
    report.rows = connection.execute(
        f"""INSERT OR IGNORE INTO hyponyms SELECT hyponym, hypernym, strategy, score, page
        FROM found_pairs AS found WHERE category NOT IN hidden AND {_FROM_NEWEST_COPY}
        ORDER BY hyponym, hypernym, strategy, score DESC, page"""
    ).rowcount
    (found,) = connection.execute("SELECT count(*) FROM found_pairs").fetchone()
    report.skipped["repeated pairs, and pairs from hidden categories"] += found - report.rows
    tables(connection).table("hyponyms").create_index(["hypernym", "score"])
    report.kept.update(
        dict(connection.execute("SELECT strategy, count(*) FROM hyponyms GROUP BY 1"))
    )


def write_aliases(connection: sqlite3.Connection, report: LayerReport) -> None:
    create_table(
        connection,
        "aliases",
        dict.fromkeys(("key", "alias", "page", "cue"), str),
        key=("key", "alias", "page"),
    )
    connection.execute(
        f"""INSERT OR IGNORE INTO aliases SELECT key, alias, page, cue FROM found_aliases AS found
        WHERE {_FROM_NEWEST_COPY} ORDER BY key, alias, page, cue"""
    )
    create_index(connection, "aliases", "page")
    report.kept.update(dict(connection.execute("SELECT cue, count(*) FROM aliases GROUP BY 1")))
    report.rows = report.kept.total()
