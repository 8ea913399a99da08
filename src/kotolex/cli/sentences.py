"""Commands that work on running text."""

import click

from kotolex.cli.commands import example, kotolex
from kotolex.cli.options import FILE, SCORE, Matching, check_outputs, json_option, matching_options
from kotolex.cli.output import print_alignment, print_fields, print_json, print_sources
from kotolex.resources.files import read_text, write_text


@kotolex.command(epilog=example("align ソ連は崩壊した。 ソビエト連邦が解体した。"))
@click.argument("text1")
@click.argument("text2")
@click.option("--html", type=FILE, metavar="FILE", help="Also draw the alignment to this page.")
@matching_options
@json_option
def align(text1: str, text2: str, html: str | None, matching: Matching, as_json: bool) -> None:
    """Link the terms of two sentences."""
    from kotolex.resources.formats.picture import html_page

    check_outputs([html], matching.inputs)
    aligner = matching.aligner()
    alignment = aligner.align(text1, text2)
    if html:
        with write_text(html) as page:
            page.write(html_page("Alignment", alignment.to_html()))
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
@json_option
def find(
    text: str | None, file: str | None, min_score: float, matching: Matching, as_json: bool
) -> None:
    """Find the sources' terms in a text, with their canonical names."""
    if (text is None) == (file is None):
        raise click.UsageError("give a text, or --file")
    aligner = matching.aligner(reads_a_file=file)
    for mention in aligner.find(
        read_text(file, matching.encoding) if file else text or "", min_score
    ):
        if as_json:
            print_json(mention.to_dict())
        else:
            print_fields(mention.start, mention.end, mention.text, " | ".join(mention.candidates))
