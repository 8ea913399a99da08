"""Options that several commands share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource
from click.shell_completion import CompletionItem

from kotolex.resources.choices import LIST_FORMATS, REDIRECT_TRUST, STRATEGIES
from kotolex.resources.errors import InputError
from kotolex.resources.files import check_replaceable, output_descriptor
from kotolex.resources.formats.inputs import InputFile
from kotolex.resources.home import lexicon_path, wordnet_path
from kotolex.resources.sources import SOURCES

if TYPE_CHECKING:
    from kotolex.resources.matching.aligner import Aligner

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
FILE = click.Path(readable=False, allow_dash=True)
"""The library checks the file; the type is for shell completion."""
SCORE = click.FloatRange(0, 1)


class Names(click.ParamType[Any]):
    """Some of a few names, joined by commas."""

    name = "NAME[,NAME]"

    def __init__(self, choices: tuple[str, ...]) -> None:
        self._choice = click.Choice(choices)

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return [self._choice.convert(name, param, ctx) for name in value.split(",")]

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        return self._choice.shell_complete(ctx, param, incomplete)


def names_option(flag: str, choices: tuple[str, ...], what: str) -> Decorator:
    return click.option(
        flag,
        what,
        type=Names(choices),
        multiple=True,
        callback=lambda _, __, lists: [name for names in lists for name in names] or None,
        help=f"Use only these {what}: {', '.join(choices)}.",
    )


def together(*options: Decorator) -> Decorator:
    def add_all(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    return add_all


def bundled(name: str, kind: Any, *options: Decorator) -> Decorator:
    """Hand a command the values of ``options`` as one dataclass, under ``name``."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def with_bundle(**values: Any) -> Any:
            bundle = kind(**{field.name: values.pop(field.name) for field in fields(kind)})
            return command(**values, **{name: bundle})

        return together(*options)(with_bundle)

    return decorate


db_option = click.option(
    "--db", type=FILE, metavar="FILE", help="The lexicon (default: lexicon.db in the data folder)."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, an object a line.")
quiet_option = click.option("-q", "--quiet", is_flag=True, help="Show no progress.")
jobs_option = click.option(
    "-j", "--jobs", type=int, metavar="N", help="Worker processes (default: one for each core)."
)
output_option = click.option("-o", "--output", type=FILE, metavar="FILE", help="Default: stdout.")
source_option = names_option("--source", ("user", *SOURCES), "sources")
strategy_option = names_option("--strategy", STRATEGIES, "strategies")
encoding_option = click.option(
    "--encoding", metavar="NAME", help="Of the input files, such as cp932 (default: detected)."
)


@dataclass
class Layout:
    """How the command's input files are laid out, where their content leaves it open."""

    encoding: str | None
    separator: str | None
    sheet: str | None
    no_header: bool

    def file(self, path: str, list_format: str | None = None) -> InputFile:
        return InputFile(
            path,
            encoding=self.encoding,
            separator="\t" if self.separator in ("tab", r"\t") else self.separator,
            sheet=self.sheet,
            header=not self.no_header,
            list_format=list_format,
        )


LAYOUT_FLAGS = ("encoding", "separator", "sheet", "no_header")
LAYOUT_OPTIONS = (
    encoding_option,
    click.option("--separator", metavar="CHAR|tab", help="Between cells (default: detected)."),
    click.option("--sheet", metavar="NAME", help="The sheet to read, in a workbook of several."),
    click.option("--no-header", is_flag=True, help="Take every row for data."),
)


@dataclass
class Matching(Layout):
    """The options from which an aligner is made."""

    db: str | None
    sources: list[str] | None
    synonyms: tuple[str, ...]
    never: tuple[str, ...]
    list_format: str | None
    redirects: str
    raw_synsets: bool
    related_threshold: float

    @property
    def inputs(self) -> list[str | None]:
        return [self.db, *self.synonyms, *self.never]

    def aligner(
        self, reads_a_file: object = False, strategies: list[str] | None = None
    ) -> "Aligner":
        from kotolex.resources.matching.aligner import Aligner

        if not (self.synonyms or self.never):
            refuse(["list_format"], "without --synonyms or --never")
            if not reads_a_file:
                refuse(LAYOUT_FLAGS, "without a file to read")
        aligner = Aligner(
            self.db,
            sources=self.sources,
            synonyms=[self.file(path, self.list_format) for path in self.synonyms],
            never=[self.file(path, self.list_format) for path in self.never],
            redirects=self.redirects,
            raw_synsets=self.raw_synsets,
            related_threshold=self.related_threshold,
            strategies=strategies or STRATEGIES,
        )
        return click.get_current_context().with_resource(aligner)


matching_options = bundled(
    "matching",
    Matching,
    db_option,
    source_option,
    click.option(
        "--synonyms",
        type=FILE,
        multiple=True,
        metavar="FILE",
        help="Your synonym list: a table, or Solr's or Sudachi's format.",
    ),
    click.option(
        "--never", type=FILE, multiple=True, metavar="FILE", help="Your terms that must not match."
    ),
    click.option(
        "--list-format", type=click.Choice(LIST_FORMATS), help="Of those lists (default: detected)."
    ),
    click.option(
        "--redirects",
        type=click.Choice(REDIRECT_TRUST),
        default="evidence",
        help="Which redirects match (default: those with evidence).",
    ),
    click.option(
        "--raw-synsets", is_flag=True, help="Take any shared WordNet synset for synonymy."
    ),
    click.option(
        "--related-threshold",
        type=float,
        default=0.9,
        metavar="X",
        help="The Wu-Palmer score above which words are related (default: 0.9).",
    ),
    *LAYOUT_OPTIONS,
)


def refuse(names: Iterable[str], when: str) -> None:
    """Stop if one of these options was given, since it would be ignored."""
    context = click.get_current_context()
    for option in context.command.params:
        name = option.name or ""
        if name in names and context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            raise click.UsageError(f"{option.opts[-1]} has no effect {when}")


def check_outputs(outputs: Iterable[str | None], inputs: Iterable[str | None]) -> None:
    """Refuse, before any work, an output that would replace an input or that cannot be written."""
    taken = {Path(path).resolve() for path in (*inputs, lexicon_path(), wordnet_path()) if path}
    for output in outputs:
        if not output or output_descriptor(output) is not None:
            continue
        path = Path(output).resolve()
        if path in taken:
            raise InputError(
                f"{output}: writing it would replace a file that is in use; choose another name"
            )
        check_replaceable(output)
        if path.is_file() or not path.exists():
            taken.add(path)
