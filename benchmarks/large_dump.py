"""Generate a dump of any size from the text of real pages, for timing only.

    python benchmarks/large_dump.py DATA OUT.xml.bz2 MEGABYTES [--seed N] [--single-stream]

Real pages are reissued under new titles, and the names in their lists are changed too, so that
the lexicon grows with the dump as a real one does.
"""

import argparse
import bz2
import random
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr

from training_data import full_articles, lead_articles

SHARES = {"article": 50, "redirect": 31, "category": 10, "project page": 9}
SHARE_WITH_A_FULL_LEAD, SHARE_TO_A_SECTION = 0.3, 0.12
MOST_SECTIONS = 3
PAGES_IN_A_STREAM, STREAMS_AT_ONCE = 100, 8
SYLLABLES = "バビブベボダデドガギグゲゴザジズゼゾパピプペポラリルレロマミムメモナニヌネノ"
HEADER = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" xml:lang="ja">
  <siteinfo>
    <sitename>Wikipedia</sitename>
    <dbname>jawiki</dbname>
    <base>https://ja.wikipedia.org/wiki/メインページ</base>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="4" case="first-letter">Wikipedia</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
    </namespaces>
  </siteinfo>
"""


class Made(NamedTuple):
    title: str
    text: str
    namespace: int = 0
    target: str = ""
    fragment: str = ""


class Material:
    """The leads, categories and sections of the real pages."""

    def __init__(self, data):
        self.full = [page for page in full_articles(data) if "\n==" in page.text]
        self.short = [page for page in lead_articles(data) if "。" in page.text]
        self.sections = [re.split(r"\n(?===[^=])", page.text)[1:-1] for page in self.full]
        self.sections = [sections for sections in self.sections if sections]
        self.parts = {
            page: (page.text.partition("\n==")[0], re.findall(r"\[\[Category:.*?]]", page.text))
            for page in self.full + self.short
        }

    def page(self, rng):
        page = rng.choice(self.full if rng.random() < SHARE_WITH_A_FULL_LEAD else self.short)
        lead, categories = self.parts[page]
        return page.title, lead.partition("[[Category:")[0], "\n".join(categories)

    def body(self, rng):
        sections = rng.choice(self.sections)
        return "\n".join(sections[rng.randrange(len(sections)) :][: rng.randint(1, MOST_SECTIONS)])


def made_up_name(number):
    base = len(SYLLABLES)
    return "".join(SYLLABLES[number // base**place % base] for place in range(5))


def made_pages(material, rng):
    article = None
    for number in count():
        (kind,) = rng.choices(list(SHARES), list(SHARES.values())) if article else ["article"]
        name, (title, lead, categories) = made_up_name(number), material.page(rng)
        title = f"{name}・{title}"
        if kind == "article":
            body = re.sub(r"(?m)^(\*+ *\[\[)(?=[^:\]]*])", rf"\g<1>{name}", material.body(rng))
            lead, article = lead.replace("'''", f"'''{name}・", 1), title
            yield Made(title, f"{lead}\n{body}\n{categories}")
        elif kind == "redirect":
            fragment = "歴史" if rng.random() < SHARE_TO_A_SECTION else ""
            link = f"{article}#{fragment}" if fragment else article
            yield Made(title, f"#転送 [[{link}]]", 0, article, fragment)
        elif kind == "category":
            yield Made(f"Category:{title}", categories, 14)
        else:
            yield Made(f"Wikipedia:{title}", material.body(rng), 4)


def as_xml(number, page):
    redirect = f"    <redirect title={quoteattr(page.target)} />\n" if page.target else ""
    return (
        f"  <page>\n    <title>{escape(page.title)}</title>\n    <ns>{page.namespace}</ns>\n"
        f"    <id>{number}</id>\n{redirect}    <revision>\n      <id>{number}</id>\n"
        "      <timestamp>2026-01-01T00:00:00Z</timestamp>\n"
        "      <contributor>\n        <ip>192.0.2.1</ip>\n      </contributor>\n"
        "      <model>wikitext</model>\n      <format>text/x-wiki</format>\n"
        f'      <text bytes="{len(page.text.encode())}" xml:space="preserve">{escape(page.text)}'
        "</text>\n      <sha1 />\n    </revision>\n  </page>\n"
    )


def write_dump(data, path, megabytes, seed, single_stream):
    """Return the redirects, each with its target and fragment."""
    pages, size, redirects = enumerate(made_pages(Material(data), random.Random(seed)), 1), 0, []
    pack = bytes if single_stream else bz2.compress
    with (bz2.open if single_stream else open)(path, "wb") as out, ThreadPoolExecutor() as pool:
        out.write(pack(HEADER.encode()))
        while size < megabytes * 1e6:
            streams = [list(islice(pages, PAGES_IN_A_STREAM)) for _ in range(STREAMS_AT_ONCE)]
            texts = ["".join(as_xml(*page) for page in stream).encode() for stream in streams]
            out.writelines(pool.map(pack, texts))
            size += sum(map(len, texts))
            redirects += [
                (p.title, p.target, p.fragment) for s in streams for _, p in s if p.target
            ]
        out.write(pack(b"</mediawiki>\n"))
    return redirects


def generated_dump(data, folder, megabytes, single_stream=False, seed=43):
    """Make a dump, or reuse the one in ``folder``."""
    path = folder / f"{'single' if single_stream else 'multi'}-{megabytes}-seed{seed}.xml.bz2"
    if not path.exists():
        write_dump(data, path.with_suffix(".part"), megabytes, seed, single_stream)
        path.with_suffix(".part").rename(path)
    return path


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("megabytes", type=float)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--single-stream", action="store_true")
    parser.add_argument("--truth", type=Path, help="list the redirects here")
    args = parser.parse_args()
    redirects = write_dump(args.data, args.out, args.megabytes, args.seed, args.single_stream)
    if args.truth:
        args.truth.write_text("".join("\t".join(row) + "\n" for row in redirects), encoding="utf-8")


if __name__ == "__main__":
    main()
