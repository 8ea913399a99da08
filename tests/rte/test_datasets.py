import pytest
from helpers import write
from hypothesis import given
from hypothesis import strategies as st

from kotolex import KotolexError, read_dataset

P, H = "犬が走る。", "動物が走る。"
FORMATS = {
    "RITE": (
        '<?xml version="1.0" encoding="Shift_JIS"?>\n<dataset type="bc"><pair id="a" label="Y">'
        f"<t1>{P}</t1><t2>{H}</t2></pair></dataset>"
    ),
    "JSeM": (
        f'<jsem-dataset><problem answer="yes"><p><script>{P}</script></p><h><script>{H}</script>'
        '</h></problem><problem answer="unacceptable"/></jsem-dataset>'
    ),
    "Kyoto": f"0 語彙(体言):下位→上位 ◎ {P} {H}\n",
    "JNLI": f'{{"sentence1": "{P}", "sentence2": "{H}", "label": "entailment"}}\n\n',
    "JNLI-Neg": (
        f'{{"sentence1": {{"sentence": "{P}"}}, "sentence2": {{"sentence": "{H}"}}, '
        f'"gold_label": "entailment"}}'
    ),
    "JSON array": f'[\n {{"Premise": "{P}",\n "Hypothesis": "{H}", "label": true}}\n]',
    "JSICK": (
        'pair_ID\tsentence_A_En\tsentence_A_Ja\tsentence_B_Ja\tentailment_label_Ja\n1\t"A '
        f"dog\t{P}\t{H}\tentailment\n"
    ),
    "spreadsheet": f'評価データ;;\r\n;;\r\n前提;仮説;ラベル\r\n"{P}";{H} ; YES\r\n;;\r\n',
    "no header": f"{P},{H},含意\n",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp932", "utf-16"])
@pytest.mark.parametrize("format", FORMATS)
def test_formats_are_told_from_their_content(tmp_path, format, encoding):
    (example,) = read_dataset(write(tmp_path / "data", FORMATS[format].encode(encoding)))
    assert example[:3] == (P, H, "entailment")


def test_rows_that_are_no_examples_are_counted(tmp_path):
    assert read_dataset(write(tmp_path / "data", FORMATS["JSeM"])).left_out.total() == 1


def test_columns_can_be_named_or_numbered(tmp_path):
    path = write(tmp_path / "data", f"x,after,before\nno,{H},{P}\n")
    with pytest.raises(KotolexError, match="--premise-column"):
        read_dataset(path)
    for columns in (("before", "after", "x"), ("3", "2", "1")):
        (example,) = read_dataset(
            path, columns=dict(zip(("premise", "hypothesis", "label"), columns, strict=True))
        )
        assert example[:3] == (P, H, "non-entailment")


@pytest.mark.parametrize(
    "text",
    [
        f"premise,hypothesis,label\n{P},{H},maybe\n",
        f"premise,hypothesis,label\n{P},,yes\n",
        f"premise,hypothesis,label\n{P},{H},yes,extra\n",
        f'premise,hypothesis,label\n"{P},{H},yes\n',
        f"0 包含 ◎ {P} {H}\n1 包含 ◎ {P}\n",
        FORMATS["JNLI-Neg"] + "\n{broken\n",
        f'<dataset>\n<pair id="1"><t1>{P}</t1></pair></dataset>',
    ],
)
def test_a_bad_row_is_reported_with_its_line(tmp_path, text):
    with pytest.raises(KotolexError, match=r"data, line 2"):
        read_dataset(write(tmp_path / "data", text))


def test_an_entity_bomb_is_refused(tmp_path):
    with pytest.raises(KotolexError, match="entities"):
        read_dataset(
            write(
                tmp_path / "data", '<!DOCTYPE d [<!ENTITY a "x">]><d><pair><t1>&a;</t1></pair></d>'
            )
        )


@given(
    st.sampled_from(sorted(FORMATS.values())),
    st.integers(0, 150),
    st.integers(0, 9),
    st.text('{}[]<>"\t,;\n:a1 ', max_size=4),
)
def test_damage_gives_examples_or_our_own_error(tmp_path, text, at, removed, added):
    path = write(tmp_path / "data", text[:at] + added + text[at + removed :])
    try:
        assert all(example.premise and example.hypothesis for example in read_dataset(path))
    except KotolexError as error:
        assert "data" in str(error)
