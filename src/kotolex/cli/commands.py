"""The group that every command joins, and how a failure ends one."""

import os
import re
import sys
from typing import Any

import click

from kotolex import __version__
from kotolex.resources import errors

_NEGATIVE_NUMBER = re.compile(r"-\.?\d")
_TAKES_SEVERAL = ("--train", "--corpus")


class Command(click.Command):
    """Takes ``-5度`` for a term, and ``--train a.tsv b.tsv`` for two values of one option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.ignore_unknown_options = any(map(_NEGATIVE_NUMBER.match, args))
        spelled_out: list[str] = []
        option = None
        for word in args:
            if word.startswith("-") and word != "-":
                option = word if word in _TAKES_SEVERAL else None
            elif option and spelled_out[-1] != option:
                spelled_out.append(option)
            spelled_out.append(word)
        return super().parse_args(ctx, spelled_out)

    def invoke(self, ctx: click.Context) -> Any:
        for name in (str(param.name) for param in self.params if param.type is click.STRING):
            if isinstance(given := ctx.params.get(name), str):
                ctx.params[name] = _as_text(given)
            elif given:
                ctx.params[name] = tuple(map(_as_text, given))
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except errors.UsageError as error:
            raise click.UsageError(str(error), ctx) from None
        except BrokenPipeError:
            discard_output()


def _as_text(argument: str) -> str:
    """Python keeps the bytes that the locale cannot read, which are mostly UTF-8."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeError:
        raise click.UsageError(
            f"{argument!a} is text neither in the locale's encoding nor in UTF-8"
        ) from None


def discard_output() -> None:
    """The reader has gone, as ``head`` does, so whatever is still printed goes nowhere."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def example(arguments: str) -> str:
    return f"\b\nExample:\n  kotolex {arguments}"


@click.group(epilog=example("demo"), context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="kotolex %(version)s")
def kotolex() -> None:
    """Tell whether Japanese terms mean the same, or one is a kind of the other."""


kotolex.command_class = Command
