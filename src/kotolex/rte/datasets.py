"""Reading entailment data. The format is told from the content."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from typing import Any, NamedTuple

from kotolex.resources.choices import check_choice
from kotolex.resources.errors import InputError, UsageError
from kotolex.resources.formats.inputs import InputFile, Row
from kotolex.resources.formats.tables import (
    column_key,
    header_index,
    read_content,
    rows_of,
    table_of,
)
from kotolex.resources.home import PathArgs
from kotolex.resources.matching.alignment import check_text
from kotolex.rte.labels import CONTRADICTION, ENTAILMENT, NEUTRAL, parse_label, parse_labels

COLUMNS = {
    "premise": "premise sentenceaja sentence1 sentencea t1 text1 text 前提 前提文 文1 テキスト",
    "hypothesis": "hypothesis sentencebja sentence2 sentenceb t2 text2 仮説 仮説文 文2",
    "label": "label goldlabel entailmentlabelja entailmentlabel entails gold answer "
    "ラベル 正解 判定",
    "id": "id pairid sentencepairid num",
    "category": "category semtag semtagshort genre type カテゴリ",
    "question": "question questionid qid",
    "split": "split data set subset 分割",
}
_KYOTO_START = re.compile(r"^[ \t]*\d+\s+\S+\s+[◎○△×]\s+\S", re.MULTILINE)
_BETWEEN_OBJECTS = re.compile(r"(?:[\s,\[\]]|(?:#|//|```)[^\n]*+)*+")
_JSEM_LABELS = {"yes": ENTAILMENT, "no": CONTRADICTION, "unknown": NEUTRAL}
Record = tuple[int, Mapping[str, Any]]
"""A line number, and values by the keys of ``COLUMNS``."""


class Example(NamedTuple):
    """A premise and a hypothesis, with what the data says of them."""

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
    subcategory: str = ""
    """A finer class, with its category before a colon, as the Kyoto set has them."""


class Dataset(list[Example]):
    """The examples that were read, and a count of the rows that were not."""

    def __init__(self, examples: Iterable[Example] = ()) -> None:
        super().__init__(examples)
        self.left_out: Counter[str] = Counter()
        """Rows that are sound but are not examples, by reason."""


def read_dataset(
    paths: PathArgs,
    *,
    columns: Mapping[str, str] | None = None,
    split: str | None = None,
    labelled: bool = True,
) -> Dataset:
    """Read RITE or JSeM XML, the Kyoto text file, JSON Lines, CSV, TSV or a workbook.

    ``columns`` maps a role such as ``premise`` or ``split`` to a column's name or number (from 1),
    where the header does not tell. ``split`` keeps the rows that name that split. Labels are not
    read unless ``labelled``.
    """
    check_choice("column role", columns or {}, COLUMNS)
    dataset = Dataset()
    for file in map(InputFile.of, [paths] if isinstance(paths, str | PathLike) else paths):
        records = list(_records(file, columns or {}, dataset.left_out))
        if split:
            records = _of_split(records, split, file, dataset.left_out)
        if not records:
            raise InputError(f"{file}: holds no sentence pairs")
        examples = [
            _example(record, f"{file}, line {line}", number)
            for number, (line, record) in enumerate(records, 1)
        ]
        dataset += _with_labels(examples) if labelled else examples
    return dataset


def _of_split(
    records: list[Record], split: str, file: InputFile, left_out: Counter[str]
) -> list[Record]:
    names = [_text_of(record, "split").lower() for _, record in records]
    if records and not any(names):
        raise InputError(f"{file}: no column says which split a row is in; give --split-column")
    if records and split.lower() not in names:
        held = ", ".join(sorted(set(names)))[:200]
        raise InputError(f"{file}: has no split {split}, only {held}; see also --split-column")
    left_out.update(
        f"rows of the {name} split" if name else "rows of no split"
        for name in names
        if name != split.lower()
    )
    return [record for record, name in zip(records, names, strict=True) if name == split.lower()]


def _text_of(record: Mapping[str, Any], role: str) -> str:
    value = record.get(role)
    value = value.get("sentence") if isinstance(value, dict) else value
    return str(value).strip() if isinstance(value, str | int | float) else ""


def _example(record: Mapping[str, Any], origin: str, number: int) -> Example:
    for role in ("premise", "hypothesis"):
        check_text(_text_of(record, role), f"{origin}: the {role}")
    return Example(
        _text_of(record, "premise"),
        _text_of(record, "hypothesis"),
        id=_text_of(record, "id") or str(number),
        category=_text_of(record, "category"),
        question=_text_of(record, "question"),
        written_label=_text_of(record, "label"),
        origin=origin,
        subcategory=_text_of(record, "subcategory"),
    )


def _with_labels(examples: list[Example]) -> Iterator[Example]:
    labels = parse_labels([example.written_label for example in examples])
    for example, label in zip(examples, labels, strict=True):
        if example.written_label and label is None:
            raise InputError(
                f"{example.origin}: unknown label {example.written_label[:30]!r}; use entailment, "
                "contradiction and neutral, or yes and no (numbers mean different things in "
                "different sets, so only 1 and 0 are read)"
            )
        yield example._replace(label=label)


def _records(
    file: InputFile, columns: Mapping[str, str], left_out: Counter[str]
) -> Iterator[Record]:
    content = read_content(file)
    if not isinstance(content, str):
        return _table_records(content, file, columns)
    start = content.lstrip()[:5000]
    if start.startswith("<"):
        if columns:
            raise UsageError(f"{file}: XML has no columns to choose")
        return _xml_records(content, file, left_out)
    if re.match(_BETWEEN_OBJECTS.pattern + r'\{\s*"', start):
        return _json_records(content, file, columns)
    has_header = any(
        _names_a_pair([column_key(cell) for cell in line.split("\t")]) for line in start.split("\n")
    )
    if not columns and not has_header and _KYOTO_START.search(start):
        return _kyoto_records(content, file)
    return _table_records(content, file, columns)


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


def _table_records(
    content: str | list[Row], file: InputFile, columns: Mapping[str, str]
) -> Iterator[Record]:
    named = {role: name for role, name in columns.items() if not name.isdecimal()}

    def is_header(names: list[str]) -> bool:
        return _names_a_pair(names, named) or _heads_numbered_columns(names, columns)

    if not (rows := rows_of(content, file, is_header)):
        return
    table = table_of(rows, file, header_index(rows, file, is_header))
    first = table.header or max(rows[:20], key=lambda row: len(row.cells))
    found = _positions(table.names, columns)
    if table.header and not named and not _names_a_pair(table.names):
        file.passed_over([table.header.line], "read as a header; if it is data, give --no-header")
    if not table.header and not columns and (_is_plain_row(first.cells) or not file.header):
        found = {"premise": 0, "hypothesis": 1, "label": 2}
        if wide := next((row for row in table.rows if len(row.cells) > len(found)), None):
            raise file.error(wide.line, "more than three columns; give --premise-column")
    _check_columns(found, columns, first.cells, f"{file}, line {first.line}")
    for role in columns.keys() - named.keys():
        table.column(columns[role])  # refuses a number past the last column
    for row in table.rows:
        yield row.line, {role: row.cell(index) for role, index in found.items()}


def _heads_numbered_columns(names: list[str], columns: Mapping[str, str]) -> bool:
    """Where columns go by number, a header has a name that was given, one of ours, or no label."""
    found = _positions(names, columns)
    if not {"premise", "hypothesis"} <= found.keys():
        return False
    if given := {column_key(name) for name in columns.values() if not name.isdecimal()}:
        return given <= set(names)
    label = names[found["label"]] if found.get("label", len(names)) < len(names) else ""
    return bool(_positions(names, {})) or (label.isalpha() and parse_label(label) is None)


def _is_plain_row(cells: list[str]) -> bool:
    """Two Japanese sentences, and perhaps a label, need no header."""
    if len(cells) == 3:
        return parse_label(cells[2]) is not None
    return len(cells) == 2 and not any(cell.isascii() for cell in cells)


def _json_records(text: str, path: InputFile, columns: Mapping[str, str]) -> Iterator[Record]:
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


def _kyoto_records(text: str, path: InputFile) -> Iterator[Record]:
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
        first = record["category"].partition("|")[0].replace("：", ":")
        subclass = first if ":" in first else ""
        yield line, record | {"category": first.partition(":")[0], "subcategory": subclass}


def _xml_records(text: str, path: InputFile, left_out: Counter[str]) -> Iterator[Record]:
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
