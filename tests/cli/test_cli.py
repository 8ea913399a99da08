import os
import re
import subprocess
import sys

import pytest
from helpers import ROOT, parse_command, write

from kotolex.cli.main import kotolex
from kotolex.cli.output import width


@pytest.mark.parametrize("name", kotolex.commands)
def test_every_command_has_an_example_that_parses_and_a_place_in_the_docs(run, name):
    example = run(name, "--help").rsplit("Example:\n", 1)[1].split()
    assert example[:2] == ["kotolex", name]
    parse_command(example[1:])
    assert f"`{name}" in (ROOT / "docs/cli.md").read_text(encoding="utf-8")


def test_the_demo_shows_evidence_and_the_recognizer(run):
    printed = run("demo")
    assert "redirects: ソ連 → ソビエト連邦" in printed
    assert re.findall(r"^(\w+)  \(entailment", printed, re.MULTILINE) == [
        "entailment",
        "contradiction",
    ]


def test_queries_as_json(run, built, tmp_path):
    (match,) = run("match", "ソ連", "ソビエト連邦", "--json")
    assert (
        match["match"]
        and match["evidence"][0]["page"] == "ソビエト連邦"
        and "wordnet" in match["sources"]
    )
    pairs = write(tmp_path / "pairs", "犬\t動物\n犬\tいぬ\n")
    assert [m["relation"] for m in run("match", "--file", pairs, "--json")] == [
        "narrower",
        "variant",
    ]
    assert run("lookup", "犬", "--json")[0]["senses"][0]["gloss"] == "dogの意味"
    assert run("similarity", "犬", "猫", "--json")[0]["ancestor"]["lemmas"] == ["哺乳類"]
    assert run("align", "犬だ", "動物だ", "--json")[0]["links"][0]["b"] == {
        "start": 0,
        "end": 2,
        "text": "動物",
    }
    assert run("find", "国連だ", "--json")[0]["canonical"] == "国際連合"
    assert run("group", write(tmp_path / "terms", "国連\n国際連合"), "--json") == [
        {"terms": ["国連", "国際連合"]}
    ]


def test_queries_as_text(run, built):
    assert re.search(r"─ 国家 .*\n.*└─ 政体", run("lookup", "ソ連"))
    assert "did you mean オーストラリア" in run("lookup", "オーストラリヤヤ")
    assert "does not hold 謎" in run("similarity", "犬", "謎")
    lines = run("align", "ソ連のPC", "ソビエト連邦のパソコン").splitlines()[:2]
    assert len({width(line[: line.index("synonym")]) for line in lines}) == 1


def test_a_bad_pair_is_reported_with_its_line(run, tmp_path):
    assert "pairs, line 2" in run(
        "match", "--file", write(tmp_path / "pairs", "犬\t猫\n鳥\n"), fails=True
    )


def test_a_closed_pipe_ends_quietly_in_any_locale(tmp_path):
    pairs = write(tmp_path / "pairs", "犬\tいぬ\n" * 20_000)
    command = [sys.executable, "-m", "kotolex", "match", "--file", pairs]
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment
    ) as process:
        assert process.stdout.readline().decode().startswith("犬\tいぬ\tmatch\t")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_first_answer_imports_nothing_heavy():
    code = (
        "import sys; from kotolex.cli.main import main; main(['recognize', '犬', '猫']); "
        "print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, encoding="utf-8", check=True
    ).stdout.split()
    assert not {"sklearn", "numpy", "wn", "spacy", "sqlite_utils", "lxml"} & set(loaded)


def test_arguments_that_the_locale_cannot_read(run):
    in_utf8, in_shift_jis = (
        "Tシャツ".encode(encoding).decode("ascii", "surrogateescape")
        for encoding in ("utf-8", "cp932")
    )
    assert run("match", in_utf8, "Tシャツ", "--json")[0]["relation"] == "same"
    assert "UTF-8" in run("match", in_shift_jis, "T", fails=True)
