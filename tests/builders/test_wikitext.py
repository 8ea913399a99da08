"""Reading leads: where they start, what their templates show, and which names they give."""

import pytest
from helpers import first_sentences, page, redirect, rows

from kotolex import Aligner
from kotolex.builders.wikitext.aliases import lead_aliases
from kotolex.builders.wikitext.lead import parse_lead
from kotolex.builders.wikitext.opening import opening_of

BOX = "{{Infobox\n" + "| 項目 = {{a|長い説明。}}<!-- }} -->\n" * 200 + "| 末尾 = }}"


@pytest.mark.parametrize(
    "text",
    [
        BOX + "'''若葉'''は、日本の小説家。\n\n'''父'''は、政治家。",
        BOX + "\n{{読み仮名|'''若葉'''|わかば}}は、日本の小説家。\n\n'''父'''は、政治家。",
        "{{Otheruses|甲。}}\n[[ファイル:a.png|[[説明]]。]]\n{|\n|表。\n|}\n作家'''若葉'''は、日本の小説家。",
        "'''若葉'''は、{{要出典範囲|1=日本の[[小説家|小説家]]|date=2020}}<ref>{{cite|\na}}</ref>。",
        "'''若葉'''は、<span style=\"a:b\">日本の</span>{{仮リンク|作家|en|A|label=小説家}}。",
    ],
    ids=range(5),
)
def test_the_first_sentence_is_the_first(text):
    ours, whole = first_sentences(text)
    assert ours == whole and ours.endswith("は、日本の小説家。")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "'''若葉商会'''（わかばしょうかい、英: Wakaba Co., Ltd.）は、会社。",
            "わかばしょうかい/Wakaba Co., Ltd.",
        ),
        ("'''若葉商会'''（{{lang|en|Leaf}}, {{Llang|fr|Feuille}}）は、会社。", "Leaf/Feuille"),
        ("'''若葉商会'''（学名: {{Snamei||Folium novum}}）は、会社。", "Folium novum"),
        ("'''若葉商会'''（しょう）は、会社。略称は未定。愛称は公募で決まる。", ""),
        ("'''若葉商会'''は、会社。正式名称は若葉商事、東京都所在。", "若葉商事"),
        ("'''若葉商会'''は、会社。本名、所在地、資本金は非公開。", ""),
        ("'''若葉商会'''は、会社。青葉商会、紅葉商会と並んで三葉とも呼ばれる。", ""),
        ("'''若葉商会'''は、会社。その場合、葉社とも呼ばれる。", ""),
        ("'''若葉商会'''は、会社。看板が緑なので、緑屋とも呼ばれる。", "緑屋"),
        ("'''若葉商会'''・'''青葉商会'''は、会社。", ""),
        ("'''東若葉商会'''、'''西若葉商会'''は、会社。", ""),
    ],
)
def test_aliases_are_names(text, expected):
    found = lead_aliases(parse_lead("若葉商会", opening_of(text.encode())))
    assert "/".join(alias.name for alias in found if alias.name != "若葉商会") == expected


def test_an_ordinary_word_or_a_given_name_as_a_nickname_is_only_related(lexicon_of):
    lead = "'''山田 一郎'''は、力士。愛称は'''番長'''、'''次郎'''、'''山ちゃん王子'''。"
    aligner = Aligner(lexicon_of(page("山田一郎", lead)))
    relations = [
        aligner.match(name, "山田一郎").relation for name in ("番長", "次郎", "山ちゃん王子")
    ]
    assert relations == ["related", "related", "synonym"]


def test_an_ordinary_word_is_no_synonym_of_a_compound_that_it_is_short_for(lexicon_of):
    lead = "'''電車遊び'''は、遊戯。別名は'''電車'''、'''旅行'''。"
    aligner = Aligner(lexicon_of(page("電車遊び", lead)))
    assert aligner.match("電車", "電車遊び").relation == "related"
    assert not aligner.match("電車", "旅行")
    assert aligner.find("電車に乗る") == []


@pytest.mark.parametrize(
    "mark",
    ["{{Geodis}}", "{{people-dab}}", "{{ChemAimai}}", "__DISAMBIG__", "[[Category:同名の地名]]"],
)
def test_disambiguation_pages(lexicon_of, mark):
    db = lexicon_of(page("若葉町", f"'''若葉町'''は、地名。\n{mark}"), redirect("若葉村", "若葉町"))
    assert rows(db, "SELECT kind FROM redirects") == [("disambiguation",)]


def test_a_title_that_ends_like_a_list_may_be_a_work(lexicon_of):
    db = lexicon_of(
        page("船長のリスト", "'''船長のリスト'''は、映画。[[Category:日本の映画作品]]"),
        page("灯台のリスト", "[[Category:灯台の一覧]]"),
    )
    assert [kind for (kind,) in rows(db, "SELECT kind FROM titles ORDER BY title")] == [
        "list page",
        "article",
    ]
