"""Arguments that several commands share."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kotolex.resources.choices import REDIRECT_TRUST, SOURCES
from kotolex.resources.errors import InputError

if TYPE_CHECKING:
    from kotolex.resources.matching.aligner import Aligner

Commands = Any


def command(
    commands: Commands, name: str, run: Callable[[Namespace], None], summary: str, example: str
) -> ArgumentParser:
    parser: ArgumentParser = commands.add_parser(
        name,
        help=summary,
        description=summary[0].upper() + summary[1:] + ".",
        epilog=f"example:\n  kotolex {name} {example}".rstrip(),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.set_defaults(run=run)
    return parser


def add_db(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--db", metavar="FILE", help="the lexicon (default: lexicon.db in the data folder)"
    )


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, one object on each line")


def add_quiet(parser: ArgumentParser) -> None:
    parser.add_argument("-q", "--quiet", action="store_true", help="show no progress")


def add_names(parser: ArgumentParser, flag: str, choices: tuple[str, ...], what: str) -> None:
    parser.add_argument(
        flag,
        action="extend",
        type=lambda text: text.split(","),
        metavar="NAME[,NAME]",
        help=f"use only these {what}: {', '.join(choices)}",
    )


def add_aligner(parser: ArgumentParser) -> None:
    add_db(parser)
    add_names(parser, "--source", SOURCES, "sources")
    parser.add_argument(
        "--synonyms",
        action="append",
        default=[],
        metavar="FILE",
        help="your synonym list (TSV, Solr or Sudachi format)",
    )
    parser.add_argument(
        "--never",
        action="append",
        default=[],
        metavar="FILE",
        help="your list of terms that must not match",
    )
    parser.add_argument(
        "--redirects",
        choices=REDIRECT_TRUST,
        default="evidence",
        help="which redirects match (default: those with evidence)",
    )
    parser.add_argument(
        "--raw-synsets", action="store_true", help="take any shared WordNet synset for synonymy"
    )
    parser.add_argument(
        "--related-threshold",
        type=float,
        default=0.9,
        metavar="X",
        help="the Wu-Palmer score above which words are related (default: 0.9)",
    )


def aligner_from(args: Namespace, **more: Any) -> "Aligner":
    from kotolex.resources.matching.aligner import Aligner

    return Aligner(
        args.db,
        sources=args.source,
        synonyms=args.synonyms,
        never=args.never,
        redirects=args.redirects,
        raw_synsets=args.raw_synsets,
        related_threshold=args.related_threshold,
        **more,
    )


def check_outputs(outputs: list[str | None], inputs: list[Any]) -> None:
    """Refuse, before any work, an output that would replace an input or that has no folder."""
    from kotolex.resources.home import lexicon_path, wordnet_path

    taken = {Path(path).resolve() for path in (*inputs, lexicon_path(), wordnet_path()) if path}
    for output in filter(None, outputs):
        path = Path(output).resolve()
        if path in taken:
            raise InputError(
                f"{output}: writing it would replace a file that is in use; choose another name"
            )
        if not path.parent.is_dir() or path.is_dir():
            raise InputError(
                f"cannot write {output}: {'it is a folder' if path.is_dir() else 'no such folder'}"
            )
        if path.is_file() or not path.exists():
            taken.add(path)
