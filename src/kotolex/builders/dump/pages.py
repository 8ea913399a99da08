"""From a dump's XML to pages.

Pages laid out as MediaWiki writes them are read in place, and their text is decoded only when it
is asked for. Any other page goes to lxml.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from kotolex.builders.dump.titles import (
    ARTICLE,
    NAMESPACES,
    Link,
    decode_entities,
    parse_redirect,
)
from kotolex.resources.errors import DumpError

PAGE_START, PAGE_END = b"<page>", b"</page>"
MAX_REVISION_BYTES = 32 * 2**20
"""MediaWiki itself stops at 2 MB."""
_USUAL_HEAD = re.compile(
    rb"\s*+<page>\s*+<title>([^<]++)</title>\s*+<ns>(-?\d{1,9})</ns>\s*+<id>(\d{1,18})</id>\s*+"
    rb'(?:<redirect title="([^"<]*+)" ?/>\s*+)?<revision>\s*+<id>(\d{1,18})</id>\s*+'
    rb"(?:<parentid>\d++</parentid>\s*+)?<timestamp>([^<]*+)</timestamp>\s*+"
    rb"<contributor>\s*+(?:<username>[^<]*+</username>\s*+<id>\d++</id>|<ip>[^<]*+</ip>)\s*+"
    rb"</contributor>\s*+(?:<minor ?/>\s*+)?(?:<comment>[^<]*+</comment>\s*+)?"
    rb"(?:<origin>\d++</origin>\s*+)?<model>([^<]*+)</model>\s*+<format>[^<]*+</format>\s*+"
    rb"<text [^<>]*+(?<!/)>(?!<)"
)
_USUAL_TAIL = re.compile(rb"</text>\s*+(?:<sha1 ?/>|<sha1>\w*+</sha1>)\s*+</revision>\s*+</page>")
_ANY_PAGE_START = re.compile(rb"<page[\s>]")
_ROOT = re.compile(
    rb"(?:\xef\xbb\xbf)?\s*(?:<\?.*?\?>\s*|<!--.*?-->\s*){0,9}<(mediawiki[\s>]|!DOCTYPE)", re.S
)
_RARE_ENTITY = re.compile("&(?:#|apos;)")
_REDIRECT_SIGN = re.compile(r"\s{0,200}+(?:#|＃|&#)".encode())
_RETURN, _AMPERSAND = b"\r&"
"""As numbers, which ``in`` finds several times as fast as bytes."""


class Site(NamedTuple):
    """A wiki's name, and its namespaces by their names in lower case."""

    name: str
    namespaces: dict[str, int]


class Page:
    """The newest revision of a page."""

    __slots__ = (
        "escaped",
        "id",
        "model",
        "namespace",
        "redirect",
        "revision",
        "stub",
        "timestamp",
        "title",
    )

    title: str
    """With its namespace prefix, as in ``Category:日本の川``."""
    namespace: int
    id: int
    revision: int
    timestamp: str
    model: str
    redirect: Link | None
    stub: bool
    """The dump records that there is text, but leaves it out."""
    escaped: bytes
    """The text as it stands in the XML, for scans that need not decode it."""

    @property
    def text(self) -> str:
        return unescape(self.escaped)

    @property
    def name(self) -> str:
        """The title without its namespace prefix."""
        return self.title if self.namespace == ARTICLE else self.title.split(":", 1)[-1]

    @property
    def version(self) -> str:
        """Sorts the copies of a page from oldest to newest."""
        return self.timestamp + str(self.revision).zfill(12)

    def __repr__(self) -> str:
        return f"Page({self.title!r}, namespace={self.namespace})"


def unescape(escaped: bytes, errors: str = "strict") -> str:
    text = escaped.decode("utf-8", errors)
    if _RETURN in escaped:
        text = text.replace("\r\n", "\n")
    if _AMPERSAND not in escaped:
        return text
    text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&quot;", '"')
    if "&" not in text:
        return text
    return decode_entities(text) if _RARE_ENTITY.search(text) else text.replace("&amp;", "&")


def parse_site(start: bytes) -> Site:
    """Read the dump's header from its first bytes."""
    root = _ROOT.match(start[:10_000])
    if not root:
        if start.startswith((b"\xff\xfe", b"\xfe\xff")):
            raise DumpError("is UTF-16, but a MediaWiki dump is always UTF-8")
        raise DumpError("not a MediaWiki XML dump (it does not start with <mediawiki>)")
    if root[1] == b"!DOCTYPE":
        raise DumpError("has a DOCTYPE, which no MediaWiki dump has; entities are never resolved")
    namespaces = dict(NAMESPACES)
    begin, end = start.find(b"<siteinfo>"), start.find(b"</siteinfo>")
    if not 0 <= begin < end:
        return Site("", namespaces)
    info = _parse_xml(start[begin:end] + b"</siteinfo>")
    for element in info.iter("{*}namespace"):
        if element.text:
            namespaces[element.text.lower()] = _number(element.get("key"))
    return Site(info.findtext("{*}dbname") or "", namespaces)


def parse_pages(xml: bytes, site: Site) -> Iterator[Page]:
    """Parse XML that ends with a whole page."""
    position = 0
    while position < len(xml):
        head = _USUAL_HEAD.match(xml, position)
        if head and (tail := _USUAL_TAIL.match(xml, text_end := xml.find(b"<", head.end()))):
            page = Page()
            title, namespace, page_id, stated, revision, timestamp, model = head.groups()
            page.title, page.namespace, page.id = unescape(title), int(namespace), int(page_id)
            page.revision, page.timestamp = int(revision), timestamp.decode()
            page.model, page.stub, page.escaped = model.decode(), False, xml[head.end() : text_end]
            yield _finish(page, unescape(stated) if stated else None, site)
            position = tail.end()
            continue
        end = xml.index(PAGE_END, position) + len(PAGE_END)
        start = _ANY_PAGE_START.search(xml, position, end)
        if not start:
            raise DumpError("malformed XML: a page ends that never began")
        check_gap(xml[position : start.start()], position > 0)
        if start.start() > position and _USUAL_HEAD.match(xml, start.start()):
            position = start.start()
            continue
        yield _parse_any_page(xml[start.start() : end], site)
        position = end


def check_gap(gap: bytes, after_a_page: bool) -> None:
    """Between pages there may be a header or a footer, as when parts are joined with cat."""
    if b"<page" in gap or b"</revision>" in gap:
        raise DumpError("malformed XML: a page lacks its start or its end")
    if after_a_page and b"<mediawiki" in gap and b"</mediawiki>" not in gap:
        raise DumpError("truncated: a second dump begins before the first has ended")


def _finish(page: Page, stated: str | None, site: Site) -> Page:
    if len(page.escaped) > MAX_REVISION_BYTES:
        raise DumpError(f"{page.title} is larger than the limit of {MAX_REVISION_BYTES >> 20} MB")
    page.redirect = None
    if stated or _REDIRECT_SIGN.match(page.escaped):
        page.redirect = parse_redirect(page.text, stated, site.namespaces)
    return page


def _parse_any_page(xml: bytes, site: Site) -> Page:
    element = _parse_xml(xml)
    page = Page()
    page.title, page.id = element.findtext("{*}title"), _number(element.findtext("{*}id"))
    if not page.title:
        raise DumpError(f"page {page.id} has no title")
    if (namespace := element.findtext("{*}ns")) is not None:
        page.namespace = _number(namespace)
    else:
        prefix, colon, _ = page.title.partition(":")
        page.namespace = site.namespaces.get(prefix.lower(), ARTICLE) if colon else ARTICLE
    page.timestamp, page.revision, page.model, page.stub, page.escaped = (
        "",
        0,
        "wikitext",
        False,
        b"",
    )
    if (newest := max(element.iterfind("{*}revision"), key=_age, default=None)) is not None:
        page.timestamp, page.revision = _age(newest)
        page.model = newest.findtext("{*}model") or "wikitext"
        if (text := newest.find("{*}text")) is not None:
            content = "".join(text.itertext())
            page.escaped = content.replace("&", "&amp;").replace("<", "&lt;").encode()
            announced = text.get("bytes", "1" if text.get("id") else "0") != "0"
            page.stub = announced and not content and text.get("deleted") is None
    redirect = element.find("{*}redirect")
    return _finish(page, None if redirect is None else redirect.get("title"), site)


def _age(revision: Any) -> tuple[str, int]:
    return revision.findtext("{*}timestamp") or "", _number(revision.findtext("{*}id"))


def _number(text: str | None) -> int:
    if text and not re.fullmatch(r"\s*-?[0-9]{1,18}\s*", text):
        raise DumpError(f"malformed XML: {text[:20]!r} is not a number")
    return int(text or 0)


def _parse_xml(xml: bytes) -> Any:
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True)
    try:
        return etree.fromstring(xml, parser)
    except etree.XMLSyntaxError as error:
        title = re.search(rb"<title>([^<]{1,255})", xml)
        where = f" in the page {title[1].decode(errors='replace')}" if title else ""
        raise DumpError(f"malformed XML{where}: {str(error.msg).split(', line')[0]}") from None


class PageCutter:
    """Collects XML that arrives in arbitrary pieces, and hands out the whole pages."""

    def __init__(self) -> None:
        self.rest = b""

    def feed(self, xml: bytes) -> bytes:
        end = xml.rfind(PAGE_END)
        if end < 0:
            xml, self.rest = self.rest + xml, b""
            end = xml.rfind(PAGE_END)
        if end < 0:
            self.rest = _newest_revision_only(xml) if len(xml) > MAX_REVISION_BYTES // 8 else xml
            if len(self.rest) > 2 * MAX_REVISION_BYTES:
                raise DumpError(f"a page is larger than the limit of {MAX_REVISION_BYTES >> 20} MB")
            return b""
        end += len(PAGE_END)
        pages, self.rest = b"".join((self.rest, memoryview(xml)[:end])), xml[end:]
        return pages


def _newest_revision_only(unfinished: bytes) -> bytes:
    """A page's history can run to gigabytes, so older revisions go as they arrive."""
    start, end = unfinished.find(b"<revision>"), unfinished.rfind(b"</revision>")
    if not 0 <= start < end:
        return unfinished
    revisions = unfinished[start:end].split(b"</revision>")
    newest = max(revisions, key=lambda xml: _age(_parse_xml(xml + b"</revision>")))
    return unfinished[:start] + newest + unfinished[end:]
