import os
import sqlite3
import subprocess
import sys

import pytest
from helpers import PACKINGS, multistream, page, redirect, rows, write, xml

import kotolex
from kotolex import Aligner
from kotolex.builders.redirects.kinds import redirect_kind
from kotolex.cli.demo import SAMPLE_DUMP
from kotolex.resources.errors import StoreError


def test_chains_loops_and_other_namespaces(tmp_path):
    pages = [
        redirect("一", "二"), redirect("二", "三#節"), page("三"), redirect("宙", "不在"),
        redirect("輪", "環"), redirect("環", "輪"), redirect("己", "己"),
        redirect("外", "プロジェクト:漫画"), redirect("遠", "外"), redirect("英", "en:Word"),
        redirect("Wikipedia:近道", "三", ns=4),
    ]  # fmt: skip
    report = kotolex.build_redirects(write(tmp_path / "d", xml(pages)), jobs=1)
    assert set(rows(report.path, "SELECT source, target, fragment FROM redirects")) == {
        ("一", "三", "節"), ("二", "三", "節"), ("宙", "不在", ""),
    }  # fmt: skip
    assert report.layers[0].summary()["skipped"] == {
        "pages outside the article namespace": 1,
        "redirect loops": 3,
        "redirects to another namespace or wiki": 3,
    }


def test_the_newest_copy_of_a_repeated_title_wins(lexicon_of):
    old, new = "2020-01-01T00:00:00Z", "2021-01-01T00:00:00Z"
    db = lexicon_of(
        redirect("甲", "新", time=new), redirect("甲", "旧", time=old),
        page("丙", "'''丙'''は、日本の漫画家。", time=old), redirect("丙", "新", time=new),
    )  # fmt: skip
    assert rows(db, "SELECT source, target FROM redirects") == [("丙", "新"), ("甲", "新")]
    assert rows(db, "SELECT * FROM hyponyms") == []


@pytest.mark.parametrize(
    ("source", "target", "kind"),
    [
        ("リオデジャネイロ", "リオ・デ・ジャネイロ", "spelling"),
        ("しんかんせん", "新幹線", "spelling"),
        ("キヨミズデラ", "清水寺", "reading"),
        ("農水省", "農林水産省", "abbreviation"),
        ("Beethoven", "ベートーヴェン", "spelling"),
        ("JAXA", "宇宙航空研究開発機構", "abbreviation"),
        ("QZX", "大日本帝国憲法", "related"),
        ("ローマ王国", "ローマ帝国", "related"),
        ("市長", "市町村長", "related"),
        ("ミニチュアダックスフント", "ダックスフント", "related"),
        ("山田太郎", "山田花子", "related"),
        ("ロッキー2", "ロッキー", "related"),
        ("桜 (曲)", "桜 (映画)", "related"),
        ("坊っちゃん", "夏目漱石", "related"),
        ("ポチ", "犬の一覧", "list"),
        ("水星", "水星 (曖昧さ回避)", "disambiguation"),
    ],
)
def test_kinds_from_titles(source, target, kind):
    assert redirect_kind(source, target) == kind


def test_kinds_do_not_depend_on_the_hash_seed():
    code = (
        "from kotolex.builders.redirects.kinds import redirect_kind as kind\n"
        "print([kind(a + b, 'カード・システム') for a in 'CGHJW' for b in 'CGHJSW'])"
    )
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "1234"
    }
    assert len(printed) == 1


def test_a_lead_vouches_for_its_aliases_only(lexicon_of):
    lead = (
        "{{Infobox\n| 代表作 = '''草枕'''\n}}\n'''夏目 漱石'''（なつめ そうせき）は、小説家。"
        "本名は'''金之助'''。代表作は『'''草枕'''』。"
    )
    db = lexicon_of(
        page("夏目漱石", lead), redirect("金之助", "夏目漱石"), redirect("草枕", "夏目漱石")
    )
    assert dict(rows(db, "SELECT source, kind FROM redirects")) == {
        "金之助": "alias",
        "草枕": "related",
    }
    assert Aligner(db).match("草枕", "夏目漱石").relation == "related"
    assert Aligner(db, redirects="related").match("草枕", "夏目漱石")


def test_a_hatnote_is_no_disambiguation_template(lexicon_of):
    db = lexicon_of(
        page("東京都", "{{Otheruses|都|他|東京 (曖昧さ回避)}}<!-- {{aimai}} -->"),
        redirect("とうきょうと", "東京都"),
        page("山田", "* 甲\n{{人名の曖昧さ回避}}"), redirect("やまだ", "山田"),
    )  # fmt: skip
    kinds = dict(rows(db, "SELECT source, kind FROM redirects"))
    assert kinds["やまだ"] == "disambiguation" != kinds["とうきょうと"]


@pytest.mark.parametrize("mark", ["{{ Aimai }}", "{{　aimai}}", "{{<!-- 注 -->aimai}}"])
def test_a_disambiguation_template_with_something_before_its_name(lexicon_of, mark):
    db = lexicon_of(page("山田", f"* 甲\n{mark}"), redirect("やまだ", "山田"))
    assert rows(db, "SELECT kind FROM redirects") == [("disambiguation",)]


def test_a_folded_key_never_joins_pages(lexicon_of):
    db = lexicon_of(
        page("ガルダニア"), page("ガールダニア"), page("水星 (神)"), page("水星 (曲)"),
        redirect("すいせい (神)", "水星 (神)"),
    )  # fmt: skip
    aligner = Aligner(db)
    assert Aligner().match("ガルダニア", "ガールダニア")
    assert not aligner.match("ガルダニア", "ガールダニア")
    assert not aligner.match("水星 (神)", "水星 (曲)")
    assert aligner.match("すいせい (神)", "水星 (神)")
    assert not aligner.match("すいせい (神)", "水星 (曲)")


def test_an_ambiguous_name_does_not_join_its_senses(sample_db):
    aligner = Aligner(sample_db)
    assert aligner.match("AI", "人工知能") and aligner.match("AI", "人工授精")
    assert not aligner.match("人工知能", "人工授精")
    assert aligner.match("IoC", "制御の反転") and not aligner.match("IOC", "制御の反転")


def test_rows_do_not_depend_on_packing_parts_jobs_or_command(tmp_path, sample_db):
    pages = [
        f"<page>{text}"
        for text in SAMPLE_DUMP.read_text(encoding="utf-8")
        .removesuffix("</mediawiki>\n")
        .split("<page>")[1:]
    ]
    tables = ("redirects", "titles", "hyponyms", "aliases")
    expected = [sorted(rows(sample_db, f"SELECT * FROM {table}")) for table in tables]
    for number, pack in enumerate(PACKINGS.values()):
        parts = [write(tmp_path / f"{number}-{i}", pack(pages[i::2])) for i in (1, 0)]
        db = tmp_path / f"{number}.db"
        kotolex.build_redirects(parts, db, jobs=1 + number % 2)
        kotolex.build_hyponyms(parts, db, jobs=2 - number % 2)
        assert [sorted(rows(db, f"SELECT * FROM {table}")) for table in tables] == expected


def numbered(first, count):
    return [redirect(f"名{n}", f"頁{n}", id=n) for n in range(first, first + count)]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("new", multistream(numbered(1, 10), closed=False), "partial"),
        ("new", xml(numbered(1, 4)), "much smaller"),
        ("new", xml(numbered(11, 10)), "another part"),
        ("jawiki-20250101-pages-articles2.xml-p1p9.bz2", xml(numbered(1, 10)), "another part"),
    ],
    ids=["partial", "smaller", "other ids", "other name"],
)
def test_a_lesser_layer_needs_replace(tmp_path, run, name, data, cause):
    run(
        "build-redirects",
        write(tmp_path / "jawiki-20250101-pages-articles1.xml-p1p9.bz2", xml(numbered(1, 10))),
    )
    next(tmp_path.glob("*.bz2")).unlink()
    again = ("build-redirects", write(tmp_path / name, data), "--allow-partial")
    assert cause in run(*again, fails=True)
    run(*again, "--replace")
    layer = run("info", "--json")[0]["layers"]["redirects"]
    assert (layer["dumps"][0]["file"], layer["partial"]) == (name, cause == "partial")


def test_a_build_keeps_other_layers_and_the_users_own_tables(built, home):
    db = home / "lexicon.db"
    with sqlite3.connect(db) as connection:
        connection.execute("CREATE TABLE notes AS SELECT 'mine' AS note")
    connection.close()
    pairs = rows(db, "SELECT * FROM hyponyms")
    kotolex.build_redirects(SAMPLE_DUMP, jobs=1)
    assert rows(db, "SELECT * FROM hyponyms") == pairs != []
    assert rows(db, "SELECT * FROM notes") == [("mine",)]


def test_somebody_elses_file_is_left_alone(tmp_path, run):
    rows(tmp_path / "theirs.db", "CREATE TABLE redirects (a)")
    for path in (tmp_path / "theirs.db", write(tmp_path / "notes.txt", "my notes")):
        before = path.read_bytes()
        assert "not a kotolex lexicon" in run(
            "build", SAMPLE_DUMP, "--db", path, "--replace", fails=True
        )
        assert path.read_bytes() == before


def test_reading_creates_nothing(tmp_path, run):
    assert "does not exist" in run("match", "甲", "乙", "--db", tmp_path / "none.db", fails=True)
    run("match", "甲", "乙")
    run("demo")
    assert list(tmp_path.iterdir()) == []


def test_a_newer_or_damaged_lexicon_says_so(tmp_path, sample_db):
    newer = write(tmp_path / "newer.db", sample_db.read_bytes())
    rows(newer, "PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="newer kotolex"):
        Aligner(newer)
    with pytest.raises(StoreError, match="damaged"):
        Aligner(write(tmp_path / "cut.db", sample_db.read_bytes()[:10_000])).match("ソ連", "国連")
