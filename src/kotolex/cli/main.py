"""The ``kotolex`` command."""

import io
import signal
import sys
from collections.abc import Sequence

import click

# Importing a module of commands adds them to the group.
from kotolex.cli import building, demo, exporting, recognizing, sentences, tables, terms, training  # noqa: F401
from kotolex.cli.commands import kotolex
from kotolex.resources.errors import KotolexError

FAILED, INTERRUPTED = 1, 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Stopping by SIGTERM then cleans up as Ctrl-C does.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        # On Windows, click would otherwise expand * and ? in a term as file names.
        code = kotolex.main(argv, "kotolex", standalone_mode=False, windows_expand_args=False)
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except KotolexError as error:
        return _fail(f"error: {error}", FAILED)
    except OSError as error:
        return _fail(f"error: {error.filename or 'output'}: {error.strerror or error}", FAILED)
    except (KeyboardInterrupt, click.Abort):
        return _fail("interrupted", INTERRUPTED)
    finally:
        signal.signal(signal.SIGTERM, previous)
    return code or 0


def _fail(message: str, code: int) -> int:
    print(f"kotolex: {message}", file=sys.stderr)
    return code


def build_redirects_main() -> int:
    return main(["build-redirects", *sys.argv[1:]])
