"""Reproduce the tables of Muramatsu et al. (2010) and Shima et al. (2011), as Markdown.

    python benchmarks/papers.py DATA WORK_FOLDER      (needs the syntax extra and `build-wordnet`)

NTCIR RITE's own data is not public, so JSICK's training set and the Kyoto set stand in for it.
"""

import sys
from collections import Counter
from functools import cache
from pathlib import Path

from measuring import row

import kotolex
from kotolex import EntailmentClassifier, evaluate, read_dataset
from kotolex.rte.systems import Extractor

# Their Table 2, as CWS in percent: closed then open, each with true = ◎, ○, both.
MURAMATSU = {
    "bleu": (53.0, 57.9, 62.1, 39.0, 60.2, 59.3),
    "mi": (55.9, 52.9, 68.6, 53.4, 55.6, 67.4),
    "subpath": (54.5, 57.0, 61.8, 45.0, 59.7, 61.1),
    "muramatsu": (51.4, 61.2, 63.5, 49.9, 61.9, 64.1),
}
# Their accuracies in percent on BC and EXAM, and their counts on BC for Y and N.
FIRED = {
    "polarity": "30 / 44",
    "quote": "3 / 19",
    "quantification": "2 / 11",
    "morpheme diff": "15 / 8",
}
ABLATION = {
    "morpheme overlap": "61.0 / 59.1", "be overlap": "54.2 / 68.9", "quote": "61.4 / 68.7",
    "polarity": "59.8 / 68.7", "quantification": "62.2 / 68.9", "morpheme diff": "57.2 / 68.7",
}  # fmt: skip
CLASSIFIERS = {
    "tree": "57.6 / 66.9", "perceptron": "59.4 / 68.5",
    "maxent": "58.8 / 69.5", "bayes": "57.0 / 68.7",
    "svm": "62.6 / 68.9", "svm-rbf": "62.6 / 68.7",
    "svm-poly": "61.4 / 68.9", "svm-sigmoid": "62.6 / 68.9",
    "averaged-perceptron": "59.6 / 70.1",
}  # fmt: skip
RUNS = {"be": "57.6 / 61.1", "voting": "61.2 / 67.5", "lti": "62.6 / 69.5"}


def remember_features():
    """The tables ask for the same features dozens of times."""
    extract, known = Extractor.__call__, {}

    def remembered(self, texts):
        texts, setting = list(texts), (self.name, self.bins, self.aligner.sources)
        new = [pair for pair in dict.fromkeys(texts) if (setting, pair) not in known]
        known.update(
            ((setting, pair), result) for pair, result in zip(new, extract(self, new), strict=True)
        )
        return (known[setting, pair] for pair in texts)

    Extractor.__call__ = remembered


def heading(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def percents(scores, *names):
    return " / ".join(f"{100 * scores[name]:.1f}" for name in names or ("accuracy", "macro_f1"))


def muramatsu_tables(kyoto, system):
    subsets = [[e for e in kyoto if e.written_label not in dropped] for dropped in ("○", "◎", "")]
    columns = [
        f"{test}, true = {true}" for test in ("closed", "open") for true in ("◎", "○", "both")
    ]
    heading("Muramatsu Table 2: CWS (theirs) / macro-F1", "system", *columns)
    for name, theirs in MURAMATSU.items():
        results = [evaluate(data, system(name), train=data) for data in subsets]
        results += [evaluate(data, system(name), folds=10) for data in subsets]
        row(
            name,
            *(
                f"{percents(r, 'cws')} ({t}) / {percents(r, 'macro_f1')}"
                for r, t in zip(results, theirs, strict=True)
            ),
        )
    shares = [sum(e.label == "entailment" for e in data) / len(data) for data in subsets * 2]
    row("always yes", *(f"{100 * share:.1f} / {100 * share / (1 + share):.1f}" for share in shares))


def shima_tables(sets, system):
    @cache
    def results(name="lti", ablate=False, **options):
        return [
            evaluate(data, system(name, **options), folds=5, binary=True, ablate=ablate)
            for data in sets.values()
        ]

    columns = (*sets, "theirs, BC / EXAM")
    heading("Shima Table 2: times fired on Y / N", "feature", *sets, "theirs, BC")
    fired = [
        Counter(
            (name, e.label == "entailment")
            for e, (_, features) in zip(
                data, system("lti").make_extractor()(e[:2] for e in data), strict=True
            )
            for name in FIRED
            if features[name]
        )
        for data in sets.values()
    ]
    for name, theirs in FIRED.items():
        row(name, *(f"{counts[name, True]} / {counts[name, False]}" for counts in fired), theirs)
    heading("Shima Tables 4 and 5: ablation and binning", "features", *columns)
    row("all", *map(percents, results(ablate=True)), CLASSIFIERS["svm"])
    for name, theirs in ABLATION.items():
        row(
            f"without {name}",
            *(percents(result["ablation"][name]) for result in results(ablate=True)),
            theirs,
        )
    row("all, not binned", *map(percents, results(bins=0)), "56.0 / 69.9")
    heading("Shima Table 6: across domains", "trained on", *(f"tested on {name}" for name in sets))
    for index, (name, train) in enumerate(sets.items()):
        across = [evaluate(data, system("lti"), train=train, binary=True) for data in sets.values()]
        across[index] = results()[index]
        row(name, *map(percents, across))
    heading("Shima Table 7: classifiers", "classifier", *columns)
    for name, theirs in CLASSIFIERS.items():
        row(name, *map(percents, results(classifier=name)), theirs)
    heading("Shima Table 8: the three runs", "system", *columns)
    for name, theirs in RUNS.items():
        row(name, *map(percents, results(name)), theirs)
    row("majority", *(percents(result["majority_baseline"]) for result in results()), "")
    heading("What each lexical source adds to lti", "sources", *sets)
    for sources in (
        (),
        ("wordnet",),
        ("redirects",),
        ("hyponyms",),
        ("wordnet", "redirects", "hyponyms"),
    ):
        row(", ".join(sources) or "none", *map(percents, results(sources=sources)))


def main(data, work):
    dumps = [data / f"jawiki/{name}.xml.bz2" for name in ("leads-20260501", "jawiki-20250801-head")]
    db = kotolex.build(dumps, work / "papers.db", replace=True).path
    kotolex.build_cooccurrence(dumps, db, replace=True)
    remember_features()

    def system(name, **options):
        return EntailmentClassifier(name, db=db, **options)

    kyoto = read_dataset(data / "rte/kyoto/entail_evaluation_set.txt")
    print("RITE's own data is not public. Shima's tables give accuracy / macro-F1 in five folds.")
    muramatsu_tables(kyoto, system)
    shima_tables({"JSICK": read_dataset(data / "rte/jsick/train.tsv"), "Kyoto": kyoto}, system)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
