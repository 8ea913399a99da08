"""Commands that fetch and build resources, and the one that lists them."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from kotolex.cli.options import Commands, add_db, add_json, add_names, add_quiet, command
from kotolex.cli.output import print_json, print_table
from kotolex.resources.choices import DEFAULT_MIN_SCORE, LAYOUTS, STRATEGIES, WIKIMEDIA

if TYPE_CHECKING:
    from kotolex.builders.layers import BuildOptions, BuildReport


def add_commands(commands: Commands) -> None:
    parser = command(
        commands, "download", _download, "fetch the current Japanese Wikipedia dump", "-o dumps"
    )
    parser.add_argument(
        "-o", "--output", default=".", metavar="FOLDER", help="where to put it (default: here)"
    )
    parser.add_argument(
        "--mirror",
        default=WIKIMEDIA,
        metavar="URL",
        help="the folder above jawiki/ (default: %(default)s)",
    )
    parser.add_argument(
        "--layout",
        choices=LAYOUTS,
        default="newest",
        help="the family of dumps (default: the one with the newest run)",
    )
    parser.add_argument(
        "--contact", metavar="URL", help="your URL or e-mail address, for the User-Agent"
    )
    add_quiet(parser)

    for name, run, summary in (
        ("build", _build, "build redirects, hyponyms and aliases in one pass"),
        ("build-redirects", _build_redirects, "build the redirects layer"),
        ("build-hyponyms", _build_hyponyms, "build the hyponyms and aliases layers"),
    ):
        parser = command(
            commands, name, run, summary, "jawiki-latest-pages-articles-multistream.xml.bz2"
        )
        _add_build_options(parser, "DUMP", "a dump or all its parts: XML, gzip or bz2; - for stdin")
        if run is not _build_redirects:
            add_names(parser, "--strategy", STRATEGIES, "strategies")
            parser.add_argument(
                "--min-score",
                type=float,
                default=DEFAULT_MIN_SCORE,
                metavar="X",
                help="keep pairs that score at least this (default: %(default)s)",
            )

    parser = command(
        commands,
        "build-cooccurrence",
        _build_cooccurrence,
        "count co-occurring words, for the mi recognizer",
        "corpus.txt",
    )
    _add_build_options(parser, "INPUT", "dumps or plain text files")
    parser.add_argument(
        "--min-count", type=int, default=1, metavar="N", help="drop pairs seen fewer times"
    )

    parser = command(
        commands,
        "build-wordnet",
        _build_wordnet,
        "compile Japanese WordNet",
        "omw-ja-2.0.tar.xz omw-en-2.0.tar.xz",
    )
    parser.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="WN-LMF files (default: get omw-ja:2.0 and omw-en:2.0 through wn)",
    )
    add_json(parser)
    add_quiet(parser)

    parser = command(commands, "info", _info, "say what is built, and from what", "--json")
    add_db(parser)
    add_json(parser)


def _add_build_options(parser: ArgumentParser, metavar: str, help: str) -> None:
    parser.add_argument("inputs", nargs="+", metavar=metavar, help=help)
    add_db(parser)
    parser.add_argument(
        "-j", "--jobs", type=int, metavar="N", help="worker processes (default: one for each core)"
    )
    parser.add_argument(
        "--allow-partial", action="store_true", help="keep the complete pages of a cut dump"
    )
    parser.add_argument(
        "--replace",
        action="store_true",
        help="replace a layer even with a partial or much smaller one",
    )
    add_json(parser)
    add_quiet(parser)


def _options(args: Namespace) -> "BuildOptions":
    return {
        "jobs": args.jobs,
        "allow_partial": args.allow_partial,
        "replace": args.replace,
        "progress": not args.quiet,
    }


def _download(args: Namespace) -> None:
    from kotolex import download

    for path in download(
        args.output,
        mirror=args.mirror,
        layout=args.layout,
        contact=args.contact,
        progress=not args.quiet,
    ):
        print(path)


def _build_redirects(args: Namespace) -> None:
    from kotolex import build_redirects

    _print_report(build_redirects(args.inputs, args.db, **_options(args)), args)


def _build_hyponyms(args: Namespace) -> None:
    from kotolex import build_hyponyms

    _print_report(build_hyponyms(args.inputs, args.db, **_hyponym_options(args)), args)


def _build(args: Namespace) -> None:
    from kotolex import build

    _print_report(build(args.inputs, args.db, **_hyponym_options(args)), args)


def _hyponym_options(args: Namespace) -> dict[str, Any]:
    return {
        "strategies": args.strategy or STRATEGIES,
        "min_score": args.min_score,
        **_options(args),
    }


def _build_cooccurrence(args: Namespace) -> None:
    from kotolex import build_cooccurrence

    _print_report(
        build_cooccurrence(args.inputs, args.db, min_count=args.min_count, **_options(args)), args
    )


def _build_wordnet(args: Namespace) -> None:
    from kotolex import build_wordnet

    built = build_wordnet(args.files, progress=not args.quiet)
    if args.json:
        print_json(built)
    else:
        _print_wordnet(built)


def _print_wordnet(about: dict[str, Any]) -> None:
    print(
        f"wordnet: {about['lemmas']:,} words in {about['synsets']:,} synsets, from "
        f"{about['lexicons']}, in {about['path']}"
    )


def _print_report(report: "BuildReport", args: Namespace) -> None:
    if args.json:
        print_json(report.to_dict())
        return
    for dump in report.dumps:
        print(
            f"read {dump.file}"
            + f": {dump.pages:,} pages" * bool(dump.pages)
            + " (partial)" * dump.partial
        )
    for layer in report.layers:
        print(f"{layer.name}: {layer.rows:,} rows")
        summary = layer.summary()
        print_table(
            (
                [verb, f"{count:>11,}", what]
                for verb in summary
                for what, count in summary[verb].items()
            ),
            "  ",
        )
    print(f"wrote {report.path}")


def _info(args: Namespace) -> None:
    from kotolex import Aligner

    info = Aligner(args.db).info()
    if args.json:
        print_json(info)
        return
    print(
        f"lexicon: {info['db']} (format {info['format']})"
        if info["db"]
        else "lexicon: not built; run `kotolex build DUMP`"
    )
    print_table(
        (
            [
                name,
                f"{layer['rows']:,} rows",
                layer["built"],
                ", ".join(dump["file"] for dump in layer["dumps"]),
                "partial" * layer["partial"],
            ]
            for name, layer in info["layers"].items()
        ),
        "  ",
    )
    if info["wordnet"]:
        _print_wordnet(info["wordnet"])
    else:
        print("wordnet: not built; run `kotolex build-wordnet`")
    print("versions:", ", ".join(f"{name} {number}" for name, number in info["versions"].items()))
