"""Spelling alone, with each kind of slip and each kind of look-alike."""

import pytest

from kotolex import Aligner

SAME = {
    "dashes": "コ―ヒ―/コーヒー メ－ル/メール ラ～メン/ラーメン",
    "long vowels": "03ー1234/03-1234 Bー2/B-2 1〜3階/1-3階",
    "numerals": "昭和四五年/昭和45年 第二三条/第23条 弐拾万円/20万円 伍千円/5000円",
    "counts": "三本/3本 三十人/30人",
    "voicing": "カ゛ス/ガス ホ゜スト/ポスト いすゞ/いすず",
    "radicals": "⻘森/青森 ⻭科/歯科 ⻲岡/亀岡 国⺠/国民",
    "okurigana": "持ち込み/持込 張り合う/張合う 食べ過ぎ/食過ぎ 亡骸/亡きがら",
    "variant kanji": "自由が丘/自由ヶ丘 数ヶ月/数か月 麪類/麺類 横濱市/横浜市",
    "roman numerals": "英語Ⅰ・Ⅱ/英語I-II",
}
DIFFERENT = {
    "dashes": "栄町2ー15/栄町21ー5 ビ―ル/ビル ボ-ト/ボト",
    "numerals": "六本木/6本木 八王子/8王子 鈴木三郎/鈴木3郎 一般/1般 四五日/45日 ③④/34 表2①/表21",
    "roman numerals": "英語Ⅰ・Ⅱ/英語Ⅲ 物理ⅠⅡ/物理Ⅲ Ⅹ・Ⅰ/Ⅺ",
    "readings": "からい/つらい からかった/つらかった",
    "places": "鹿島市/鹿嶋市 さくら市/佐倉市 古川/古河",
    "other words": "食べ物/食物 見もの/見物人 寄せ/寄席 鯰/鮎",
    "scripts": "ファン/ふあん アメリカの/アメリカーノ",
}


def cases(kinds):
    return [
        pytest.param(*pair.split("/"), id=kind)
        for kind, text in kinds.items()
        for pair in text.split()
    ]


@pytest.mark.parametrize(("a", "b"), cases(SAME))
def test_spellings_of_one_word(a, b):
    assert Aligner(sources=["spelling"]).match(a, b).relation == "variant"


@pytest.mark.parametrize(("a", "b"), cases(DIFFERENT))
def test_look_alikes(a, b):
    assert not Aligner(sources=["spelling", "sudachi", "compound", "values"]).match(a, b)
