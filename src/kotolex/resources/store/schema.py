"""Making the tables that ``schema.sql`` declares."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

LAYER_TABLES = {
    "redirects": ("redirects", "titles"),
    "hyponyms": ("hyponym_terms", "hyponym_links"),
    "aliases": ("aliases",),
    "cooccurrence": ("word_counts", "pair_counts"),
}
LAYER_VIEWS = {"hyponyms": ("hyponyms", "hyponyms_ranked")}
_SCHEMA = Path(__file__).with_name("schema.sql")


def create_table(connection: sqlite3.Connection, table: str) -> None:
    _run(connection, rf"CREATE TABLE {table} ")


@contextmanager
def filling(connection: sqlite3.Connection, table: str) -> Iterator[None]:
    """Make a table, and index it once it is full, which is faster than doing so row by row."""
    create_table(connection, table)
    yield
    _run(connection, rf"CREATE (?:UNIQUE )?INDEX \w+ ON {table} ")


def create_hyponyms_view(connection: sqlite3.Connection) -> None:
    _run(connection, "CREATE (?:VIEW|TRIGGER) hyponyms")


def _run(connection: sqlite3.Connection, start: str) -> None:
    """In the file, an empty line ends each statement."""
    for statement in re.findall(
        rf"(?ms)^{start}.*?;$(?!\n[^\n])", _SCHEMA.read_text(encoding="utf-8")
    ):
        connection.execute(statement)
