"""The kinds of SQLite file that kotolex keeps, and connecting to one."""

import os
import sqlite3
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from kotolex.resources.errors import StoreError

BUSY_SECONDS = 120
"""How long to wait for another program that is writing."""


class Format(NamedTuple):
    """A kind of file, with its current version and the command that builds one."""

    name: str
    application_id: int
    version: int
    command: str


LEXICON = Format("lexicon", int.from_bytes(b"KTLX"), 2, "kotolex build DUMP")
WORDNET = Format("WordNet index", int.from_bytes(b"KTWN"), 3, "kotolex build-wordnet")


def file_uri(posix_path: str, query: str) -> str:
    """``Path.as_uri`` makes a host of the server in //server/share, which SQLite refuses."""
    rooted = posix_path if posix_path.startswith("/") else f"/{posix_path}"
    return f"file://{quote(os.fsencode(rooted), safe='/:')}?{query}"


def connect(path: Path, query: str = "mode=rw") -> sqlite3.Connection:
    return sqlite3.connect(
        file_uri(path.absolute().as_posix(), query),
        uri=True,
        timeout=BUSY_SECONDS,
        isolation_level=None,
        check_same_thread=False,
    )


def journals(path: Path) -> list[Path]:
    """Return the logs beside a database that hold changes which are not yet settled."""
    beside = [Path(f"{path.resolve()}-{suffix}") for suffix in ("wal", "journal")]
    return [log for log in beside if has_content(log)]


def has_content(path: Path) -> bool:
    try:
        return path.stat().st_size > 0
    except FileNotFoundError:
        return False


def stored_version(connection: sqlite3.Connection, path: Path, kind: Format) -> int:
    """Return a file's format version. Refuse another program's file, and a newer release's."""
    if connection.execute("PRAGMA application_id").fetchone() != (kind.application_id,):
        raise _foreign(path, kind)
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if not 1 <= version <= kind.version:
        raise StoreError(
            f"{path}: {kind.name} format {version} is not one that this release reads "
            f"(1 to {kind.version}); it is from a newer kotolex, so upgrade"
        )
    return version


def explained(error: sqlite3.Error, path: Path, kind: Format, doing: str) -> StoreError:
    """Say what SQLite's error means for the user. ``doing`` is ``read`` or the like."""
    name = getattr(error, "sqlite_errorname", "")
    if name == "SQLITE_NOTADB":
        return _foreign(path, kind)
    if name.startswith("SQLITE_CORRUPT"):
        return StoreError(
            f"{path}: the {kind.name} is damaged ({error}). Move it aside, since it may hold "
            f"tables of your own, and run `{kind.command}`"
        )
    cause = "another program is using it" if name.startswith("SQLITE_BUSY") else error
    return StoreError(f"{path}: cannot {doing} the {kind.name} ({cause}); nothing was changed")


def _foreign(path: Path, kind: Format) -> StoreError:
    return StoreError(f"{path}: not a kotolex {kind.name}; choose another file")
