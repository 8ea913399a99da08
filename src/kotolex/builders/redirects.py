"""The redirects layer: every article redirect with its final target and its kind."""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from kotolex.builders.dump.pages import Page
from kotolex.builders.dump.titles import ARTICLE
from kotolex.builders.layers import LayerReport, create_index, create_table
from kotolex.builders.lead import Alias
from kotolex.builders.wikitext import without_hidden
from kotolex.builders.workers import Workers
from kotolex.resources.progress import progress_bar
from kotolex.resources.spelling import normalize, title_key

MAX_HOPS = 20
DISAMBIGUATION, LIST = "disambiguation page", "list page"
_REDIRECT, _OUTSIDE = "redirect", "redirect out"
_BATCH_ROWS = 500
_LIST_TITLE = re.compile(
    r"(?:一覧|のリスト|の登場(?:人物|キャラクター|兵器|怪獣)|の用語|年表)(?: .*|表)?$"
)
_DISAMBIGUATION_MARK = re.compile(
    r"\{\{\s*(?:Template:)?(?:aimai|disambig(?:uation)?|dab|(?:[^{}|\n]{1,12}の)?曖昧さ回避)\s*[|}]|__DISAMBIG__|"
    r"\[\[(?:Category|カテゴリ):(?:[^\[\]|\n]{1,12}の)?曖昧さ回避[|\]]",
    re.IGNORECASE,
)
_DISAMBIGUATION_HINTS = (b"imai", "曖昧さ".encode(), b"isambig", b"DISAMBIG", b"AIMAI", b"ab}}")
_SOFT_REDIRECT = re.compile(
    r"\{\{\s*(?:soft ?redirect|wiktionary redirect|wtr)\s*[|}]", re.IGNORECASE
)
_SIGNPOST_BYTES = 200
_EDGE_BYTES = 1500


class PageRow(NamedTuple):
    title: str
    version: str
    key: str
    kind: str
    target: str = ""
    fragment: str = ""
    aliases: str = ""
    """The names that the lead gives, one on each line."""


def page_kind(page: Page) -> str:
    # The template stands at the top or the foot of a page, so the middle need not be read.
    text = page.escaped
    edges = text if len(text) < 2 * _EDGE_BYTES else text[:_EDGE_BYTES] + text[-_EDGE_BYTES:]
    if any(hint in edges for hint in _DISAMBIGUATION_HINTS) and _DISAMBIGUATION_MARK.search(
        without_hidden(page.text)
    ):
        return DISAMBIGUATION
    return kind_from_title(page.title)


def is_signpost(page: Page) -> bool:
    """A soft redirect, or a page that holds only another spelling of its title, has no topic."""
    if len(page.escaped) > _SIGNPOST_BYTES:
        return False
    text = page.text
    return bool(_SOFT_REDIRECT.search(text)) or (
        bool(text) and title_key(text) == title_key(page.title)
    )


def is_disambiguation_title(title: str) -> bool:
    return title.endswith("(曖昧さ回避)")


def redirect_row(page: Page) -> PageRow:
    assert page.redirect
    kind = _REDIRECT if page.redirect.namespace == ARTICLE else _OUTSIDE
    return PageRow(
        page.title,
        page.version,
        title_key(page.title),
        kind,
        page.redirect.title,
        page.redirect.fragment,
    )


def article_row(page: Page, kind: str, aliases: list[Alias]) -> PageRow:
    names = "\n".join(alias.name for alias in aliases)
    return PageRow(page.title, page.version, title_key(page.title), kind, aliases=names)


def stage_pages(connection: sqlite3.Connection) -> None:
    connection.execute(f"CREATE TABLE scratch.seen ({', '.join(PageRow._fields)})")


def add_pages(connection: sqlite3.Connection, rows: list[tuple[object, ...]]) -> None:
    connection.executemany("INSERT INTO seen VALUES (?, ?, ?, ?, ?, ?, ?)", rows)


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
            connection.executemany("INSERT INTO judged VALUES (?, ?, ?, ?, ?, ?)", rows)
            report.kept.update(row[4] for row in rows)
            advance(len(rows))
    report.rows = report.kept.total()

    columns: dict[str, type] = dict.fromkeys(("source", "target", "fragment", "kind"), str)
    create_table(connection, "redirects", columns, key=("source",))
    connection.execute(
        "INSERT INTO redirects SELECT source, target, fragment, kind FROM judged ORDER BY 1"
    )
    create_index(connection, "redirects", "target")
    columns = dict.fromkeys(("key", "title", "page", "kind"), str)
    create_table(connection, "titles", columns, key=("key", "title"))
    connection.create_function("target_kind", 1, kind_from_title)
    connection.execute(
        f"""INSERT OR IGNORE INTO titles SELECT * FROM (
            SELECT key, title, title, kind FROM seen WHERE kind NOT IN ('{_REDIRECT}', '{_OUTSIDE}')
            UNION ALL SELECT key, source, target, kind FROM judged
            UNION ALL SELECT absent_key, target, target, target_kind(target) FROM judged
                WHERE absent_key IS NOT NULL
        ) ORDER BY 1, 2"""
    )


def kind_from_title(title: str) -> str:
    """All that can be said of a target that is absent from the input."""
    if is_disambiguation_title(title):
        return DISAMBIGUATION
    return LIST if _LIST_TITLE.search(title) else "article"


class _Resolved(NamedTuple):
    source: str
    key: str
    target: str
    fragment: str
    target_kind: str | None
    aliases: str | None


def _resolved(connection: sqlite3.Connection, skipped: Counter[str]) -> Iterator[list[_Resolved]]:
    cursor = connection.execute(
        f"""SELECT s.title, s.key, s.target, s.fragment, t.kind, t.aliases, s.kind
        FROM seen AS s LEFT JOIN seen AS t ON t.title = s.target
        WHERE s.kind IN ('{_REDIRECT}', '{_OUTSIDE}')"""
    )
    while rows := cursor.fetchmany(_BATCH_ROWS):
        batch = []
        for source, key, target, fragment, kind, aliases, own_kind in rows:
            visited = {source}
            while (
                own_kind == kind == _REDIRECT and target not in visited and len(visited) < MAX_HOPS
            ):
                visited.add(target)
                target, next_fragment, kind, aliases = connection.execute(
                    """SELECT s.target, s.fragment, t.kind, t.aliases FROM seen AS s
                    LEFT JOIN seen AS t ON t.title = s.target WHERE s.title = ?""",
                    (target,),
                ).fetchone()
                fragment = fragment or next_fragment
            if _OUTSIDE in (own_kind, kind):
                skipped["redirects to another namespace or wiki"] += 1
            elif kind == _REDIRECT:
                skipped[
                    "redirect loops" if target in visited else f"chains over {MAX_HOPS} hops"
                ] += 1
            else:
                batch.append(_Resolved(source, key, target, fragment, kind, aliases))
        yield batch


def _judge_all(batch: list[_Resolved]) -> list[tuple[str | None, ...]]:
    return [
        (
            *redirect[:4],
            _judge(redirect),
            None if redirect.target_kind else title_key(redirect.target),
        )
        for redirect in batch
    ]


def _judge(redirect: _Resolved) -> str:
    from kotolex.builders.kinship import kinship

    target_kind = redirect.target_kind or kind_from_title(redirect.target)
    if redirect.fragment:
        return "section"
    if target_kind == DISAMBIGUATION or is_disambiguation_title(redirect.source):
        return "disambiguation"
    if target_kind == LIST:
        return "list"
    if not normalize(redirect.source) or not normalize(redirect.target):
        return "related"
    if akin := kinship(redirect.source, redirect.target):
        return akin
    names = redirect.aliases.split("\n") if redirect.aliases else ()
    return "alias" if any(title_key(name) == redirect.key for name in names) else "related"
