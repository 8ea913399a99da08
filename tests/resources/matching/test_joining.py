import csv
import io

import pytest
from helpers import write

from kotolex import Aligner, KotolexError


class Column:
    """As much of a pandas Series as kotolex may rely on."""

    def __init__(self, *values):
        self.values = values

    def __iter__(self):
        return iter(self.values)


def table(text):
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def test_each_left_item_gets_one_result_in_order():
    left = Column("㈱青空商事", None, "国保", float("nan"), "ぬぬぬ", "㈱青空商事")
    joined = Aligner().join(left, Column("国民健康保険", None, "株式会社 青空商事"))
    assert [found.index for found in joined] == [2, None, 0, None, None, 2]
    assert [bool(found) for found in joined[:2]] == [True, False]
    assert joined[0].relation == "variant" and joined[0].evidence


@pytest.mark.parametrize("right", [["株式会社青空", "有限会社青空"], ["青空", "青空"]])
def test_a_tie_is_never_chosen(right):
    (found,) = Aligner().join(["青空"], right)
    assert (bool(found), found.ambiguous, found.right, found.tied) == (False, True, None, [0, 1])


def test_the_closer_spelling_wins():
    assert Aligner().join(["問合せ"], ["照会", "問い合わせ"])[0].right == "問い合わせ"


def test_guesses_are_not_matches():
    (found,) = Aligner().join(["青空電機工業"], ["青空電器工業", "海山食品"], suggest=True)
    assert not found and found.guesses == ["青空電器工業"]


def test_one_string_is_not_a_list():
    with pytest.raises(KotolexError):
        Aligner().join("国保", ["国保"])


def test_workers_give_the_same_answers():
    left = [f"㈱青空{number}号" for number in range(5000)]
    right = [
        f"青空{number}号株式会社" if number % 2 else f"青空{number}号" for number in range(5000)
    ]
    assert Aligner().join(left, right, jobs=2) == Aligner().join(left, right)


def test_the_join_command(run, tmp_path):
    left = write(tmp_path / "l.csv", "id,会社名\n1,(株)青空商事\n2,\n3,海山食品工業\n4,=1+1\n")
    right = write(tmp_path / "r.tsv", "id\t商号\nA\t青空商事\nB\t海山食器工業\n")
    rows = table(run("join", left, right, "--left-on", "会社名", "--right-on", "商号", "--suggest"))
    assert [(row["id"], row["id_right"]) for row in rows[:2]] == [("1", "A"), ("2", "")]
    assert rows[0]["relation"] == "synonym" and "株式会社" in rows[0]["evidence"]
    assert (rows[2]["id_right"], rows[2]["guesses"]) == ("", "guess: 海山食器工業")
    assert rows[3]["会社名"] == "'=1+1"
    assert "商号" in run("join", left, right, "--on", "会社名", fails=True)


def test_grouping_a_column_keeps_each_row(run, tmp_path):
    sheet = write(tmp_path / "g.csv", "id,社名\n1,(株)山田\n2,\n3,株式会社山田\n4,海山\n")
    assert [list(row.values()) for row in table(run("group", sheet, "--column", "社名"))] == [
        ["1", "(株)山田", "1", "株式会社山田"],
        ["2", "", "", ""],
        ["3", "株式会社山田", "1", "株式会社山田"],
        ["4", "海山", "2", "海山"],
    ]
