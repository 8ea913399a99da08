"""What the sources that need nothing built say."""

import pytest
from helpers import page, redirect

from kotolex import Aligner


def relation(pair, **options):
    return Aligner(**options).match(*pair.split("/")).relation


@pytest.mark.parametrize(
    "pair",
    """令和六年/2024年 平成31年度予算/2019年度予算 西暦1989年/平成元年 2.5キロメートル/2500メートル
    100m走/100メートル走 3割/30% 午後3時/15時 数学Ⅲ/数学3 第X章/第10章 500ml/0.5リットル""".split(),
)
def test_equal_values_match(pair):
    assert relation(pair, sources=["values"]) == "variant"


@pytest.mark.parametrize(
    "pair",
    """昭和64年/平成元年 平成40年/2028年 5km/5m 5キロ/5km X線/10線 午前3時/15時 5mW/5MW 1日/24時間
    昭和50年代/1975年代 3M/3メートル""".split(),
)
def test_other_values_do_not(pair):
    assert not Aligner().match(*pair.split("/"))


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        ("株式会社山川電機/㈱山川電機", "variant"),
        ("山川電機（株）/山川電機 株式会社", "variant"),
        ("一般社団法人若葉協会/(一社)若葉協会", "variant"),
        ("NPO法人みどりの会/特定非営利活動法人みどりの会", "variant"),
        ("シヤチ工業株式会社/シャチ工業株式会社", "variant"),
        ("合同会社ヤマカワ/ﾔﾏｶﾜ", "synonym"),
        ("Yamakawa Co., Ltd./YAMAKAWA", "synonym"),
        ("株式会社山川電機/合同会社山川電機", "related"),
        ("株式会社山川電機/山川電機株式会社", "related"),
        ("株式会社さくら/株式会社桜", "none"),
        ("株式会社設立/設立", "none"),
        ("株式会社の歴史/の歴史", "none"),
    ],
)
def test_legal_forms(pair, expected):
    assert relation(pair, sources=["organisations"]) == expected


def test_a_bare_name_does_not_bridge_two_companies():
    names = ["山川電機", "株式会社山川電機", "有限会社山川電機", "(株)山川電機"]
    assert Aligner().group(names) == [names[:1], names[1::2], [names[2]]]


@pytest.mark.parametrize(
    "pair", "私立大学/大学 肺がん/がん 黒猫/猫 電気自動車/自動車 京都大学/大学".split()
)
def test_a_compound_is_a_kind_of_its_head(pair):
    assert relation(pair, sources=["heads"]) == "narrower"


@pytest.mark.parametrize(
    "pair",
    """元社長/社長 副会長/会長 準優勝/優勝 前アメリカ大統領/大統領 ウミネコ/ネコ 海猫/猫
    木馬/馬 方式/式
    中学生/中学 山田/田 三十人/十人 東京電力/電力 模型飛行機/飛行機""".split(),
)
def test_but_not_every_compound(pair):
    assert relation(pair, sources=["heads"]) == "none"


def test_a_head_leads_on_into_wordnet_and_wikipedia(sample_db, wordnet_file):
    aligner = Aligner(sample_db, wordnet=wordnet_file, sources=["heads", "hyponyms", "wordnet"])
    assert [item.source for item in aligner.match("黒猫", "動物").evidence] == ["heads", "wordnet"]
    assert aligner.match("ソビエト連邦", "政体").entails


def test_names_are_not_opposites():
    assert (relation("高田/安田"), relation("高値/安値")) == ("none", "opposite")


def test_reviewed_verdicts_say_that_a_model_gave_them():
    aligner = Aligner(sources=["reviewed"])
    for a, b, expected in (("使った", "使用する", "synonym"), ("博物館", "美術館", "related")):
        match = aligner.match(a, b)
        assert match.relation == expected and "model-labelled" in match.evidence[0].detail
    assert aligner.match("キュウリ", "野菜").relation == "narrower"


def test_separate_articles_do_not_veto_synonyms(lexicon_of):
    assert Aligner(lexicon_of(page("医者"), page("医師"))).match("医者", "医師")


def test_sudachis_groups_serve_every_job_with_nothing_built():
    aligner = Aligner(sources=["sudachi"])
    assert "国保" in aligner.synonyms("国民健康保険")
    assert [mention.candidates for mention in aligner.find("国保の活動")] == [("国民健康保険",)]


def test_a_head_never_starts_inside_a_word():
    assert [kin.term for kin in Aligner(sources=["heads"]).hypernyms("民主主義国家")] == ["国家"]


@pytest.mark.parametrize("pair", ["利発/俐発", "荒波/荒浪", "スポイト/スポイド"])
def test_labelled_spellings_are_variants(pair):
    assert relation(pair, sources=["reviewed"]) == "variant"


def test_terms_of_a_field_match():
    assert all(Aligner().match_many([("通話ログ", "通話履歴"), ("医療ミス", "医療過誤")]))


def test_a_loose_synonym_matches_but_ranks_lower():
    loose, close = Aligner().match_many([("代償", "償い"), ("宿屋", "旅館")])
    assert loose and loose.score < close.score and "loose" in loose.evidence[0].detail


@pytest.mark.parametrize("pair", ["イタリア語/語", "知名度/度", "非常事態宣言/事態宣言"])
def test_a_root_or_a_fragment_is_no_head(pair):
    assert relation(pair, sources=["heads"]) == "none"


def test_an_abbreviation_is_not_written_out_inside_its_own_full_form():
    assert "必要必要不可欠" not in Aligner().synonyms("必要不可欠")


def test_an_opposite_that_redirects_to_a_page_is_not_its_name(lexicon_of):
    db = lexicon_of(page("青空式硬質板"), redirect("青空式軟質板", "青空式硬質板"))
    assert Aligner(db, redirects="all").match("青空式軟質板", "青空式硬質板").relation == "opposite"
