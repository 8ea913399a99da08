"""Commands that work on running text."""

import re
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING

import click

from kotolex.cli.commands import example, kotolex
from kotolex.cli.options import (
    FILE,
    SCORE,
    Matching,
    check_outputs,
    jobs_option,
    json_option,
    matching_options,
    output_option,
    quiet_option,
)
from kotolex.cli.output import (
    json_line,
    one_line,
    print_alignment,
    print_json,
    print_sources,
    shows_progress,
)
from kotolex.resources.batches import in_batches
from kotolex.resources.errors import InputError
from kotolex.resources.files import decode_exactly, read_bytes, read_text, write_bytes, write_text
from kotolex.resources.text.morphology import passages

if TYPE_CHECKING:
    from kotolex.resources.matching.aligner import Aligner

_PASSAGES_IN_A_BATCH, _LINES_IN_A_BATCH = 20, 300


@kotolex.command(epilog=example("align ソ連は崩壊した。 ソビエト連邦が解体した。"))
@click.argument("text1")
@click.argument("text2")
@click.option("--html", type=FILE, metavar="FILE", help="Also draw the alignment to this page.")
@click.option("--svg", type=FILE, metavar="FILE", help="Also draw it to this picture.")
@matching_options
@json_option
def align(
    text1: str, text2: str, html: str | None, svg: str | None, matching: Matching, as_json: bool
) -> None:
    """Link the terms of two sentences."""
    from kotolex.resources.formats.picture import html_page

    check_outputs([html, svg], matching.inputs)
    aligner = matching.aligner()
    alignment = aligner.align(text1, text2)
    if html:
        with write_text(html) as page:
            page.write(html_page("Alignment", alignment.to_html()))
    if svg:
        with write_text(svg) as picture:
            picture.write(alignment.to_svg())
    if as_json:
        print_json(alignment.to_dict() | {"sources": aligner.sources})
    else:
        print_alignment(alignment)
        print_sources(aligner.sources)


@kotolex.command(epilog=example("find ソ連は国連の常任理事国だった。"))
@click.argument("text", required=False)
@click.option("--file", type=FILE, metavar="FILE", help="A document to read instead; - for stdin.")
@click.option(
    "--min-score", type=SCORE, default=0.0, metavar="X", help="Only mentions that score so."
)
@matching_options
@jobs_option
@json_option
@quiet_option
def find(
    text: str | None,
    file: str | None,
    min_score: float,
    matching: Matching,
    jobs: int | None,
    as_json: bool,
    quiet: bool,
) -> None:
    """Find the sources' terms in a text, with their canonical names."""
    if (text is None) == (file is None):
        raise click.UsageError("give a text, or --file")
    aligner = matching.aligner(reads_a_file=file)
    parts = list(passages(read_text(file, matching.encoding) if file else text or ""))
    placed = list(zip(accumulate(map(len, parts), initial=0), parts, strict=False))
    work, label = (
        partial(_mention_lines, min_score, as_json),
        "finding" if shows_progress(quiet) else None,
    )
    sys.stdout.writelines(in_batches(work, aligner, placed, _PASSAGES_IN_A_BATCH, jobs, label))


def _mention_lines(
    min_score: float, as_json: bool, aligner: "Aligner", placed: Sequence[tuple[int, str]]
) -> str:
    lines, offset = [], placed[0][0]
    for found in aligner.find("".join(passage for _, passage in placed), min_score):
        start, end = offset + found.start, offset + found.end
        if as_json:
            lines.append(json_line(found.to_dict() | {"start": start, "end": end}))
        else:
            names = one_line(" | ".join(found.candidates))
            lines.append(f"{start}\t{end}\t{one_line(found.text)}\t{names}\n")
    return "".join(lines)


@kotolex.command(epilog=example("normalize --file report.txt --synonyms terms.csv -o tidy.txt"))
@click.argument("text", required=False)
@click.option("--file", type=FILE, metavar="FILE", help="A document to read instead; - for stdin.")
@output_option
@matching_options
@jobs_option
@quiet_option
def normalize(
    text: str | None,
    file: str | None,
    output: str | None,
    matching: Matching,
    jobs: int | None,
    quiet: bool,
) -> None:
    """Rewrite a text's terms to their canonical names, where that is safe.

    A file keeps its encoding and its line ends.
    """
    if (text is None) == (file is None):
        raise click.UsageError("give a text, or --file")
    check_outputs([output], [file, *matching.inputs])
    aligner = matching.aligner(reads_a_file=file)
    data = read_bytes(file) if file else f"{text}\n".encode()
    source, encoding = decode_exactly(
        data, file or "the text", matching.encoding if file else "utf-8"
    )
    lines, label = re.findall("[^\n]*\n|[^\n]+", source), None if quiet else "normalizing"
    result = "".join(in_batches(_normalized, aligner, lines, _LINES_IN_A_BATCH, jobs, label))
    try:
        data = data if result == source else result.encode(encoding)
    except UnicodeEncodeError as error:
        lacking = result[error.start : error.end]
        raise InputError(
            f"{file}: {encoding} lacks the {lacking} of a name; save it as UTF-8"
        ) from None
    with write_bytes(output) if output else nullcontext(sys.stdout.buffer) as out:
        out.write(data)


def _normalized(aligner: "Aligner", lines: Sequence[str]) -> str:
    return aligner.normalize("".join(lines))
