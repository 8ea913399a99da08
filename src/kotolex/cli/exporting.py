"""The export command."""

import sys
from argparse import Namespace
from contextlib import nullcontext

from kotolex.cli.options import (
    Commands,
    add_aligner,
    add_names,
    aligner_from,
    check_outputs,
    command,
)
from kotolex.resources.choices import HYPONYM_FORMATS, STRATEGIES


def add_commands(commands: Commands) -> None:
    parser = command(
        commands,
        "export",
        _export,
        "write synonyms or hyponyms for Solr, Elasticsearch, Sudachi, a spreadsheet or wn",
        "synonyms --format solr --terms my-terms.txt -o synonyms.txt",
    )
    parser.add_argument("what", choices=("synonyms", "hyponyms"))
    parser.add_argument(
        "--format",
        choices=HYPONYM_FORMATS,
        default="tsv",
        help="default: tsv; lmf is for hyponyms only",
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="default: stdout")
    parser.add_argument(
        "--terms", metavar="FILE", help="only the rules for these terms, one on each line"
    )
    parser.add_argument(
        "--min-score",
        type=float,
        default=0.0,
        metavar="X",
        help="only pairs that score at least this",
    )
    add_names(parser, "--strategy", STRATEGIES, "hyponymy strategies")
    add_aligner(parser)


def _export(args: Namespace) -> None:
    from kotolex import export_hyponyms, export_synonyms
    from kotolex.resources.files import write_text
    from kotolex.resources.formats.tables import read_terms

    check_outputs([args.output], [args.db, args.terms, *args.synonyms, *args.never])
    aligner = aligner_from(args, strategies=args.strategy or STRATEGIES)
    terms = read_terms(args.terms) if args.terms else None
    export = export_synonyms if args.what == "synonyms" else export_hyponyms
    with write_text(args.output) if args.output else nullcontext(sys.stdout) as out:
        count = export(aligner, out, args.format, terms=terms, min_score=args.min_score)
    if args.output:
        print(f"wrote the {args.what} of {count:,} terms to {args.output}", file=sys.stderr)
