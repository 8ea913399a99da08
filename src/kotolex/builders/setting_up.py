"""Downloading and building whatever is missing."""

from pathlib import Path
from shutil import disk_usage
from typing import NamedTuple

from kotolex.builders.download.mirror import download
from kotolex.builders.wikipedia import build
from kotolex.builders.wordnet.index import build_wordnet
from kotolex.resources.choices import WIKIMEDIA
from kotolex.resources.errors import KotolexError
from kotolex.resources.home import PathArg, data_folder, lexicon_path, wordnet_path
from kotolex.resources.store.lexicon import Lexicon

WORDNET, WIKIPEDIA = "WordNet", "Wikipedia"
_GIGABYTES_NEEDED = {WORDNET: 0.1, WIKIPEDIA: 20.0}
"""At the peak: the dump, the scratch tables and the lexicon."""
_WIKIPEDIA_LAYERS = ("redirects", "hyponyms", "aliases")


class Plan(NamedTuple):
    """What ``setup`` would do, and the room that it needs."""

    missing: list[str]
    gigabytes_needed: float
    gigabytes_free: float
    dump_folder: Path


def plan_setup(db: PathArg | None = None) -> Plan:
    missing = [] if wordnet_path().exists() else [WORDNET]
    if not _has_whole_layers(lexicon_path(db)):
        missing.append(WIKIPEDIA)
    folder = data_folder().absolute()
    free = disk_usage(next(path for path in (folder, *folder.parents) if path.exists())).free
    return Plan(
        missing, sum(map(_GIGABYTES_NEEDED.__getitem__, missing)), free / 1e9, folder / "dumps"
    )


def _has_whole_layers(path: Path) -> bool:
    if not path.exists():
        return False
    lexicon = Lexicon(path)
    lexicon.close()
    return all(
        name in lexicon.layers and not lexicon.layers[name]["partial"] for name in _WIKIPEDIA_LAYERS
    )


def setup(
    db: PathArg | None = None,
    *,
    mirror: str = WIKIMEDIA,
    layout: str = "newest",
    contact: str | None = None,
    jobs: int | None = None,
    progress: bool = False,
) -> list[str]:
    """Get WordNet and the lexicon, unless they are built. Return the names of those it built.

    Run again after a failure, it keeps what is finished and resumes the download.
    """
    plan, failures = plan_setup(db), []
    for name in plan.missing:
        try:
            if name == WORDNET:
                build_wordnet(progress=progress)
            else:
                dumps = download(
                    plan.dump_folder,
                    mirror=mirror,
                    layout=layout,
                    contact=contact,
                    progress=progress,
                )
                build(dumps, db, jobs=jobs, progress=progress)
        except KotolexError as error:  # one server's failure need not hold up the other's data
            failures.append(error)
    if len(failures) == 1:
        raise failures[0]
    if failures:
        raise KotolexError("; and ".join(map(str, failures)))
    return plan.missing
