"""Reading kotolex's SQLite files."""

import sqlite3
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

from kotolex.resources.errors import StoreError
from kotolex.resources.store.connections import (
    Format,
    connect,
    explained,
    journals,
    stored_version,
)

_BATCH_ROWS = 5000
_CACHE_KILOBYTES = 32_000
_SECONDS_BETWEEN_CHECKS = 0.0003
"""Less than another program needs to commit. Reading the stamp costs more than a look-up."""


class _Stamp(NamedTuple):
    inode: int
    size: int
    modified: int


class Database:
    """A read-only connection that threads may share.

    It takes no locks, so it never holds up a build or the user's own writes. A build puts a new
    file in the old one's place, and the reader keeps the old. If another program writes into the
    file itself, the reader sees that from the file's stamp and opens it afresh.
    """

    def __init__(self, path: Path, kind: Format) -> None:
        self.path, self.kind = path.absolute(), kind
        if not path.is_file():
            cause = "is a folder" if path.is_dir() else "does not exist"
            raise StoreError(f"{path}: the {kind.name} {cause}; `{kind.command}` builds one")
        self._file = self.path
        self._lock = threading.Lock()
        self._open()

    def _open(self) -> None:
        try:
            while self._connect() < self.kind.version:
                from kotolex.resources.store.migrations import upgraded

                self.close()
                self._file = upgraded(self.path, self.kind)
        except sqlite3.Error as error:
            raise explained(error, self.path, self.kind, "open") from None

    def _connect(self) -> int:
        file = self._file
        status = file.stat()
        self._stamp = _Stamp(status.st_ino, status.st_size, status.st_mtime_ns)
        self._next_check = 0.0
        if journals(file):
            _settle(file)
        connection = connect(file, "immutable=1")
        self._close = weakref.finalize(self, connection.close)
        self._cursor = connection.cursor()
        try:
            version = stored_version(connection, self.path, self.kind)
            connection.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
        except (sqlite3.Error, StoreError):
            self.close()
            if not self._was_rewritten():
                raise
            return self._connect()
        return version

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        with self._lock:
            while True:
                if not self._close.alive:
                    raise StoreError(f"{self.path}: the {self.kind.name} is closed")
                try:
                    found = self._cursor.execute(sql, parameters).fetchall()
                    if monotonic() < self._next_check or not self._was_rewritten():
                        return found
                except UnicodeEncodeError:  # half a character, from bytes that were no text
                    return []
                except sqlite3.Error as error:
                    if not self._was_rewritten():
                        raise explained(error, self.path, self.kind, "read") from None
                self.close()
                self._open()

    def distinct(self, table: str, column: str) -> Iterator[str]:
        """Yield the values of an indexed column in order, a batch at a time."""
        sql = f"SELECT DISTINCT {column} FROM {table} WHERE {column} > ? ORDER BY 1 LIMIT ?"
        last = ""
        while batch := self.rows(sql, (last, _BATCH_ROWS)):
            yield from (value for (value,) in batch)
            (last,) = batch[-1]

    def _was_rewritten(self) -> bool:
        self._next_check = monotonic() + _SECONDS_BETWEEN_CHECKS
        try:
            status = self._file.stat()
        except OSError:
            return False
        inode, size, modified = self._stamp
        return status.st_ino == inode and (status.st_mtime_ns != modified or status.st_size != size)

    def close(self) -> None:
        self._close()

    def __reduce__(self) -> tuple[Any, ...]:
        return Database, (self.path, self.kind)


def _settle(path: Path) -> None:
    """Wait for a writer, or finish what a killed one left, so that the file itself is whole."""
    # In a read-only folder a write-ahead log cannot be opened, but the file is whole without it.
    with suppress(sqlite3.OperationalError), closing(connect(path)) as connection:
        connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
