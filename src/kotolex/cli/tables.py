"""Commands that take a table of names, and give it back with more columns."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from typing import TYPE_CHECKING

import click

from kotolex.cli.commands import example, kotolex
from kotolex.cli.options import (
    FILE,
    Matching,
    check_outputs,
    jobs_option,
    json_option,
    matching_options,
    output_option,
    quiet_option,
)
from kotolex.cli.output import print_fields, print_json
from kotolex.resources.files import output_descriptor, write_text
from kotolex.resources.formats.sheets import unused_names, write_sheet
from kotolex.resources.sources.signals import in_words

if TYPE_CHECKING:
    from kotolex.resources.matching.joining import Joined


@kotolex.command(epilog=example("group names.txt"))
@click.argument("file", type=FILE)
@click.option(
    "--column",
    metavar="NAME|N",
    help="Keep each row, and add this column's group and canonical name.",
)
@output_option
@matching_options
@jobs_option
@json_option
@quiet_option
def group(
    file: str,
    column: str | None,
    output: str | None,
    matching: Matching,
    jobs: int | None,
    as_json: bool,
    quiet: bool,
) -> None:
    """Gather a list of terms into groups that name one thing."""
    from kotolex.resources.formats.terms import read_term_column, read_terms

    check_outputs([output], [file, *matching.inputs])
    aligner = matching.aligner(reads_a_file=True)
    if column:
        names = read_term_column(matching.file(file), column)
        table = names.table
        labels = aligner.label_groups(names.terms, jobs=jobs, progress=not quiet)
        header = [*table.titles, *unused_names(["group", "canonical"], table.titles, "_new")]
        rows = ([*cells, *label] for cells, label in zip(table.padded(), labels, strict=True))
        _write(header, rows, output, as_json)
        return
    groups = aligner.group(read_terms(matching.file(file)), jobs=jobs, progress=not quiet)
    with write_text(output) if output else nullcontext(sys.stdout) as out:
        for terms in groups:
            if as_json:
                print_json({"terms": terms}, out)
            else:
                print_fields(*terms, out=out)


@kotolex.command(epilog=example("join customers.csv companies.xlsx --on 会社名"))
@click.argument("left", type=FILE)
@click.argument("right", type=FILE)
@click.option("--on", metavar="NAME|N", help="The column of names in both tables.")
@click.option("--left-on", metavar="NAME|N", help="The column of names in LEFT.")
@click.option("--right-on", metavar="NAME|N", help="The column of names in RIGHT.")
@click.option("--suggest", is_flag=True, help="Add near misses for review, as guesses.")
@output_option
@matching_options
@jobs_option
@json_option
@quiet_option
def join(
    left: str,
    right: str,
    on: str | None,
    left_on: str | None,
    right_on: str | None,
    suggest: bool,
    output: str | None,
    matching: Matching,
    jobs: int | None,
    as_json: bool,
    quiet: bool,
) -> None:
    """Write each row of LEFT with the row of RIGHT that names the same thing, as CSV."""
    from kotolex.resources.formats.terms import read_term_column

    if (left_on or right_on) if on else not (left_on and right_on):
        raise click.UsageError("give --on, or else both --left-on and --right-on")
    check_outputs([output], [left, right, *matching.inputs])
    aligner = matching.aligner(reads_a_file=True)
    ours = read_term_column(matching.file(left), on or left_on)
    theirs = read_term_column(matching.file(right), on or right_on)
    joined = aligner.join(ours.terms, theirs.terms, suggest=suggest, jobs=jobs, progress=not quiet)
    header = [*ours.table.titles, *unused_names(theirs.table.titles, ours.table.titles, "_right")]
    added = ["relation", "score", "evidence", *(["guesses"] if suggest else [])]
    header += unused_names(added, header, "_join")
    right_rows, no_row = theirs.table.padded(), [""] * len(theirs.table.titles)
    rows = (
        [
            *cells,
            *(no_row if found.index is None else right_rows[found.index]),
            *_verdict(found)[: len(added)],
        ]
        for cells, found in zip(ours.table.padded(), joined, strict=True)
    )
    _write(header, rows, output, as_json)


def _verdict(found: "Joined") -> list[object]:
    guesses = "; ".join(f"guess: {name}" for name in found.guesses)
    return [
        found.relation,
        round(found.score, 3) if found else "",
        in_words(found.evidence),
        guesses,
    ]


def _write(
    header: list[str], rows: Iterable[Sequence[object]], output: str | None, as_json: bool
) -> None:
    to_a_file = output is not None and output_descriptor(output) is None
    with write_text(output) if output else nullcontext(sys.stdout) as out:
        write_sheet(header, rows, out, "jsonl" if as_json else "csv", for_excel=to_a_file)
