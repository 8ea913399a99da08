"""The real articles, and the quarter of them that is set aside for measuring."""

import gzip
import html
import json
import zlib
from pathlib import Path

from kotolex import Page, read_pages

FULL_DUMPS = ("jawiki-2006-head-unclosed", "jawiki-2022-head-unclosed", "jawiki-20250801-head")


def is_held_out(title):
    return zlib.crc32(title.encode()) % 4 == 0


def articles(dump):
    pages = read_pages(dump, jobs=1, allow_partial=True)
    return [page for page in pages if page.namespace == 0 and not page.redirect]


def full_articles(data: Path):
    """Return each article that the data holds as full wikitext, in its newest copy."""
    pages = {}
    with gzip.open(data / "jawiki/country-articles.jsonl.gz", "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            page = pages[row["title"]] = Page()
            page.timestamp, page.revision = "", 0
            page.title, page.escaped = row["title"], html.escape(row["text"], quote=False).encode()
    for name in FULL_DUMPS:
        pages.update((page.title, page) for page in articles(data / f"jawiki/{name}.xml.bz2"))
    return list(pages.values())


def lead_articles(data: Path):
    return articles(data / "jawiki/leads-20260501.xml.bz2")


def older_leads(data: Path):
    """Return the plain-text leads of 2008, which have no categories."""
    newer = {page.title for page in lead_articles(data)}
    pages = articles(data / "jawiki/names.xml.bz2")
    return [page for page in pages if "。" in page.text and page.title not in newer]
