"""The lexicon's layers: their tables, their record, and when one may replace another."""

import json
import re
import sqlite3
from collections import Counter
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from kotolex import __version__
from kotolex.builders.dump.reader import DumpRecord
from kotolex.resources.errors import StoreError

if TYPE_CHECKING:
    import sqlite_utils

_PART = re.compile(r"(.+?)(?:-pages-articles(?:-multistream)?\d+\.xml|-p\d+p\d+)")


class BuildOptions(TypedDict, total=False):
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


def tables(connection: sqlite3.Connection) -> "sqlite_utils.Database":
    import sqlite_utils

    return sqlite_utils.Database(connection, execute_plugins=False)


def create_table(
    connection: sqlite3.Connection, name: str, columns: dict[str, type], key: tuple[str, ...] = ()
) -> None:
    """Replace a table. One with a ``key`` is stored in key order, so a look-up is one search."""
    database = tables(connection)
    database.table(name).drop(ignore=True)
    sql = database.create_table_sql(name, columns, pk=key or None, not_null=set(columns))
    connection.execute(sql.rstrip("; \n") + (" WITHOUT ROWID" if key else ""))


def create_index(connection: sqlite3.Connection, table: str, *columns: str) -> None:
    tables(connection).table(table).create_index(columns)


def record_layers(connection: sqlite3.Connection, report: BuildReport, replace: bool) -> None:
    ids = [i for d in report.dumps for i in (d.first_page_id, d.last_page_id) if i is not None]
    layers = tables(connection).table("layers")
    old = {row["name"]: row for row in layers.rows}
    for layer in report.layers:
        new = {
            "name": layer.name,
            "built": datetime.now(UTC).isoformat(timespec="seconds"),
            "kotolex": __version__,
            "dumps": json.dumps([asdict(dump) for dump in report.dumps], ensure_ascii=False),
            "partial": int(any(dump.partial for dump in report.dumps)),
            "pages": sum(dump.pages for dump in report.dumps),
            "rows": layer.rows,
            "first_page_id": min(ids, default=0),
            "last_page_id": max(ids, default=0),
            "summary": json.dumps(layer.summary(), ensure_ascii=False),
        }
        if not replace and layer.name in old and (loss := _loss(old[layer.name], new)):
            raise StoreError(
                f"{report.path}: the {layer.name} layer was not replaced, because the new one "
                f"{loss}. Pass --replace if you mean it"
            )
        layers.insert(new, pk="name", replace=True)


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
    return {found[1] for file in files if (found := _PART.match(file))}
