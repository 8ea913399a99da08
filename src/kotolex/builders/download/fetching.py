"""Polite, resumable, verified HTTP, over one connection at a time."""

import hashlib
import re
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse, IncompleteRead
from pathlib import Path
from ssl import SSLError
from typing import NamedTuple, TypeVar
from urllib.error import HTTPError, URLError
from urllib.parse import quote
from urllib.request import Request, urlopen

from kotolex import __version__
from kotolex.builders.draft import exclusive_folder
from kotolex.resources.errors import DownloadError
from kotolex.resources.progress import progress_bar

T = TypeVar("T")
MAX_WAIT_SECONDS = 3600
_ATTEMPTS = 6
_TIMEOUT_SECONDS = 60
_MAX_LISTING_BYTES = 2**23
_MAX_REASON_CHARS = 300
_MARKUP = re.compile(r"(?is)<(style|script)\b.{0,20000}?</\1>|<[^<>]*>|[\x00-\x1f\x7f-\x9f]")
_BUSY = (408, 429, 500, 502, 503, 504)


class RemoteFile(NamedTuple):
    """A file to fetch, with its checksum."""

    url: str
    name: str
    algorithm: str
    digest: str


class Fetcher:
    """Fetches listings and files, waiting and resuming as the server asks."""

    def __init__(self, contact: str | None, progress: bool) -> None:
        about = (
            quote(contact, safe=":/@?=&+") if contact else "builds a Japanese lexicon from dumps"
        )
        self.user_agent, self.progress = f"kotolex/{__version__} ({about})", progress
        self.refusal = ""
        """Why a folder listing was refused, which matters only if nothing else is found."""

    def text(self, url: str) -> str | None:
        """Return a small page, or None if it is not there. Many servers forbid folder listings."""

        def read() -> str | None:
            try:
                with self._open(url) as response:
                    return response.read(_MAX_LISTING_BYTES).decode(errors="replace")
            except HTTPError as error:
                if error.code in (404, 410):
                    return None
                if error.code == HTTPStatus.FORBIDDEN and url.endswith("/"):
                    self.refusal = f"{url}: {_cause(error)}"
                    return None
                raise

        return self._retrying(url, read, lambda: 0)

    def save(self, file: RemoteFile, folder: Path) -> Path:
        """Only a file that passes its checksum gets its final name."""
        final, part = folder / file.name, folder / f"{file.name}.part"
        try:
            with exclusive_folder(final, "download"):
                if final.exists():
                    if _is_intact(final, file):
                        return final
                    final.replace(part)
                # What was there to resume from may itself be the fault, so that gets a second try.
                for _ in range(1 + part.exists()):
                    self._retrying(file.url, lambda: self._append(file, part), lambda: _size(part))
                    if _is_intact(part, file):
                        return part.replace(final)
                    part.unlink()
        except OSError as error:
            raise DownloadError(f"cannot write {final}: {error.strerror}") from None
        raise DownloadError(
            f"{file.url}: the {file.algorithm} checksum does not match; try again, or another "
            "mirror"
        )

    def _open(self, url: str, start: int = 0) -> HTTPResponse:
        headers = {"User-Agent": self.user_agent} | ({"Range": f"bytes={start}-"} if start else {})
        response: HTTPResponse = urlopen(Request(url, headers=headers), timeout=_TIMEOUT_SECONDS)
        return response

    def _append(self, file: RemoteFile, part: Path) -> None:
        start = _size(part)
        try:
            response = self._open(file.url, start)
        except HTTPError as error:
            if error.code == 416:  # nothing is left to fetch
                return
            raise
        with response:
            start = start if response.status == 206 else 0
            total = None if response.length is None else start + response.length
            with (
                part.open("ab" if start else "wb") as out,
                progress_bar(file.name, total, "B", self.progress) as advance,
            ):
                advance(start)
                while data := response.read1(2**20):
                    advance(out.write(data))
            if response.length:
                raise IncompleteRead(b"", response.length)

    def _retrying(self, url: str, attempt: Callable[[], T], progress: Callable[[], int]) -> T:
        """Give up only after several attempts in a row that get no further."""
        failures, furthest = 0, progress()
        while True:
            try:
                return attempt()
            except (URLError, HTTPException, ConnectionError, TimeoutError, SSLError) as error:
                failures = 0 if progress() > furthest else failures + 1
                furthest = max(furthest, progress())
                wait = _wait_after(error, failures)
                if wait is None or failures >= _ATTEMPTS or wait > MAX_WAIT_SECONDS:
                    raise DownloadError(f"{url}: {_cause(error)}") from None
                if self.progress and wait:
                    print(f"{url}: {error}; trying again in {wait:.0f} s", file=sys.stderr)
                time.sleep(wait)


def _cause(error: Exception) -> str:
    if not isinstance(error, HTTPError) or error.code in _BUSY:
        return (
            f"{error.reason if type(error) is URLError else error}; the same command resumes later"
        )
    said = ""
    with suppress(OSError, HTTPException):
        page = error.read(_MAX_LISTING_BYTES).decode(errors="replace")
        said = " ".join(_MARKUP.sub(" ", page).split())[:_MAX_REASON_CHARS]
    cause = f"{error} ({said})" if said else str(error)
    if error.code == HTTPStatus.FORBIDDEN:
        return f"{cause}. Wikimedia refuses clients with no contact; give yours with --contact"
    return cause


def _wait_after(error: Exception, failures: int) -> float | None:
    """Return the seconds to wait, or None if trying again cannot help."""
    backoff = 2.0**failures - 1
    if not isinstance(error, HTTPError):
        unreachable = isinstance(error, URLError) and not isinstance(
            error.reason, TimeoutError | ConnectionResetError
        )
        return None if unreachable and failures > 1 else backoff
    if error.code not in _BUSY:
        return None
    asked = error.headers.get("Retry-After", "").strip()
    if asked.isdecimal():
        return int(asked)
    try:
        return max(0.0, (parsedate_to_datetime(asked) - datetime.now(UTC)).total_seconds())
    except (TypeError, ValueError):
        return backoff


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


def _is_intact(path: Path, file: RemoteFile) -> bool:
    with path.open("rb") as data:
        return hashlib.file_digest(data, file.algorithm).hexdigest() == file.digest.lower()
