"""Reading users' text files, and writing files that appear whole or not at all."""

import codecs
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO, TextIO

from kotolex.resources.errors import InputError
from kotolex.resources.home import PathArg

MAX_FILE_BYTES = 512 * 2**20
_SAMPLE_BYTES = 2**20
ENCODINGS = ["utf_8", "utf_16", "cp932", "euc_jp"]


def read_text(path: PathArg) -> str:
    """Return the text of a file, or of stdin for ``-``, with LF line ends."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_FILE_BYTES >> 20} MB; split it")
    return data.decode(_encoding(data, path)).replace("\r\n", "\n").replace("\r", "\n")


def read_lines(path: Path) -> Iterator[str]:
    """Stream a text file of any size, whose encoding is told from its start."""
    with path.open("rb") as file:
        start = file.read(_SAMPLE_BYTES) + file.readline(_SAMPLE_BYTES)
    # A UTF-16 line end is two bytes, and may have been cut in two.
    utf_16 = start.startswith(codecs.BOM_UTF16_LE) and len(start) % 2
    encoding = _encoding(start + b"\0" if utf_16 else start, path)
    try:
        with path.open(encoding=encoding) as file:
            while line := file.readline(_SAMPLE_BYTES):
                yield line
    except UnicodeDecodeError:
        raise InputError(
            f"{path}: starts as {encoding} text but goes on as something else"
        ) from None


def _encoding(data: bytes, path: PathArg) -> str:
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=ENCODINGS, threshold=10, preemptive_behaviour=False).best()
    if best is None or "\0" in str(best):
        raise InputError(f"{path}: not text in UTF-8, UTF-16, Shift_JIS or EUC-JP")
    return "utf-8-sig" if best.encoding in ("utf_8", "ascii") else best.encoding


@contextmanager
def write_text(path: PathArg) -> Iterator[TextIO]:
    with (
        write_bytes(path) as file,
        io.TextIOWrapper(file, encoding="utf-8", errors="backslashreplace", newline="") as text,
    ):
        yield text


@contextmanager
def write_bytes(path: PathArg) -> Iterator[BinaryIO]:
    """Write to a neighbour of ``path``, which takes its place only on success."""
    final = Path(path)
    if final.exists() and not final.is_file() and not final.is_dir():  # a pipe or a device
        with final.open("wb") as file:
            yield file
        return
    final = final.resolve()
    draft = final.with_name(f".{final.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(final)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)
