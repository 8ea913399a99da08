"""Putting new layers into an existing lexicon, keeping all that is the user's."""

import sqlite3
from pathlib import Path

from kotolex.resources.errors import StoreError
from kotolex.resources.store.schema import LAYER_TABLES, LAYER_VIEWS, create_hyponyms_view

_INDEX_OF_FORMAT_1 = "index", "idx_hyponyms_hypernym_score"


def merge_layers(connection: sqlite3.Connection, path: Path) -> None:
    """Move the layers of the attached database ``new`` into ``main``, a copy of ``path``."""
    recorded = {name for (name,) in connection.execute("SELECT name FROM main.layers")}
    for (layer,) in connection.execute("SELECT name FROM new.layers").fetchall():
        tables = LAYER_TABLES[layer]
        for table in () if layer in recorded else (*tables, *LAYER_VIEWS.get(layer, ())):
            if _columns(connection, "main", table):
                raise StoreError(
                    f"{path}: the {layer} layer needs the name of your own table {table}. "
                    "Rename yours and build again; nothing was changed"
                )
        if layer == "hyponyms":
            tables = _make_way_for_hyponyms(connection)
        for table in tables:
            _refill(connection, table, path)
    _upsert(connection, "layers")


def _make_way_for_hyponyms(connection: sqlite3.Connection) -> tuple[str, ...]:
    """Return the tables to fill. A view cannot take a user's index or column, so a table stays."""
    if _definition(connection, "main", "hyponyms"):
        attached = _attached(connection, "main", "hyponyms").keys() - {_INDEX_OF_FORMAT_1}
        columns = [_columns(connection, schema, "hyponyms").keys() for schema in ("main", "new")]
        needed = (*LAYER_TABLES["hyponyms"], "hyponyms_ranked")
        taken = any(_columns(connection, "main", name) for name in needed)
        if attached or taken or columns[0] != columns[1]:
            return ("hyponyms",)
        connection.execute("DROP TABLE main.hyponyms")
    if not _columns(connection, "main", "hyponyms"):
        create_hyponyms_view(connection)
    return LAYER_TABLES["hyponyms"]


def _refill(connection: sqlite3.Connection, table: str, path: Path) -> None:
    """Indexes and triggers are set aside meanwhile, so that a million new rows fire none."""
    attached = _attached(connection, "new", table) | _attached(connection, "main", table)
    for kind, name in _attached(connection, "main", table):
        connection.execute(f"DROP {kind} main.{_quoted(name)}")
    ours = _columns(connection, "new", table)
    added = {
        name: default
        for name, default in _columns(connection, "main", table).items()
        if name not in ours
    }
    if _definition(connection, "main", table) is None:
        connection.execute(_definition(connection, "new", table) or "")
    if added:
        _delete_rows_that_are_gone(connection, table, added, path)
        _upsert(connection, table)
    else:
        names = ", ".join(map(_quoted, ours))
        connection.execute(f"DELETE FROM main.{table}")
        connection.execute(f"INSERT INTO main.{table} ({names}) SELECT * FROM new.{table}")
    for (kind, name), sql in attached.items():
        try:
            connection.execute(sql)
        except (sqlite3.IntegrityError, sqlite3.OperationalError) as error:
            raise StoreError(
                f"{path}: your {kind} {name} does not fit the new {table} table ({error}). "
                "Drop it and build again; nothing was changed"
            ) from None


def _delete_rows_that_are_gone(
    connection: sqlite3.Connection, table: str, added: dict[str, str | None], path: Path
) -> None:
    same_row = " AND ".join(f"kept.{name} = old.{name}" for name in _key(connection, table))
    gone = f"main.{table} AS old WHERE NOT EXISTS (SELECT 1 FROM new.{table} kept WHERE {same_row})"
    for name, default in added.items():
        filled = f"{_quoted(name)} IS NOT {default or 'NULL'}"
        if count := connection.execute(f"SELECT count(*) FROM {gone} AND {filled}").fetchone()[0]:
            raise StoreError(
                f"{path}: {count:,} rows of {table} have a value in your column {name}, and the "
                "new layer lacks those rows. Move the values to a table of your own and build "
                "again; nothing was changed"
            )
    connection.execute(f"DELETE FROM {gone}")


def _upsert(connection: sqlite3.Connection, table: str) -> None:
    names = list(map(_quoted, _columns(connection, "new", table)))
    updates = ", ".join(f"{name} = excluded.{name}" for name in names)
    connection.execute(
        f"""INSERT INTO main.{table} ({", ".join(names)}) SELECT * FROM new.{table} WHERE true
        ON CONFLICT ({", ".join(_key(connection, table))}) DO UPDATE SET {updates}"""
    )


def _columns(connection: sqlite3.Connection, schema: str, table: str) -> dict[str, str | None]:
    """Return each column's default, as SQL."""
    sql = "SELECT name, dflt_value FROM pragma_table_info(?, ?)"
    return dict(connection.execute(sql, (table, schema)))


def _key(connection: sqlite3.Connection, table: str) -> list[str]:
    sql = "SELECT name FROM pragma_table_info(?, 'main') WHERE pk ORDER BY pk"
    return [_quoted(name) for (name,) in connection.execute(sql, (table,))]


def _definition(connection: sqlite3.Connection, schema: str, table: str) -> str | None:
    sql = f"SELECT max(sql) FROM {schema}.sqlite_master WHERE type = 'table' AND name = ?"
    definition: str | None = connection.execute(sql, (table,)).fetchone()[0]
    return definition


def _attached(
    connection: sqlite3.Connection, schema: str, table: str
) -> dict[tuple[str, str], str]:
    """Return the SQL of a table's indexes and triggers, by kind and name."""
    sql = f"""SELECT type, name, sql FROM {schema}.sqlite_master
        WHERE type IN ('index', 'trigger') AND sql IS NOT NULL AND tbl_name COLLATE NOCASE IN (
            SELECT name FROM {schema}.sqlite_master WHERE type = 'table' AND name = ?)"""
    return {(kind, name): text for kind, name, text in connection.execute(sql, (table,))}


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
