"""The dump reader that every builder uses."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from kotolex.builders.dump.pages import (
    PAGE_END,
    PAGE_START,
    Page,
    PageCutter,
    Site,
    check_gap,
    parse_pages,
    parse_site,
)
from kotolex.builders.dump.parts import DumpFiles, dump_paths
from kotolex.builders.dump.streams import STDIN, Input, Piece, decode_run, open_input, pieces
from kotolex.resources.errors import DumpError
from kotolex.resources.home import PathArgs
from kotolex.resources.progress import progress_bar
from kotolex.resources.workers import Workers

Result = TypeVar("Result")
_HEADER_BYTES = 2**20
_PAGES_THAT_SHOW_A_STUB_DUMP = 1000


@dataclass
class DumpRecord:
    """What one input file turned out to be."""

    file: str
    wiki: str = ""
    bytes: int = 0
    pages: int = 0
    newest_revision: str = ""
    first_page_id: int | None = None
    last_page_id: int | None = None
    partial: bool = False


@dataclass
class _Batch(Generic[Result]):
    result: Result
    page_ids: list[int]
    stubs: int
    newest: str


class _Scanned(NamedTuple):
    """A piece's whole pages, and the ends that belong to pages shared with its neighbours."""

    head: bytes
    batch: _Batch[Any] | None
    tail: bytes
    cut: bool


@dataclass
class DumpReader:
    """Reads dumps in worker processes, and records what each file held."""

    files: DumpFiles
    workers: Workers
    allow_partial: bool = False
    progress: bool = False
    records: list[DumpRecord] = field(default_factory=list)

    @property
    def paths(self) -> list[Path]:
        return self.files.paths

    def map(self, extract: Callable[[list[Page]], Result]) -> Iterator[Result]:
        """Run ``extract`` on batches of pages in the workers; yield its results in dump order."""
        sized = all(path != STDIN and path.is_file() for path in self.paths)
        total = sum(path.stat().st_size for path in self.paths) if sized else None
        with progress_bar("reading", total, "B", self.progress) as advance:
            for path in self.paths:
                record = DumpRecord("stdin" if path == STDIN else path.name)
                self.records.append(record)
                try:
                    with (
                        open_input(path) as source,
                        closing(pieces(source, self.workers.jobs)) as stream,
                    ):
                        for batch in self._batches(stream, extract, record):
                            _count(batch, record, source, advance)
                            yield batch.result
                    record.partial |= path in self.files.lacking_siblings
                except (DumpError, UnicodeDecodeError) as error:
                    cause = (
                        error if isinstance(error, DumpError) else "holds text that is not UTF-8"
                    )
                    raise DumpError(f"{'stdin' if path == STDIN else path}: {cause}") from None

    def _batches(
        self, stream: Iterator[Piece], extract: Callable[[list[Page]], Result], record: DumpRecord
    ) -> Iterator[_Batch[Result]]:
        start = _read_header(stream)
        if start.cut and not start.data:
            raise DumpError("truncated before the first page; download it again")
        site = parse_site(start.data)
        record.wiki = site.name
        cutter, cut, stubs = PageCutter(), False, 0
        scan = partial(_scan_piece, site, extract)
        for scanned in self.workers.map(scan, chain([start], stream)):
            if cut:
                raise DumpError("corrupt bz2 data (a stream breaks off before the next begins)")
            cut, batches = scanned.cut, []
            if shared_pages := cutter.feed(scanned.head):
                batches.append(_scan_pages(site, extract, shared_pages))
            if scanned.batch:
                check_gap(cutter.rest, record.pages > 0 or bool(batches))
                cutter.rest = scanned.tail
                batches.append(scanned.batch)
            for batch in batches:
                yield batch
                stubs += batch.stubs
            if record.pages >= _PAGES_THAT_SHOW_A_STUB_DUMP:
                _refuse_stubs(stubs, record.pages)
        _refuse_stubs(stubs, record.pages)
        closed = b"</mediawiki>" in cutter.rest and b"<page" not in cutter.rest
        record.partial = (
            cut
            or not closed
            or cutter.rest.rfind(b"<mediawiki") > cutter.rest.rfind(b"</mediawiki>")
        )
        if record.partial and not self.allow_partial:
            sign = (
                "the compressed data breaks off" if cut else "the closing </mediawiki> is missing"
            )
            raise DumpError(
                f"truncated after {record.pages:,} pages ({sign}); download it again, or keep "
                "the complete pages with --allow-partial"
            )


def _read_header(stream: Iterator[Piece]) -> Piece:
    start = Piece(b"")
    for piece in map(decode_run, stream):
        start = Piece(start.data + piece.data, cut=piece.cut)
        if (
            b"</siteinfo>" in start.data
            or PAGE_START in start.data
            or len(start.data) > _HEADER_BYTES
        ):
            break
    return start


def _scan_piece(site: Site, extract: Callable[[list[Page]], Result], piece: Piece) -> _Scanned:
    xml, _, cut = decode_run(piece)
    start, end = xml.find(PAGE_START), xml.rfind(PAGE_END)
    if not 0 <= start < end:
        return _Scanned(xml, None, b"", cut)
    end += len(PAGE_END)
    return _Scanned(xml[:start], _scan_pages(site, extract, xml[start:end]), xml[end:], cut)


def _scan_pages(site: Site, extract: Callable[[list[Page]], Result], xml: bytes) -> _Batch[Result]:
    pages = list(parse_pages(xml, site))
    newest = max(page.timestamp for page in pages)
    ids = [page.id for page in pages]
    return _Batch(extract(pages), ids, sum(page.stub for page in pages), newest)


def _refuse_stubs(stubs: int, pages: int) -> None:
    if stubs * 2 > pages:
        raise DumpError("a stub dump, which holds no page text; use pages-articles")


def _count(
    batch: _Batch[Any], record: DumpRecord, source: Input, advance: Callable[[int], object]
) -> None:
    advance(source.position - record.bytes)
    record.bytes = source.position
    record.pages += len(batch.page_ids)
    record.newest_revision = max(record.newest_revision, batch.newest)
    ids = batch.page_ids + [i for i in (record.first_page_id, record.last_page_id) if i is not None]
    record.first_page_id, record.last_page_id = min(ids), max(ids)


def read_pages(
    dumps: PathArgs, *, jobs: int | None = None, allow_partial: bool = False, progress: bool = False
) -> Iterator[Page]:
    """Yield the pages of one dump or of its parts, in order, each at its newest revision.

    A cut dump raises ``DumpError`` after its last complete page, unless ``allow_partial`` is set.
    """
    with Workers(jobs) as workers:
        reader = DumpReader(DumpFiles(dump_paths(dumps)), workers, allow_partial, progress)
        for pages in reader.map(list):
            yield from pages
