"""The command that recognizes entailment."""

import sys
from typing import TYPE_CHECKING

import click

from kotolex.cli.commands import discard_output, example, kotolex
from kotolex.cli.datasets import DATA_FLAGS, DataLayout, data_options, model_options
from kotolex.cli.options import FILE, check_outputs, db_option, json_option, quiet_option, refuse
from kotolex.cli.output import one_line, print_alignment, print_fields, print_json, print_table
from kotolex.resources.files import write_text
from kotolex.resources.progress import tracked

if TYPE_CHECKING:
    from kotolex.rte.datasets import Example
    from kotolex.rte.recognizer import Prediction


@kotolex.command(epilog=example("recognize ソ連は1991年に崩壊した。 ソビエト連邦は崩壊した。"))
@click.argument("texts", nargs=-1, metavar="[PREMISE HYPOTHESIS]")
@click.option("--file", type=FILE, metavar="DATA", help="Many pairs instead; - for stdin.")
@click.option("--html", type=FILE, metavar="FILE", help="Also draw the answers to this page.")
@model_options
@data_options
@db_option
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
        refuse(DATA_FLAGS, "without --file")
        examples = [Example(texts[0], texts[1], id="1")]
    answers, pictures = [], []
    shown = bool(file) and not quiet and not sys.stdout.isatty()
    with Recognizer(model, db) as recognizer:
        predictions = recognizer.predict_many(pair[:2] for pair in examples)
        for pair, prediction in zip(
            examples,
            tracked(predictions, "recognizing", len(examples), " pairs", shown),
            strict=True,
        ):
            answers.append((pair.id, prediction.label, prediction.probabilities))
            if html:
                pictures.append(prediction.to_html())
            try:
                _print_answer(pair if file else None, prediction, as_json)
            except BrokenPipeError:
                if not (html or run_file):
                    raise
                discard_output()  # the files are still wanted
    if html:
        with write_text(html) as page:
            page.write(html_page("Entailment", "\n".join(pictures)))
    if run_file:
        write_run(run_file, answers)


def _print_answer(row: "Example | None", prediction: "Prediction", as_json: bool) -> None:
    if as_json:
        print_json(({"id": row.id} if row else {}) | prediction.to_dict())
    elif row:
        print_fields(row.id, prediction.label, prediction.confidence, row.premise, row.hypothesis)
    else:
        print_prediction(prediction)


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
