"""Commands that ask about terms."""

import sys
from collections.abc import Sequence
from functools import partial
from itertools import starmap
from typing import TYPE_CHECKING, Any

import click

from kotolex.cli.commands import example, kotolex
from kotolex.cli.options import (
    FILE,
    Matching,
    jobs_option,
    json_option,
    matching_options,
    quiet_option,
    refuse,
)
from kotolex.cli.output import (
    json_line,
    match_line,
    match_row,
    one_line,
    print_json,
    print_sources,
    print_table,
    shows_progress,
)
from kotolex.resources.batches import in_batches
from kotolex.resources.choices import CONVENTIONS
from kotolex.resources.sources.signals import in_words

_PAIRS_IN_A_BATCH = 4000

if TYPE_CHECKING:
    from kotolex.resources.matching.aligner import Aligner
    from kotolex.resources.matching.neighbours import Kin
    from kotolex.resources.wordnet.taxonomy import Convention


@kotolex.command(epilog=example("match ソ連 ソビエト連邦"))
@click.argument("terms", nargs=-1, metavar="[A B]")
@click.option("--file", type=FILE, metavar="FILE", help="A table of pairs instead; - for stdin.")
@click.option("--column", multiple=True, metavar="NAME|N", help="Twice: the pair's two columns.")
@matching_options
@jobs_option
@json_option
@quiet_option
def match(
    terms: tuple[str, ...],
    file: str | None,
    column: tuple[str, ...],
    matching: Matching,
    jobs: int | None,
    as_json: bool,
    quiet: bool,
) -> None:
    """Say what one term is to another, and why."""
    if len(terms) != (0 if file else 2):
        raise click.UsageError("give two terms, or --file")
    if file:
        _match_file(file, column, matching, jobs, as_json, shows_progress(quiet))
        return
    refuse(["column", "jobs"], "without --file")
    aligner = matching.aligner()
    found = aligner.match(*terms)
    if as_json:
        print_json(found.to_dict() | {"sources": aligner.sources})
    else:
        print_table([match_row(found)[:-1]])
        print_table(([item] for item in found.evidence), "  ")
        print_sources(aligner.sources)


def _match_file(
    file: str,
    columns: Sequence[str],
    matching: Matching,
    jobs: int | None,
    as_json: bool,
    progress: bool,
) -> None:
    from kotolex.resources.formats.terms import read_pairs

    aligner = matching.aligner(reads_a_file=True)
    pairs, label = read_pairs(matching.file(file), columns), "matching" if progress else None
    work = partial(_match_lines, as_json)
    sys.stdout.writelines(in_batches(work, aligner, pairs, _PAIRS_IN_A_BATCH, jobs, label))


def _match_lines(as_json: bool, aligner: "Aligner", pairs: Sequence[tuple[str, str]]) -> str:
    matches = starmap(aligner.match, pairs)
    if as_json:
        return "".join([json_line(found.to_dict()) for found in matches])
    return "".join(map(match_line, matches))


@kotolex.command(epilog=example("lookup ソ連"))
@click.argument("term")
@click.option(
    "--limit",
    type=click.IntRange(0),
    default=20,
    metavar="N",
    help="The most related and narrower terms to show (default: 20).",
)
@matching_options
@json_option
def lookup(term: str, limit: int, matching: Matching, as_json: bool) -> None:
    """Show a term's other names, senses, and broader and narrower terms."""
    aligner = matching.aligner()
    if as_json:
        print_json(_lookup_json(aligner, term, limit))
    else:
        print_lookup(aligner, term, limit)
        print_sources(aligner.sources)


def _lookup_json(aligner: "Aligner", term: str, limit: int) -> dict[str, Any]:
    names, wordnet = aligner.lookup(term), aligner.wordnet
    return {
        "term": term,
        "pages": aligner.pages(term),
        "synonyms": [found.to_dict() for found in names if found],
        "related": [found.to_dict() for found in names if not found][:limit],
        "senses": [sense._asdict() for sense in wordnet.senses(term)] if wordnet else [],
        "antonyms": wordnet.antonyms(term) if wordnet else [],
        "hypernyms": [kin.to_dict() for kin in aligner.hypernyms(term)],
        "hyponyms": [kin.to_dict() for kin in aligner.hyponyms(term, limit)],
        "suggestions": [] if aligner.pages(term) else aligner.suggest(term),
        "sources": aligner.sources,
    }


def print_lookup(aligner: "Aligner", term: str, limit: int) -> None:
    names, wordnet, pages = aligner.lookup(term), aligner.wordnet, aligner.pages(term)
    senses, antonyms = (wordnet.senses(term), wordnet.antonyms(term)) if wordnet else ([], [])
    related = [found for found in names if not found][:limit]
    sections: dict[str, Sequence[Sequence[object]]] = {
        "pages": [[page] for page in pages],
        "synonyms": [[found.b, in_words(found.evidence)] for found in names if found],
        "related": [[found.b, found.relation, in_words(found.evidence)] for found in related],
        "senses": [[sense.id, sense, sense.gloss] for sense in senses],
        "antonyms": [[", ".join(antonyms[:limit])]] if antonyms else [],
        "is a kind of": _tree(aligner.hypernyms(term), None, ""),
        "kinds and instances": _tree(aligner.hyponyms(term, limit), None, ""),
    }
    print(one_line(term))
    for title, rows in sections.items():
        if rows:
            print(f"  {title}:")
            print_table(rows, "    ")
    if not any(sections.values()):
        guesses = aligner.suggest(term)
        print("  nothing found" + (f"; did you mean {', '.join(guesses)}?" if guesses else ""))


def _tree(kin: "list[Kin]", parent: str | None, indent: str) -> list[list[object]]:
    known = {item.term for item in kin}
    children = [item for item in kin if (item.via if item.via in known else None) == parent]
    rows: list[list[object]] = []
    for item in children:
        branch, below = ("└─ ", "   ") if item is children[-1] else ("├─ ", "│  ")
        rows.append([indent + branch + item.term, item.score, item.evidence[-1]])
        rows += _tree(kin, item.term, indent + below)
    return rows


@kotolex.command(epilog=example("similarity 犬 猫"))
@click.argument("a")
@click.argument("b")
@click.option(
    "--convention",
    type=click.Choice(CONVENTIONS),
    default="wn",
    help="Whose definition (default: wn).",
)
@json_option
def similarity(a: str, b: str, convention: "Convention", as_json: bool) -> None:
    """Give WordNet's Wu-Palmer score for two words."""
    from kotolex import WordNet

    with WordNet() as wordnet:
        score, found = wordnet.wu_palmer(a, b, convention), wordnet.relatedness(a, b, convention)
        unknown = [word for word in (a, b) if word not in wordnet]
    senses = {"sense_a": found.a, "sense_b": found.b, "ancestor": found.ancestor} if found else {}
    if as_json:
        described = {name: sense and sense._asdict() for name, sense in senses.items()}
        print_json(
            {"a": a, "b": b, "score": score, "convention": convention, "unknown": unknown}
            | described
        )
    elif unknown:
        print(f"no score: WordNet does not hold {one_line(' or '.join(unknown))}")
    else:
        print(one_line(score) + ("" if found else " (no part of speech in common)"))
        print_table(
            ([name, sense.id, sense, sense.gloss] for name, sense in senses.items() if sense), "  "
        )
