"""The readers of labels and of real pages, which the benchmarks share with training/."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "training"))
from labelled import LABELS, SAMPLES, common_pairs, pairs, table
from real_pages import full_articles, is_held_out, lead_articles, older_leads

__all__ = [
    "LABELS", "SAMPLES", "common_pairs", "full_articles", "is_held_out", "lead_articles",
    "older_leads", "pairs", "table",
]  # fmt: skip
