"""Small dumps and wordnets for the tests."""

import bz2
import gzip
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import mwparserfromhell
import pytest

from kotolex.builders.dump.pages import unescape
from kotolex.builders.wikitext import markup
from kotolex.builders.wikitext.lead import lead_sentences
from kotolex.builders.wikitext.opening import opening_of

ROOT = Path(__file__).parent.parent
HEADER = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11">
  <siteinfo><dbname>jawiki</dbname><namespaces>
    <namespace key="0" /><namespace key="102">プロジェクト</namespace>
  </namespaces></siteinfo>
"""
FOOTER = "</mediawiki>\n"
LAID_OUT = """  <page>
    <title>{title}</title>
    <ns>{ns}</ns>
    <id>{id}</id>{redirect}
    <revision>
      <id>{id}</id>
      <timestamp>{time}</timestamp>
      <contributor><username>x</username><id>1</id></contributor>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1" xml:space="preserve">{text}</text>
      <sha1 />
    </revision>
  </page>
"""


def page(title, text="本文である。", ns=0, to=None, id=1, time="2025-01-01T00:00:00Z"):
    stated = f"\n    <redirect title={quoteattr(to)} />" if to else ""
    return LAID_OUT.format(
        title=escape(title), ns=ns, id=id, redirect=stated, time=time, text=escape(text)
    )


def redirect(source, link, **more):
    return page(source, f"#転送 [[{link}]]", to=link.split("#")[0], **more)


def xml(pages):
    return (HEADER + "".join(pages) + FOOTER).encode()


def multistream(pages, per_stream=2, closed=True):
    batches = ["".join(pages[i : i + per_stream]) for i in range(0, len(pages), per_stream)]
    return b"".join(bz2.compress(part.encode()) for part in [HEADER, *batches, *[FOOTER] * closed])


def cut_anywhere(pages, size=97):
    """Streams that end in the middle of pages and characters, as pbzip2 writes them."""
    data = xml(pages)
    return b"".join(bz2.compress(data[i : i + size]) for i in range(0, len(data), size))


PACKINGS = {
    "plain": xml,
    "gzip": lambda pages: gzip.compress(xml(pages)),
    "single stream": lambda pages: bz2.compress(xml(pages)),
    "multistream": multistream,
    "cut anywhere": cut_anywhere,
    "BOM and CRLF": lambda pages: b"\xef\xbb\xbf" + xml(pages).replace(b"\n", b"\r\n"),
}


def parse_command(words):
    """Return a command's options, without running it."""
    from kotolex.cli.main import kotolex

    return kotolex.commands[words[0]].make_context(words[0], words[1:]).params or {"": None}


def write(path, data):
    path.write_bytes(data if isinstance(data, bytes) else data.encode())
    return path


def rows(db, sql):
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute(sql).fetchall()


def tsv(path):
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()[1:]]


# name: (part of speech, hypernyms, Japanese words)
SYNSETS = {
    "entity": ("n", "", "実体"),
    "being": ("n", "entity", ""),
    "cause": ("n", "entity", "原因"),
    "animal": ("n", "being", "動物"),
    "mammal": ("n", "animal", "哺乳類"),
    "dog": ("n", "mammal", "犬 ドッグ イヌ"),
    "cat": ("n", "mammal", "猫"),
    "bird": ("n", "animal", "鳥"),
    "crow": ("n", "bird", "烏"),
    "person": ("n", "animal cause", "人"),
    "spy": ("n", "person", "スパイ 犬 密偵 間者"),
    "brother": ("n", "person", "兄 弟"),
    "glass": ("n", "entity", "ガラス"),
    "polity": ("n", "entity", "政体"),
    "state": ("n", "polity", "国家"),
    "get": ("v", "", "得る"),
    "buy": ("v", "get", "買う 購入+する"),
    "breathe": ("v", "", "呼吸+する"),
    "celebrate": ("v", "", "祝する"),
    "rich": ("a", "", "裕福"),
    "poor": ("a", "", "貧乏"),
}
ANTONYMS = {"rich": "poor", "poor": "rich"}


def lmf(language):
    entries, synsets, senses = [], [], {}
    for number, (name, (pos, parents, words)) in enumerate(SYNSETS.items(), 1):
        if language == "ja" and not words:
            continue
        for word in words.split() if language == "ja" else [name]:
            senses.setdefault((word, pos), []).append(name)
        links = "".join(
            f'<SynsetRelation relType="hypernym" target="omw-en-{p}"/>' for p in parents.split()
        )
        body = f"<Definition>{name}の意味</Definition>" if language == "ja" else links
        synsets.append(
            f'<Synset id="omw-{language}-{name}" ili="i{number}" partOfSpeech="{pos}">'
            f"{body}</Synset>"
        )
    for number, ((word, pos), names) in enumerate(senses.items()):
        opposite = (
            f'<SenseRelation relType="antonym" target="en-{ANTONYMS[word]}-{ANTONYMS[word]}"/>'
            if word in ANTONYMS
            else ""
        )
        key = word if language == "en" else number
        tags = "".join(
            f'<Sense id="{language}-{key}-{name}" synset="omw-{language}-{name}">{opposite}</Sense>'
            for name in names
        )
        entries.append(
            f'<LexicalEntry id="{language}-w{number}"><Lemma writtenForm="{word}" '
            f'partOfSpeech="{pos}"/>{tags}</LexicalEntry>'
        )
    requires = '<Requires id="omw-en" version="2.0"/>' if language == "ja" else ""
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="omw-{language}" label="test" language="{language}"
  email="" license="none" version="2.0">
{requires}{"".join(entries)}{"".join(synsets)}
</Lexicon></LexicalResource>
"""


def lucene(program, *arguments):
    """Return the lines that one of tests/lucene prints, where Debian's liblucene8-java is there."""
    names = ("core", "analyzers-common", "analyzers-kuromoji")
    jars = [
        jar
        for name in names
        for jar in sorted(Path("/usr/share/java").glob(f"lucene-{name}-8*.jar"))[:1]
    ]
    if len(jars) < len(names) or not shutil.which("javac"):
        pytest.skip("Lucene is not installed")
    source = ROOT / f"tests/lucene/{program}.java"
    command = ["java", "-cp", ":".join(map(str, jars)), source, *arguments]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return result.stdout.splitlines()


def lucene_tokens(synonyms, queries):
    """Expand queries in Lucene itself."""
    listed = write(synonyms.with_name("queries.txt"), "\n".join(queries))
    return [set(line.split()) for line in lucene("LoadSynonyms", synonyms, listed)]


def first_sentences(wikitext):
    """Return a lead's first sentence as the builder finds it, and as a parse of it all does."""
    opening = opening_of(escape(wikitext).encode())
    ours = lead_sentences(markup.lead_paragraphs(unescape(opening, errors="ignore")))
    lead = markup.without_hidden(wikitext.partition("\n==")[0]).replace("}}, ", "}}、")
    text = markup.visible_text(mwparserfromhell.parse(lead, skip_style_tags=True))
    lines = [line.strip(f" {markup.GAP}") for line in text.split("\n")]
    whole = lead_sentences(markup.clean(line) for line in lines if line[:1] not in "*#:;|!")
    return ours[:1] and ours[0], whole[:1] and whole[0]
