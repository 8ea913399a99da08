"""All-or-nothing writing of a SQLite file.

A build works in a folder beside its file and renames the result into place. Until then the old
file is untouched, and readers that have it open keep it.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from kotolex.resources.errors import StoreError
from kotolex.resources.store.database import Database, Format


@contextmanager
def exclusive_folder(final: Path, activity: str = "build") -> Iterator[Path]:
    """Yield an empty work folder for ``final``, clearing what a killed run left there."""
    folder = final.with_name(f".{final.name}.{activity}")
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
        work = folder / "work"
        shutil.rmtree(work, ignore_errors=True)
        work.mkdir()
        try:
            yield work
        finally:
            shutil.rmtree(work, ignore_errors=True)
            if os.name != "nt":  # removed while still held, so that no one locks a dead file
                shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def draft_of(path: Path, kind: Format, keep_contents: bool) -> Iterator[sqlite3.Connection]:
    """Yield a connection to the next version of ``path``, with a ``scratch`` schema attached."""
    final = path.resolve()
    try:
        with exclusive_folder(final) as work:
            exists = final.exists() and (final.is_dir() or final.stat().st_size > 0)
            if exists:
                Database(path, kind).close()
            draft = work / "draft.db"
            with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
                _tune(connection, "main")
                if exists and keep_contents:
                    with closing(sqlite3.connect(f"{final.as_uri()}?mode=ro", uri=True)) as old:
                        old.backup(connection)
                    _tune(connection, "main")
                connection.execute("ATTACH ? AS scratch", (str(work / "scratch.db"),))
                _tune(connection, "scratch")
                connection.execute(f"PRAGMA application_id = {kind.application_id}")
                connection.execute(f"PRAGMA user_version = {kind.version}")
                yield connection
                connection.commit()
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            with suppress(FileNotFoundError):
                shutil.copymode(final, draft)
            draft.replace(final)
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_CORRUPT:
            raise StoreError(
                f"{path}: the {kind.name} is damaged; delete it and build again"
            ) from None
        raise StoreError(
            f"{path}: cannot write the {kind.name} ({error}); nothing was changed"
        ) from None
    except OSError as error:
        raise StoreError(
            f"{path}: cannot write the {kind.name} ({error.strerror}); nothing was changed"
        ) from None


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
