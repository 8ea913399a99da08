"""Commands that work on running text."""

from argparse import Namespace

from kotolex.cli.options import (
    Commands,
    add_aligner,
    add_json,
    aligner_from,
    check_outputs,
    command,
)
from kotolex.cli.output import print_alignment, print_fields, print_json, print_sources
from kotolex.resources.errors import InputError


def add_commands(commands: Commands) -> None:
    parser = command(
        commands,
        "align",
        _align,
        "link the terms of two sentences",
        "ソ連は崩壊した。 ソビエト連邦が解体した。",
    )
    parser.add_argument("text1", metavar="TEXT1")
    parser.add_argument("text2", metavar="TEXT2")
    parser.add_argument("--html", metavar="FILE", help="also draw the alignment to this page")
    add_aligner(parser)
    add_json(parser)

    parser = command(
        commands,
        "find",
        _find,
        "find the lexicon's terms in a text, with their canonical names",
        "ソ連は国連の常任理事国だった。",
    )
    parser.add_argument("text", nargs="?", metavar="TEXT")
    parser.add_argument("--file", metavar="FILE", help="a document to read instead; - for stdin")
    add_aligner(parser)
    add_json(parser)


def _align(args: Namespace) -> None:
    check_outputs([args.html], [args.db, *args.synonyms, *args.never])
    aligner = aligner_from(args)
    alignment = aligner.align(args.text1, args.text2)
    if args.html:
        from kotolex.resources.files import write_text
        from kotolex.resources.formats.picture import alignment_html, html_page

        with write_text(args.html) as page:
            page.write(html_page("Alignment", alignment_html(alignment)))
    if args.json:
        print_json(alignment.to_dict() | {"sources": aligner.sources})
    else:
        print_alignment(alignment)
        print_sources(aligner.sources)


def _find(args: Namespace) -> None:
    from kotolex.resources.files import read_text

    if (args.text is None) == (args.file is None):
        raise InputError("give a text, or --file")
    for mention in aligner_from(args).find(read_text(args.file) if args.file else args.text):
        if args.json:
            print_json(mention.to_dict())
        else:
            print_fields(mention.start, mention.end, mention.text, " | ".join(mention.candidates))
