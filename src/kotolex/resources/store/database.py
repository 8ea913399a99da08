"""Opening kotolex's SQLite files for reading."""

import sqlite3
import threading
import weakref
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kotolex.resources.errors import StoreError


class Format(NamedTuple):
    name: str
    application_id: int
    version: int
    command: str


LEXICON = Format("lexicon", int.from_bytes(b"KTLX"), 1, "kotolex build DUMP")
WORDNET = Format("WordNet index", int.from_bytes(b"KTWN"), 1, "kotolex build-wordnet")
_BATCH_ROWS = 5000


class Database:
    """A read-only connection that threads may share.

    A build never writes into a finished file; it puts a new one in its place. So a reader needs no
    locks, and keeps one consistent view for as long as it lives.
    """

    def __init__(self, path: Path, kind: Format) -> None:
        self.path, self.kind = path.absolute(), kind
        if not path.is_file():
            cause = "is a folder" if path.is_dir() else "does not exist"
            raise StoreError(f"{path}: the {kind.name} {cause}; `{kind.command}` builds one")
        self._lock = threading.Lock()
        try:
            self._connection = sqlite3.connect(
                f"{self.path.as_uri()}?immutable=1", uri=True, check_same_thread=False
            )
        except sqlite3.Error as error:
            raise StoreError(f"{path}: cannot open the {kind.name} ({error})") from None
        weakref.finalize(self, self._connection.close)
        with path.open("rb") as file:
            header = file.read(72)
        if (
            not header.startswith(b"SQLite format 3")
            or int.from_bytes(header[68:]) != kind.application_id
        ):
            self.close()
            raise StoreError(f"{path}: not a kotolex {kind.name}; choose another file")
        self._cursor = self._connection.cursor()
        (version,) = self.rows("PRAGMA user_version")[0]
        if version != kind.version:
            self.close()
            raise StoreError(
                f"{path}: {kind.name} format {version} is not one that this release reads "
                f"({kind.version}); it is from a newer kotolex, so upgrade"
            )
        self.rows(f"PRAGMA mmap_size = {2**40}")  # a look-up then costs no system call

    def rows(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        try:
            with self._lock:
                return self._cursor.execute(sql, parameters).fetchall()
        except UnicodeEncodeError:  # half a character, from bytes that were no text
            return []
        except sqlite3.DatabaseError as error:
            raise self._damaged(error) from None

    def stream(self, sql: str, parameters: Sequence[object] = ()) -> Iterator[Any]:
        try:
            with self._lock:
                cursor = self._connection.execute(sql, parameters)
            while True:
                with self._lock:
                    batch = cursor.fetchmany(_BATCH_ROWS)
                if not batch:
                    return
                yield from batch
        except sqlite3.DatabaseError as error:
            raise self._damaged(error) from None

    def close(self) -> None:
        self._connection.close()

    def __reduce__(self) -> tuple[Any, ...]:
        return Database, (self.path, self.kind)

    def _damaged(self, error: Exception) -> StoreError:
        return StoreError(
            f"{self.path}: the {self.kind.name} is damaged ({error}); "
            f"delete it and run `{self.kind.command}`"
        )
