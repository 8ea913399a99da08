"""Reading the model-labelled files."""

from pathlib import Path

LABELS = Path(__file__).parent / "labels"
SAMPLES = Path(__file__).parent.parent / "benchmarks" / "samples"


def table(path):
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:]]


def pairs(path):
    """Return each pair with whether it is right, less those that the labeller did not know."""
    return [(a, b, label != "no") for a, b, label, *_ in table(path) if label != "unknown"]


def redirect_pairs():
    return [pair for path in sorted(LABELS.glob("redirects-*.tsv")) for pair in pairs(path)]


def common_pairs():
    return [
        (word, other, are_synonyms)
        for path in sorted(LABELS.glob("common-pairs-*.tsv"))
        for word, synonyms, others in table(path)
        for listed, are_synonyms in ((synonyms, True), (others, False))
        for other in listed.split("|")
        if other
    ]
