import pytest
from helpers import page, rows
from hypothesis import given
from hypothesis import strategies as st

from kotolex import Aligner
from kotolex.builders.hyponymy.extraction import Article, candidates, scored_pairs
from kotolex.builders.wikitext.aliases import lead_aliases
from kotolex.builders.wikitext.lead import parse_lead
from kotolex.builders.wikitext.markup import BOLD, clean, without_hidden
from kotolex.resources.choices import STRATEGIES


def pairs(db, strategy):
    return set(rows(db, f"SELECT hyponym, hypernym FROM hyponyms WHERE strategy = '{strategy}'"))


def test_definitions(lexicon_of):
    db = lexicon_of(
        page(
            "山川花子",
            "{{Infobox\n| a = 甲は、乙である。\n}}\n'''山川 花子'''（1950年 - "
            "）は、[[日本]]の[[漫画家]]、[[小説家]]<ref>注は、注である。</ref>。",
        ),
        page("青葉茶", "'''青葉茶'''とは、若い葉から作る{{仮リンク|緑茶|en|Tea}}の一種である。"),
        page("青葉", "'''青葉'''は、地名。\n{{aimai}}"),
    )
    assert pairs(db, "definition") == {
        ("山川花子", "漫画家"),
        ("山川花子", "小説家"),
        ("青葉茶", "緑茶"),
    }


def test_categories_keep_classes_and_drop_topics(lexicon_of):
    tags = (
        "[[Category:日本の漫画家|"
        "やま]][[カテゴリ:1950年生]][[Category:秘密の漫画家]][[:Category:日本の俳優]]<!--[[Category:日本の歌手]]-->"
    )
    db = lexicon_of(
        page("山川花子", f"'''山川花子'''は、日本の漫画家。\n{tags}"),
        page(
            "農地",
            "'''農地'''は、耕すための土地である。\n[[Category:農業]][[Category:農業のスタブ項目]]",
        ),
        page("Category:秘密の漫画家", "{{Hiddencat}}", ns=14),
        page(
            "Category:長野県の大学",
            "[[Category:日本の大学]][[Category:長野県の教育]][[Category:都道府県別の大学]]",
            ns=14,
        ),
    )
    assert pairs(db, "category") == {
        ("山川花子", "日本の漫画家"), ("山川花子", "漫画家"),
        ("日本の漫画家", "漫画家"), ("長野県の大学", "日本の大学"),
    }  # fmt: skip


def test_hierarchy(lexicon_of):
    db = lexicon_of(
        page(
            "黒川明",
            "== 主な作品 ==\n* 『[[七つの海]]』（1954年）\n* 『[[遠い山]]』（1960年）\n"
            "* 『[[白い砂]]』（1963年）\n* 『[[夜の駅]]』（1970年）\n== "
            "関連項目 ==\n=== 映画 ===\n* [[海]]",
        ),
        page(
            "大学の一覧",
            "== あ行 ==\n* [[青空大学]]\n* [[朝日大学]] - 私立\n* [[青空大学]]の歴史\n<!--\n* "
            "[[幻大学]]\n-->\n* [[ファイル:a.png]]",
        ),
        page("紅茶", "== 生産地 ==\n* [[インド]]\n== 歴史 ==\n* [[1773年]] - 事件"),
    )
    assert pairs(db, "hierarchy") == {
        ("七つの海", "黒川明の作品"), ("遠い山", "黒川明の作品"),
        ("白い砂", "黒川明の作品"), ("夜の駅", "黒川明の作品"),
        ("青空大学", "大学"), ("朝日大学", "大学"),
    }  # fmt: skip


def test_strategies_and_threshold_can_be_chosen(lexicon_of):
    article = page("農地", "'''農地'''は、耕すための土地である。\n[[Category:農業]]")
    assert rows(lexicon_of(article, strategies=["category"]), "SELECT * FROM hyponyms") == []
    assert pairs(lexicon_of(article, min_score=0), "category") == {("農地", "農業")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "'''青空鉄道'''（あおぞらてつどう、{{lang-en|Sky Railway}}、略称: 青鉄）は、会社。",
            "青空鉄道 あおぞらてつどう Sky_Railway 青鉄",
        ),
        (
            "'''青空鉄道'''は、会社。通称は「青電」、「空電」。ブルーラインとも呼ばれる。",
            "青空鉄道 青電 空電 ブルーライン",
        ),
        (
            "'''青空鉄道'''（1950年 - ）は、会社。子会社の略称は青バス。本線は海線とも呼ばれる。",
            "青空鉄道",
        ),
        ("'''青空駅'''および'''白雲駅'''は、駅である。", ""),
        ("青空鉄道は、会社である。青空鉄道は青鉄や青電とも呼ばれる。", "青空鉄道 青鉄 青電"),
        ("青空鉄道は、会社である。日本ではAZRと略されるのが一般的。", "青空鉄道 AZR"),
        (
            "青空鉄道は、会社である。旧称Sky Rail。「空鉄」の愛称で呼ばれた。",
            "青空鉄道 Sky_Rail 空鉄",
        ),
        ("青空鉄道こと青空電気軌道は、会社である。", "青空鉄道 青空電気軌道"),
        ("青空鉄道（blue line, sky railway）は、会社である。", "青空鉄道 blue_line sky_railway"),
        (
            "青空鉄道（Aozora Line, Aozola Line）は、会社である。",
            "青空鉄道 Aozora_Line Aozola_Line",
        ),
        ("株式会社青空鉄道は、会社である。", "株式会社青空鉄道"),
        ("車両基地青空鉄道は、会社である。", ""),
        ("青空線青空鉄道株式会社は、会社である。", ""),
        ("thumb青空鉄道線は、会社である。", ""),
    ],
)
def test_aliases(text, expected):
    found = lead_aliases(parse_lead("青空鉄道", text.encode()))
    assert [alias.name.replace(" ", "_") for alias in found] == expected.split()


def test_cleaning():
    text = (
        "'''{{lang|en|A}}'''[[b|c]][[画像:d|thumb|[[e]]]]<ref name=f/>g<ref>h</ref><nowiki>"
        "i</nowiki><s>j</s>&nbsp;[http://x.example k]"
    )
    assert clean(without_hidden(text)) == f"{BOLD}A{BOLD}cgj\xa0k"


def test_a_chain_runs_through_redirects_and_into_wordnet(built):
    aligner = Aligner()
    match = aligner.match("ソ連", "政体")
    assert match.relation == "narrower" and not match
    assert [item.source for item in match.evidence] == ["redirects", "hyponyms", "wordnet"]
    assert match.score < aligner.match("ソ連", "社会主義国家").score
    assert {"社会主義国家", "政体"} <= {kin.term for kin in aligner.hypernyms("ソ連")}
    assert "信濃川" in [kin.term for kin in aligner.hyponyms("日本の川")]


def test_chains_are_bounded_and_may_loop(lexicon_of):
    names = [f"{letter}型装置" for letter in "甲乙丙丁戊己"]
    aligner = Aligner(
        lexicon_of(
            *(
                page(a, f"'''{a}'''は、{b}の一種である。")
                for a, b in zip(names, names[1:] + names[:1], strict=True)
            )
        )
    )
    assert [kin.term for kin in aligner.hypernyms(names[0]) if kin.term in names] == names[1:4]


def read_whole(text):
    lead = parse_lead("甲", text.encode())
    (found,) = candidates([Article("甲", without_hidden(text), lead)], STRATEGIES)
    return scored_pairs(found, 0), lead_aliases(lead)


@pytest.mark.parametrize(
    "unit",
    [
        "{{a|",
        "[[",
        "[[画像:",
        "<ref>",
        "<ref ",
        "<!--",
        "'''",
        "（",
        "「",
        "は、",
        "*",
        "\n*",
        "\n== ",
        '<span a="',
        "{|\n",
        "甲、",
        "}}",
        "a",
        " ",
    ],
)
def test_a_megabyte_of_unclosed_markup_ends(unit):
    """A quadratic scan would take hours here, and so never pass."""
    flood = unit * (2**20 // len(unit))
    for text in (
        flood,
        f"'''甲'''{flood}は、乙。",
        f"'''甲'''は、乙。略称は{flood}。\n== 種類 ==\n* {flood}\n** [[丙]]",
    ):
        found, _ = read_whole(text)
        assert all(len(pair[1]) < 100 for pair in found)


MARKUP = [
    "'''",
    "[[",
    "]]",
    "{{",
    "}}",
    "|",
    "\n",
    "* ",
    "== ",
    " ==",
    ";",
    "（",
    "）",
    "は、",
    "。",
    "、",
    "甲",
    "大学",
    "の",
    "略称",
    "Category:",
    "<ref>",
    "&#0;",
    "一覧",
    "・",
    " ",
    "第1",
    "『",
    "』",
]


@given(st.lists(st.sampled_from(MARKUP), max_size=40).map("".join))
def test_any_markup_gives_clean_terms(text):
    found, aliases = read_whole(f"'''甲'''{text}")
    for term in [
        *(term for pair in found for term in pair[:2]),
        *(alias.name for alias in aliases),
    ]:
        assert term.strip() and not set(term) & set("[]{}|\n\x02\x03")
