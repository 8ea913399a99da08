"""Bad usage, output files and odd arguments."""

import os
import subprocess
import sys

import pytest
from helpers import rows, write

from kotolex.cli.main import main

KOTOLEX = [sys.executable, "-m", "kotolex"]
EXPORT = ["export", "synonyms", "--source", "redirects"]
PAIRS = (
    "premise,hypothesis,label,part\n犬が走る。,犬が走る。,E,train\n犬が走る。,猫が寝る。,N,train\n"
)
PAIRS += "男が歌う。,男が歌う。,E,test\n男が歌う。,男が歌わない。,C,test\n"


@pytest.mark.parametrize(
    "command",
    [
        "", "nothing", "match 犬", "match 犬 猫 --source nothing", "match 犬 猫 --column a",
        "match 犬 猫 --encoding cp932", "match 犬 猫 --related-threshold -1", "find",
        "recognize 犬",
        "recognize 犬 猫 --split test", "lookup 犬 --limit -1", "build d --jobs 0",
        "build d --min-score 2", "export synonyms --format lmf",
        "export synonyms --strategy category",
        "download --mirror nowhere", "train d -o m --bins 3", "evaluate d --folds 1",
        "evaluate d --model m --system bleu", "evaluate d --train-split train",
        "evaluate d --group-by category",
    ],
)  # fmt: skip
def test_bad_usage_exits_2(command, capsys):
    assert main(command.split()) == 2
    assert "Usage:" in capsys.readouterr().err


def test_a_negative_number_is_a_term(run):
    assert run("match", "-5度", "5度", "--json")[0]["a"] == "-5度"


def test_shell_completion():
    typed = {"COMP_WORDS": "kotolex match --source red", "COMP_CWORD": "3"}
    environment = os.environ | typed | {"_KOTOLEX_COMPLETE": "bash_complete"}
    assert subprocess.check_output(KOTOLEX, env=environment).split() == [b"plain,redirects"]


def test_splits_and_sources_are_never_ignored(run, tmp_path):
    data = write(tmp_path / "pairs.csv", PAIRS)
    assert "--split-column" in run("evaluate", data, "--split", "test", fails=True)
    options = ["--split", "test", "--split-column", "part", "--json"]
    (scores,) = run("evaluate", data, *options, "--source", "spelling")
    assert (scores["pairs"], scores["resources"]["sources"]) == (2, ["spelling"])
    (scores,) = run("evaluate", data, *options, "--system", "bleu", "--train-split", "train")
    assert scores["protocol"] == "trained on 2 other pairs"
    (scores,) = run("evaluate", data, "--system", "bleu", "--train", data, data, "--json")
    assert (scores["pairs"], scores["protocol"]) == (4, "trained on 8 other pairs")


def test_e_c_and_n_are_three_labels(run, tmp_path):
    (scores,) = run("evaluate", write(tmp_path / "pairs.csv", PAIRS), "--json")
    assert list(scores["per_label"]) == ["entailment", "contradiction", "neutral"]


def test_predictions_need_no_labels(run, tmp_path):
    data = write(tmp_path / "d", '{"premise": "犬だ。", "hypothesis": "犬だ。", "label": 2}')
    assert run("recognize", "--file", data, "--json")[0]["label"] == "entailment"


def test_an_output_keeps_its_mode_and_never_replaces_a_database(run, built, tmp_path):
    private = write(tmp_path / "private", "")
    private.chmod(0o600)
    before = private.stat().st_mode
    run(*EXPORT, "-o", private)
    assert private.stat().st_mode == before and private.stat().st_size
    rows(tmp_path / "other.db", "CREATE TABLE mine (a)")
    assert "database" in run(*EXPORT, "-o", tmp_path / "other.db", fails=True)


@pytest.mark.skipif(os.name != "posix", reason="uses POSIX names")
class TestOnPosix:
    @pytest.mark.parametrize("name", ["-", "/dev/stdout"])
    def test_stdout_is_appended_to(self, built, tmp_path, name):
        log = write(tmp_path / "log", "earlier\n")
        with log.open("a") as out:
            subprocess.run([*KOTOLEX, *EXPORT, "-o", name], stdout=out, cwd=tmp_path, check=True)
        assert log.read_text(encoding="utf-8").startswith("earlier\nterm\t")
        assert not (tmp_path / "-").exists()

    def test_a_run_file_is_written_although_the_reader_has_gone(self, tmp_path):
        data, run_file = write(tmp_path / "d", "犬が走る。\t猫が走る。\n" * 3000), tmp_path / "run"
        command = [*KOTOLEX, "recognize", "--file", data, "--run-file", run_file]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            process.stdout.close()
        assert (process.returncode, len(run_file.read_text().splitlines())) == (0, 3000)

    def test_file_names_in_shift_jis(self, run, sample_dump, tmp_path):
        folder = tmp_path / os.fsdecode("辞書".encode("cp932"))
        folder.mkdir()
        dump = write(folder / folder.name, sample_dump.read_bytes())
        db = folder / f"{folder.name}.db"
        for _ in ("build", "rebuild"):
            run("build", dump, "--db", db, "-j", 1)
        assert run("info", "--db", db, "--json")[0]["layers"]["redirects"]["rows"]
        assert "match" in run("match", "甲", "乙", "--db", db, "--synonyms", write(dump, "甲,乙"))
