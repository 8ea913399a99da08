"""What Sudachi's dictionary holds but cannot list: its groups, and each word's spellings.

Each is copied into the cache folder when it is first needed.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from kotolex.resources.errors import StoreError
from kotolex.resources.home import cache_folder
from kotolex.resources.lazy import REMEMBERED_TERMS
from kotolex.resources.store.connections import Format, connect, explained
from kotolex.resources.store.database import Database
from kotolex.resources.store.schema import create_table
from kotolex.resources.store.system_dic import dictionary_version, headwords
from kotolex.resources.text.morphology import parts_of_speech

_CACHE = Format("cache of Sudachi's words", int.from_bytes(b"KTSG"), 1, "kotolex lookup 犬")


class Member(NamedTuple):
    """A spelling in a group, with its normalised form."""

    word: str
    norm: str


@lru_cache(REMEMBERED_TERMS)
def members(group: int) -> list[Member]:
    sql = "SELECT word, norm FROM members WHERE synonym_group = ? ORDER BY word != norm, word"
    return [Member(*row) for row in _database(os.getpid(), "members").rows(sql, (group,))]


def normal_forms() -> Iterator[str]:
    """Yield one spelling of each word that has a group, group by group."""
    sql = "SELECT iif(max(word = norm), norm, word) FROM members GROUP BY synonym_group, norm"
    return (word for (word,) in _database(os.getpid(), "members").rows(sql))


def spellings(norm: str) -> list[str]:
    """Return the other headwords that have this normalised form."""
    sql = "SELECT word FROM spellings WHERE norm = ?"
    return [word for (word,) in _database(os.getpid(), "spellings").rows(sql, (norm,))]


def dictionary_file() -> Path:
    parts_of_speech()  # says so plainly if Sudachi cannot read the dictionary either
    package = find_spec("sudachidict_core")
    assert package and package.origin
    return Path(package.origin).parent / "resources" / "system.dic"


@cache
def _database(process: int, table: str) -> Database:
    """A forked worker opens its own, since another thread may hold the parent's lock."""
    dictionary = dictionary_file()
    path = cache_folder() / f"sudachi-{table}-{_CACHE.version}-{dictionary_version(dictionary)}.db"
    try:
        return _filled(path, dictionary, table)
    except StoreError:  # a damaged cache holds nothing that cannot be made again
        path.unlink(missing_ok=True)
        return _filled(path, dictionary, table)


def _filled(path: Path, dictionary: Path, table: str) -> Database:
    try:
        with closing(connect(path, "mode=rwc")) as connection:
            if not _is_full(connection):
                connection.execute("BEGIN IMMEDIATE")
                if not _is_full(connection):  # or another process was quicker
                    _fill(connection, dictionary, table)
                connection.execute("COMMIT")
    except sqlite3.Error as error:
        raise explained(error, path, _CACHE, "write") from None
    return Database(path, _CACHE)


def _is_full(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA user_version").fetchone()[0])


def _member_rows(dictionary: Path) -> list[tuple[object, ...]]:
    rows = {
        (group, word.surface): word.norm for word in headwords(dictionary) for group in word.groups
    }
    return [(*key, rows[key]) for key in sorted(rows)]


def _spelling_rows(dictionary: Path) -> list[tuple[object, ...]]:
    words = headwords(dictionary, grouped_only=False)
    return sorted({(word.norm, word.surface) for word in words if word.norm != word.surface})


def _fill(connection: sqlite3.Connection, dictionary: Path, table: str) -> None:
    rows = (_member_rows if table == "members" else _spelling_rows)(dictionary)
    create_table(connection, table)
    connection.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
    connection.execute(f"PRAGMA application_id = {_CACHE.application_id}")
    connection.execute(f"PRAGMA user_version = {_CACHE.version}")
