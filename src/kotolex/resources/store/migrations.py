"""Bringing a stored file of an earlier format up to this release's."""

import os
import shutil
import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from kotolex.resources.errors import StoreError
from kotolex.resources.files import write_bytes
from kotolex.resources.home import cache_folder
from kotolex.resources.progress import tracked
from kotolex.resources.store.connections import (
    LEXICON,
    WORDNET,
    Format,
    connect,
    explained,
    stored_version,
)
from kotolex.resources.text.spelling import title_key
from kotolex.resources.text.term import Term
from kotolex.resources.wordnet.lemmas import plain_lemma
from kotolex.resources.wordnet.shortcuts import write_shortcuts


class _KeyColumn(NamedTuple):
    table: str
    key: str
    text: str
    key_of: Callable[[str], str]


_LEXICON_KEYS = {
    "redirects": _KeyColumn("titles", "key", "title", title_key),
    "aliases": _KeyColumn("aliases", "key", "alias", title_key),
}
_WORDNET_KEYS = _KeyColumn("words", "norm", "lemma", lambda word: Term(plain_lemma(word)).norm_key)


def _lexicon_from_1(connection: sqlite3.Connection) -> None:
    for (layer,) in connection.execute("SELECT name FROM layers").fetchall():
        if layer in _LEXICON_KEYS:
            _renew_keys(connection, _LEXICON_KEYS[layer])


def _wordnet_from_1(connection: sqlite3.Connection) -> None:
    _renew_keys(connection, _WORDNET_KEYS)


_STEPS = {
    (LEXICON, 1): _lexicon_from_1,
    (WORDNET, 1): _wordnet_from_1,
    (WORDNET, 2): write_shortcuts,
}


def upgraded(path: Path, kind: Format) -> Path:
    """Upgrade a file in one transaction. If it is read-only, upgrade and return a cached copy."""
    if not (os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)):
        path = _cached_copy(path)
    try:
        with closing(connect(path)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            # Another process may have done the work while this one waited for the lock.
            for version in range(stored_version(connection, path, kind), kind.version):
                print(f"{path}: upgrading to format {version + 1}", file=sys.stderr)
                _STEPS[kind, version](connection)
                connection.execute(f"PRAGMA user_version = {version + 1}")
            connection.execute("COMMIT")
            if connection.execute("PRAGMA wal_checkpoint(FULL)").fetchone()[0]:
                raise StoreError(f"{path}: close the program that is reading it, and try again")
    except sqlite3.Error as error:
        raise explained(error, path, kind, "upgrade") from None
    return path


def _cached_copy(path: Path) -> Path:
    status = path.stat()
    identity = os.fsencode(f"{path.resolve()} {status.st_size} {status.st_mtime_ns}")
    copy = cache_folder() / f"upgraded-{blake2b(identity, digest_size=8).hexdigest()}.db"
    if not copy.exists():
        with path.open("rb") as original, write_bytes(copy) as file:
            shutil.copyfileobj(original, file)
    return copy


def _renew_keys(connection: sqlite3.Connection, column: _KeyColumn) -> None:
    table, key, text, key_of = column
    (total,) = connection.execute(f"SELECT count(*) FROM {table}").fetchone()
    rows = connection.execute(f"SELECT {key}, {text} FROM {table}")
    changes = [
        (new, old, written)
        for old, written in tracked(rows, f"upgrading {table}", total, " rows", shown=True)
        if (new := key_of(written)) != old
    ]
    connection.executemany(f"UPDATE {table} SET {key} = ? WHERE {key} = ? AND {text} = ?", changes)
