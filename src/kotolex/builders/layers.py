"""The lexicon's layers: their record, and when one may replace another."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypedDict

from kotolex import __version__
from kotolex.builders.draft import draft_of
from kotolex.builders.dump.parts import part_named
from kotolex.builders.dump.reader import DumpRecord
from kotolex.builders.merging import merge_layers
from kotolex.resources.errors import StoreError
from kotolex.resources.store.connections import LEXICON, has_content
from kotolex.resources.store.lexicon import Lexicon
from kotolex.resources.store.schema import create_table


class BuildOptions(TypedDict, total=False):
    """The keywords that every lexicon builder takes."""

    jobs: int | None
    """Worker processes; by default one for each core."""
    allow_partial: bool
    """Keep the complete pages of a cut dump."""
    replace: bool
    """Replace a layer even with a partial or much smaller one."""
    progress: bool


@dataclass
class LayerReport:
    """What a build put in one layer, and what it left out."""

    name: str
    rows: int = 0
    kept: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)

    def summary(self) -> dict[str, dict[str, int]]:
        counts = {"kept": self.kept, "skipped": self.skipped}
        return {name: dict(sorted((+counter).items())) for name, counter in counts.items()}


@dataclass
class BuildReport:
    """What a build read, and the layers that it wrote to ``path``."""

    path: Path
    dumps: list[DumpRecord]
    layers: list[LayerReport]

    def to_dict(self) -> dict[str, Any]:
        return {
            "db": str(self.path),
            "dumps": [asdict(dump) for dump in self.dumps],
            "layers": {
                layer.name: {"rows": layer.rows, **layer.summary()} for layer in self.layers
            },
        }


@contextmanager
def new_layers(report: BuildReport, replace: bool) -> Iterator[sqlite3.Connection]:
    """Yield a draft to fill. The layers that ``report`` then lists take the old ones' places."""
    if report.path.is_file() and has_content(report.path):
        Lexicon(report.path).close()  # upgrades one of an earlier format

    def merge(connection: sqlite3.Connection) -> None:
        if not replace:
            _refuse_losses(connection, report)
        merge_layers(connection, report.path)

    with draft_of(report.path, LEXICON, merge) as connection:
        yield connection
        create_table(connection, "layers")
        for layer in report.layers:
            record = _record(layer, report.dumps)
            marks = ", ".join(f":{column}" for column in record)
            connection.execute(f"INSERT INTO layers VALUES ({marks})", record)


def _record(layer: LayerReport, dumps: list[DumpRecord]) -> dict[str, Any]:
    ids = [i for dump in dumps for i in (dump.first_page_id, dump.last_page_id) if i is not None]
    return {
        "name": layer.name,
        "built": datetime.now(UTC).isoformat(timespec="seconds"),
        "kotolex": __version__,
        "dumps": json.dumps([asdict(dump) for dump in dumps]),
        "partial": int(any(dump.partial for dump in dumps)),
        "pages": sum(dump.pages for dump in dumps),
        "rows": layer.rows,
        "first_page_id": min(ids, default=0),
        "last_page_id": max(ids, default=0),
        "summary": json.dumps(layer.summary(), ensure_ascii=False),
    }


def _refuse_losses(connection: sqlite3.Connection, report: BuildReport) -> None:
    import sqlite_utils

    database = sqlite_utils.Database(connection, execute_plugins=False)
    old = {row["name"]: row for row in database.query("SELECT * FROM main.layers")}
    for layer in report.layers:
        if layer.name in old and (loss := _loss(old[layer.name], _record(layer, report.dumps))):
            raise StoreError(
                f"{report.path}: the {layer.name} layer was not replaced, because the new one "
                f"{loss}. Pass --replace if you mean it"
            )


def _loss(old: dict[str, Any], new: dict[str, Any]) -> str | None:
    """Say why the new layer looks like a mistake that would lose data."""
    if not old["rows"]:
        return None
    if new["partial"]:
        return "comes from a partial dump"
    for measure in ("pages", "rows"):
        if new[measure] * 2 < old[measure]:
            return f"is much smaller ({new[measure]:,} {measure} against {old[measure]:,})"
    old_files, new_files = (
        {dump["file"] for dump in json.loads(row["dumps"])} for row in (old, new)
    )
    other_ids = (
        new["first_page_id"] > old["last_page_id"] or new["last_page_id"] < old["first_page_id"]
    )
    if other_ids or _parts_of(old_files - new_files) & _parts_of(new_files):
        return "comes from another part of the dump; give all the parts in one command"
    return None


def _parts_of(files: set[str]) -> set[str]:
    return {part.series for file in files if (part := part_named(file))}
