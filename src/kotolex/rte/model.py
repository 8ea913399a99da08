"""A trained recognizer on disk: versioned JSON, which can hold no code."""

import gzip
import json
import zlib
from math import isfinite
from pathlib import Path
from typing import Any

from kotolex.resources.choices import MAX_BINS, SYSTEMS
from kotolex.resources.collector import collector_paused
from kotolex.resources.errors import StoreError
from kotolex.resources.files import write_bytes
from kotolex.resources.home import PathArg
from kotolex.resources.sources import SOURCES
from kotolex.rte.forest import MAX_LEAVES
from kotolex.rte.labels import FIVE_WAY, THREE_WAY, TWO_WAY

FORMAT, VERSION = "kotolex recognizer", 2
BUNDLED = Path(__file__).parent / "data" / "default-model.json.gz"
MAX_MODEL_BYTES = 200 * 2**20
Model = dict[str, Any]
"""``system``, ``bins``, ``classifier`` (for ``Scorer``), ``resources`` and ``trained_on``."""


def save_model(model: Model, path: PathArg) -> None:
    data = json.dumps(
        {"format": FORMAT, "version": VERSION, **model}, ensure_ascii=False, separators=(",", ":")
    ).encode()
    with write_bytes(path) as file:
        file.write(gzip.compress(data, mtime=0) if str(path).endswith(".gz") else data)


def load_model(path: PathArg) -> Model:
    try:
        with Path(path).open("rb") as file:
            compressed = file.peek(2).startswith(b"\x1f\x8b")
            data = (gzip.GzipFile(fileobj=file) if compressed else file).read(MAX_MODEL_BYTES + 1)
        if len(data) > MAX_MODEL_BYTES:
            raise StoreError(
                f"{path}: larger than the limit of {MAX_MODEL_BYTES >> 20} MB for a model"
            )
        with collector_paused():
            model = json.loads(data)
    except (ValueError, EOFError, RecursionError, gzip.BadGzipFile, zlib.error):
        raise StoreError(f"{path}: not a kotolex model, or a damaged one") from None
    except OSError as error:
        raise StoreError(f"{path}: {error.strerror}") from None
    if not isinstance(model, dict) or model.get("format") != FORMAT:
        raise StoreError(f"{path}: not a kotolex model")
    if model.get("version") not in (1, VERSION):
        raise StoreError(
            f"{path}: model format {model.get('version')} is from a newer kotolex, so upgrade"
        )
    try:
        sound = Path(path).parent == BUNDLED.parent or _is_sound(model)
    except (
        KeyError,
        TypeError,
        ValueError,
        AttributeError,
        IndexError,
        RecursionError,
        OverflowError,
    ):
        sound = False
    if not sound:
        raise StoreError(f"{path}: the model is damaged; train it again")
    return model


def _is_sound(model: Model) -> bool:
    data = model["classifier"]
    labels, columns, kernel = data["labels"], data.get("columns", []), data.get("kernel")

    def numbers(values: Any, count: int) -> bool:
        return (
            isinstance(values, list)
            and len(values) == count
            and all(isfinite(v) and abs(v) < 1e12 for v in values)
        )

    def is_tree(node: Any) -> bool:
        if len(node) == 1:
            return numbers(node, 1)
        _, column, _, low, high = node
        return (
            numbers(node[:3], 3)
            and isinstance(column, int)
            and 0 <= column < len(columns)
            and is_tree(low)
            and is_tree(high)
        )

    def leaves(node: Any) -> int:
        return 1 if len(node) == 1 else leaves(node[3]) + leaves(node[4])

    return (
        model["system"] in SYSTEMS
        and model["bins"] in range(MAX_BINS + 1)
        and set(model["resources"]["sources"]) <= {*SOURCES, "user"}
        and len(set(labels)) == len(labels) > 1
        and any(set(labels) <= set(scheme) for scheme in (TWO_WAY, THREE_WAY, FIVE_WAY))
        and numbers(data["bias"], len(labels))
        and all(isinstance(name, str) for name in columns)
        and all(numbers(weights, len(labels)) for weights in data.get("weights", {}).values())
        and all(numbers([mean], 1) for mean in data.get("means", {}).values())
        and all(numbers(band, 2) for band in data.get("bands", {}).values())
        and all(
            isinstance(label, int)
            and 0 <= label < len(labels)
            and is_tree(node)
            and leaves(node) <= MAX_LEAVES
            for label, node in data.get("trees", [])
        )
        and (
            not kernel
            or (
                kernel["kind"] in ("rbf", "poly", "sigmoid")
                and 0 < kernel["gamma"] <= 1
                and all(
                    numbers(vector, len(columns)) and numbers(weights, len(labels))
                    for vector, weights in zip(kernel["vectors"], kernel["weights"], strict=True)
                )
            )
        )
    )
