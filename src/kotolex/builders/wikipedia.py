"""One pass over a dump that fills the layers asked for."""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple, Unpack

from kotolex.builders.draft import scratch_folder
from kotolex.builders.dump.pages import Page
from kotolex.builders.dump.parts import dump_paths, whole_dump
from kotolex.builders.dump.reader import DumpReader
from kotolex.builders.dump.titles import ARTICLE, CATEGORY
from kotolex.builders.hyponymy import layer
from kotolex.builders.layers import BuildOptions, BuildReport, LayerReport, new_layers
from kotolex.builders.redirects import layer as redirects
from kotolex.builders.wikitext.opening import opening_of
from kotolex.builders.wikitext.page_kinds import is_signpost, page_kind
from kotolex.resources.choices import DEFAULT_MIN_SCORE, STRATEGIES, check_choice, check_number
from kotolex.resources.errors import DumpError, UsageError
from kotolex.resources.home import PathArg, PathArgs, lexicon_path
from kotolex.resources.store.kinds import LIST
from kotolex.resources.workers import Workers


class _Plan(NamedTuple):
    redirects: bool
    strategies: tuple[str, ...] = ()
    min_score: float = DEFAULT_MIN_SCORE


@dataclass
class _Harvest:
    pages: list[redirects.PageRow] = field(default_factory=list)
    kinds: layer.Findings = field(default_factory=layer.Findings)
    skipped: Counter[str] = field(default_factory=Counter)


def build_redirects(
    dumps: PathArgs, db: PathArg | None = None, **options: Unpack[BuildOptions]
) -> BuildReport:
    """Build the redirects layer from a dump or its parts."""
    return _build(dumps, db, _Plan(redirects=True), **options)


def build_hyponyms(
    dumps: PathArgs,
    db: PathArg | None = None,
    *,
    strategies: Iterable[str] = STRATEGIES,
    min_score: float = DEFAULT_MIN_SCORE,
    **options: Unpack[BuildOptions],
) -> BuildReport:
    """Build the hyponyms and aliases layers."""
    return _build(dumps, db, _checked_plan(False, strategies, min_score), **options)


def build(
    dumps: PathArgs,
    db: PathArg | None = None,
    *,
    strategies: Iterable[str] = STRATEGIES,
    min_score: float = DEFAULT_MIN_SCORE,
    **options: Unpack[BuildOptions],
) -> BuildReport:
    """Build the redirects, hyponyms and aliases layers in one pass."""
    return _build(dumps, db, _checked_plan(True, strategies, min_score), **options)


def _checked_plan(with_redirects: bool, strategies: Iterable[str], min_score: float) -> _Plan:
    check_number("the minimum score", min_score, least=0, most=1)
    if not (chosen := check_choice("strategy", strategies, STRATEGIES)):
        raise UsageError(f"choose at least one strategy from {', '.join(STRATEGIES)}")
    return _Plan(with_redirects, chosen, min_score)


def _build(
    dumps: PathArgs,
    db: PathArg | None,
    plan: _Plan,
    jobs: int | None = None,
    allow_partial: bool = False,
    replace: bool = False,
    progress: bool = False,
) -> BuildReport:
    with Workers(jobs) as workers:
        files = whole_dump(dump_paths(dumps), allow_partial)
        reader = DumpReader(files, workers, allow_partial, progress)
        report = BuildReport(lexicon_path(db), reader.records, [])
        scratch = scratch_folder(report.path)
        # The workers must stop before the folder that they write in is removed.
        with new_layers(report, replace) as connection, closing(workers):
            skipped, below_threshold = _stage(connection, reader, plan, scratch)
            if plan.redirects:
                report.layers.append(LayerReport("redirects", skipped=skipped.copy()))
                redirects.judge_redirects(connection, workers, scratch, report.layers[-1], progress)
            workers.close()  # the sorts that follow need their memory
            if plan.redirects:
                redirects.write_redirects(connection)
            if plan.strategies:
                hyponyms, aliases = LayerReport("hyponyms"), LayerReport("aliases")
                hyponyms.skipped.update({} if plan.redirects else skipped)
                hyponyms.skipped[f"candidates scoring under {plan.min_score}"] = below_threshold
                layer.write_hyponyms(connection, hyponyms)
                layer.write_aliases(connection, aliases)
                report.layers += [hyponyms, aliases]
    return report


def _stage(
    connection: sqlite3.Connection, reader: DumpReader, plan: _Plan, scratch: Path
) -> tuple[Counter[str], int]:
    redirects.stage_pages(connection)
    layer.stage(connection)
    skipped: Counter[str] = Counter()
    below_threshold = 0
    for found in reader.map(partial(_harvest, plan, scratch)):
        redirects.add_pages(connection, found.pages)
        layer.add(connection, found.kinds)
        skipped.update(found.skipped)
        below_threshold += found.kinds.below_threshold
    if not any(record.pages for record in reader.records):
        raise DumpError(f"{reader.paths[0]}: holds no complete page")
    skipped["older copies of a repeated title"] = redirects.keep_newest_pages(connection)
    return skipped, below_threshold


def _harvest(plan: _Plan, scratch: Path, pages: list[Page]) -> _Harvest:
    found = _Harvest()
    titled: list[Page] = []
    categories: list[Page] = []
    for page in pages:
        if page.model != "wikitext":
            found.skipped["pages that are not wikitext"] += 1
        elif page.namespace != ARTICLE:
            found.skipped["pages outside the article namespace"] += 1
            if page.namespace == CATEGORY and "category" in plan.strategies:
                categories.append(page)
        elif not page.redirect and is_signpost(page):
            found.skipped["soft redirects"] += 1
        else:
            titled.append(page)
    kinds = ["" if page.redirect else page_kind(page) for page in titled]
    openings = [
        opening_of(page.escaped) if kind == "article" else b""
        for page, kind in zip(titled, kinds, strict=True)
    ]
    kept = openings if plan.redirects else [b""] * len(titled)
    found.pages = redirects.page_rows(titled, kinds, kept, scratch)
    if plan.strategies:
        articles = [
            (page, None if kind == LIST else opening)
            for page, kind, opening in zip(titled, kinds, openings, strict=True)
            if kind in ("article", LIST)
        ]
        found.kinds.add_articles(articles, plan.strategies, plan.min_score)
    for page in categories:
        found.kinds.add_category(page, plan.min_score)
    return found
