"""Measure the frozen recognizer on the test splits. Do not tune on what this prints.

python benchmarks/recognizer.py DATA WORK_FOLDER      (needs `kotolex build-wordnet` first)
"""

import sys
from pathlib import Path

from measuring import row, share

import kotolex
from kotolex import Aligner, EntailmentClassifier, Recognizer, evaluate, read_dataset
from kotolex.resources.sources import READY_SOURCES
from kotolex.resources.text.morphology import tokenize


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


def split_into_words(text):
    return " ".join(token.surface for token in tokenize(text))


def claims_and_spaces(built, recognizer, test):
    claims = read_dataset(Path(__file__).parent / "samples/claims.tsv")
    answers = [(e, p.entails) for e, p in zip(claims, recognizer.predict_many(claims), strict=True)]
    share(f"{built}: supported claims accepted", (a for e, a in answers if e.label == "entailment"))
    share(f"{built}: other claims refused", (not a for e, a in answers if e.label != "entailment"))
    share(
        f"{built}: claims that turn on direction",
        (a == (e.label == "entailment") for e, a in answers if e.category == "direction"),
    )
    spaced = recognizer.predict_many(tuple(map(split_into_words, e[:2])) for e in test)
    share(
        f"{built}: JSICK answers changed by spaces",
        (a.label != b.label for a, b in zip(recognizer.predict_many(test), spaced, strict=True)),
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
    recognizers = {
        "nothing built": Recognizer(aligner=Aligner(sources=READY_SOURCES)),
        "all built": Recognizer(db=db),
    }
    for built, recognizer in recognizers.items():
        show(f"bundled, {built}: JSICK test", evaluate(test, recognizer, jobs=None))
        show(f"bundled, {built}: 100 news pairs, two-way", evaluate(fresh, recognizer, binary=True))
    system = EntailmentClassifier(sources=[*READY_SOURCES, "wordnet"])
    show(
        "trained on JSICK alone, with WordNet: JSICK test",
        evaluate(test, system, train=read_dataset(rte / "jsick/train.tsv"), jobs=None),
    )
    show(
        "Kyoto, ten folds by premise, with WordNet",
        evaluate(read_dataset(rte / "kyoto/entail_evaluation_set.txt"), system, folds=10),
    )
    for built, recognizer in recognizers.items():
        claims_and_spaces(built, recognizer, test[::5])


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
