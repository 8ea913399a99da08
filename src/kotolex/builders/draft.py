"""All-or-nothing writing of a SQLite file.

A build works in a folder beside its file and renames the result into place. Until then the old
file is untouched, and readers that have it open keep it.
"""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path

from kotolex.resources.errors import StoreError
from kotolex.resources.store.connections import (
    Format,
    connect,
    explained,
    has_content,
    journals,
    stored_version,
)

_ROWS_IN_A_STATEMENT = 100
_WASTE_ALLOWED = 0.2
Merge = Callable[[sqlite3.Connection], None]
"""Takes a copy of the old file, with the draft attached as ``new``, and makes it the result."""


@contextmanager
def exclusive_folder(final: Path, activity: str = "build") -> Iterator[Path]:
    """Yield an empty work folder for ``final``, clearing what a killed run left there."""
    work = _work_folder(final, activity)
    folder = work.parent
    folder.mkdir(parents=True, exist_ok=True)
    # SQLite's lock is portable, ends with its process, and is not inherited by workers.
    with closing(sqlite3.connect(folder / "lock", timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = MEMORY")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if "locked" not in str(error):
                raise
            raise StoreError(
                f"{final}: another {activity} is writing it; wait for it to end"
            ) from None
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir(mode=0o700)  # it will hold a copy of the user's own tables
        try:
            yield work
        finally:
            shutil.rmtree(work, ignore_errors=True)
            if os.name != "nt":  # removed while still held, so that no one locks a dead file
                shutil.rmtree(folder, ignore_errors=True)


def _work_folder(final: Path, activity: str = "build") -> Path:
    return final.with_name(f".{final.name}.{activity}") / "work"


def scratch_folder(path: Path) -> Path:
    """Return the folder for files that need last only while the draft of ``path`` is filled."""
    return _work_folder(path.resolve()) / "scratch"


@contextmanager
def draft_of(path: Path, kind: Format, merge: Merge | None = None) -> Iterator[sqlite3.Connection]:
    """Yield a connection to an empty draft, with a ``scratch`` schema attached."""
    final = path.resolve()
    try:
        with exclusive_folder(final) as work:
            if has_content(final):
                _check_replaceable(final, kind)
            draft, scratch = work / "draft.db", scratch_folder(final)
            scratch.mkdir()
            with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
                connection.execute("ATTACH ? AS scratch", (os.fsencode(scratch / "tables.db"),))
                _tune(connection, "main")
                _tune(connection, "scratch")
                connection.execute(f"PRAGMA application_id = {kind.application_id}")
                connection.execute(f"PRAGMA user_version = {kind.version}")
                connection.execute("BEGIN")
                yield connection
                connection.commit()
            shutil.rmtree(scratch)
            if has_content(final):
                _replace(final, draft, kind, merge)
            else:
                _put_in_place(draft, final)
    except sqlite3.Error as error:
        raise explained(error, path, kind, "write") from None
    except OSError as error:
        raise StoreError(
            f"{path}: cannot write the {kind.name} ({error.strerror}); nothing was changed"
        ) from None


def insert_rows(
    connection: sqlite3.Connection, table: str, rows: Sequence[Sequence[object]]
) -> None:
    """Put many rows in each statement, where ``executemany`` runs one for every row."""
    for start in range(0, len(rows), _ROWS_IN_A_STATEMENT):
        some = rows[start : start + _ROWS_IN_A_STATEMENT]
        marks = ", ".join([f"({', '.join('?' * len(some[0]))})"] * len(some))
        connection.execute(f"INSERT INTO {table} VALUES {marks}", list(chain.from_iterable(some)))


def _check_replaceable(final: Path, kind: Format) -> None:
    """Find out before the long work what would stop the result from taking its place."""
    if final.is_dir():
        raise StoreError(f"{final}: the {kind.name} is a folder; choose another file")
    with closing(connect(final)) as old:
        stored_version(old, final, kind)
        if _leave_wal_mode(old, final):
            old.execute("PRAGMA journal_mode = WAL")


def _leave_wal_mode(old: sqlite3.Connection, final: Path) -> bool:
    """Fold a write-ahead log into its file, or SQLite would apply it to the next of that name."""
    if old.execute("PRAGMA journal_mode").fetchone() != ("wal",):
        return False
    try:
        old.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorname != "SQLITE_BUSY":
            raise
        raise StoreError(
            f"{final}: another program has it open in WAL mode, and its writes would be lost. "
            "Close that program and build again; nothing was changed"
        ) from None
    return True


def _replace(final: Path, draft: Path, kind: Format, merge: Merge | None) -> None:
    """Lock out writers from the copy to the rename, so that no committed row falls between."""
    with closing(connect(final)) as lock:
        stored_version(lock, final, kind)
        was_wal = _leave_wal_mode(lock, final)
        try:
            lock.execute("BEGIN IMMEDIATE")
            result = _merged(final, draft, merge, was_wal) if merge else draft
        except BaseException:
            lock.rollback()
            if was_wal:
                lock.execute("PRAGMA journal_mode = WAL")
            raise
        shutil.copymode(final, result)
        if os.name == "nt":  # Windows replaces no file that is open, which guards it as well
            lock.close()
        _put_in_place(result, final)


def _merged(final: Path, draft: Path, merge: Merge, wal_mode: bool) -> Path:
    result = draft.with_name("merged.db")
    with closing(sqlite3.connect(result, isolation_level=None)) as connection:
        _tune(connection, "main")
        with closing(connect(final)) as old:
            old.backup(connection)
        connection.execute("ATTACH ? AS new", (os.fsencode(draft),))
        connection.execute("BEGIN")
        merge(connection)
        connection.commit()
        (free,), (used,) = (
            connection.execute(f"PRAGMA main.{count}").fetchone()
            for count in ("freelist_count", "page_count")
        )
        if free > _WASTE_ALLOWED * used:  # a plain VACUUM would renumber the rows of users' tables
            result = draft.with_name("compact.db")
            connection.execute("VACUUM main INTO CAST(? AS TEXT)", (os.fsencode(result),))
    if wal_mode:
        with closing(connect(result)) as connection:
            connection.execute("PRAGMA journal_mode = WAL")
    return result


def _put_in_place(result: Path, final: Path) -> None:
    with result.open("r+b") as file:
        os.fsync(file.fileno())
    for log in journals(final):  # left by a file that was moved or deleted
        log.replace(f"{log}.orphaned")
    result.replace(final)


def _tune(connection: sqlite3.Connection, schema: str) -> None:
    """A draft that fails is thrown away, so it needs no journal."""
    for pragma in (
        "page_size = 8192",
        "journal_mode = OFF",
        "synchronous = OFF",
        "cache_size = -48000",
    ):
        connection.execute(f"PRAGMA {schema}.{pragma}")
    connection.execute("PRAGMA threads = 2")
