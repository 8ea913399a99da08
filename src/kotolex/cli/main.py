"""The ``kotolex`` command."""

import io
import os
import signal
import sys
from argparse import ArgumentParser
from collections.abc import Sequence

from kotolex import __version__
from kotolex.cli import building, demo, exporting, recognizing, sentences, terms
from kotolex.resources.errors import KotolexError


def make_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="kotolex",
        description="Tell whether Japanese terms mean the same, or one is a kind of the other.",
        epilog="example: kotolex demo",
    )
    parser.add_argument("--version", action="version", version=f"kotolex {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (demo, building, terms, sentences, recognizing, exporting):
        module.add_commands(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    args = make_parser().parse_args(argv)
    # Stopping by SIGTERM then cleans up as Ctrl-C does.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        args.run(args)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(
            os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno()
        )  # or the exit would flush again
    except KotolexError as error:
        print(f"kotolex: error: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        print(
            f"kotolex: error: {error.filename or 'output'}: {error.strerror or error}",
            file=sys.stderr,
        )
        return 1
    except KeyboardInterrupt:
        print("kotolex: interrupted", file=sys.stderr)
        return 130
    finally:
        signal.signal(signal.SIGTERM, previous)
    return 0


def build_redirects_main() -> int:
    return main(["build-redirects", *sys.argv[1:]])
