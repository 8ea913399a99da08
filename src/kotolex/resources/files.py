"""Reading users' text files, and writing files that appear whole or not at all."""

import codecs
import glob
import io
import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import BinaryIO, TextIO

from kotolex.resources.errors import InputError, UsageError
from kotolex.resources.home import PathArg, PathArgs, as_paths

MAX_FILE_BYTES = 512 * 2**20
_SAMPLE_BYTES = 2**20
_TELLING_PART = re.compile(rb"(?s)[\x80-\xff].{0,%d}[^\n]*" % _SAMPLE_BYTES)
_CODECS = {"Shift_JIS": "cp932", "EUC-JP": "euc_jp"}
"""Python's names for the detector's. What Windows calls Shift_JIS holds ① and 髙 too."""
_OPEN_DESCRIPTOR = re.compile(r"/dev/(stdout|stderr)|/(?:dev|proc/self)/fd/(\d+)")
_STANDARD_DESCRIPTORS = {"stdout": 1, "stderr": 2}
_NEW_FILE_MODE = 0o666


def _files_named(path: Path) -> list[Path]:
    """Return a file itself, the files under a folder, or those that a pattern matches."""
    if path.is_dir():
        pattern = str(Path(glob.escape(str(path)), "**"))
    elif path.exists():
        return [path]
    else:
        pattern = str(path)
    found = map(Path, glob.glob(pattern, recursive=True))  # noqa: PTH207 (it skips hidden files)
    return sorted(file for file in found if file.is_file())


def input_files(given: PathArgs) -> list[Path]:
    """Expand each folder and pattern, refusing one that stands for no file."""
    files: list[Path] = []
    for path in as_paths(given):
        if not (found := [path] if str(path) == "-" else _files_named(path)):
            raise InputError(f"{path}: {'holds no files' if path.is_dir() else 'no such file'}")
        files += found
    return files


def read_bytes(path: PathArg) -> bytes:
    """Return the content of a file, or of stdin for ``-``."""
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path}: larger than the limit of {MAX_FILE_BYTES >> 20} MB; split it")
    return data


def read_text(path: PathArg, encoding: str | None = None) -> str:
    return decode(read_bytes(path), path, encoding)


def decode(data: bytes, path: PathArg, encoding: str | None = None) -> str:
    """Return text with LF line ends and no byte order mark."""
    text, _ = decode_exactly(data, path, encoding)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def decode_exactly(data: bytes, path: PathArg, encoding: str | None) -> tuple[str, str]:
    """Return the text as it stands, and its encoding."""
    encoding = encoding or _encoding(data)
    with _decoding(path, encoding):
        text = data.decode(encoding)
    _refuse_binary(text, path, encoding)
    return text, encoding


def _refuse_binary(text: str, path: PathArg, encoding: str) -> None:
    if "\0" in text:
        raise InputError(f"{path}: not text in {encoding}; if it is text, give --encoding")


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """Stream a text file of any size, whose encoding is told from its start."""
    if not path.is_file():  # a pipe can be read only once
        yield from read_text(path, encoding).splitlines(keepends=True)
        return
    with path.open("rb") as start:
        encoding = encoding or _encoding(start.read(_SAMPLE_BYTES) + start.readline(_SAMPLE_BYTES))
    with _decoding(path, encoding), path.open(encoding=encoding) as file:
        while line := file.readline(_SAMPLE_BYTES):
            _refuse_binary(line, path, encoding)
            yield line


def _encoding(data: bytes) -> str:
    from chardetng_py import detect

    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    sample = found[0] if (found := _TELLING_PART.search(data)) else b""
    return _CODECS.get(detect(sample, allow_utf8=True, tld=b"jp"), "utf-8")


@contextmanager
def _decoding(path: PathArg, encoding: str) -> Iterator[None]:
    try:
        yield
    except LookupError:
        raise UsageError(f"unknown encoding {encoding!r}; try utf-8, cp932 or euc-jp") from None
    except UnicodeError as error:
        raise InputError(f"{path}: not {encoding} text ({error}); give --encoding") from None


@contextmanager
def write_text(path: PathArg) -> Iterator[TextIO]:
    with (
        write_bytes(path) as file,
        io.TextIOWrapper(file, encoding="utf-8", errors="backslashreplace", newline="") as text,
    ):
        yield text


@contextmanager
def write_bytes(path: PathArg) -> Iterator[BinaryIO]:
    """Write to a neighbour of ``path``, which takes its place only on success. ``-`` is stdout."""
    if (descriptor := output_descriptor(path)) is not None:
        sys.stdout.flush()
        # Opening it again by name would empty a log that the shell appends to.
        with os.fdopen(os.dup(descriptor), "wb") as file:
            yield file
        return
    final = Path(path)
    if final.exists() and not final.is_file() and not final.is_dir():  # a pipe or a device
        with final.open("wb") as file:
            yield file
        return
    check_replaceable(path)
    final = final.resolve()
    draft = final.with_name(f".{final.name}.{os.getpid()}.tmp")
    mode = stat.S_IMODE(final.stat().st_mode) if final.exists() else None
    try:
        draft.touch(_NEW_FILE_MODE if mode is None else 0o600)
        with draft.open("wb") as file:
            yield file
        if mode is not None:
            draft.chmod(mode)
        draft.replace(final)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)


def output_descriptor(path: PathArg) -> int | None:
    """Return the open descriptor that a name such as ``-`` or ``/dev/stdout`` stands for."""
    found = _OPEN_DESCRIPTOR.fullmatch("/dev/stdout" if str(path) == "-" else str(path))
    return None if found is None else _STANDARD_DESCRIPTORS.get(found[1]) or int(found[2])


def check_replaceable(path: PathArg) -> None:
    """No output is a database, so one in its place is a slip of the hand."""
    final = Path(path).resolve()
    if final.is_dir() or not final.parent.is_dir():
        cause = "it is a folder" if final.is_dir() else "no such folder"
        raise InputError(f"cannot write {path}: {cause}")
    if final.is_file():
        if not os.access(final, os.W_OK):
            raise InputError(f"cannot write {path}: it is read-only")
        with final.open("rb") as file:
            if file.read(16) == b"SQLite format 3\0":
                raise InputError(f"{path}: is a lexicon or another database; choose another name")
