"""What people would use instead. Those that are not installed give None."""

import sys
from collections import defaultdict
from itertools import product

MWXML = [
    sys.executable,
    "-c",
    "import bz2, sys, mwxml; dump = mwxml.Dump.from_file(bz2.open(sys.argv[1]));"
    "print(sum(bool(page.redirect) for page in dump))",
]
DECOMPRESSION = [
    sys.executable,
    "-c",
    "import indexed_bzip2, sys\n"
    "with indexed_bzip2.open(sys.argv[1], parallelization=0) as file:\n"
    "    while file.read(2**21): pass",
]
WIKIEXTRACTOR = [
    sys.executable,
    "-m",
    "wikiextractor.WikiExtractor",
    "--no-templates",
    "-q",
    "-o",
    "-",
]
TRANSFORMER = "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli"


def sudachi_match():
    """Token by token: the same normalised form, or a shared synonym group."""
    from sudachipy import Dictionary

    tokenize = Dictionary().create().tokenize

    def match(a, b):
        left, right = tokenize(a), tokenize(b)
        return len(left) == len(right) and all(
            x.normalized_form() == y.normalized_form()
            or set(x.synonym_group_ids()) & set(y.synonym_group_ids())
            for x, y in zip(left, right, strict=True)
        )

    return match


def _normalizer():
    from sudachipy import Dictionary

    tokenize = Dictionary().create().tokenize
    return lambda text: "".join(word.normalized_form() for word in tokenize(text))


def sudachi_forms():
    normal = _normalizer()
    return lambda a, b: normal(a) == normal(b)


def sudachi_file(path):
    """The same normalised form, or a shared group of the synonym file whose flags allow it."""
    normal, groups = _normalizer(), defaultdict(set)
    for cells in (line.split(",") for line in path.read_text(encoding="utf-8").splitlines()):
        if len(cells) > 8 and cells[2] != "2":
            groups[normal(cells[8])].add(cells[0])
    return lambda a, b: normal(a) == normal(b) or bool(groups[normal(a)] & groups[normal(b)])


def nearest_by_cdist(left, right):
    """On every core, in blocks that fit in memory."""
    import numpy as np
    from rapidfuzz import fuzz, process

    return [
        process.cdist(
            left[start : start + 2000], right, scorer=fuzz.ratio, dtype=np.uint8, workers=-1
        ).argmax(axis=1)
        for start in range(0, len(left), 2000)
    ]


def wn_wu_palmer(data, folder):
    import wn
    import wn.similarity

    wn.config.data_directory = folder / "wn"
    for language in ("en", "ja"):
        if not wn.lexicons(lexicon=f"omw-{language}:2.0"):
            wn.add(data / f"wordnet/omw-{language}-2.0.xml.xz", progress_handler=None)
    wordnet = wn.Wordnet("omw-ja:2.0", normalizer=None)

    def senses(word, pos):
        stem = word.removesuffix("する")
        return [
            s
            for form in {word, f"{word}+する", *[f"{stem}+する"] * (stem != word)}
            for s in wordnet.synsets(form, pos)
        ]

    def wu_palmer(a, b):
        pairs = (pair for pos in "nvar" for pair in product(senses(a, pos), senses(b, pos)))
        return max((wn.similarity.wup(x, y, simulate_root=True) for x, y in pairs), default=0.0)

    return wu_palmer


def nltk_wu_palmer():
    """Needs NLTK's wordnet and Open Multilingual Wordnet corpora."""
    try:
        from nltk.corpus import wordnet

        wordnet.synsets("犬", lang="jpn")
    except (ImportError, LookupError):
        return None

    def wu_palmer(a, b):
        left, right = (
            wordnet.synsets(word.replace("する", "+する"), lang="jpn") for word in (a, b)
        )
        return max(
            (x.wup_similarity(y) or 0 for x, y in product(left, right) if x.pos() == y.pos()),
            default=0.0,
        )

    return wu_palmer


def transformer():
    """Needs torch, transformers and a download, so it is not part of any test."""
    try:
        from transformers import pipeline
    except ImportError:
        return None
    classify = pipeline("text-classification", TRANSFORMER, device="cpu", dtype="float32")
    return lambda pairs: classify([{"text": p, "text_pair": h} for p, h in pairs], batch_size=16)
