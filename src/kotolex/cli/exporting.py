"""The export command."""

import sys
from contextlib import nullcontext
from functools import partial

import click

from kotolex.cli.commands import example, kotolex
from kotolex.cli.options import (
    FILE,
    SCORE,
    Matching,
    check_outputs,
    jobs_option,
    matching_options,
    output_option,
    quiet_option,
    refuse,
    strategy_option,
)
from kotolex.resources.choices import HYPONYM_FORMATS
from kotolex.resources.files import input_files, write_text


@kotolex.command(epilog=example("export synonyms --format solr --terms terms.txt -o synonyms.txt"))
@click.argument("what", type=click.Choice(("synonyms", "hyponyms")))
@click.option(
    "--format",
    type=click.Choice(HYPONYM_FORMATS),
    default="tsv",
    help="Default: tsv; lmf is for hyponyms only.",
)
@output_option
@click.option(
    "--corpus",
    type=FILE,
    multiple=True,
    metavar="FILE...",
    help="Only the rules for the terms of these documents or folders.",
)
@click.option("--terms", type=FILE, metavar="FILE", help="Only the rules for these terms.")
@click.option("--column", metavar="NAME|N", help="The column of that file that holds the terms.")
@click.option("--min-score", type=SCORE, default=0.0, metavar="X", help="Only pairs that score so.")
@strategy_option
@matching_options
@jobs_option
@quiet_option
def export(
    what: str,
    format: str,
    output: str | None,
    corpus: tuple[str, ...],
    terms: str | None,
    column: str | None,
    min_score: float,
    strategies: list[str] | None,
    matching: Matching,
    jobs: int | None,
    quiet: bool,
) -> None:
    """Write synonyms or hyponyms for Solr, Elasticsearch, Sudachi, a spreadsheet or wn."""
    from kotolex import export_hyponyms, export_synonyms
    from kotolex.resources.formats.terms import read_terms

    refuse(["strategies"] if what == "synonyms" else ["corpus", "jobs"], f"on {what}")
    documents = [str(path) for path in input_files(corpus)]
    if not terms:
        refuse(["column"], "without --terms")
    check_outputs([output], [terms, *documents, *matching.inputs])
    aligner = matching.aligner(reads_a_file=terms or corpus, strategies=strategies)
    wanted = read_terms(matching.file(terms), column) if terms else None
    write = partial(
        export_synonyms, corpus=documents or None, encoding=matching.encoding, jobs=jobs
    )
    if what == "hyponyms":
        write = partial(export_hyponyms)
    with write_text(output) if output else nullcontext(sys.stdout) as out:
        count = write(aligner, out, format, terms=wanted, min_score=min_score, progress=not quiet)
    if not count:
        print(f"found no {what} to export in {', '.join(aligner.sources)}", file=sys.stderr)
    elif output:
        print(f"wrote the {what} of {count:,} terms to {output}", file=sys.stderr)
