"""Reading entailment data. The format is told from the content."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from kotolex.resources.errors import InputError
from kotolex.resources.files import read_text
from kotolex.resources.formats.tables import (
    body_of,
    column_key,
    find_header,
    parse_rows,
    without_margin,
)
from kotolex.resources.home import PathArg, PathArgs, as_paths
from kotolex.resources.matching.alignment import check_text
from kotolex.rte.labels import CONTRADICTION, ENTAILMENT, NEUTRAL, parse_label

COLUMNS = {
    "premise": "premise sentenceaja sentence1 sentencea t1 text1 text 前提 前提文 文1 テキスト",
    "hypothesis": "hypothesis sentencebja sentence2 sentenceb t2 text2 仮説 仮説文 文2",
    "label": "label goldlabel entailmentlabelja entailmentlabel entails gold answer "
    "ラベル 正解 判定",
    "id": "id pairid sentencepairid num",
    "category": "category semtag semtagshort genre type カテゴリ",
    "question": "question questionid qid",
    "split": "split data",
}
_KYOTO_START = re.compile(r"^[ \t]*\d+\s+\S+\s+[◎○△×]\s+\S", re.MULTILINE)
_BETWEEN_OBJECTS = re.compile(r"(?:[\s,\[\]]|(?:#|//|```)[^\n]*+)*+")
_JSEM_LABELS = {"yes": ENTAILMENT, "no": CONTRADICTION, "unknown": NEUTRAL}
Record = tuple[int, Mapping[str, Any]]
"""A line number, and values by the keys of ``COLUMNS``."""


class Example(NamedTuple):
    premise: str
    hypothesis: str
    label: str | None = None
    id: str = ""
    category: str = ""
    question: str = ""
    """Names the candidates that are ranked against each other, as in RITE4QA."""
    written_label: str = ""
    origin: str = ""
    """The file and line."""


class Dataset(list[Example]):
    def __init__(self, examples: Iterable[Example] = ()) -> None:
        super().__init__(examples)
        self.left_out: Counter[str] = Counter()
        """Rows that are sound but are not examples, by reason."""


def read_dataset(
    paths: PathArgs, *, columns: Mapping[str, str] | None = None, split: str | None = None
) -> Dataset:
    """Read RITE or JSeM XML, the Kyoto text file, JSON Lines, CSV or TSV.

    ``columns`` maps ``premise``, ``hypothesis`` or ``label`` to a column's name or number (from 1),
    where the header does not tell. ``split`` keeps the rows that name that split.
    """
    dataset = Dataset()
    for path in as_paths(paths):
        count, splits = len(dataset), set()
        for line, record in _records(read_text(path), path, columns or {}, dataset.left_out):
            splits.add(written := str(record.get("split") or "").lower())
            if split and written and written != split.lower():
                dataset.left_out[f"rows of the {written} split"] += 1
            else:
                dataset.append(_example(record, f"{path}, line {line}", len(dataset) - count + 1))
        if len(dataset) == count:
            raise InputError(
                f"{path}: holds no sentence pairs" + (f" in the split {split}" if split else "")
            )
    return dataset


def _example(record: Mapping[str, Any], origin: str, number: int) -> Example:
    texts = []
    for name in ("premise", "hypothesis"):
        text = record.get(name) or ""
        text = text.get("sentence", "") if isinstance(text, dict) else text
        check_text(
            text := str(text) if isinstance(text, str | int | float) else "",
            f"{origin}: the {name}",
        )
        texts.append(text.strip())
    written, own_id, category, question = (
        "" if record.get(name) is None else str(record[name]).strip()
        for name in ("label", "id", "category", "question")
    )
    label = parse_label(written) if written else None
    if written and label is None:
        raise InputError(
            f"{origin}: unknown label {written[:30]!r}; use entailment, contradiction and neutral, "
            "or yes and no (numbers mean different things in different sets, so only 1 and 0 are "
            "read)"
        )
    return Example(
        texts[0], texts[1], label, own_id or str(number), category, question, written, origin
    )


def _records(
    text: str, path: PathArg, columns: Mapping[str, str], left_out: Counter[str]
) -> Iterator[Record]:
    start = text.lstrip()[:5000]
    if start.startswith("<"):
        return _xml_records(text, path, left_out)
    if re.match(_BETWEEN_OBJECTS.pattern + r'\{\s*"', start):
        return _json_records(text, path, columns)
    if (
        not columns
        and _KYOTO_START.search(start)
        and find_header(parse_rows(start.rpartition("\n")[0], path, "\t"), _names_a_pair) is None
    ):
        return _kyoto_records(text, path)
    return _table_records(text, path, columns)


def _names_a_pair(names: list[str], columns: Mapping[str, str] | None = None) -> bool:
    return {"premise", "hypothesis"} <= _positions(names, columns or {}).keys()


def _positions(names: list[str], columns: Mapping[str, str]) -> dict[str, int]:
    found = {}
    for role, usual in COLUMNS.items():
        choices = [column_key(columns[role])] if role in columns else usual.split()
        if name := next((choice for choice in choices if choice in names), None):
            found[role] = names.index(name)
        elif role in columns and columns[role].isdecimal() and int(columns[role]) > 0:
            found[role] = int(columns[role]) - 1
    return found


def _check_columns(
    found: Mapping[str, int], columns: Mapping[str, str], names: list[str], where: str
) -> None:
    for role in dict.fromkeys(("premise", "hypothesis", *columns)):
        if role not in found:
            raise InputError(
                f"{where}: cannot tell the {role} among {', '.join(names)[:200]}; name it with "
                f"--{role}-column"
            )


def _table_records(text: str, path: PathArg, columns: Mapping[str, str]) -> Iterator[Record]:
    rows = without_margin(parse_rows(text, path))
    if not rows:
        return
    named = {role: name for role, name in columns.items() if not name.isdecimal()}
    by_number = {"premise", "hypothesis"} <= columns.keys() - named.keys()
    header = find_header(rows, lambda names: _names_a_pair(names, named))
    widest = max(rows[:20], key=lambda row: len(row.cells))
    if header is None and by_number and "label" in columns:
        label = _positions([column_key(cell) for cell in widest.cells], columns).get("label", 0)
        header = None if parse_label(widest.cell(label)) else rows.index(widest)
    elif header is None and not by_number and columns:
        header = find_header(rows, lambda names: _names_a_pair(names, columns))
    if header is not None:
        names = rows[header].cells
        found, rows = (
            _positions([column_key(name) for name in names], columns),
            body_of(rows, header),
        )
    else:
        names, found = widest.cells, _positions([], columns)
        unlabelled = len(names) == 2 and not any(name.isascii() for name in names)
        if not columns and (unlabelled or (len(names) == 3 and parse_label(names[2]))):
            found = dict(zip(("premise", "hypothesis", "label"), range(len(names)), strict=False))
    _check_columns(found, columns, names, str(path))
    for row in rows:
        if len(row.cells) > len(names) and not by_number:
            raise InputError(
                f"{path}, line {row.line}: {len(row.cells)} columns where {len(names)} are expected"
            )
        yield row.line, {role: row.cell(index) for role, index in found.items()}


def _json_records(text: str, path: PathArg, columns: Mapping[str, str]) -> Iterator[Record]:
    """Objects may stand one on a line, in an array, or spread over lines."""
    decoder = json.JSONDecoder()
    position, line = 0, 1
    while (gap := _BETWEEN_OBJECTS.match(text, position)) and (start := gap.end()) < len(text):
        line += text.count("\n", position, start)
        try:
            value, position = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise InputError(
                f"{path}, line {line}: not valid JSON "
                f"({getattr(error, 'msg', 'too deep or too long')})"
            ) from None
        if not isinstance(value, dict):
            raise InputError(f"{path}, line {line}: expected a JSON object")
        found, values = (
            _positions([column_key(name) for name in value], columns),
            list(value.values()),
        )
        _check_columns(found, columns, list(value), f"{path}, line {line}")
        yield line, {role: values[index] for role, index in found.items() if index < len(values)}
        line += text.count("\n", start, position)


def _kyoto_records(text: str, path: PathArg) -> Iterator[Record]:
    started = False
    for line, content in enumerate(text.split("\n"), 1):
        started = started or bool(re.match(r"\s*\d+\s", content))
        if not started or not content.strip():
            continue
        fields = content.strip().split("\t" if "\t" in content.strip() else " ")
        fields = [field for field in fields if field]
        if len(fields) != 5:
            raise InputError(
                f"{path}, line {line}: expected id, category, label, text and hypothesis"
            )
        record = dict(
            zip(("id", "category", "label", "premise", "hypothesis"), fields, strict=True)
        )
        yield line, record | {"category": re.split("[:：]", record["category"])[0]}


def _xml_records(text: str, path: PathArg, left_out: Counter[str]) -> Iterator[Record]:
    from lxml import etree

    if "<!ENTITY" in text:
        raise InputError(f"{path}: declares entities, which are never resolved")
    parser = etree.XMLParser(resolve_entities=False, no_network=True)
    try:
        root: Any = etree.fromstring(re.sub(r"<\?xml\s[^>]*>", "", text, count=1).encode(), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"{path}, line {error.lineno}: malformed XML ({str(error.msg).split(', line')[0]})"
        ) from None

    def text_of(element: Any, *tags: str) -> str:
        route = "/".join(f"{{*}}{tag}" for tag in tags)
        return "".join("".join(part.itertext()).strip() for part in element.iterfind(route))

    for item in root.iter("{*}pair", "{*}problem"):
        if item.tag.endswith("pair"):
            record = {name: item.get(name) for name in ("id", "label", "category")}
            record["question"] = item.get("qid") or item.get("question")
            yield (
                item.sourceline,
                record | {"premise": text_of(item, "t1"), "hypothesis": text_of(item, "t2")},
            )
        elif item.get("answer") not in _JSEM_LABELS:
            left_out[f"JSeM problems whose answer is {item.get('answer') or 'blank'}"] += 1
        elif not (premise := text_of(item, "p", "script")) or not text_of(item, "h", "script"):
            left_out["JSeM problems without both a premise and a hypothesis"] += 1
        else:
            yield (
                item.sourceline,
                {
                    "premise": premise,
                    "hypothesis": text_of(item, "h", "script"),
                    "label": _JSEM_LABELS[item.get("answer")],
                    "id": item.get("jsem_id"),
                    "category": item.get("phenomena", "").split(",")[0],
                },
            )


def labels_of(examples: Iterable[Example]) -> list[str]:
    labels = []
    for number, example in enumerate(examples, 1):
        if example.label is None:
            raise InputError(
                f"{example.origin or f'pair {number}'}: has no label; if its column has another "
                "name, give --label-column"
            )
        labels.append(example.label)
    return labels
