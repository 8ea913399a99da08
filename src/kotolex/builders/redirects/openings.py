"""Keeping each article's opening until it is known whether a redirect needs it.

They are most of what a worker takes from a dump, so it writes them to a file of its own instead of
sending them to the parent.
"""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import accumulate, repeat
from pathlib import Path
from typing import BinaryIO

Place = tuple[int, int, int]
"""The number of the file, and where in it an opening starts and ends."""


def put_aside(folder: Path, openings: list[bytes]) -> list[Place]:
    number = os.getpid()
    with _path(folder, number).open("ab") as file:
        bounds = list(accumulate(map(len, openings), initial=file.tell()))
        file.write(b"".join(openings))
    return list(zip(repeat(number), bounds, bounds[1:], strict=False))


def fetch(folder: Path, places: list[Place | None]) -> Iterator[bytes]:
    with ExitStack() as stack:
        files: dict[int, BinaryIO] = {}
        for place in places:
            if place is None:
                yield b""
                continue
            number, start, end = place
            if number not in files:
                files[number] = stack.enter_context(_path(folder, number).open("rb", buffering=0))
            files[number].seek(start)
            yield files[number].read(end - start)


def _path(folder: Path, number: int) -> Path:
    return folder / f"openings-{number}"
