"""Build from generated dumps of growing size, and time queries on each result.

python benchmarks/scale.py DATA WORK_FOLDER [MEGABYTES...]
"""

import os
import random
import sys
from pathlib import Path

import peers
from large_dump import generated_dump
from measuring import (
    KOTOLEX,
    command_seconds,
    rate,
    row,
    seconds,
    seconds_and_megabytes,
)

from kotolex import Aligner

PEERS = {
    "build-redirects": peers.MWXML,
    "build": [*peers.WIKIEXTRACTOR, "--processes", str(os.cpu_count())],
}


def query_figures(db):
    """Half the pairs are stored redirects and half are not. No pair is asked twice."""
    aligner, rng = Aligner(db), random.Random(0)
    stored = aligner.lexicon.rows("SELECT source, target FROM redirects")
    stored = rng.sample(stored, min(len(stored), 20_000))
    pairs = [(a, b if index % 2 else stored[index - 2][1]) for index, (a, b) in enumerate(stored)]
    figures = [
        rate(aligner.match, pairs),
        command_seconds(*KOTOLEX, "match", *pairs[1], "--db", db),
    ]
    return [
        *figures,
        1000 * seconds(aligner.hyponyms, "人物") if "hyponyms" in aligner.sources else "",
    ]


def main(data, work, sizes):
    os.environ["KOTOLEX_HOME"] = str(work / "empty")
    row(
        "XML, MB",
        "command",
        "s",
        "peer, s",
        "memory, MB",
        "lexicon, MB",
        "match, pairs/s",
        "`kotolex match`, s",
        "`hyponyms(人物)`, ms",
    )
    row(*["---"] * 9)
    for size in sizes:
        for command, peer in PEERS.items():
            db = work / f"{command}-{size}.db"
            db.unlink(missing_ok=True)
            dump = generated_dump(data, work, size)
            taken, memory = seconds_and_megabytes(
                *KOTOLEX, command, dump, "--db", db, interval=0.2 if size < 1000 else 1
            )
            row(
                f"{size:,}",
                command,
                taken,
                command_seconds(*peer, dump, runs=1),
                memory,
                db.stat().st_size / 2**20,
                *query_figures(db),
            )


if __name__ == "__main__":
    main(
        Path(sys.argv[1]),
        Path(sys.argv[2]),
        [int(size) for size in sys.argv[3:]] or [200, 2000],
    )
