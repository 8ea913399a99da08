"""Finding the current jawiki dump on a Wikimedia mirror."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from kotolex.builders.download.fetching import Fetcher, RemoteFile
from kotolex.resources.choices import LAYOUTS, WIKIMEDIA, check_choice
from kotolex.resources.errors import DownloadError, UsageError
from kotolex.resources.home import PathArg

_RUNS_TRIED = 6
_SAFE_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,200}")
_CHECKSUM_LINE = re.compile(r"^([0-9a-fA-F]{32,64})\s+\*?(?:\./)?(.+?)\s*$", re.MULTILINE)
_LEGACY_DUMP = re.compile(r"jawiki-(\d{8})-pages-articles(-multistream)?\.xml\.bz2")


class Run(NamedTuple):
    """One finished dump on a mirror."""

    date: str
    files: list[RemoteFile]


def download(
    folder: PathArg = ".",
    *,
    mirror: str = WIKIMEDIA,
    layout: str = "newest",
    contact: str | None = None,
    progress: bool = False,
) -> list[Path]:
    """Fetch the newest finished dump into ``folder``, resuming if it can, and return its files.

    ``contact`` is a URL or address for the User-Agent, as Wikimedia asks of automated clients.
    """
    check_choice("layout", [layout], LAYOUTS)
    if not re.match(r"https?://[^/\s]", mirror):
        raise UsageError(f"the mirror must be an http or https URL, not {mirror!r}")
    fetcher, mirror = Fetcher(contact, progress), mirror.rstrip("/")
    finders = {"legacy": _legacy_run, "monthly": _monthly_run}
    runs = [
        run
        for name, find in finders.items()
        if layout in (name, "newest") and (run := find(fetcher, mirror))
    ]
    if not runs:
        raise DownloadError(
            f"{mirror}: found no finished jawiki dump. {fetcher.refusal}".strip(". ")
        )
    # The first wins a tie, since the legacy dump is multistream and builds faster.
    return [
        fetcher.save(file, Path(folder).expanduser())
        for file in max(runs, key=lambda run: run.date).files
    ]


def _legacy_run(fetcher: Fetcher, mirror: str) -> Run | None:
    listing = fetcher.text(f"{mirror}/jawiki/") or ""
    dates = sorted(set(re.findall(r"\b(20\d{6})/", listing)), reverse=True)[:_RUNS_TRIED]
    for run in (*dates, "latest"):
        for algorithm in ("sha1", "md5"):
            sums = fetcher.text(f"{mirror}/jawiki/{run}/jawiki-{run}-{algorithm}sums.txt") or ""
            dumps = [
                (m, digest)
                for digest, name in _CHECKSUM_LINE.findall(sums)
                if (m := _LEGACY_DUMP.fullmatch(name))
            ]
            if dumps:
                name, digest = max(dumps, key=lambda dump: bool(dump[0][2]))
                return Run(
                    name[1],
                    [
                        RemoteFile(
                            f"{mirror}/jawiki/{name[1]}/{name[0]}", name[0], algorithm, digest
                        )
                    ],
                )
    return None


def _monthly_run(fetcher: Fetcher, mirror: str) -> Run | None:
    base = f"{mirror}/other/mediawiki_content_current/jawiki"
    listed = re.findall(r"\b(20\d\d-\d\d-01)/", fetcher.text(f"{base}/") or "")
    for date in sorted(set(listed), reverse=True)[:_RUNS_TRIED] or _recent_months():
        folder = f"{base}/{date}/xml/bzip2"
        if entries := _CHECKSUM_LINE.findall(fetcher.text(f"{folder}/SHA256SUMS") or ""):
            for _, name in entries:
                if not _SAFE_NAME.fullmatch(name):
                    raise DownloadError(
                        f"{folder}/SHA256SUMS lists {name!r}, which is no plain file name"
                    )
            files = [
                RemoteFile(f"{folder}/{name}", name, "sha256", digest)
                for digest, name in entries
                if name.endswith(".bz2")
            ]
            if files:
                return Run(date.replace("-", ""), files)
    return None


def _recent_months() -> Iterator[str]:
    today = datetime.now(UTC)
    for back in range(_RUNS_TRIED):
        year, month = divmod(today.year * 12 + today.month - 1 - back, 12)
        yield f"{year}-{month + 1:02}-01"
