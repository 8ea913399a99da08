"""Match the pairs of the public sets, beside Sudachi's normalised forms and its synonym file.

python benchmarks/recall.py DATA      (needs `kotolex build-wordnet` first)
"""

import sys
from pathlib import Path

import peers
from measuring import row
from training_data import table

from kotolex import Aligner
from kotolex.resources.sources import READY_SOURCES


def pair_sets(gold):
    everyday = table(gold / "everyday.tsv")
    return {
        "JMdict spellings": table(gold / "spellings.tsv"),
        "NICT synonyms": table(gold / "synonyms.tsv"),
        "Everyday synonyms": [pair for pair in everyday if pair[2] == "same"],
        "Company names": [pair[1:] for pair in table(gold / "companies.tsv")],
        "Antonyms (false matches)": table(gold / "antonyms.tsv"),
        "Sound-alikes (false matches)": table(gold / "soundalikes.tsv"),
        "Everyday traps (false matches)": [pair for pair in everyday if pair[2] == "differ"],
    }


def main(data):
    matchers = {
        "Sudachi's forms": peers.sudachi_forms(),
        "with its synonym file": peers.sudachi_file(data / "terms/sudachi-synonyms.txt"),
        "kotolex": Aligner(sources=READY_SOURCES).match,
        "with WordNet": Aligner(sources=[*READY_SOURCES, "wordnet"]).match,
    }
    row("Pairs", "Count", *matchers)
    row(*["---"] * (2 + len(matchers)))
    for name, pairs in pair_sets(data / "gold").items():
        found = [sum(bool(match(*pair[:2])) for pair in pairs) for match in matchers.values()]
        row(name, f"{len(pairs):,}", *(f"{count / len(pairs):.1%}" for count in found))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
