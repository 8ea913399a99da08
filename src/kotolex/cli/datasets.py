"""The options with which commands read pairs of sentences."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import click

from kotolex.cli.options import FILE, LAYOUT_FLAGS, LAYOUT_OPTIONS, Layout, bundled, together

if TYPE_CHECKING:
    from kotolex.rte.datasets import Dataset

_ROLES = ("premise", "hypothesis", "label", "split")
DATA_FLAGS = (*LAYOUT_FLAGS, "split", *(f"{role}_column" for role in _ROLES))


@dataclass
class DataLayout(Layout):
    """Which rows and columns of a data set to read."""

    premise_column: str | None
    hypothesis_column: str | None
    label_column: str | None
    split_column: str | None
    split: str | None

    def read(self, paths: Sequence[str], split: str | None, labelled: bool = True) -> "Dataset":
        from kotolex.rte.datasets import read_dataset

        columns = {role: name for role in _ROLES if (name := getattr(self, f"{role}_column"))}
        files = [self.file(path) for path in paths]
        dataset = read_dataset(files, columns=columns, split=split, labelled=labelled)
        for reason, count in dataset.left_out.items():
            print(f"left out {count:,} {reason}", file=sys.stderr)
        return dataset


data_options = bundled(
    "layout",
    DataLayout,
    *(
        click.option(
            f"--{role}-column",
            metavar="NAME|N",
            help=f"The {role}'s column, where the header does not tell.",
        )
        for role in _ROLES
    ),
    click.option("--split", metavar="NAME", help="Read only the rows that name this split."),
    *LAYOUT_OPTIONS,
)
model_options = together(
    click.option(
        "--model", type=FILE, metavar="MODEL", help="A trained model (default: the bundled one)."
    ),
    click.option(
        "--run-file", type=FILE, metavar="FILE", help="Also write the answers as a RITE run."
    ),
)
