"""Train the bundled recognizer, or cross-validate it.

    python training/recognizer.py DATA [--folds N]      (needs `kotolex build-wordnet` first)

Each pair is seen twice, with nothing built and with WordNet and a small Wikipedia lexicon, so
that the model is right either way. Each style of text gets a classifier, and a gate that knows it.
No test split and no evaluation-only set is read.
"""

import argparse
import random
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import linear
from generated_pairs import extracts, generated_pairs

from kotolex import build, read_dataset
from kotolex.resources.sources import READY_SOURCES, SOURCES
from kotolex.rte.default.conflicts import CONFLICTS
from kotolex.rte.default.styles import STYLES, gate_file, letter_pairs, model_file, style_of
from kotolex.rte.evaluation import fold_numbers
from kotolex.rte.labels import NON_ENTAILMENT, entails
from kotolex.rte.model import BUNDLED, save_model
from kotolex.rte.scorer import Scorer
from kotolex.rte.systems import Extractor
from kotolex.rte.training import fit

CONDITIONS = {"nothing built": READY_SOURCES, "all built": SOURCES}
PROSE, CAUTION = ("model-written", "claims"), 1.8
VETO = -12.0
GATE_PRECISION = 0.99
STYLE_OF_CORPUS = {
    **dict.fromkeys(("JNLI valid", "JNLI train", "JNLI-Neg", "captions"), "photo-captions"),
    **dict.fromkeys(("JSICK train", "JaNLI train"), "simple-scenes"),
}
SHARE_IN_PROSE = {"JSICK train": 0.25, "JaNLI train": 1.0, "JNLI valid": 0.25}
"""The classifier for prose also meets whatever short sentences the gates are not sure of."""
MADE_UP = {"captions": {"training: a model-written caption": 1.0}}
"""These are tidier than people's. With a mark of their own they teach words, but not that."""


class Row(NamedTuple):
    corpus: str
    condition: str
    features: dict
    label: str
    group: str
    weight: float


def corpora(data):
    """Return each corpus with its weight. The template-made ones are sampled, lest they swamp."""
    rte, rng = data / "rte", random.Random(0)
    janli = rng.sample(read_dataset(rte / "janli/janli.tsv", split="train"), 3000)
    jnli_neg = read_dataset(rte / "jnli-neg/jnli-neg-train-v1.1.jsonl")
    claims = read_dataset(sorted(Path(__file__).parent.glob("labels/claims-*.tsv")))
    return {
        "JSICK train": (read_dataset(rte / "jsick/train.tsv"), 3.0),
        "JNLI valid": (read_dataset(rte / "jnli/valid-v1.3.json"), 2.5),
        "JNLI train": ([e for e in jnli_neg if e.category == "original"], 2.5),
        "JNLI-Neg": ([e for e in jnli_neg if e.category != "original"], 0.15),
        # JaNLI does not say why a pair fails. Neutral claims the least.
        "JaNLI train": (
            [e._replace(label="neutral") if e.label == NON_ENTAILMENT else e for e in janli],
            0.4,
        ),
        "model-written": (read_dataset(Path(__file__).parent / "labels/entailment.tsv"), 1.5),
        "captions": (read_dataset(Path(__file__).parent / "labels/captions.tsv"), 1.5),
        "claims": (claims, 1.5),
        "extracts": (list(extracts(claims)), 1.0),
        "rule-generated": (generated_pairs(data), 0.3),
    }


def caution(corpus, label):
    """In prose, a claim wrongly accepted costs more than one wrongly refused."""
    return CAUTION if corpus in PROSE and not entails(label) else 1


def condition_rows(condition, db, sets):
    extractor = Extractor("default", db, CONDITIONS[condition])
    return [
        Row(
            name,
            condition,
            features | MADE_UP.get(name, {}),
            example.label,
            example.question or example.premise,
            weight * caution(name, example.label) / len(CONDITIONS),
        )
        for name, (examples, weight) in sets.items()
        for example, (_, features) in zip(examples, extractor(e[:2] for e in examples), strict=True)
    ], extractor.resources()


def train_gates(sets):
    examples = [(e, name) for name, (examples, _) in sets.items() for e in examples]
    rows = [letter_pairs(e.premise, e.hypothesis) for e, _ in examples]
    for style in STYLES:
        labels = [STYLE_OF_CORPUS.get(name) == style for _, name in examples]
        groups = [e.premise for e, _ in examples]
        linear.fit(gate_file(style), rows, labels, groups, GATE_PRECISION, least_examples=60)


def all_rows(data, sets):
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(2) as pool:
        db = build(data / "jawiki/leads-20260501.xml.bz2", Path(folder, "leads.db"), jobs=1).path
        (bare, _), (full, resources) = pool.map(condition_rows, CONDITIONS, [db] * 2, [sets] * 2)
    return bare + full, resources


def rows_for(style, rows):
    own = [row for row in rows if STYLE_OF_CORPUS.get(row.corpus) == style]
    return own + [
        row._replace(weight=row.weight * SHARE_IN_PROSE[row.corpus])
        for row in rows
        if style is None and row.corpus in SHARE_IN_PROSE
    ]


def train(rows):
    columns = zip(*((r.features, r.label, r.group, r.weight) for r in rows), strict=True)
    classifier = fit("boosted", *columns)
    # These are logic, so no weight of evidence may outvote them.
    for name in CONFLICTS:
        weights = classifier["weights"].setdefault(name, [0.0] * len(classifier["labels"]))
        weights[classifier["labels"].index("entailment")] += VETO
    return classifier


def cross_validate(rows, folds):
    numbers = fold_numbers([row.group for row in rows], folds, seed=0)
    total, right, right_two_way = Counter(), Counter(), Counter()
    for fold in range(folds):
        seen = [row for row, n in zip(rows, numbers, strict=True) if n != fold]
        scorers = {style: Scorer(train(rows_for(style, seen))) for style in (None, *STYLES)}
        for row in (row for row, n in zip(rows, numbers, strict=True) if n == fold):
            odds = scorers[style_of(row.features)].probabilities(row.features)
            label = max(odds, key=odds.get)
            total[row[:2]] += 1
            right[row[:2]] += label == row.label
            right_two_way[row[:2]] += entails(label) == entails(row.label)
    for key in sorted(total):
        print(
            *key,
            f"accuracy {right[key] / total[key]:.3f}",
            f"two-way {right_two_way[key] / total[key]:.3f}",
            sep="\t",
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--folds", type=int, help="cross-validate by premise instead of training")
    args = parser.parse_args()
    sets = corpora(args.data)
    train_gates(sets)
    rows, resources = all_rows(args.data, sets)
    if args.folds:
        cross_validate(rows, args.folds)
        return
    for style in (None, *STYLES):
        own = rows_for(style, rows)
        model = {
            "system": "default",
            "bins": 0,
            "classifier": train(own),
            "resources": resources,
            "trained_on": Counter(row.corpus for row in own if row.condition == "nothing built"),
        }
        save_model(model, model_file(style) if style else BUNDLED)


if __name__ == "__main__":
    main()
