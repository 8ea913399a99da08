"""Where built resources live by default."""

import os
from collections.abc import Iterable
from pathlib import Path

PathArg = str | os.PathLike[str]
PathArgs = PathArg | Iterable[PathArg]


def data_folder() -> Path:
    if override := os.environ.get("KOTOLEX_HOME"):
        return Path(override).expanduser()
    from platformdirs import user_data_path

    return user_data_path("kotolex", appauthor=False)


def lexicon_path(db: PathArg | None = None) -> Path:
    return data_folder() / "lexicon.db" if db is None else Path(db).expanduser()


def wordnet_path(path: PathArg | None = None) -> Path:
    return data_folder() / "wordnet.db" if path is None else Path(path).expanduser()


def as_paths(paths: PathArgs) -> list[Path]:
    many = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [Path(path).expanduser() for path in many]
