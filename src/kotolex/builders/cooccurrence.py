"""The cooccurrence layer: how often two content words stand within seven tokens."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from kotolex.builders.dump.pages import Page
from kotolex.builders.dump.parts import whole_dump
from kotolex.builders.dump.reader import DumpReader, DumpRecord
from kotolex.builders.dump.streams import STDIN
from kotolex.builders.dump.titles import ARTICLE
from kotolex.builders.layers import (
    BuildReport,
    LayerReport,
    new_layers,
)
from kotolex.builders.wikitext.markup import prose
from kotolex.resources.errors import InputError
from kotolex.resources.files import input_files, read_lines
from kotolex.resources.home import PathArg, PathArgs, lexicon_path
from kotolex.resources.progress import progress_bar
from kotolex.resources.store.cooccurrence import COUNTED_POS, WINDOW
from kotolex.resources.store.schema import create_table
from kotolex.resources.text.morphology import morphemes, parts_of_speech, passages
from kotolex.resources.workers import Workers

Counts = tuple[Counter[str], Counter[str]]
"""Words, and pairs of words joined by a tab."""
_PAIRS_IN_MEMORY = 1_500_000
_PASSAGES_PER_TASK = 500
_DUMP_SIGNS = (b"BZh", b"\x1f\x8b", b"<mediawiki", b"<?xml")


def build_cooccurrence(
    inputs: PathArgs,
    db: PathArg | None = None,
    *,
    min_count: int = 1,
    encoding: str | None = None,
    jobs: int | None = None,
    allow_partial: bool = False,
    replace: bool = False,
    progress: bool = False,
) -> BuildReport:
    """Count over dumps or plain text files. Pairs seen under ``min_count`` times are not kept."""
    files = whole_dump(input_files(inputs), allow_partial)
    layer = LayerReport("cooccurrence")
    report = BuildReport(lexicon_path(db), [], [layer])
    with Workers(jobs) as workers, new_layers(report, replace) as connection:
        connection.execute("CREATE TABLE scratch.word_runs (word, count)")
        connection.execute("CREATE TABLE scratch.pair_runs (pair, count)")
        words, pairs = Counter[str](), Counter[str]()
        for source in files.paths:
            if _is_dump(source):
                one = files._replace(paths=[source])
                reader = DumpReader(one, workers, allow_partial, progress, report.dumps)
                batches = reader.map(_count_pages)
            else:
                batches = _count_file(source, encoding, workers, report.dumps, progress)
            for more_words, more_pairs in batches:
                words.update(more_words)
                pairs.update(more_pairs)
                if len(pairs) > _PAIRS_IN_MEMORY:
                    _spill(connection, words, pairs)
        _spill(connection, words, pairs)
        _write(connection, layer, min_count)
        if not layer.kept["distinct words"]:
            raise InputError(f"{', '.join(map(str, files.paths))}: holds no words to count")
    return report


def _is_dump(path: Path) -> bool:
    if path == STDIN or not path.is_file():
        return True  # only the dump reader takes a pipe
    with path.open("rb") as file:
        return file.read(100).lstrip(b"\xef\xbb\xbf \r\n").startswith(_DUMP_SIGNS)


def _count_file(
    path: Path, encoding: str | None, workers: Workers, records: list[DumpRecord], progress: bool
) -> Iterator[Counts]:
    records.append(DumpRecord(path.name, bytes=path.stat().st_size))
    parts = (passage for line in read_lines(path, encoding) for passage in passages(line))
    with progress_bar("counting", None, " words", progress) as advance:
        for words, pairs in workers.map(
            _count, iter(lambda: list(islice(parts, _PASSAGES_PER_TASK)), [])
        ):
            advance(words.total())
            yield words, pairs


def _count_pages(pages: list[Page]) -> Counts:
    articles = (page for page in pages if page.namespace == ARTICLE and not page.redirect)
    return _count(passage for page in articles for passage in passages("\n".join(prose(page.text))))


def _count(texts: Iterable[str]) -> Counts:
    counted = [pos[0] in COUNTED_POS for pos in parts_of_speech()]
    ends_sentence = [pos[1] == "句点" or pos[0] == "空白" for pos in parts_of_speech()]
    words, pairs = [], []
    for text in texts:
        window: list[tuple[int, str]] = []
        for index, morpheme in enumerate(morphemes(text)):
            pos = morpheme.part_of_speech_id()
            if counted[pos]:
                word = morpheme.normalized_form()
                window = [seen for seen in window if index - seen[0] < WINDOW]
                pairs += [
                    f"{other}\t{word}" if other < word else f"{word}\t{other}"
                    for _, other in window
                    if other != word
                ]
                window.append((index, word))
                words.append(word)
            elif ends_sentence[pos] and morpheme.raw_surface().strip(" 　"):
                window = []
    return Counter(words), Counter(pairs)


def _spill(connection: sqlite3.Connection, words: Counter[str], pairs: Counter[str]) -> None:
    for table, counts in (("word_runs", words), ("pair_runs", pairs)):
        connection.executemany(f"INSERT INTO {table} VALUES (?, ?)", counts.items())
        counts.clear()


def _write(connection: sqlite3.Connection, layer: LayerReport, min_count: int) -> None:
    create_table(connection, "word_counts")
    connection.execute(
        "INSERT INTO word_counts SELECT word, sum(count) FROM word_runs GROUP BY word"
    )
    create_table(connection, "pair_counts")
    layer.rows = connection.execute(
        """INSERT INTO pair_counts SELECT substr(pair, 1, instr(pair, char(9)) - 1),
            substr(pair, instr(pair, char(9)) + 1), sum(count)
        FROM pair_runs GROUP BY pair HAVING sum(count) >= ?""",
        (min_count,),
    ).rowcount
    distinct, total = connection.execute(
        "SELECT count(*), total(count) FROM word_counts"
    ).fetchone()
    layer.kept.update({"distinct words": distinct, "words": int(total), "pairs": layer.rows})
