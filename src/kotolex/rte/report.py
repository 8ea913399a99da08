"""An evaluation as one self-contained HTML page."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from kotolex.resources.formats.picture import escape, html_page, html_table, legend, svg
from kotolex.resources.matching.aligner import Aligner
from kotolex.rte.datasets import Example
from kotolex.rte.labels import entails
from kotolex.rte.metrics import Array, Outcome, confidence_weighted_score
from kotolex.rte.papers.soft_matching import character_score
from kotolex.rte.systems import bin_number
from kotolex.rte.tables import score_tables

_COLOURS = ("#009e73", "#d55e00", "#0072b2", "#8e44ad", "#e69f00")
_LEFT, _TOP, _WIDTH, _HEIGHT = 60, 30, 400, 200
_BINS = 10
_WORST_ERRORS = 15


class Results(Protocol):
    """What the report reads of an evaluation."""

    examples: Sequence[Example]
    outcomes: list[Outcome]
    scores: dict[str, Any]
    aligner: Aligner


def report_page(evaluation: Results) -> str:
    scores = evaluation.scores
    parts = [f"<p>{scores['pairs']:,} pairs; {escape(scores['protocol'])}.</p>"]
    tables = [
        f"<h2>{escape(title)}</h2>{html_table(header, rows)}"
        for title, header, rows in score_tables(scores)
    ]
    parts += [
        *tables[:3],
        f'<div class="charts">{_histogram(evaluation)}{_curves(evaluation)}</div>',
        *tables[3:],
    ]
    parts += ["<h2>The most confident errors</h2>", *_worst_errors(evaluation)]
    return html_page(
        f"Evaluation of {scores['system']} on {_data_name(evaluation)}", "\n".join(parts)
    )


def _data_name(evaluation: Results) -> str:
    files = {Path(example.origin.rpartition(", line")[0]).name for example in evaluation.examples}
    return ", ".join(sorted(files - {""})) or "the given pairs"


def _chart(
    title: str, x_name: str, y_name: str, top: float, marks: list[str], colours: dict[str, str]
) -> str:
    parts = []
    for step in range(6):
        x, y = _LEFT + _WIDTH * step / 5, _TOP + _HEIGHT * (1 - step / 5)
        parts.append(f'<path d="M{_LEFT} {y}h{_WIDTH}" stroke="#e3e7eb"/>')
        parts.append(
            f'<text x="{_LEFT - 6}" y="{y + 4}" font-size="11" text-anchor="end">'
            f"{top * step / 5:.2f}</text>"
        )
        parts.append(
            f'<text x="{x}" y="{_TOP + _HEIGHT + 16}" font-size="11" text-anchor="middle">'
            f"{step / 5:g}</text>"
        )
    parts.append(
        f'<text x="{_LEFT + _WIDTH / 2}" y="{_TOP + _HEIGHT + 34}" font-size="12" '
        f'text-anchor="middle">{x_name}</text>'
    )
    parts.append(
        f'<text transform="translate(14 {_TOP + _HEIGHT / 2}) rotate(-90)" font-size="12" '
        f'text-anchor="middle">{y_name}</text>'
    )
    picture = svg(
        _LEFT + _WIDTH + 16, _TOP + _HEIGHT + 42, parts + marks + legend(colours, _LEFT, 16)[0]
    )
    return f"<div><h2>{escape(title)}</h2>{picture}</div>"


def _histogram(evaluation: Results) -> str:
    counts = {
        label: [0] * _BINS
        for label, row in evaluation.scores["per_label"].items()
        if row["support"]
    }
    for example, outcome in zip(evaluation.examples, evaluation.outcomes, strict=True):
        counts[outcome.gold][
            bin_number(character_score(example.premise, example.hypothesis), _BINS) - 1
        ] += 1
    shares = [[count / sum(row) for count in row] for row in counts.values()]
    top, width = (int(max(map(max, shares)) * 10) + 1) / 10, _WIDTH / _BINS / (len(shares) + 0.5)
    bars = [
        f'<rect x="{_LEFT + _WIDTH * index / _BINS + width * (series + 0.25):.1f}" '
        f'y="{_TOP + _HEIGHT * (1 - share / top):.1f}" '
        f'width="{width:.1f}" height="{_HEIGHT * share / top:.1f}" fill="{_COLOURS[series]}"/>'
        for series, row in enumerate(shares)
        for index, share in enumerate(row)
    ]
    return _chart(
        f"Overlap by gold label: {_data_name(evaluation)}",
        "share of the hypothesis's characters in the premise",
        "share of the label's pairs",
        top,
        bars,
        dict(zip(counts, _COLOURS, strict=False)),
    )


def _scores_at(threshold: float, scores: Array, truth: Array) -> dict[str, float]:
    """As in Muramatsu et al., confidence is the distance from the threshold."""
    said = scores >= threshold
    found = {"precision": truth[said].mean()} if said.any() else {}
    return found | {
        "recall": (said & truth).sum() / max(truth.sum(), 1),
        "accuracy": (said == truth).mean(),
        "CWS": confidence_weighted_score(said == truth, abs(scores - threshold)),
    }


def _curves(evaluation: Results) -> str:
    scores = np.array([outcome.entailment for outcome in evaluation.outcomes])
    truth = np.array([entails(outcome.gold) for outcome in evaluation.outcomes])
    points: dict[str, list[str]] = defaultdict(list)
    for threshold in np.linspace(0, 1, 51):
        for name, value in _scores_at(threshold, scores, truth).items():
            points[name].append(
                f"{_LEFT + _WIDTH * threshold:.0f},{_TOP + _HEIGHT * (1 - value):.1f}"
            )
    colours = dict(zip(points, _COLOURS, strict=False))
    lines = [
        f'<polyline points="{" ".join(points[name])}" fill="none" stroke="{colours[name]}" '
        'stroke-width="2"/>'
        for name in points
    ]
    return _chart(
        f"Entailment by threshold: {_data_name(evaluation)}",
        "least probability taken for entailment",
        "score",
        1,
        lines,
        colours,
    )


def _worst_errors(evaluation: Results) -> Iterable[str]:
    errors = [
        (e, o)
        for e, o in zip(evaluation.examples, evaluation.outcomes, strict=True)
        if o.gold != o.label
    ]
    for example, outcome in sorted(errors, key=lambda error: -error[1].confidence)[:_WORST_ERRORS]:
        caption = (
            f"{example.id}: gold {outcome.gold}, predicted {outcome.label} "
            f"({outcome.confidence:.2f})"
        )
        picture = evaluation.aligner.align(example.premise, example.hypothesis).to_svg()
        yield f"<figure><figcaption>{escape(caption)}</figcaption>{picture}</figure>"
