"""Commands that train and measure recognizers."""

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING

import click

from kotolex.cli.commands import example, kotolex
from kotolex.cli.datasets import DataLayout, data_options, model_options
from kotolex.cli.options import (
    FILE,
    bundled,
    check_outputs,
    db_option,
    jobs_option,
    json_option,
    quiet_option,
    refuse,
    source_option,
)
from kotolex.cli.output import print_json, print_table
from kotolex.resources.choices import CLASSIFIERS, DEFAULT_BINS, MAX_BINS, SYSTEMS
from kotolex.resources.files import write_text

if TYPE_CHECKING:
    from kotolex.rte.estimator import EntailmentClassifier
    from kotolex.rte.evaluation import Evaluation
    from kotolex.rte.recognizer import Recognizer

_SEEDS = 2**32


@dataclass
class Training:
    """The options from which a recognizer is trained or loaded."""

    system: str | None
    classifier: str | None
    bins: int
    seed: int
    sources: list[str] | None
    db: str | None
    jobs: int | None
    quiet: bool

    def estimator(self, system: str | None) -> "EntailmentClassifier":
        from kotolex import EntailmentClassifier

        return EntailmentClassifier(
            system or "default",
            classifier=self.classifier if system == self.system else None,
            bins=self.bins,
            db=self.db,
            sources=self.sources,
            random_state=self.seed % _SEEDS,
            progress=not self.quiet,
            n_jobs=self.jobs,
        )

    def recognizer(self, model: str | None) -> "Recognizer":
        from kotolex import Aligner, Recognizer

        if self.sources is None:
            return Recognizer(model, self.db)
        return Recognizer(model, aligner=Aligner(self.db, sources=self.sources))


_data_argument = click.argument("data", nargs=-1, required=True, type=FILE)
_training_options = bundled(
    "training",
    Training,
    click.option(
        "--system", type=click.Choice(SYSTEMS), help="The set of features (default: default)."
    ),
    click.option(
        "--classifier", type=click.Choice(CLASSIFIERS), help="Instead of the system's own."
    ),
    click.option(
        "--bins",
        type=click.IntRange(0, MAX_BINS),
        default=DEFAULT_BINS,
        metavar="N",
        help=f"lti's numeric-to-binary conversion; 0 turns it off (default: {DEFAULT_BINS}).",
    ),
    click.option("--seed", type=int, default=0, metavar="N", help="For folds and training."),
    source_option,
    db_option,
    jobs_option,
    quiet_option,
)


@kotolex.command(epilog=example("train train.tsv --system default -o model.json"))
@_data_argument
@click.option(
    "-o",
    "--output",
    type=FILE,
    required=True,
    metavar="MODEL",
    help="JSON, compressed if it ends in .gz.",
)
@_training_options
@data_options
@json_option
def train(
    data: tuple[str, ...], output: str, training: Training, layout: DataLayout, as_json: bool
) -> None:
    """Train a recognizer on labelled pairs."""
    if training.system != "lti":
        refuse(["bins"], "except on the lti system")
    if output == "-":
        refuse(["as_json"], "when the model goes to stdout")
    check_outputs([output], [*data, training.db])
    examples = layout.read(data, layout.split)
    estimator = training.estimator(training.system).fit(examples)
    estimator.save(output)
    about = {name: estimator.model_[name] for name in ("system", "trained_on", "resources")}
    if as_json:
        print_json({"model": output, "pairs": len(examples), **about})
    else:
        sources = ", ".join(about["resources"]["sources"]) or "none"
        done = f"trained {about['system']} on {len(examples):,} pairs (sources: {sources})"
        click.echo(f"{done}; wrote {output}", err=output in ("-", "/dev/stdout"))


@kotolex.command(epilog=example("evaluate pairs.tsv --system lti --folds 5 --ablate"))
@_data_argument
@click.option(
    "--folds",
    type=click.IntRange(2),
    metavar="N",
    help="Cross-validate (default with --system: 10).",
)
@click.option(
    "--train", type=FILE, multiple=True, metavar="DATA...", help="Train on these instead."
)
@click.option(
    "--train-split", metavar="NAME", help="Train on this split, of --train or else of DATA."
)
@click.option(
    "--group-by",
    type=click.Choice(("premise", "category")),
    default="premise",
    help="What a fold keeps together (default: premise).",
)
@click.option("--binary", is_flag=True, help="Ask only whether the premise entails.")
@click.option("--ablate", is_flag=True, help="Also leave out each group of features in turn.")
@click.option(
    "--compare", type=FILE, metavar="SYSTEM|MODEL", help="Test the difference from another."
)
@click.option("--predictions", type=FILE, metavar="FILE", help="Write each one, as JSON Lines.")
@click.option("--report", type=FILE, metavar="FILE", help="Write an HTML report.")
@model_options
@_training_options
@data_options
@json_option
def evaluate(
    data: tuple[str, ...],
    folds: int | None,
    train: tuple[str, ...],
    train_split: str | None,
    group_by: str,
    binary: bool,
    ablate: bool,
    compare: str | None,
    predictions: str | None,
    report: str | None,
    model: str | None,
    run_file: str | None,
    training: Training,
    layout: DataLayout,
    as_json: bool,
) -> None:
    """Measure a recognizer on labelled pairs."""
    if train_split and not train:
        if not layout.split or layout.split.lower() == train_split.lower():
            raise click.UsageError("--train-split needs --train, or another --split to test on")
        train = data
    trains = bool(training.system or training.classifier or (not compare and (folds or train)))
    if model and trains:
        raise click.UsageError("give either --model, or a --system with --folds or --train")
    if "lti" not in (training.system, compare):
        refuse(["bins"], "except on the lti system")
    if not trains and compare not in SYSTEMS:
        refuse(["group_by", "folds", "train"], "on stored models")
    if train:
        refuse(["group_by"], "without folds")
    check_outputs([predictions, report, run_file], [*data, *train, model, training.db, compare])
    examples = layout.read(data, layout.split)
    train_examples = layout.read(train, train_split) if train else None

    from kotolex import evaluate

    rival = None
    if compare:
        rival = training.estimator(compare) if compare in SYSTEMS else training.recognizer(compare)
    evaluation = evaluate(
        examples,
        training.estimator(training.system) if trains else training.recognizer(model),
        folds=folds,
        train=train_examples,
        group_by=group_by,
        binary=binary,
        ablate=ablate or bool(report and trains),
        compare=rival,
        seed=training.seed % _SEEDS,
        jobs=training.jobs,
        progress=not training.quiet,
    )
    _write_files(evaluation, predictions, run_file, report)
    if as_json:
        print_json(evaluation.scores)
    else:
        _print_scores(evaluation)


def _write_files(
    evaluation: "Evaluation", predictions: str | None, run_file: str | None, report: str | None
) -> None:
    from kotolex.rte.runs import write_run

    rows = list(evaluation.predictions())
    if predictions:
        with write_text(predictions) as file:
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    if run_file:
        write_run(run_file, ((row["id"], row["label"], row["probabilities"]) for row in rows))
    if report:
        with write_text(report) as file:
            file.write(evaluation.to_html())


def _print_scores(evaluation: "Evaluation") -> None:
    from kotolex.rte.tables import score_tables

    print(f"{evaluation['system']}: {evaluation['pairs']:,} pairs; {evaluation['protocol']}")
    for title, header, rows in score_tables(evaluation.scores):
        print(f"\n{title}")
        print_table([header, *rows], "  ")
