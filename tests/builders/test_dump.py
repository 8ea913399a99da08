import bz2
import gzip
import random
import subprocess
import sys

import pytest
from helpers import (
    FOOTER,
    HEADER,
    PACKINGS,
    cut_anywhere,
    multistream,
    page,
    redirect,
    rows,
    write,
    xml,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from kotolex import KotolexError, read_pages
from kotolex.builders.dump import pages as page_parsing
from kotolex.builders.dump import streams
from kotolex.builders.dump.titles import NAMESPACES, parse_link, parse_redirect
from kotolex.resources.errors import DumpError

TEXT = "a < b & \"c\" &amp;lt; 'd'\n二行目"
PAGES = [page(f"頁{n}: A&B", f"{TEXT}{n}", id=n) for n in range(1, 8)]


def read(tmp_path, data, **options):
    return list(read_pages(write(tmp_path / "dump", data), **{"jobs": 1, **options}))


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("packing", PACKINGS)
def test_every_packing_gives_the_same_pages(tmp_path, packing, jobs):
    found = read(tmp_path, PACKINGS[packing](PAGES), jobs=jobs)
    assert [(p.title, p.text) for p in found] == [
        (f"頁{n}: A&B", f"{TEXT}{n}") for n in range(1, 8)
    ]


@settings(max_examples=25)
@given(st.integers(20, 900), st.integers(1, 3000))
def test_pages_survive_any_cut_into_pieces(tmp_path, monkeypatch, stream_size, piece_size):
    monkeypatch.setattr(streams, "_RUN_BYTES", piece_size)
    monkeypatch.setattr(streams, "_CHUNK_BYTES", piece_size)
    for data in (cut_anywhere(PAGES, stream_size), xml(PAGES)):
        assert [p.text for p in read(tmp_path, data)] == [f"{TEXT}{n}" for n in range(1, 8)]


def test_lxml_and_the_fast_path_agree(tmp_path):
    usual = [*PAGES, redirect("甲", "乙#丙")]
    odd = [text.replace("<ns>", "<unknown/><ns>") for text in usual]
    first, second = (
        [(p.title, p.id, p.text, p.redirect, p.version) for p in read(tmp_path, xml(x))]
        for x in (usual, odd)
    )
    assert first == second


def test_an_old_schema_has_no_ns_or_redirect_element(tmp_path):
    old = "<page><title>{}</title><id>1</id><revision><text>{}</text></revision></page>"
    found = read(
        tmp_path, xml([old.format("画像:a", ""), old.format("Re:ゼロ", "#REDIRECT [[b_c]]")])
    )
    assert [(p.namespace, p.redirect) for p in found] == [(6, None), (0, ("B c", 0, ""))]


def test_the_newest_revision_wins_in_a_history_larger_than_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(page_parsing, "MAX_REVISION_BYTES", 2**20)
    revision = "<revision><id>{0}</id><timestamp>20{0:02}</timestamp><text>{0}{1}</text></revision>"
    history = "".join(revision.format(n, "x" * 500_000) for n in (3, 99, *range(4, 30)))
    (found,) = read(tmp_path, xml([f"<page><title>甲</title><ns>0</ns><id>1</id>{history}</page>"]))
    assert found.text.startswith("99x")


def test_empty_and_extra_text_elements(tmp_path):
    empty = '<page><title>空</title><ns>0</ns><revision><text bytes="0" /></revision></page>'
    slots = (
        "<page><title>枠</title><ns>0</ns><revision><content><text>他</text></content><text>"
        "<![CDATA[主<]]></text></revision></page>"
    )
    assert [
        p.text for p in read(tmp_path, xml([empty, slots, "<page><title>無</title></page>"]))
    ] == ["", "主<", ""]


def test_parts_may_be_joined_with_cat(tmp_path):
    assert len(read(tmp_path, multistream(PAGES[:3]) + multistream(PAGES[3:]))) == 7


STUB = '<page><title>甲</title><ns>0</ns><revision><text id="5" bytes="9" /></revision></page>'
WHOLE = multistream(PAGES)
SECOND = WHOLE.index(b"BZh9", 300)
BAD = {
    "empty": (b"", "empty"),
    "no dump": (b"<html></html>", "not a MediaWiki"),
    "cut in a block": (WHOLE[:-100], "truncated"),
    "cut between streams": (multistream(PAGES, closed=False), "</mediawiki> is missing"),
    "cut gzip": (gzip.compress(xml(PAGES))[:-30], "truncated"),
    "cut part, then another": (multistream(PAGES, closed=False) + WHOLE, "truncated"),
    "flipped byte": (WHOLE[: SECOND + 60] + b"\x00\xff" + WHOLE[SECOND + 62 :], "corrupt"),
    "damaged stream header": (WHOLE[:SECOND] + b"XX" + WHOLE[SECOND + 2 :], "corrupt"),
    "stub": (xml([STUB]), "stub"),
    "raw markup": (xml([page("甲", "@").replace("@", "<b")]), "malformed XML in the page 甲"),
    "entities": (
        b'<!DOCTYPE x [<!ENTITY e SYSTEM "file:///etc/hostname">]>' + xml(PAGES),
        "DOCTYPE",
    ),
    "zip": (b"PK\x03\x04....", "zip"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_dump_is_named_and_changes_nothing(tmp_path, run, lexicon_of, case):
    db = lexicon_of(redirect("国連", "国際連合"))
    before = db.read_bytes()
    message = run(
        "build", write(tmp_path / "bad.bz2", BAD[case][0]), "--db", db, "--replace", fails=True
    )
    assert "bad.bz2" in message and BAD[case][1] in message
    assert db.read_bytes() == before
    assert not list(tmp_path.glob(".*"))


def test_allow_partial_keeps_the_complete_pages(tmp_path):
    cut = (HEADER + "".join(PAGES))[:-40].encode()
    assert len(read(tmp_path, bz2.compress(cut), allow_partial=True)) == 6


def test_a_page_that_never_ends_is_refused(tmp_path):
    endless = gzip.compress(
        (HEADER + "<page><title>甲</title><revision><text>").encode() + b"x" * 80 * 2**20, 1
    )
    with pytest.raises(DumpError, match="limit of 32 MB"):
        read(tmp_path, endless)


def test_a_bz2_bomb_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(streams, "MAX_DECODED_RUN", 2**22)
    with pytest.raises(DumpError, match="expands past"):
        read(
            tmp_path,
            bz2.compress(HEADER.encode())
            + bz2.compress(b" " * 2**23)
            + bz2.compress(FOOTER.encode()),
        )


@pytest.mark.parametrize("packing", ["plain", "gzip", "single stream", "multistream"])
def test_damage_anywhere_gives_pages_or_our_own_error(tmp_path, packing):
    whole, rng, refused = PACKINGS[packing]([*PAGES, redirect("甲", "乙")]), random.Random(0), 0
    for _ in range(120):
        at = rng.randrange(len(whole))
        damaged = (
            whole[:at] + rng.randbytes(rng.randrange(3)) + whole[at + rng.choice([1, 9, 10**6]) :]
        )
        try:
            found = read(tmp_path, damaged)
        except KotolexError:
            refused += 1
        else:
            assert len(found) == 8
    assert refused > 40


@pytest.mark.parametrize("packing", ["single stream", "multistream", "gzip"])
def test_stdin_and_the_spawn_start_method(tmp_path, packing):
    script = write(
        tmp_path / "script.py",
        "import multiprocessing, sys, kotolex\n"
        "if __name__ == '__main__':\n"
        "    multiprocessing.set_start_method('spawn')\n"
        "    kotolex.build('-', sys.argv[1], jobs=2)\n",
    )
    data = PACKINGS[packing]([*PAGES, redirect("国連", "国際連合")])
    subprocess.run([sys.executable, script, tmp_path / "x.db"], input=data, check=True)
    assert rows(tmp_path / "x.db", "SELECT * FROM redirects") == [
        ("国連", "国際連合", "", "abbreviation")
    ]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("iPhone", ("IPhone", 0, "")),
        ("ßa", ("ßa", 0, "")),
        (" :東京_　タワー\u200e ", ("東京 タワー", 0, "")),
        ("AT&amp;T", ("AT&T", 0, "")),
        ("%E6%9D%B1#.E3.81.82_.28b.29", ("東", 0, "あ (b)")),
        ("版#1.25", ("版", 0, "1.25")),
        ("カテゴリ : 川", ("川", 14, "")),
        ("wp:方針", ("方針", 4, "")),
        ("か\u3099", ("が", 0, "")),
        ("a{b", None),
        ("あ" * 86, None),
        ("#節", None),
    ],
)
def test_title_rules(written, expected):
    assert parse_link(written) == expected


@pytest.mark.parametrize(
    "keyword",
    ["#REDIRECT", "#redirect:", " \n#転送", "#リダイレクト : ", "＃転送", "＃リダイレクト"],
)
def test_redirect_keywords(keyword):
    assert parse_redirect(f"{keyword}[[甲#乙|丙]]\n[[Category:丁]]", None, NAMESPACES) == (
        "甲",
        0,
        "乙",
    )


def test_a_full_width_english_keyword_is_no_redirect():
    assert parse_redirect("＃REDIRECT [[甲]]", None, NAMESPACES) is None
