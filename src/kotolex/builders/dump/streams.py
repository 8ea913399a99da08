"""From a file to pieces that workers can take: runs of bz2 streams, or plain bytes."""

import gzip
import io
import re
import sys
import zlib
from collections.abc import Generator, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from kotolex.resources.errors import DumpError

STDIN = Path("-")
MAX_DECODED_RUN = 256 * 2**20
"""A real stream holds 100 pages, so at most 200 MB."""
_RUN_BYTES = 2**19
_CHUNK_BYTES = 2**21
_LONGEST_STREAM = 2**22
_BLOCK_MAGIC = b"1AY&SY"
_STREAM_START = re.compile(b"BZh[1-9]" + _BLOCK_MAGIC)
_UNSUPPORTED = {
    b"PK\x03\x04": "zip",
    b"7z\xbc\xaf": "7z",
    b"\xfd7zX": "xz",
    b"\x28\xb5\x2f\xfd": "zstd",
}


class Piece(NamedTuple):
    """Some bytes of a dump, as one task for a worker."""

    data: bytes
    compressed: bool = False
    cut: bool = False
    """The compressed data broke off after this piece."""


class Input(io.RawIOBase):
    """A file or stdin that can be looked into, and that knows how far it has been read."""

    def __init__(self, file: Any, path: Path) -> None:
        self.file, self.path, self.ahead, self.position = file, path, b"", 0

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self.position

    def peek(self, size: int) -> bytes:
        parts, missing = [self.ahead], size - len(self.ahead)
        # One system call at a time, so that a signal is seen even if the pipe then stalls.
        while missing > 0 and (part := self.file.read1(missing)):
            parts.append(part)
            missing -= len(part)
        self.ahead = b"".join(parts)
        return self.ahead

    def read(self, size: int = -1) -> bytes:
        data, self.ahead = self.peek(size)[:size], self.ahead[size:]
        self.position += len(data)
        return data

    def readinto(self, buffer: Any) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def open_input(path: Path) -> Iterator[Input]:
    try:
        file = nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb")
    except OSError as error:
        raise DumpError(error.strerror) from None
    with file as opened:
        yield Input(opened, path)


def pieces(source: Input, jobs: int) -> Generator[Piece, None, None]:
    """Tell the compression from the first bytes, since the names of parts do not show it."""
    start = source.peek(4)
    if not start:
        raise DumpError("the file is empty")
    if kind := _UNSUPPORTED.get(start[:4]):
        raise DumpError(f"{kind} is not supported; decompress it, or pipe it in as -")
    if start.startswith(b"BZh"):
        yield from _bz2_pieces(source, jobs)
    elif start.startswith(b"\x1f\x8b"):
        yield from _gzip_pieces(source)
    else:
        while data := source.read(_CHUNK_BYTES):
            yield Piece(data)


def _gzip_pieces(source: Input) -> Iterator[Piece]:
    parts: list[bytes] = []
    size = 0
    try:
        with gzip.open(source) as file:
            while part := file.read1(_CHUNK_BYTES):
                parts.append(part)
                if (size := size + len(part)) >= _CHUNK_BYTES:
                    yield Piece(b"".join(parts))
                    parts, size = [], 0
        yield Piece(b"".join(parts))
    except EOFError:
        yield Piece(b"".join(parts), cut=True)
    except (gzip.BadGzipFile, zlib.error) as error:
        raise DumpError(f"corrupt gzip data ({error})") from None


def _bz2_pieces(source: Input, jobs: int) -> Iterator[Piece]:
    size = 1  # the header's stream goes alone, because workers cannot start without it
    while source.peek(1):
        boundary = _STREAM_START.search(source.peek(size + 2**18), size) or _STREAM_START.search(
            source.peek(size + _LONGEST_STREAM), size
        )
        if boundary:
            yield Piece(source.read(boundary.start()), compressed=True)
        elif source.position and len(source.ahead) < size + _LONGEST_STREAM:
            yield Piece(source.read(len(source.ahead)), compressed=True)
        else:
            yield from _decode_one_stream(source, jobs)
            return
        size = _RUN_BYTES


def _decode_one_stream(source: Input, jobs: int) -> Iterator[Piece]:
    import indexed_bzip2

    whole_file = source.position == 0 and source.path != STDIN and source.path.is_file()
    with indexed_bzip2.open(
        str(source.path) if whole_file else source, parallelization=jobs if whole_file else 1
    ) as file:
        for piece in _decoded(file):
            if whole_file and not piece.cut:
                source.position = file.tell_compressed() // 8
            yield piece


def decode_run(piece: Piece) -> Piece:
    if not piece.compressed:
        return piece
    import indexed_bzip2

    parts, size = [], 0
    with indexed_bzip2.open(io.BytesIO(piece.data), parallelization=1) as file:
        for part in _decoded(file):
            parts.append(part.data)
            if (size := size + len(part.data)) > MAX_DECODED_RUN:
                raise DumpError(
                    f"a bz2 stream expands past the limit of {MAX_DECODED_RUN >> 20} MB"
                )
            if part.cut:
                return Piece(b"".join(parts), cut=True)
        # The decoder takes a damaged stream header for the end of the file.
        if piece.data[file.tell_compressed() // 8 :].strip(b"\0\r\n"):
            raise DumpError("corrupt bz2 data (a stream header is damaged)")
    return Piece(b"".join(parts))


def _decoded(file: Any) -> Iterator[Piece]:
    while True:
        buffer = bytearray(_CHUNK_BYTES)
        try:
            size = file.raw.readinto(buffer)
        except Exception as error:  # the decoder raises whichever type its C++ exception maps to
            if not re.search("end of file|truncated|not enough", str(error), re.IGNORECASE):
                raise DumpError(f"corrupt bz2 data ({str(error)[:100]})") from None
            # The whole blocks before the cut are in the buffer, and XML holds no NUL.
            yield Piece(bytes(buffer.rstrip(b"\0")), cut=True)
            return
        if not size:
            return
        yield Piece(bytes(memoryview(buffer)[:size]))
