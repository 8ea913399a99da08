"""From what the user names (files, folders, patterns) to the files of one whole dump."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from kotolex.resources.errors import DumpError, InputError
from kotolex.resources.files import input_files
from kotolex.resources.home import PathArgs, as_paths

# jawiki-20260101-pages-articles2.xml-p114795p390428.bz2, or jawiki-2026-05-01-p1p2391393.xml.bz2
_LEGACY_PART = re.compile(r"(.+-pages-[a-z-]+)(\d+)\.xml(?:-p(\d+)p(\d+))?(?:\..*)?")
_MONTHLY_PART = re.compile(r"(.+)-()p(\d+)p(\d+)\.xml(?:\..*)?")
_WIKIMEDIA_NAME = re.compile(r"[a-z]+wiki-(?:\d{8}|latest|\d{4}-\d\d-\d\d)")
_DUMP_NAME = re.compile(r".+\.xml(?:-p\d+p\d+)?(?:\.bz2|\.gz)?", re.IGNORECASE)


class Part(NamedTuple):
    """What the name of one file of a split dump says."""

    series: str
    """What the names of all the parts start with."""
    first_id: int
    last_id: int
    number: int


class DumpFiles(NamedTuple):
    """The files to read, and those among them whose other parts are missing."""

    paths: list[Path]
    lacking_siblings: frozenset[Path] = frozenset()


def part_named(name: str) -> Part | None:
    if found := _LEGACY_PART.fullmatch(name) or _MONTHLY_PART.fullmatch(name):
        series, number, first_id, last_id = found.groups()
        return Part(series, int(first_id or 0), int(last_id or 0), int(number or 0))
    return None


def dump_paths(dumps: PathArgs) -> list[Path]:
    """A folder or a pattern stands for the dump files in it, parts in their order."""
    paths: list[Path] = []
    for given in as_paths(dumps):
        found = input_files(given)
        paths += found if found == [given] else _one_dump_among(found, given)
    if not paths:
        raise InputError("no dump was given")
    return paths


def _one_dump_among(files: list[Path], given: Path) -> list[Path]:
    dumps = [path for path in files if _DUMP_NAME.fullmatch(path.name)]
    if not dumps:
        raise DumpError(f"{given}: holds no dump (.xml, .xml.bz2 or .xml.gz)")
    parts = {path: part_named(path.name) or Part(path.name, 0, 0, 0) for path in dumps}
    runs = sorted({part.series for part in parts.values() if _WIKIMEDIA_NAME.match(part.series)})
    if len(runs) > 1:
        raise DumpError(f"{given}: holds several dumps ({', '.join(runs)}); name the one to read")
    return sorted(dumps, key=parts.__getitem__)


def whole_dump(paths: list[Path], allow_partial: bool) -> DumpFiles:
    """Refuse some parts of a split dump without the others."""
    series: dict[str, dict[Path, Part]] = defaultdict(dict)
    for path in paths:
        if part := part_named(path.name):
            series[part.series][path] = part
    lacking: set[Path] = set()
    for parts in series.values():
        if missing := _sibling_left_out(parts) or _gap(sorted(parts.values())):
            if not allow_partial:
                raise DumpError(
                    f"{next(iter(parts))}: one part of a split dump, but {missing}. Give all the "
                    "parts or their folder, or build from these alone with --allow-partial"
                )
            lacking.update(parts)
    return DumpFiles(paths, frozenset(lacking))


def _sibling_left_out(given: dict[Path, Part]) -> str | None:
    for path, part in given.items():
        for other in sorted(path.parent.iterdir()):
            sibling = part_named(other.name)
            if sibling and sibling.series == part.series and sibling not in given.values():
                state = "is still downloading" if other.suffix == ".part" else "was not given"
                return f"{other.name} {state}"
    return None


def _gap(parts: list[Part]) -> str | None:
    if not parts[0].last_id:
        absent = set(range(1, parts[-1].number)) - {part.number for part in parts}
        return f"part {min(absent)} is missing" if absent else None
    # Deleted pages leave small gaps between the ranges; a lost part leaves a large one.
    smallest = min(part.last_id - part.first_id + 1 for part in parts)
    reached = 0
    for part in parts:
        if 2 * (part.first_id - reached - 1) >= smallest:
            return f"the part with page ids {reached + 1} to {part.first_id - 1} is missing"
        reached = max(reached, part.last_id)
    return None
