"""Getting WN-LMF lexicons, through ``wn``."""

import tempfile
from pathlib import Path
from typing import Any

from kotolex.resources.collector import collector_paused
from kotolex.resources.errors import DownloadError, InputError

DEFAULT_LEXICONS = ("omw-en:2.0", "omw-ja:2.0")


def read_lexicons(paths: list[Path]) -> list[Any]:
    """Read XML files, compressed or not, and the archives and folders that OMW publishes."""
    import wn.lmf
    import wn.project

    lexicons: list[Any] = []
    with collector_paused():
        for path in paths:
            if not path.exists():
                raise InputError(f"{path}: no such file")
            loose = sorted(path.glob("*.xml.[gx]z")) if path.is_dir() else []
            try:
                for source in loose or [path]:
                    for package in wn.project.iterpackages(source):
                        resource = wn.lmf.load(package.resource_file(), progress_handler=None)
                        lexicons += resource["lexicons"]
            except Exception as error:  # wn passes on whatever its XML and archive readers raise
                raise InputError(f"{path}: not a readable WN-LMF file ({error})") from None
    return lexicons


def installed_lexicons(progress: bool) -> list[Any]:
    """Take the default lexicons from the user's ``wn``, which downloads those that it lacks."""
    import wn
    import wn.util

    handler = wn.util.ProgressBar if progress else None
    with tempfile.TemporaryDirectory() as folder:
        paths: list[Path] = []
        for name in DEFAULT_LEXICONS:
            try:
                # Reading the archive that wn has cached is several times faster than its export.
                if not wn.config.get_project_info(name)["cache"] and (
                    added := wn.lexicons(lexicon=name)
                ):
                    paths.append(Path(folder, f"{len(paths)}.xml"))
                    wn.export(added, paths[-1], version="1.1")
                else:
                    paths.append(wn.download(name, add=False, progress_handler=handler))
            except Exception as error:  # as above, and its HTTP client's errors too
                raise DownloadError(
                    f"could not get {name} through wn ({error}). Fetch omw-ja and omw-en from "
                    "https://github.com/omwn/omw-data/releases and pass the files: "
                    "kotolex build-wordnet omw-ja-2.0.tar.xz omw-en-2.0.tar.xz"
                ) from None
        return read_lexicons(paths)
