"""The demo: a lexicon from the bundled sample dump, built and used in a temporary folder."""

from pathlib import Path
from typing import TYPE_CHECKING

from kotolex.cli.commands import example, kotolex
from kotolex.cli.output import match_row, print_alignment, print_table
from kotolex.cli.recognizing import print_prediction
from kotolex.cli.terms import print_lookup
from kotolex.resources.sources import SOURCES

if TYPE_CHECKING:
    from kotolex.resources.matching.aligner import Aligner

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


@kotolex.command(epilog=example("demo"))
def demo() -> None:
    """Build a small sample lexicon and show what kotolex does."""
    from tempfile import TemporaryDirectory

    from kotolex import Aligner, build

    with TemporaryDirectory() as folder:
        report = build(SAMPLE_DUMP, Path(folder, "sample.db"), jobs=1)
        layers = ", ".join(f"{layer.rows} {layer.name}" for layer in report.layers)
        pages = report.dumps[0].pages
        print(f"Built a temporary lexicon from a sample of {pages} pages: {layers}.")
        with Aligner(report.path, sources=[s for s in SOURCES if s != "wordnet"]) as aligner:
            _show(aligner)
    print("\nFor the real lexicon and WordNet: kotolex setup --contact YOUR_ADDRESS")


def _show(aligner: "Aligner") -> None:
    from kotolex import Recognizer

    print("\n$ kotolex match A B")
    print_table(map(match_row, aligner.match_many(PAIRS)), "  ")
    print("\n$ kotolex lookup ソ連")
    print_lookup(aligner, "ソ連", limit=5)
    premise, *hypotheses = SENTENCES
    print(f"\n$ kotolex align {premise} {hypotheses[0]}")
    print_alignment(aligner.align(premise, hypotheses[0]))
    recognizer = Recognizer(aligner=aligner)
    for hypothesis in hypotheses:
        print(f"\n$ kotolex recognize {premise} {hypothesis}")
        print_prediction(recognizer.predict(premise, hypothesis))
