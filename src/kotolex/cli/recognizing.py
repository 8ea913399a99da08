"""Commands that recognize entailment, and that train and measure recognizers."""

import json
import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from kotolex.cli.options import (
    Commands,
    add_db,
    add_json,
    add_names,
    add_quiet,
    check_outputs,
    command,
)
from kotolex.cli.output import one_line, print_alignment, print_fields, print_json, print_table
from kotolex.resources.choices import CLASSIFIERS, DEFAULT_BINS, SOURCES, SYSTEMS
from kotolex.resources.errors import InputError

if TYPE_CHECKING:
    from kotolex.rte.datasets import Dataset
    from kotolex.rte.estimator import EntailmentClassifier
    from kotolex.rte.recognizer import Prediction

_ROLES = ("premise", "hypothesis", "label")


def add_commands(commands: Commands) -> None:
    parser = command(
        commands,
        "recognize",
        _recognize,
        "say whether a premise entails a hypothesis, and why",
        "ソ連は1991年に崩壊した。 ソビエト連邦は崩壊した。",
    )
    parser.add_argument("texts", nargs="*", metavar="TEXT", help="the premise and the hypothesis")
    parser.add_argument("--file", metavar="DATA", help="many pairs instead; - for stdin")
    parser.add_argument("--html", metavar="FILE", help="also draw the answers to this page")
    _add_common(parser, with_model=True)

    parser = command(
        commands,
        "train",
        _train,
        "train a recognizer on labelled pairs",
        "train.tsv --system default -o model.json",
    )
    parser.add_argument("data", nargs="+", metavar="DATA")
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        metavar="MODEL",
        help="a JSON file, compressed if it ends in .gz",
    )
    _add_training(parser)
    _add_common(parser, with_model=False)

    parser = command(
        commands,
        "evaluate",
        _evaluate,
        "measure a recognizer on labelled pairs",
        "pairs.tsv --system lti --folds 5 --ablate",
    )
    parser.add_argument("data", nargs="+", metavar="DATA")
    parser.add_argument(
        "--folds", type=int, metavar="N", help="cross-validate (default with --system: 10)"
    )
    parser.add_argument("--train", nargs="+", metavar="DATA", help="train on these pairs instead")
    parser.add_argument("--train-split", metavar="NAME", help="as --split, for the training data")
    parser.add_argument(
        "--group-by",
        choices=("premise", "category"),
        default="premise",
        help="what a fold keeps together (default: premise)",
    )
    parser.add_argument(
        "--binary", action="store_true", help="ask only whether the premise entails"
    )
    parser.add_argument(
        "--ablate", action="store_true", help="also leave out each group of features in turn"
    )
    parser.add_argument(
        "--compare", metavar="SYSTEM|MODEL", help="test the difference from another system or model"
    )
    parser.add_argument(
        "--predictions", metavar="FILE", help="write each pair's prediction, as JSON Lines"
    )
    parser.add_argument(
        "--report",
        metavar="FILE",
        help="write an HTML report, with the ablation if the system is trained",
    )
    _add_training(parser)
    _add_common(parser, with_model=True)


def _add_training(parser: ArgumentParser) -> None:
    parser.add_argument("--system", choices=SYSTEMS, help="the set of features (default: default)")
    parser.add_argument(
        "--classifier",
        choices=CLASSIFIERS,
        metavar="NAME",
        help=f"instead of the system's own: {', '.join(CLASSIFIERS)}",
    )
    parser.add_argument(
        "--bins",
        type=int,
        default=DEFAULT_BINS,
        metavar="N",
        help="lti's numeric-to-binary conversion; 0 turns it off (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    add_names(parser, "--source", SOURCES, "sources")


def _add_common(parser: ArgumentParser, with_model: bool) -> None:
    if with_model:
        parser.add_argument(
            "--model", metavar="MODEL", help="a trained model (default: the bundled one)"
        )
        parser.add_argument(
            "--run-file", metavar="FILE", help="also write the answers as a RITE run"
        )
    for role in _ROLES:
        parser.add_argument(
            f"--{role}-column",
            metavar="NAME|N",
            help=f"the {role}'s column, where the header does not tell",
        )
    parser.add_argument("--split", metavar="NAME", help="read only the rows that name this split")
    add_db(parser)
    add_json(parser)
    add_quiet(parser)


def _read(paths: list[str], args: Namespace, split: str | None) -> "Dataset":
    from kotolex.rte.datasets import read_dataset

    columns = {role: name for role in _ROLES if (name := getattr(args, f"{role}_column"))}
    dataset = read_dataset(paths, columns=columns, split=split)
    for reason, count in dataset.left_out.items():
        print(f"left out {count:,} {reason}", file=sys.stderr)
    return dataset


def _estimator(args: Namespace, system: str | None) -> "EntailmentClassifier":
    from kotolex import EntailmentClassifier

    own = args.classifier if system == args.system else None
    return EntailmentClassifier(
        system or "default",
        classifier=own,
        bins=args.bins,
        db=args.db,
        sources=args.source,
        random_state=args.seed % 2**32,
        progress=not args.quiet,
    )


def print_prediction(prediction: "Prediction") -> None:
    odds = ", ".join(f"{label} {value:.2f}" for label, value in prediction.probabilities.items())
    print(f"{prediction.label}  ({odds})")
    print_alignment(prediction.alignment, leftovers=False)
    if prediction.unsupported:
        print(
            f"  unsupported: {one_line(' / '.join(span.text for span in prediction.unsupported))}"
        )
    print("  weighed most:")
    print_table(
        ([f"{weight:+.2f}", name, f"{value:.3g}"] for name, value, weight in prediction.features),
        "    ",
    )


def _recognize(args: Namespace) -> None:
    from kotolex import Recognizer
    from kotolex.resources.files import write_text
    from kotolex.resources.formats.picture import html_page
    from kotolex.resources.progress import tracked
    from kotolex.rte.datasets import Example
    from kotolex.rte.runs import write_run

    if len(args.texts) != (0 if args.file else 2):
        raise InputError("give a premise and a hypothesis, or --file")
    check_outputs([args.html, args.run_file], [args.file, args.model, args.db])
    examples = (
        _read([args.file], args, args.split)
        if args.file
        else [Example(args.texts[0], args.texts[1], id="1")]
    )
    predictions = Recognizer(args.model, args.db).predict_many(example[:2] for example in examples)
    shown = bool(args.file) and not args.quiet and not sys.stdout.isatty()
    answers, pictures = [], []
    for example, prediction in zip(
        examples, tracked(predictions, "recognizing", len(examples), " pairs", shown), strict=True
    ):
        answers.append((example.id, prediction.label, prediction.probabilities))
        if args.html:
            pictures.append(prediction.to_html())
        if args.json:
            print_json(({"id": example.id} if args.file else {}) | prediction.to_dict())
        elif args.file:
            print_fields(
                example.id,
                prediction.label,
                prediction.confidence,
                example.premise,
                example.hypothesis,
            )
        else:
            print_prediction(prediction)
    if args.run_file:
        write_run(args.run_file, answers)
    if args.html:
        with write_text(args.html) as page:
            page.write(html_page("Entailment", "\n".join(pictures)))


def _train(args: Namespace) -> None:
    check_outputs([args.output], [*args.data, args.db])
    examples = _read(args.data, args, args.split)
    estimator = _estimator(args, args.system).fit(examples)
    estimator.save(args.output)
    about = {name: estimator.model_[name] for name in ("system", "trained_on", "resources")}
    if args.json:
        print_json({"model": args.output, "pairs": len(examples), **about})
    else:
        sources = ", ".join(about["resources"]["sources"]) or "none"
        print(
            f"trained {about['system']} on {len(examples):,} pairs (sources: {sources}); wrote "
            f"{args.output}"
        )


def _evaluate(args: Namespace) -> None:
    trains = bool(
        args.system
        or args.classifier
        or (not args.compare and (args.folds is not None or args.train))
    )
    if args.model and trains:
        raise InputError("give either --model, or a --system with --folds or --train")
    check_outputs(
        [args.predictions, args.report, args.run_file],
        [*args.data, *(args.train or []), args.model, args.db, args.compare],
    )
    examples, train = (
        _read(args.data, args, args.split),
        args.train and _read(args.train, args, args.train_split),
    )

    from kotolex import Recognizer, evaluate
    from kotolex.resources.files import write_text
    from kotolex.rte.runs import write_run
    from kotolex.rte.tables import score_tables

    rival = args.compare and (
        _estimator(args, args.compare)
        if args.compare in SYSTEMS
        else Recognizer(args.compare, args.db)
    )
    evaluation = evaluate(
        examples,
        _estimator(args, args.system) if trains else Recognizer(args.model, args.db),
        folds=args.folds,
        train=train,
        group_by=args.group_by,
        binary=args.binary,
        ablate=args.ablate or bool(args.report and trains),
        compare=rival,
        seed=args.seed % 2**32,
        progress=not args.quiet,
    )
    if args.predictions:
        with write_text(args.predictions) as file:
            file.writelines(
                json.dumps(row, ensure_ascii=False) + "\n" for row in evaluation.predictions()
            )
    if args.run_file:
        write_run(
            args.run_file,
            ((row["id"], row["label"], row["probabilities"]) for row in evaluation.predictions()),
        )
    if args.report:
        with write_text(args.report) as file:
            file.write(evaluation.to_html())
    if args.json:
        print_json(evaluation.scores)
        return
    print(f"{evaluation['system']}: {evaluation['pairs']:,} pairs; {evaluation['protocol']}")
    for title, header, rows in score_tables(evaluation.scores):
        print(f"\n{title}")
        print_table([header, *rows], "  ")
