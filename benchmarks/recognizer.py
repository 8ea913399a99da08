"""Measure the frozen recognizer on the test splits. Do not tune on what this prints.

python benchmarks/recognizer.py DATA WORK_FOLDER      (needs `kotolex build-wordnet` first)
"""

import sys
from pathlib import Path

from measuring import row

import kotolex
from kotolex import Aligner, EntailmentClassifier, Recognizer, evaluate, read_dataset
from kotolex.resources.sources import READY_SOURCES


def show(name, result):
    low, high = result["intervals"]["accuracy"]
    gap = (
        sum(outcome.confidence for outcome in result.outcomes) / result["pairs"]
        - result["accuracy"]
    )
    row(
        name,
        f"{result['accuracy']:.1%}",
        f"{low:.1%} to {high:.1%}",
        f"{result['macro_f1']:.1%}",
        f"{gap:+.1%}",
    )


def main(data, work):
    rte = data / "rte"
    db = kotolex.build(data / "jawiki/leads-20260501.xml.bz2", work / "leads.db", replace=True).path
    test, fresh = (
        read_dataset(rte / "jsick/test.tsv"),
        read_dataset(Path(__file__).parent / "samples/entailment.tsv"),
    )
    row("setting", "accuracy", "95% interval", "macro-F1", "confidence less accuracy")
    row(*["---"] * 5)
    for built, aligner in (
        ("nothing built", Aligner(sources=READY_SOURCES)),
        ("all built", Aligner(db)),
    ):
        show(f"bundled, {built}: JSICK test", evaluate(test, Recognizer(aligner=aligner)))
        show(
            f"bundled, {built}: 100 fresh pairs, two-way",
            evaluate(fresh, Recognizer(aligner=aligner), binary=True),
        )
    system = EntailmentClassifier(sources=[*READY_SOURCES, "wordnet"])
    show(
        "trained on JSICK alone, with WordNet: JSICK test",
        evaluate(test, system, train=read_dataset(rte / "jsick/train.tsv")),
    )
    show(
        "Kyoto, ten folds by premise, with WordNet",
        evaluate(read_dataset(rte / "kyoto/entail_evaluation_set.txt"), system, folds=10),
    )
    show(
        "JaNLI, four folds by phenomenon, with WordNet",
        evaluate(read_dataset(rte / "janli/janli.tsv"), system, folds=4, group_by="category"),
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
