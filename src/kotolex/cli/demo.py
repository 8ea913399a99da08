"""The demo: a lexicon from the bundled sample dump, built and used in a temporary folder."""

import tempfile
from argparse import Namespace
from pathlib import Path

from kotolex.cli.options import Commands, command
from kotolex.cli.output import match_row, print_alignment, print_table
from kotolex.cli.recognizing import print_prediction
from kotolex.cli.terms import print_lookup
from kotolex.resources.choices import SOURCES

SAMPLE_DUMP = Path(__file__).parent.parent / "builders" / "data" / "sample-dump.xml"
PAIRS = [
    ("ソ連", "ソビエト連邦"),
    ("福澤諭吉", "福沢諭吉"),
    ("国連環境計画", "国際連合環境計画"),
    ("ソ連", "社会主義国家"),
    ("学問のすゝめ", "福澤諭吉"),
    ("オーストリア", "オーストラリア"),
]
SENTENCES = (
    "ソ連は1991年に崩壊した。",
    "ソビエト連邦は崩壊した。",
    "ソビエト連邦は1989年に崩壊した。",
)


def add_commands(commands: Commands) -> None:
    command(commands, "demo", _demo, "build a small sample lexicon and show what kotolex does", "")


def _demo(_: Namespace) -> None:
    from kotolex import Aligner, Recognizer, build

    with tempfile.TemporaryDirectory() as folder:
        report = build(SAMPLE_DUMP, Path(folder, "sample.db"), jobs=1)
        layers = ", ".join(f"{layer.rows} {layer.name}" for layer in report.layers)
        print(
            f"Built a temporary lexicon from a sample of {report.dumps[0].pages} pages: {layers}."
        )
        aligner = Aligner(report.path, sources=[name for name in SOURCES if name != "wordnet"])
        print("\n$ kotolex match A B")
        print_table(map(match_row, aligner.match_many(PAIRS)), "  ")
        print("\n$ kotolex lookup ソ連")
        print_lookup(aligner, "ソ連", limit=5)
        premise, *hypotheses = SENTENCES
        print(f"\n$ kotolex align {premise} {hypotheses[0]}")
        print_alignment(aligner.align(premise, hypotheses[0]))
        for hypothesis in hypotheses:
            print(f"\n$ kotolex recognize {premise} {hypothesis}")
            print_prediction(Recognizer(aligner=aligner).predict(premise, hypothesis))
        if aligner.lexicon:
            aligner.lexicon.close()
    print(
        "\nFor the real lexicon: kotolex download, then kotolex build on the file that it prints."
    )
