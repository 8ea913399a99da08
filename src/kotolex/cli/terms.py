"""Commands that ask about terms."""

from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from kotolex.cli.options import Commands, add_aligner, add_json, aligner_from, command
from kotolex.cli.output import (
    match_row,
    one_line,
    print_fields,
    print_json,
    print_sources,
    print_table,
    why,
)
from kotolex.resources.errors import InputError

if TYPE_CHECKING:
    from kotolex.resources.matching.aligner import Aligner
    from kotolex.resources.sources.hyponyms import Kin


def add_commands(commands: Commands) -> None:
    parser = command(
        commands, "match", _match, "say what one term is to another, and why", "ソ連 ソビエト連邦"
    )
    parser.add_argument("terms", nargs="*", metavar="TERM", help="two terms")
    parser.add_argument("--file", metavar="FILE", help="pairs of terms, as TSV or CSV; - for stdin")
    add_aligner(parser)
    add_json(parser)

    parser = command(
        commands,
        "lookup",
        _lookup,
        "show a term's other names, senses, and broader and narrower terms",
        "ソ連",
    )
    parser.add_argument("term", metavar="TERM")
    parser.add_argument(
        "--limit",
        type=int,
        default=20,
        metavar="N",
        help="the most related and narrower terms to show (default: 20)",
    )
    add_aligner(parser)
    add_json(parser)

    parser = command(
        commands, "similarity", _similarity, "give WordNet's Wu-Palmer score for two words", "犬 猫"
    )
    parser.add_argument("a", metavar="A")
    parser.add_argument("b", metavar="B")
    parser.add_argument(
        "--convention", choices=("wn", "ws4j"), default="wn", help="whose definition (default: wn)"
    )
    add_json(parser)

    parser = command(
        commands,
        "group",
        _group,
        "gather a list of terms into groups that name one thing",
        "names.txt",
    )
    parser.add_argument("file", metavar="FILE", help="one term on each line; - for stdin")
    add_aligner(parser)
    add_json(parser)


def _match(args: Namespace) -> None:
    if len(args.terms) != (0 if args.file else 2):
        raise InputError("give two terms, or --file")
    aligner = aligner_from(args)
    if not args.file:
        match = aligner.match(*args.terms)
        if args.json:
            print_json(match.to_dict() | {"sources": aligner.sources})
        else:
            print_table([match_row(match)[:-1]])
            print_table(([item] for item in match.evidence), "  ")
            print_sources(aligner.sources)
        return
    from kotolex.resources.formats.tables import read_pairs

    for row in read_pairs(args.file):
        try:
            match = aligner.match(*row.cells)
        except InputError as error:
            raise InputError(f"{args.file}, line {row.line}: {error}") from None
        if args.json:
            print_json(match.to_dict())
        else:
            print_fields(*match_row(match))


def _lookup(args: Namespace) -> None:
    aligner = aligner_from(args)
    if args.json:
        print_json(_lookup_json(aligner, args.term, max(args.limit, 0)))
    else:
        print_lookup(aligner, args.term, max(args.limit, 0))
        print_sources(aligner.sources)


def _lookup_json(aligner: "Aligner", term: str, limit: int) -> dict[str, Any]:
    names, wordnet = aligner.lookup(term), aligner.wordnet
    return {
        "term": term,
        "pages": aligner.pages(term),
        "synonyms": [match.to_dict() for match in names if match],
        "related": [match.to_dict() for match in names if not match][:limit],
        "senses": [sense._asdict() for sense in wordnet.senses(term)] if wordnet else [],
        "antonyms": wordnet.antonyms(term) if wordnet else [],
        "hypernyms": [kin.to_dict() for kin in aligner.hypernyms(term)],
        "hyponyms": [kin.to_dict() for kin in aligner.hyponyms(term, limit)],
        "suggestions": [] if aligner.pages(term) else aligner.suggest(term),
        "sources": aligner.sources,
    }


def print_lookup(aligner: "Aligner", term: str, limit: int) -> None:
    names, wordnet, pages = aligner.lookup(term), aligner.wordnet, aligner.pages(term)
    above = aligner.hypernyms(term)
    sections: dict[str, Sequence[Sequence[object]]] = {
        "pages": [[page] for page in pages],
        "synonyms": [[match.b, why(match.evidence)] for match in names if match],
        "related": [[match.b, match.relation, why(match.evidence)] for match in names if not match][
            :limit
        ],
        "senses": [[sense.id, sense, sense.gloss] for sense in wordnet.senses(term)]
        if wordnet
        else [],
        "antonyms": [[", ".join(words[:limit])]]
        if wordnet and (words := wordnet.antonyms(term))
        else [],
        "is a kind of": _tree(above, None, ""),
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


def _similarity(args: Namespace) -> None:
    from kotolex import WordNet

    wordnet = WordNet()
    score, found = (
        wordnet.wu_palmer(args.a, args.b, args.convention),
        wordnet.relatedness(args.a, args.b, args.convention),
    )
    senses = {"sense_a": found.a, "sense_b": found.b, "ancestor": found.ancestor} if found else {}
    unknown = [word for word in (args.a, args.b) if word not in wordnet]
    if args.json:
        described = {name: sense and sense._asdict() for name, sense in senses.items()}
        print_json(
            {
                "a": args.a,
                "b": args.b,
                "score": score,
                "convention": args.convention,
                "unknown": unknown,
                **described,
            }
        )
    elif unknown:
        print(f"no score: WordNet does not hold {one_line(' or '.join(unknown))}")
    else:
        print(one_line(score) + ("" if found else " (no part of speech in common)"))
        print_table(
            ([name, sense.id, sense, sense.gloss] for name, sense in senses.items() if sense), "  "
        )


def _group(args: Namespace) -> None:
    from kotolex.resources.formats.tables import read_terms

    for group in aligner_from(args).group(read_terms(args.file)):
        if args.json:
            print_json({"terms": group})
        else:
            print_fields(*group)
