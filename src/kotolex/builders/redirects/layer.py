"""The redirects layer: every article redirect with its final target and its kind."""

import sqlite3
from collections import Counter
from collections.abc import Iterator

from kotolex.builders.draft import insert_rows
from kotolex.builders.dump.pages import Page
from kotolex.builders.dump.titles import ARTICLE
from kotolex.builders.layers import LayerReport
from kotolex.builders.wikitext.page_kinds import kind_from_title
from kotolex.resources.progress import progress_bar
from kotolex.resources.store.schema import create_table, filling
from kotolex.resources.text.spelling import title_key, title_keys
from kotolex.resources.workers import Workers

MAX_HOPS = 20
_REDIRECT, _OUTSIDE = "redirect", "redirect out"
_BATCH_ROWS = 500
PageRow = tuple[str, str, str, str, str, str, bytes]


def page_rows(pages: list[tuple[Page, str, bytes]]) -> list[PageRow]:
    """Make rows of pages, each given with its kind and its opening if it is no redirect."""
    rows = []
    keys = title_keys([page.title for page, _, _ in pages])
    for (page, kind, opening), key in zip(pages, keys, strict=True):
        target = fragment = ""
        if page.redirect:
            target, namespace, fragment = page.redirect
            kind = _REDIRECT if namespace == ARTICLE else _OUTSIDE
        rows.append((page.title, page.version, key, kind, target, fragment, opening))
    return rows


def stage_pages(connection: sqlite3.Connection) -> None:
    """Most leads are never needed, so they wait unread, apart from the table that is searched."""
    connection.execute("CREATE TABLE scratch.seen (title, version, key, kind, target, fragment)")
    connection.execute("CREATE TABLE scratch.openings (opening)")


def add_pages(connection: sqlite3.Connection, rows: list[PageRow]) -> None:
    insert_rows(connection, "seen", [row[:6] for row in rows])
    insert_rows(connection, "openings", [row[6:] for row in rows])


def keep_newest_pages(connection: sqlite3.Connection) -> int:
    """Index the staged pages, and return how many were older copies of a repeated title."""
    connection.execute("CREATE INDEX scratch.seen_title ON seen (title, version)")
    connection.execute(
        """CREATE TABLE scratch.repeated AS SELECT title, max(version) AS version
        FROM seen GROUP BY title HAVING count(*) > 1"""
    )
    connection.execute("CREATE INDEX scratch.repeated_title ON repeated (title)")
    return connection.execute(
        """DELETE FROM seen WHERE title IN (SELECT title FROM repeated) AND rowid != (
            SELECT rowid FROM seen AS copy WHERE copy.title = seen.title
            ORDER BY version DESC, rowid DESC LIMIT 1)"""
    ).rowcount


def write_redirects(
    connection: sqlite3.Connection, workers: Workers, report: LayerReport, progress: bool
) -> None:
    connection.execute(
        "CREATE TABLE scratch.judged (source, key, target, fragment, kind, absent_key)"
    )
    (total,) = connection.execute(
        "SELECT count(*) FROM seen WHERE kind = ?", (_REDIRECT,)
    ).fetchone()
    with progress_bar("judging", total, " redirects", progress) as advance:
        for rows in workers.map(_judge_all, _resolved(connection, report.skipped)):
            insert_rows(connection, "judged", rows)
            report.kept.update(row[4] for row in rows)
            advance(len(rows))
    report.rows = report.kept.total()

    with filling(connection, "redirects"):
        connection.execute(
            "INSERT INTO redirects SELECT source, target, fragment, kind FROM judged ORDER BY 1"
        )
    create_table(connection, "titles")
    connection.create_function("target_kind", 1, kind_from_title)
    connection.execute(
        f"""INSERT OR IGNORE INTO titles SELECT * FROM (
            SELECT key, title, title, kind FROM seen WHERE kind NOT IN ('{_REDIRECT}', '{_OUTSIDE}')
            UNION ALL SELECT key, source, target, kind FROM judged
            UNION ALL SELECT absent_key, target, target, target_kind(target) FROM judged
                WHERE absent_key IS NOT NULL
        ) ORDER BY 1, 2"""
    )


_Resolved = tuple[str, str, str, str, str | None, bytes | None]
"""A redirect's source, key, final target and fragment, then that target's kind and opening."""
_TARGET = """t.kind, o.opening FROM seen AS s LEFT JOIN seen AS t ON t.title = s.target
    LEFT JOIN openings AS o ON o.rowid = t.rowid AND s.fragment = ''"""


def _resolved(connection: sqlite3.Connection, skipped: Counter[str]) -> Iterator[list[_Resolved]]:
    cursor = connection.execute(
        f"SELECT s.kind, s.title, s.key, s.target, s.fragment, {_TARGET} WHERE s.target != ''"
    )
    next_hop = f"SELECT s.target, s.fragment, {_TARGET} WHERE s.title = ?"
    while rows := cursor.fetchmany(_BATCH_ROWS):
        batch = []
        for own_kind, source, key, target, fragment, kind, opening in rows:
            visited = {source}
            while (
                own_kind == kind == _REDIRECT and target not in visited and len(visited) < MAX_HOPS
            ):
                visited.add(target)
                target, later, kind, opening = connection.execute(next_hop, (target,)).fetchone()
                fragment = fragment or later
            if own_kind == _OUTSIDE or kind == _OUTSIDE:
                skipped["redirects to another namespace or wiki"] += 1
            elif kind == _REDIRECT:
                skipped[
                    "redirect loops" if target in visited else f"chains over {MAX_HOPS} hops"
                ] += 1
            else:
                batch.append((source, key, target, fragment, kind, opening))
        yield batch


def _judge_all(batch: list[_Resolved]) -> list[tuple[str, str, str, str, str, str | None]]:
    from kotolex.builders.redirects.kinds import redirect_kind

    rows = []
    for source, key, target, fragment, target_kind, opening in batch:
        kind = redirect_kind(source, target, fragment, target_kind, opening)
        rows.append(
            (source, key, target, fragment, kind, None if target_kind else title_key(target))
        )
    return rows
