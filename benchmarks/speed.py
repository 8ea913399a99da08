"""Time every feature through the API and the CLI, beside its peer where there is one.

python benchmarks/speed.py DATA WORK_FOLDER [--seed N] [--only builds,terms,...]
"""

import argparse
import os
import random
import sys
import unicodedata
from itertools import starmap
from pathlib import Path
from statistics import median

import peers
from large_dump import generated_dump
from measuring import (
    KOTOLEX,
    command_seconds,
    consume,
    rate,
    row,
    seconds,
    seconds_and_megabytes,
)
from training_data import full_articles

import kotolex
from kotolex import Aligner, Recognizer, WordNet, read_dataset
from kotolex.builders.wikitext.markup import prose
from kotolex.resources.sources import READY_SOURCES

PREMISE, HYPOTHESIS = "ソ連は1991年に崩壊した。", "ソビエト連邦は崩壊した。"


class Sweep:
    def __init__(self, data, work, seed):
        self.data, self.work, self.seed = data, work, seed
        self.rng = random.Random(seed)
        home = work / "home"
        os.environ["KOTOLEX_HOME"] = str(home)
        self.leads = self.data / "jawiki/leads-20260501.xml.bz2"
        kotolex.build(self.leads, replace=True)
        if not (home / "wordnet.db").exists():
            taken = seconds(kotolex.build_wordnet, sorted(self.data.glob("wordnet/*-2.0.xml.xz")))
            row("build-wordnet", "API", taken, "s", "", "", "")
        lines = (self.data / "jawiki/juman-redirects.tsv").read_text(encoding="utf-8").splitlines()
        self.titles = [unicodedata.normalize("NFKC", line).split("\t") for line in lines]

    def cli(self, name, *arguments, runs=3):
        row(name, "CLI", command_seconds(*KOTOLEX, *arguments, runs=runs), "s", "", "", "")

    def file(self, name, lines):
        (self.work / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return self.work / name

    def builds(self):
        db = self.work / "built.db"
        multi, single = (
            generated_dump(self.data, self.work, 200, one, self.seed) for one in (False, True)
        )
        cores = ["--processes", str(os.cpu_count())]
        for name, command, dump, rivals in (
            (
                "200 MB multistream",
                "build-redirects",
                multi,
                {"mwxml": peers.MWXML, "decompression": peers.DECOMPRESSION},
            ),
            ("200 MB single-stream", "build-redirects", single, {"mwxml": peers.MWXML}),
            ("200 MB multistream", "build", multi, {"wikiextractor": peers.WIKIEXTRACTOR + cores}),
            ("real leads", "build-redirects", self.leads, {"mwxml": peers.MWXML}),
            ("real leads", "build", self.leads, {"wikiextractor": peers.WIKIEXTRACTOR + cores}),
        ):
            arguments, times = [*KOTOLEX, command, dump, "--db", db], []
            for _ in range(3):
                db.unlink(missing_ok=True)
                times.append(command_seconds(*arguments, runs=1))
            ours, (_, memory) = sorted(times)[1], seconds_and_megabytes(*arguments)
            for peer, rival in rivals.items():
                theirs = command_seconds(*rival, dump)
                row(
                    f"{command}, {name} ({memory:.0f} MB of memory)",
                    "CLI",
                    ours,
                    "s",
                    peer,
                    theirs,
                    theirs / ours,
                )
        row(
            "read_pages, 200 MB, decoding every text",
            "API",
            seconds(lambda: sum(len(p.text) for p in kotolex.read_pages(multi))),
            "s",
            "",
            "",
            "",
        )
        db.unlink()
        self.cli(
            "build-cooccurrence, real leads", "build-cooccurrence", self.leads, "--db", db, runs=1
        )

    def terms(self):
        alike = self.rng.sample(self.titles, 30_000)
        unrelated = [(a, self.rng.choice(self.titles)[1]) for a, _ in alike]
        for name, pairs in (("similar titles", alike), ("unrelated titles", unrelated)):
            theirs = rate(peers.sudachi_match(), pairs)
            for built, sources in (
                ("nothing", READY_SOURCES),
                ("everything", None),
            ):
                ours = len(pairs) / seconds(consume, Aligner(sources=sources).match_many(pairs))
                row(
                    f"match_many, {name}, {built} built",
                    "API",
                    ours,
                    "pairs/s",
                    "Sudachi by token",
                    theirs,
                    ours / theirs,
                )
        names = list(dict.fromkeys(name for pair in self.titles for name in pair))[:100_000]
        row(f"group, {len(names):,} terms", "API", seconds(Aligner().group, names), "s", "", "", "")
        row(
            "lookup",
            "API",
            rate(Aligner().lookup, [pair[1:] for pair in alike[:5000]]),
            "terms/s",
            "",
            "",
            "",
        )
        self.cli("match, one pair", "match", "ソ連", "ソビエト連邦")
        self.cli(
            "match, 30,000 pairs",
            "match",
            "--file",
            self.file("pairs.tsv", map("\t".join, alike)),
            runs=1,
        )
        self.cli("lookup", "lookup", "犬")
        self.cli(f"group, {len(names):,} terms", "group", self.file("terms.txt", names), runs=1)
        self.cli("export hyponyms, lmf", "export", "hyponyms", "--format", "lmf")

    def tables(self):
        repeated = self.rng.sample(self.titles, 10_000)
        terms = [name for pair in repeated for name in pair]
        pairs = [self.rng.sample(terms, 2) for _ in range(1_000_000)]
        theirs = seconds(consume, starmap(peers.sudachi_match(), pairs))
        listed = self.file("many.tsv", map("\t".join, pairs))
        for built, chosen in (
            ("nothing", ["--source", ",".join(READY_SOURCES)]),
            ("everything", []),
        ):
            ours = command_seconds(*KOTOLEX, "match", "--file", listed, *chosen)
            name = f"match, a million pairs over 20,000 terms, {built} built"
            row(name, "CLI", ours, "s", "Sudachi by token", theirs, theirs / ours)

        # Real titles, half of which meet another name or spelling of theirs in the other table.
        others = sorted({name for pair in self.titles for name in pair})
        left, right = (
            list(side) + self.rng.sample(others, 50_000)
            for side in zip(*self.rng.sample(self.titles, 50_000), strict=True)
        )
        files = [
            self.file(f"{n}.tsv", ["name\tn", *(f"{x}\t1" for x in side)])
            for n, side in enumerate((left, right))
        ]
        ours, memory = seconds_and_megabytes(*KOTOLEX, "join", *files, "--on", "name")
        theirs = seconds(peers.nearest_by_cdist, left, right)
        name = f"join, 100,000 names to 100,000 ({memory:.0f} MB of memory)"
        row(name, "CLI", ours, "s", "rapidfuzz's cdist", theirs, theirs / ours)

    def wordnet(self):
        index = WordNet()
        words = list(index.words())
        pairs = []
        for pos in "nv":
            pool = [word for word in words if index.synsets(word, pos)]
            pairs += [self.rng.sample(pool, 2) for _ in range(5000)]
        self.rng.shuffle(pairs)
        times = []
        for _ in range(5):
            unused = WordNet()
            unused.synsets("犬")  # NLTK too has loaded its words before it is timed
            times.append(seconds(consume, unused.wu_palmer_many(pairs)))
        ours = len(pairs) / median(times)
        for name, peer, count in (
            ("wn", peers.wn_wu_palmer(self.data, self.work), 300),
            ("NLTK", peers.nltk_wu_palmer(), 3000),
        ):
            if peer:
                theirs = rate(peer, pairs[:count])
                row(
                    "wu_palmer_many, random nouns and verbs",
                    "API",
                    ours,
                    "pairs/s",
                    name,
                    theirs,
                    ours / theirs,
                )
        _, memory = seconds_and_megabytes(
            sys.executable,
            "-c",
            "import kotolex; w = kotolex.WordNet(); [w.wu_palmer(x, '犬') for x in w.words()]",
        )
        self.cli(
            f"similarity ({memory:.0f} MB of memory after every word)", "similarity", "犬", "猫"
        )

    def text(self):
        pairs = [
            example[:2]
            for example in self.rng.sample(read_dataset(self.data / "rte/jsick/train.tsv"), 3000)
        ]
        row("align, JSICK", "API", rate(Aligner().align, pairs), "pairs/s", "", "", "")
        text = "".join(page.text.partition("[[")[0] for page in kotolex.read_pages(self.leads))
        megabytes = len(text.encode()) / 1e6
        row(
            f"find, {megabytes:.1f} MB of leads",
            "API",
            megabytes / seconds(Aligner().find, text),
            "MB/s",
            "",
            "",
            "",
        )
        self.cli(
            "normalize, the same", "normalize", "--file", self.file("text.txt", [text]), runs=1
        )
        corpus = self.file("corpus.txt", [text[:100_000]])
        self.cli(
            "export for a corpus of 100,000 characters",
            "export",
            "synonyms",
            "--corpus",
            corpus,
            runs=1,
        )
        self.cli("align", "align", PREMISE, HYPOTHESIS)
        self.cli(
            f"find, {megabytes:.1f} MB of leads",
            "find",
            "--file",
            self.file("text.txt", [text]),
            runs=1,
        )
        articles = (line for page in full_articles(self.data) for line in prose(page.text))
        long = self.file("articles.txt", articles)
        size = long.stat().st_size / 1e6
        taken = command_seconds(*KOTOLEX, "find", "--file", long, runs=1)
        row(f"find, {size:.0f} MB of whole articles", "CLI", size / taken, "MB/s", "", "", "")

    def rte(self):
        train = self.data / "rte/jsick/train.tsv"
        pairs = [example[:2] for example in self.rng.sample(read_dataset(train), 3000)]
        rates = {
            ("predict, JSICK, nothing built", "API"): rate(
                Recognizer(aligner=Aligner(sources=READY_SOURCES)).predict,
                pairs,
            ),
            ("predict, JSICK, everything built", "API"): rate(Recognizer().predict, pairs),
        }
        self.cli("recognize, one pair", "recognize", PREMISE, HYPOTHESIS)
        taken = command_seconds(*KOTOLEX, "recognize", "--file", train)
        rates["recognize --file, JSICK, everything built", "CLI"] = 5000 / taken
        self.cli("train, 5,000 pairs", "train", train, "-o", self.work / "model.json", runs=1)
        self.cli("evaluate, 5,000 pairs", "evaluate", train, runs=1)
        peer = peers.transformer()
        theirs = peer and 200 / seconds(peer, pairs[:200])
        for names, ours in rates.items():
            row(
                *names,
                ours,
                "pairs/s",
                *(("mDeBERTa, all cores", theirs, ours / theirs) if peer else [""] * 3),
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--seed", type=int, default=47)
    parser.add_argument("--only", default="builds,terms,tables,wordnet,text,rte")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    row("task", "through", "kotolex", "unit", "peer", "peer's figure", "times as fast")
    row(*["---"] * 7)
    sweep = Sweep(args.data, args.work, args.seed)
    for part in args.only.split(","):
        getattr(sweep, part)()


if __name__ == "__main__":
    main()
