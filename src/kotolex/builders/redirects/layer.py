"""The redirects layer: every article redirect with its final target and its kind."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from kotolex.builders.draft import insert_rows
from kotolex.builders.dump.pages import Page
from kotolex.builders.dump.titles import ARTICLE
from kotolex.builders.layers import LayerReport
from kotolex.builders.redirects import openings
from kotolex.builders.wikitext.page_kinds import kind_from_title
from kotolex.resources.progress import progress_bar
from kotolex.resources.store.schema import create_table, filling
from kotolex.resources.text.spelling import title_key, title_keys
from kotolex.resources.workers import Workers

MAX_HOPS = 20
_REDIRECT, _OUTSIDE = "redirect", "redirect out"
_BATCH_ROWS = 500
PageRow = tuple[str, str, str, str, str, str, int, int, int]
"""A row of ``seen``, which ends with the place of the page's opening."""


def page_rows(
    pages: list[Page], kinds: list[str], leads: list[bytes], scratch: Path
) -> list[PageRow]:
    """``kinds`` and ``leads`` hold each page's kind and opening, or nothing for a redirect."""
    rows = []
    keys = title_keys([page.title for page in pages])
    places = openings.put_aside(scratch, leads)
    for page, kind, key, (file, start, end) in zip(pages, kinds, keys, places, strict=True):
        target = fragment = ""
        if page.redirect:
            target, namespace, fragment = page.redirect
            kind = _REDIRECT if namespace == ARTICLE else _OUTSIDE
        rows.append((page.title, page.version, key, kind, target, fragment, file, start, end))
    return rows


def stage_pages(connection: sqlite3.Connection) -> None:
    connection.execute(
        "CREATE TABLE scratch.seen (title, version, key, kind, target, fragment, file, start, end)"
    )


def add_pages(connection: sqlite3.Connection, rows: list[PageRow]) -> None:
    insert_rows(connection, "seen", rows)


def keep_newest_pages(connection: sqlite3.Connection) -> int:
    """Index the staged pages, and return how many were older copies of a repeated title."""
    connection.execute("CREATE INDEX scratch.seen_title ON seen (title)")
    connection.execute(
        """CREATE TABLE scratch.repeated AS SELECT title, max(version) AS version FROM seen
        WHERE title IN (SELECT title FROM seen GROUP BY title HAVING count(*) > 1) GROUP BY title"""
    )
    connection.execute("CREATE INDEX scratch.repeated_title ON repeated (title)")
    return connection.execute(
        """DELETE FROM seen WHERE title IN (SELECT title FROM repeated) AND rowid != (
            SELECT rowid FROM seen AS copy WHERE copy.title = seen.title
            ORDER BY version DESC, rowid DESC LIMIT 1)"""
    ).rowcount


def judge_redirects(
    connection: sqlite3.Connection,
    workers: Workers,
    scratch: Path,
    report: LayerReport,
    progress: bool,
) -> None:
    connection.execute(
        "CREATE TABLE scratch.judged (source, key, target, fragment, kind, absent_key)"
    )
    (total,) = connection.execute(
        "SELECT count(*) FROM seen WHERE kind = ?", (_REDIRECT,)
    ).fetchone()
    with progress_bar("judging", total, " redirects", progress) as advance:
        batches = _resolved(connection, report.skipped)
        for rows in workers.map(partial(_judge_all, scratch), batches):
            insert_rows(connection, "judged", rows)
            report.kept.update(row[4] for row in rows)
            advance(len(rows))
    report.rows = report.kept.total()


def write_redirects(connection: sqlite3.Connection) -> None:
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


_Resolved = tuple[str, str, str, str, str | None, openings.Place | None]
"""A redirect's source, key, final target and fragment, then that target's kind and opening."""
_TARGET = """s.target, s.fragment, t.kind, t.file, t.start, t.end
    FROM seen AS s LEFT JOIN seen AS t ON t.title = s.target"""


def _resolved(connection: sqlite3.Connection, skipped: Counter[str]) -> Iterator[list[_Resolved]]:
    """Redirects to one page come together, so that its title is analysed once."""
    cursor = connection.execute(
        f"SELECT s.kind, s.title, s.key, {_TARGET} WHERE s.target != '' ORDER BY s.target"
    )
    next_hop = f"SELECT {_TARGET} WHERE s.title = ?"
    while rows := cursor.fetchmany(_BATCH_ROWS):
        batch = []
        for own_kind, source, key, target, fragment, kind, file, start, end in rows:
            visited = {source}
            while (
                own_kind == kind == _REDIRECT and target not in visited and len(visited) < MAX_HOPS
            ):
                visited.add(target)
                hop = connection.execute(next_hop, (target,)).fetchone()
                target, later, kind, file, start, end = hop
                fragment = fragment or later
            if own_kind == _OUTSIDE or kind == _OUTSIDE:
                skipped["redirects to another namespace or wiki"] += 1
            elif kind == _REDIRECT:
                skipped[
                    "redirect loops" if target in visited else f"chains over {MAX_HOPS} hops"
                ] += 1
            else:
                place = (file, start, end) if start != end and not fragment else None
                batch.append((source, key, target, fragment, kind, place))
        yield batch


def _judge_all(
    scratch: Path, batch: list[_Resolved]
) -> list[tuple[str, str, str, str, str, str | None]]:
    from kotolex.builders.redirects.kinds import redirect_kind

    rows = []
    leads = openings.fetch(scratch, [row[-1] for row in batch])
    for (source, key, target, fragment, target_kind, _), opening in zip(batch, leads, strict=True):
        kind = redirect_kind(source, target, fragment, target_kind, opening)
        rows.append(
            (source, key, target, fragment, kind, None if target_kind else title_key(target))
        )
    return rows
