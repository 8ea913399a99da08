"""Where built resources live by default."""

import os
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tempfile import TemporaryDirectory

PathArg = str | os.PathLike[str]
PathArgs = PathArg | Iterable[PathArg]


def data_folder() -> Path:
    if override := os.environ.get("KOTOLEX_HOME"):
        return Path(override).expanduser()
    from platformdirs import user_data_path

    return user_data_path("kotolex", appauthor=False)


def cache_folder() -> Path:
    """Return a folder for what can be made again; a temporary one if home is read-only."""
    from platformdirs import user_cache_path

    folder = user_cache_path("kotolex", appauthor=False)
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        if os.access(folder, os.W_OK):
            return folder
    return Path(_temporary_folder().name)


@cache
def _temporary_folder() -> "TemporaryDirectory[str]":
    """It is removed when the process ends."""
    from tempfile import TemporaryDirectory

    return TemporaryDirectory(prefix="kotolex-", ignore_cleanup_errors=True)


def lexicon_path(db: PathArg | None = None) -> Path:
    return data_folder() / "lexicon.db" if db is None else Path(db).expanduser()


def wordnet_path(path: PathArg | None = None) -> Path:
    return data_folder() / "wordnet.db" if path is None else Path(path).expanduser()


def as_paths(paths: PathArgs) -> list[Path]:
    many = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [Path(path).expanduser() for path in many]
