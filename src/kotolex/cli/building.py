"""Commands that fetch and build resources, and the one that lists them."""

from typing import TYPE_CHECKING, Any

import click

from kotolex.cli.commands import example, kotolex
from kotolex.cli.options import (
    FILE,
    SCORE,
    db_option,
    encoding_option,
    jobs_option,
    json_option,
    quiet_option,
    strategy_option,
    together,
)
from kotolex.cli.output import print_json, print_table
from kotolex.resources.choices import DEFAULT_MIN_SCORE, LAYOUTS, STRATEGIES, WIKIMEDIA

if TYPE_CHECKING:
    from kotolex.builders.layers import BuildReport

_DUMP = "jawiki-latest-pages-articles-multistream.xml.bz2"
_dumps_argument = click.argument("dumps", nargs=-1, required=True, type=FILE, metavar="DUMP...")
_build_options = together(
    db_option,
    jobs_option,
    click.option("--allow-partial", is_flag=True, help="Keep the complete pages of a cut dump."),
    click.option(
        "--replace", is_flag=True, help="Replace a layer even with a partial or small one."
    ),
    json_option,
    quiet_option,
)
_hyponym_options = together(
    strategy_option,
    click.option(
        "--min-score",
        type=SCORE,
        default=DEFAULT_MIN_SCORE,
        metavar="X",
        help=f"Keep pairs that score at least this (default: {DEFAULT_MIN_SCORE}).",
    ),
)
_download_options = together(
    click.option(
        "--mirror",
        default=WIKIMEDIA,
        metavar="URL",
        help=f"The folder above jawiki/ (default: {WIKIMEDIA}).",
    ),
    click.option(
        "--layout",
        type=click.Choice(LAYOUTS),
        default="newest",
        help="The family of dumps (default: the one with the newest run).",
    ),
    click.option("--contact", metavar="URL", help="Your URL or e-mail address, as Wikimedia asks."),
)


@kotolex.command(epilog=example("download -o dumps --contact you@example.org"))
@click.option(
    "-o",
    "--output",
    type=FILE,
    default=".",
    metavar="FOLDER",
    help="Where to put it (default: here).",
)
@_download_options
@quiet_option
def download(output: str, quiet: bool, **options: Any) -> None:
    """Fetch the current Japanese Wikipedia dump, and print the names of its files."""
    from kotolex import download

    if output == "-":
        raise click.UsageError("a dump is saved in a folder, not written to stdout")
    for path in download(output, progress=not quiet, **options):
        print(path)


@kotolex.command(epilog=example("setup --contact you@example.org"))
@_download_options
@db_option
@jobs_option
@click.option(
    "--dry-run", is_flag=True, help="Only say what is missing, and how much disk it needs."
)
@quiet_option
def setup(db: str | None, dry_run: bool, quiet: bool, **options: Any) -> None:
    """Download and build whatever is missing. Run again, it resumes."""
    from kotolex.builders.setting_up import WIKIPEDIA, plan_setup, setup

    plan = plan_setup(db)
    if not plan.missing:
        print("everything is built")
        return
    print(
        f"to build: {' and '.join(plan.missing)}. That needs about {plan.gigabytes_needed:.1f} GB "
        f"of disk, and {plan.gigabytes_free:.1f} GB is free in {plan.dump_folder.parent}",
        flush=True,
    )
    if not dry_run:
        print(f"built {' and '.join(setup(db, progress=not quiet, **options))}")
        if WIKIPEDIA in plan.missing:
            print(f"the dump in {plan.dump_folder} is needed only to build again")


@kotolex.command(epilog=example(f"build {_DUMP}"))
@_dumps_argument
@_hyponym_options
@_build_options
def build(strategies: list[str] | None, as_json: bool, quiet: bool, **options: Any) -> None:
    """Build redirects, hyponyms and aliases in one pass.

    DUMP is a file, all its parts, their folder or a pattern: XML, gzip or bz2; - for stdin.
    """
    from kotolex import build

    _print_report(
        build(strategies=strategies or STRATEGIES, progress=not quiet, **options), as_json
    )


@kotolex.command(epilog=example(f"build-redirects {_DUMP}"))
@_dumps_argument
@_build_options
def build_redirects(as_json: bool, quiet: bool, **options: Any) -> None:
    """Build the redirects layer."""
    from kotolex import build_redirects

    _print_report(build_redirects(progress=not quiet, **options), as_json)


@kotolex.command(epilog=example(f"build-hyponyms {_DUMP}"))
@_dumps_argument
@_hyponym_options
@_build_options
def build_hyponyms(
    strategies: list[str] | None, as_json: bool, quiet: bool, **options: Any
) -> None:
    """Build the hyponyms and aliases layers."""
    from kotolex import build_hyponyms

    report = build_hyponyms(strategies=strategies or STRATEGIES, progress=not quiet, **options)
    _print_report(report, as_json)


@kotolex.command(epilog=example("build-cooccurrence corpus.txt"))
@click.argument("inputs", nargs=-1, required=True, type=FILE, metavar="INPUT...")
@click.option("--min-count", type=int, default=1, metavar="N", help="Drop pairs seen fewer times.")
@encoding_option
@_build_options
def build_cooccurrence(as_json: bool, quiet: bool, **options: Any) -> None:
    """Count co-occurring words in dumps or plain text, for the mi recognizer."""
    from kotolex import build_cooccurrence

    _print_report(build_cooccurrence(progress=not quiet, **options), as_json)


@kotolex.command(epilog=example("build-wordnet omw-ja-2.0.tar.xz omw-en-2.0.tar.xz"))
@click.argument("files", nargs=-1, type=FILE)
@json_option
@quiet_option
def build_wordnet(files: tuple[str, ...], as_json: bool, quiet: bool) -> None:
    """Compile Japanese WordNet from WN-LMF FILES, or with none get it through wn."""
    from kotolex import build_wordnet

    built = build_wordnet(files, progress=not quiet)
    if as_json:
        print_json(built)
    else:
        _print_wordnet(built)


def _print_wordnet(about: dict[str, Any]) -> None:
    print(
        f"wordnet: {about['lemmas']:,} words in {about['synsets']:,} synsets, from "
        f"{about['lexicons']}, in {about['path']}"
    )


def _print_report(report: "BuildReport", as_json: bool) -> None:
    if as_json:
        print_json(report.to_dict())
        return
    for dump in report.dumps:
        pages = f": {dump.pages:,} pages" if dump.pages else ""
        print(f"read {dump.file}{pages}{' (partial)' if dump.partial else ''}")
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


@kotolex.command(epilog=example("info --json"))
@db_option
@json_option
def info(db: str | None, as_json: bool) -> None:
    """Say what is built, and from what."""
    from kotolex import Aligner

    with Aligner(db) as aligner:
        info = aligner.info()
    if as_json:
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
                "partial" if layer["partial"] else "",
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
