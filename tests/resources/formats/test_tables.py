"""Files as people save them are read whole, or refused with the line and the option."""

import csv
import io
import random
import re

import pytest
from helpers import lucene, write
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from kotolex import Aligner, InputFile, KotolexError
from kotolex.resources.formats.lists import read_groups
from kotolex.resources.formats.terms import read_pairs, read_terms

READERS = {
    "terms": read_terms,
    "pairs": lambda file: list(map(list, read_pairs(file))),
    "groups": lambda file: [[member.term for member in g.members] for g in read_groups(file)],
}


def workbook(*sheets):
    book, data = Workbook(), io.BytesIO()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet(f"表{index + 1}")
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    ("reader", "name", "content", "expected"),
    [
        ("terms", "t.txt", "督促\n叱咤\n", ["督促", "叱咤"]),
        ("terms", "t.txt", "家系\n論考\n桶屋\n".encode("euc_jp"), ["家系", "論考", "桶屋"]),
        ("terms", "t.txt", "①髙橋\r\n".encode("cp932"), ["①髙橋"]),
        ("terms", "t.txt", "鳥\n魚\n\n名前\n名字", ["鳥", "魚", "名前", "名字"]),
        (
            "terms",
            "t.txt",
            "鳥\n\u200b\nKaku Co., Ltd.\n1,000円",
            ["鳥", "Kaku Co., Ltd.", "1,000円"],
        ),
        ("terms", "t.csv", "一覧\n\nterm\n鳥", ["鳥"]),
        ("terms", "t.csv", "name,term\n佐藤,鳥", ["鳥"]),
        (
            "terms",
            "t.xlsx",
            workbook([["一覧"], [], [None, "用語", "数"], [None, 109, 2]]),
            ["109"],
        ),
        ("terms", "t.txt", "# 一覧\n# 2026年\nterm\n甲\n乙", ["甲", "乙"]),
        ("pairs", "p.csv", "No,用語,同義語\n1,甲,乙", [["甲", "乙"]]),
        ("pairs", "p.csv", "3,000円;三千円", [["3,000円", "三千円"]]),
        ("groups", "g.csv", "用語,同義語1,同義語2,備考\n甲,乙,丙,\\1", [["甲", "乙", "丙"]]),
        (
            "groups",
            "g.csv",
            "#タグ,ハッシュタグ\n甲,,,,,,,,乙",
            [["#タグ", "ハッシュタグ"], ["甲", "乙"]],
        ),
        (
            "groups",
            "g.txt",
            "7,なな,セブン\n8,はち,エイト",
            [["7", "なな", "セブン"], ["8", "はち", "エイト"]],
        ),
        ("groups", "g.txt", "# 表\t(改)\n甲\t=> 乙", [["甲", "乙"]]),
        ("groups", "g.txt", '甲,"\n乙,丙\n丁,"', [["甲", '"'], ["乙", "丙"], ["丁", '"']]),
        ("groups", "g.txt", "甲|0.5, 乙|1.0", [["甲", "乙"]]),
    ],
)
def test_right_values(tmp_path, reader, name, content, expected):
    assert READERS[reader](write(tmp_path / name, content)) == expected


@pytest.mark.parametrize(
    ("reader", "name", "content", "message"),
    [
        ("terms", "t.tsv", "Java\tジャバ\nWord\tワード\nGo\tゴー", "line 1.*--column"),
        ("terms", "t.csv", "鳥,5\n魚,3", "line 1.*--column"),
        ("terms", "t.txt", "Word\nExcel", "line 1.*--no-header"),
        ("terms", "t.xlsx", workbook([["鳥"]], [["魚"]]), "表1, 表2.*--sheet"),
        ("terms", "t.xlsx", workbook([["鳥"], ["=A1"]]), "line 2.*formula"),
        ("terms", "t.xlsx", b"PK\x03\x04 broken", "not a readable"),
        ("pairs", "p.csv", "1,甲,乙", "line 1.*--column"),
        ("pairs", "p.csv", "甲,乙;丙", "line 1.*--separator"),
        ("groups", "g.csv", "term,synonym\n甲,乙,丙", "line 2.*--no-header"),
        ("groups", "g.txt", "甲\t乙\n丙, 丁\n戊, 己", "line 1.*--list-format"),
        ("groups", "g.txt", '"1,2",甲', "line 1.*--list-format"),
        ("groups", "g.csv", "1,甲,乙\n2,丙,丁", "line 1.*row numbers"),
    ],
)
def test_doubt_names_the_option_that_settles_it(tmp_path, reader, name, content, message):
    with pytest.raises(KotolexError, match=message):
        READERS[reader](write(tmp_path / name, content))


def test_the_options_settle_it(tmp_path):
    table = write(tmp_path / "t.csv", "1,甲,乙\n2,丙,丁")
    assert read_terms(table, "3") == ["乙", "丁"]
    assert read_pairs(table, ["3", "2"])[0] == ("乙", "甲")
    assert len(read_groups(InputFile(table, list_format="table"))[0].members) == 3
    assert read_terms(InputFile(table, separator="\t")) == ["1,甲,乙", "2,丙,丁"]
    assert read_terms(InputFile(write(table, "term\n鳥"), header=False)) == ["term", "鳥"]
    assert read_terms(InputFile(write(table, "ﾃｽﾄ".encode("euc_jp")), encoding="euc-jp")) == ["ﾃｽﾄ"]
    assert read_terms(InputFile(write(table, workbook([["鳥"]], [["魚"]])), sheet="表2")) == ["魚"]


def test_lines_that_are_not_data_are_named(tmp_path, caplog):
    assert read_terms(write(tmp_path / "t", "一覧\nid,term\n1,鳥\n2,\n# 注\nid,term")) == ["鳥"]
    assert [re.search(r"line ([\d, ]+):", line)[1] for line in caplog.messages] == [
        "1",
        "5, 6",
        "4",
    ]


def test_the_right_of_an_arrow_is_canonical(tmp_path):
    aligner = Aligner(synonyms=write(tmp_path / "s", "冷蔵器, 氷箱 => 冷蔵庫"))
    assert [found.canonical for found in aligner.find("氷箱と冷蔵器と冷蔵庫")] == ["冷蔵庫"] * 3


TERMS = st.one_of(
    st.sampled_from(["犬", "東京都", "サーバー", "Word", "名前", "109", "1,000円", "#話題", "C++"]),
    st.text('あ語Az7,;|"\\#=> ', min_size=1, max_size=5).map(lambda text: f"語{text}語"),
)
HEADERS = {"terms": ["term", "メモ"], "pairs": ["a", "b"], "groups": ["用語", "同義語1", "同義語2"]}


@given(
    data=st.data(),
    reader=st.sampled_from(list(READERS)),
    layout=st.sampled_from(["\t", ",", ";", "|", "xlsx"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp932"]),
    top=st.sampled_from(["nothing", "header", "title"]),
    gaps=st.booleans(),
)
def test_what_is_written_is_read_back(tmp_path, data, reader, layout, encoding, top, gaps):
    least, most = {"terms": (1, 1), "pairs": (2, 2), "groups": (2, 3)}[reader]
    written = data.draw(
        st.lists(st.lists(TERMS, min_size=least, max_size=most), min_size=1, max_size=5)
    )
    rows = {
        "nothing": [],
        "header": [HEADERS[reader]],
        "title": [["用語の表"], [], HEADERS[reader]],
    }[top]
    rows = rows + [row for cells in written for row in ([cells, []] if gaps else [cells])]
    if layout == "xlsx":
        path = write(tmp_path / "t.xlsx", workbook(rows))
    else:
        text = io.StringIO()
        csv.writer(text, delimiter=layout).writerows(rows)
        path = write(tmp_path / "t.csv", text.getvalue().encode(encoding))
    try:
        read = READERS[reader](path)
    except KotolexError as error:
        assert re.search(r"t\.\w+, line \d", str(error)) and top == "nothing"
    else:
        assert read == ([cells[0] for cells in written] if reader == "terms" else written)


def test_solr_files_are_read_as_lucene_reads_them(tmp_path):
    rng = random.Random(0)
    pieces = ["あ", "語", "a b", '"', "#", "=", ">", r"\,", r"\\", r"\=>", r"\#", ";", "7", "'"]

    def side():
        terms = [
            "".join(rng.choices(pieces, k=rng.randint(1, 3))) for _ in range(rng.randint(1, 3))
        ]
        return rng.choice([",", ", ", " ,\t", ",,"]).join(t.replace("=>", "=_>") for t in terms)

    lines = [rng.choice([f"{side()},{side()}", f"{side()}\t=> {side()}", ""]) for _ in range(2000)]
    path = write(tmp_path / "synonyms.txt", "\n".join(lines))
    theirs = {frozenset(line.split("\x01")) for line in lucene("ParseSynonyms", path)}
    ours = set()
    for group in read_groups(InputFile(path, list_format="solr")):
        is_mapping = "\t=> " in lines[int(group.origin.rpartition(" ")[2]) - 1]
        for x in group.members:
            targets = [y.term for y in group.members if not is_mapping or not y.expands]
            ours |= {frozenset((x.term, y)) for y in (*targets, *x.canonical) if x.expands}
    ours, theirs = ({pair for pair in pairs if len(pair) == 2} for pairs in (ours, theirs))
    assert len(theirs) > 3000 and ours <= theirs
    assert set().union(*ours) == set().union(*theirs)


@pytest.mark.parametrize(
    "text",
    [
        "犬\t猫\n",
        "犬, 猫",
        "対の表\n\nB;A\n猫;犬\n\n",
        "id\tterm1\tterm2\n1\t犬\t猫",
        ',"犬",猫,\n',
    ],
)
def test_pairs_of_terms(tmp_path, text):
    assert read_pairs(write(tmp_path / "pairs", text.encode("cp932"))) == [("犬", "猫")]


@pytest.mark.parametrize(
    "text", ["犬\n\n1,000円\n", 'id,term\n1,犬\n2,"1,000円"', "用語\n犬\n1,000円"]
)
def test_lists_of_terms(tmp_path, text):
    assert read_terms(write(tmp_path / "terms", text)) == ["犬", "1,000円"]
