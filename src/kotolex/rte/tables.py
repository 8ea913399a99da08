"""An evaluation's scores as tables, for the terminal and the report alike."""

from collections.abc import Iterator
from typing import Any

Table = tuple[str, list[str], list[list[object]]]
_MAIN = ("accuracy", "macro_f1", "cws")


def score_tables(scores: dict[str, Any]) -> Iterator[Table]:
    baseline = scores["majority_baseline"]
    yield (
        "Scores",
        ["", scores["system"], "95% interval", f"always {baseline['label']}"],
        [
            [name, scores[name], _interval(scores["intervals"].get(name)), baseline.get(name, "")]
            for name in (*_MAIN, "auc", "top1", "mrr")
            if scores[name] is not None
        ],
    )
    yield (
        "Labels",
        ["", "precision", "recall", "f1", "pairs"],
        [[name, *row.values()] for name, row in scores["per_label"].items()],
    )
    confusion = scores["confusion"]
    yield (
        "Confusion matrix",
        ["gold \\ predicted", *confusion],
        [[name, *row.values()] for name, row in confusion.items()],
    )
    if categories := scores["by_category"]:
        columns = ["pairs", "accuracy", "macro_f1", "majority_accuracy"]
        yield (
            "Categories",
            ["", *columns],
            [[name, *(row[key] for key in columns)] for name, row in categories.items()],
        )
    if ablation := scores.get("ablation"):
        yield (
            "Ablation",
            ["without", "accuracy", "change", "macro_f1", "change"],
            [
                [
                    name,
                    *(value for key in _MAIN[:2] for value in (row[key], row[key] - scores[key])),
                ]
                for name, row in ablation.items()
            ],
        )
    if rival := scores.get("comparison"):
        yield (
            "Paired comparison",
            ["", scores["system"], rival["system"], "difference", "95% interval", "p"],
            [
                [
                    name,
                    scores[name],
                    rival[name],
                    row["difference"],
                    _interval(row["interval"]),
                    row["p_value"],
                ]
                for name, row in rival["ours_minus_theirs"].items()
            ],
        )
    resources = scores["resources"]
    used: list[list[object]] = [["sources", ", ".join(resources["sources"]) or "none"]]
    used += [[name, ", ".join(files)] for name, files in resources["dumps"].items()]
    if resources["wordnet"]:
        used.append(["wordnet", resources["wordnet"]])
    yield (
        "Resources",
        ["", "version"],
        used + [list(item) for item in resources["versions"].items()],
    )


def _interval(ends: list[float] | None) -> str:
    return f"{ends[0]:.3f} to {ends[1]:.3f}" if ends else ""
