"""Reading kotolex's SQLite files."""

import os
import sqlite3
import threading
import weakref
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, BinaryIO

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
        except OSError as error:
            raise StoreError(
                f"{self.path}: cannot open the {self.kind.name} ({error.strerror})"
            ) from None

    def _connect(self) -> int:
        # A look-up checks the file's stamp, which is far quicker by descriptor than by name.
        watched = self._file.open("rb", buffering=0)
        self._descriptor, self._status = watched.fileno(), os.fstat(watched.fileno())
        if journals(self._file):
            _settle(self._file)
        connection = connect(self._file, "immutable=1")
        self._close = weakref.finalize(self, _close_both, connection, watched)
        if not os.path.samestat(self._status, self._file.stat()):  # a build has just ended
            self.close()
            return self._connect()
        self._cursor = connection.cursor()
        try:
            version = stored_version(connection, self.path, self.kind)
            connection.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
        except (sqlite3.Error, StoreError):
            was_rewritten = self._was_rewritten()
            self.close()
            if not was_rewritten:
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
                    if not self._was_rewritten():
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
        now, then = os.fstat(self._descriptor), self._status
        return now.st_mtime_ns != then.st_mtime_ns or now.st_size != then.st_size

    def close(self) -> None:
        self._close()

    def __reduce__(self) -> tuple[Any, ...]:
        return Database, (self.path, self.kind)


def _close_both(connection: sqlite3.Connection, file: BinaryIO) -> None:
    connection.close()
    file.close()


def _settle(path: Path) -> None:
    """Wait for a writer, or finish what a killed one left, so that the file itself is whole."""
    # In a read-only folder a write-ahead log cannot be opened, but the file is whole without it.
    with suppress(sqlite3.OperationalError), closing(connect(path)) as connection:
        connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
