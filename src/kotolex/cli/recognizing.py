"""The command that recognizes entailment."""

import sys
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import click

from kotolex.cli.commands import discard_output, example, kotolex
from kotolex.cli.datasets import DATA_FLAGS, DataLayout, data_options, model_options
from kotolex.cli.options import (
    FILE,
    check_outputs,
    db_option,
    jobs_option,
    json_option,
    quiet_option,
    refuse,
)
from kotolex.cli.output import (
    fields_line,
    json_line,
    one_line,
    print_alignment,
    print_json,
    print_table,
    shows_progress,
)
from kotolex.resources.batches import in_batches
from kotolex.resources.files import write_text

if TYPE_CHECKING:
    from kotolex.rte.datasets import Example
    from kotolex.rte.recognizer import Prediction, Recognizer


@kotolex.command(epilog=example("recognize ソ連は1991年に崩壊した。 ソビエト連邦は崩壊した。"))
@click.argument("texts", nargs=-1, metavar="[PREMISE HYPOTHESIS]")
@click.option("--file", type=FILE, metavar="DATA", help="Many pairs instead; - for stdin.")
@click.option("--html", type=FILE, metavar="FILE", help="Also draw the answers to this page.")
@model_options
@data_options
@db_option
@jobs_option
@json_option
@quiet_option
def recognize(
    texts: tuple[str, ...],
    file: str | None,
    html: str | None,
    model: str | None,
    run_file: str | None,
    layout: DataLayout,
    db: str | None,
    jobs: int | None,
    as_json: bool,
    quiet: bool,
) -> None:
    """Say whether a premise entails a hypothesis, and why."""
    from kotolex import Recognizer
    from kotolex.resources.formats.picture import html_page
    from kotolex.rte.datasets import Example
    from kotolex.rte.runs import write_run

    if len(texts) != (0 if file else 2):
        raise click.UsageError("give a premise and a hypothesis, or --file")
    check_outputs([html, run_file], [file, model, db])
    if file:
        examples: list[Example] = layout.read([file], layout.split, labelled=False)
    else:
        refuse([*DATA_FLAGS, "jobs"], "without --file")
        examples = [Example(texts[0], texts[1], id="1")]
    with Recognizer(model, db) as recognizer:
        if file:
            answers = _recognize_file(recognizer, examples, as_json, html, run_file, jobs, quiet)
        else:
            prediction = recognizer.predict(texts[0], texts[1])
            answers = [_answer(examples[0], prediction, as_json, bool(html))]
            if as_json:
                print_json(prediction.to_dict())
            else:
                print_prediction(prediction)
    if html:
        with write_text(html) as page:
            page.write(html_page("Entailment", "\n".join(answer.picture for answer in answers)))
    if run_file:
        write_run(run_file, [(a.id, a.label, a.probabilities) for a in answers])


class _Answer(NamedTuple):
    id: str
    label: str
    probabilities: dict[str, float]
    line: str
    picture: str


def _recognize_file(
    recognizer: "Recognizer",
    examples: Sequence["Example"],
    as_json: bool,
    html: str | None,
    run_file: str | None,
    jobs: int | None,
    quiet: bool,
) -> list[_Answer]:
    work, answers = partial(_answers, as_json, bool(html)), []
    label = "recognizing" if shows_progress(quiet) else None
    for batch in in_batches(
        work, recognizer, examples, *recognizer.extractor.batching(jobs), label
    ):
        answers += [answer._replace(line="") for answer in batch]
        try:
            sys.stdout.writelines(answer.line for answer in batch)
        except BrokenPipeError:
            if not (html or run_file):
                raise
            discard_output()  # the files are still wanted
    return answers


def _answers(
    as_json: bool, drawn: bool, recognizer: "Recognizer", examples: Sequence["Example"]
) -> list[_Answer]:
    predictions = recognizer.predict_many([example[:2] for example in examples])
    return [_answer(*pair, as_json, drawn) for pair in zip(examples, predictions, strict=True)]


def _answer(row: "Example", found: "Prediction", as_json: bool, drawn: bool) -> _Answer:
    if as_json:
        line = json_line({"id": row.id} | found.to_dict())
    else:
        line = fields_line(row.id, found.label, found.confidence, row.premise, row.hypothesis)
    return _Answer(row.id, found.label, found.probabilities, line, found.to_html() if drawn else "")


def print_prediction(prediction: "Prediction") -> None:
    odds = ", ".join(f"{label} {value:.2f}" for label, value in prediction.probabilities.items())
    print(f"{prediction.label}  ({odds})")
    print_alignment(prediction.alignment, leftovers=False)
    if prediction.support:
        print(f"  judged against: {one_line(' / '.join(s.text for s in prediction.support))}")
    if prediction.unsupported:
        print(
            f"  unsupported: {one_line(' / '.join(span.text for span in prediction.unsupported))}"
        )
    print("  weighed most:")
    print_table(
        ([f"{weight:+.2f}", name, f"{value:.3g}"] for name, value, weight in prediction.features),
        "    ",
    )
