"""Reading the synonym groups out of Sudachi's ``system.dic``, for which SudachiPy 0.6 has no call.

The file is a header, a grammar and a lexicon. Each word's record ends with its groups.
"""

import mmap
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_HEADER_BYTES = 272
_LEVELS_OF_POS = 6
_BYTES_OF_COSTS = 6
_SPLIT_LISTS = 3
_LONG_LENGTH = 0x80
"""A length with this bit set takes two bytes."""


class Headword(NamedTuple):
    """A headword with its synonym groups."""

    surface: str
    norm: str
    """Sudachi's normalised form."""
    groups: tuple[int, ...]


def dictionary_version(path: Path) -> str:
    """Name a dictionary by the time of its making, which its header records, and its size."""
    with path.open("rb") as file:
        _, made = struct.unpack("<QQ", file.read(16))
    return f"{made}-{path.stat().st_size}"


def headwords(path: Path, grouped_only: bool = True) -> Iterator[Headword]:
    """Yield the dictionary form of every word, or of those in a synonym group."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        for number, start in enumerate(_record_starts(data)):
            length_at = _after_text(data, start)
            norm_at = _read_length(data, length_at)[1] + 2  # two bytes name the part of speech
            lemma_at = _after_text(data, norm_at)
            groups_at = _after_text(data, lemma_at + 4)  # the reading
            for _ in range(_SPLIT_LISTS):
                groups_at += 1 + 4 * data[groups_at]
            wanted = data[groups_at] or not grouped_only
            if wanted and struct.unpack_from("<i", data, lemma_at)[0] in (-1, number):
                surface = _read_text(data, start)
                groups = struct.unpack_from(f"<{data[groups_at]}I", data, groups_at + 1)
                yield Headword(surface, _read_text(data, norm_at) or surface, groups)


def _record_starts(data: mmap.mmap) -> tuple[int, ...]:
    (parts_of_speech,) = struct.unpack_from("<H", data, _HEADER_BYTES)
    position = _HEADER_BYTES + 2
    for _ in range(parts_of_speech * _LEVELS_OF_POS):
        position = _after_text(data, position)
    left_ids, right_ids = struct.unpack_from("<HH", data, position)
    position += 4 + 2 * left_ids * right_ids
    (trie_cells,) = struct.unpack_from("<I", data, position)
    position += 4 + 4 * trie_cells
    (id_table_bytes,) = struct.unpack_from("<I", data, position)
    position += 4 + id_table_bytes
    (words,) = struct.unpack_from("<I", data, position)
    return struct.unpack_from(f"<{words}I", data, position + 4 + _BYTES_OF_COSTS * words)


def _read_length(data: mmap.mmap, position: int) -> tuple[int, int]:
    """Return a length, and the position after it."""
    first = data[position]
    if first < _LONG_LENGTH:
        return first, position + 1
    return (first - _LONG_LENGTH) * 256 + data[position + 1], position + 2


def _after_text(data: mmap.mmap, position: int) -> int:
    length, start = _read_length(data, position)
    return start + 2 * length


def _read_text(data: mmap.mmap, position: int) -> str:
    length, start = _read_length(data, position)
    return data[start : start + 2 * length].decode("utf-16-le")
