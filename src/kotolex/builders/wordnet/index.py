"""Compiling Japanese WordNet into the index that queries use."""

import sqlite3
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import Any

from kotolex.builders.draft import draft_of
from kotolex.builders.wordnet.files import installed_lexicons, read_lexicons
from kotolex.resources.errors import InputError
from kotolex.resources.home import PathArg, PathArgs, as_paths, wordnet_path
from kotolex.resources.store.connections import WORDNET
from kotolex.resources.store.schema import create_table, filling
from kotolex.resources.text.opposites import kanji_swapped
from kotolex.resources.text.term import Term
from kotolex.resources.wordnet.lemmas import plain_lemma
from kotolex.resources.wordnet.shortcuts import write_shortcuts

_RELATIONS = ("hypernym", "instance_hypernym", "similar")


@dataclass
class _Synset:
    name: str
    pos: str
    gloss: str
    english: list[str] = field(default_factory=list)
    lemmas: list[str] = field(default_factory=list)
    stored: list[str] = field(default_factory=list)
    """The lemmas as the lexicon writes them, which tells 呼吸+する from 祝する."""
    uses: int = 0
    """How often the English synset was met in a sense-tagged corpus."""
    relations: list[tuple[str, str]] = field(default_factory=list)


def build_wordnet(
    files: PathArgs = (), path: PathArg | None = None, *, progress: bool = False
) -> dict[str, Any]:
    """Compile WN-LMF ``files``, or with none the lexicons that ``wn`` has or can download."""
    final, paths = wordnet_path(path), as_paths(files)
    with draft_of(final, WORDNET) as connection:
        japanese, english = _choose(
            read_lexicons(paths) if paths else installed_lexicons(progress), paths
        )
        synsets = _merge(japanese, english)
        _write(connection, synsets)
        about = {
            "lexicons": " ".join(
                f"{lexicon['id']}:{lexicon['version']}" for lexicon in (japanese, english)
            ),
            "lemmas": len({lemma for synset in synsets.values() for lemma in synset.lemmas}),
            "synsets": sum(bool(synset.lemmas) for synset in synsets.values()),
        }
        create_table(connection, "about")
        connection.execute("INSERT INTO about VALUES (?, ?, ?)", tuple(about.values()))
    return {"path": str(final), **about}


def _choose(lexicons: list[Any], paths: list[Path]) -> tuple[Any, Any]:
    files = ", ".join(map(str, paths))
    found = [lexicon for lexicon in lexicons if lexicon["language"].split("-")[0] in ("ja", "jpn")]
    if not found:
        raise InputError(
            f"{files}: no Japanese lexicon; give omw-ja and the omw-en that it requires"
        )
    japanese = max(found, key=lambda lexicon: lexicon["version"])
    needed = [(need["id"], need["version"]) for need in japanese.get("requires", [])]
    if not needed:
        return japanese, next(
            (lexicon for lexicon in lexicons if lexicon["language"] == "en"), japanese
        )
    for lexicon in lexicons:
        if (lexicon["id"], lexicon["version"]) in needed:
            return japanese, lexicon
    raise InputError(
        f"{files}: {japanese['id']} takes its relations from {':'.join(needed[0])}; give that "
        "file too"
    )


def _merge(japanese: Any, english: Any) -> dict[str, _Synset]:
    """Join the two lexicons on the interlingual index, as ``wn`` does."""
    synsets: dict[str, _Synset] = {}
    keys: dict[str, str] = {}
    lexicons = [english] if english is japanese else [english, japanese]
    for lexicon in lexicons:
        for raw in lexicon.get("synsets", []):
            key = keys[raw["id"]] = (
                raw["ili"] if raw.get("ili") not in (None, "", "in") else raw["id"]
            )
            pos = raw.get("partOfSpeech", "n").replace("s", "a")
            synset = synsets.setdefault(key, _Synset(raw["id"], pos, ""))
            glosses = [definition["text"] for definition in raw.get("definitions", [])]
            synset.name = raw["id"]
            synset.gloss = (
                "; ".join([g for g in glosses if not g.isascii()] or glosses) or synset.gloss
            )
    for lexicon in lexicons:
        for raw in lexicon.get("synsets", []):
            synsets[keys[raw["id"]]].relations.extend(
                (relation["relType"], keys[relation["target"]])
                for relation in raw.get("relations", [])
                if relation["relType"] in _RELATIONS and relation["target"] in keys
            )
        senses = [
            (entry, sense)
            for entry in lexicon.get("entries", [])
            for sense in entry.get("senses", [])
        ]
        owner = {sense["id"]: keys[sense["synset"]] for _, sense in senses}
        for entry, sense in senses:
            synset, lemma = synsets[owner[sense["id"]]], entry["lemma"]["writtenForm"]
            if lexicon is japanese:
                synset.lemmas.append(plain_lemma(lemma))
                synset.stored.append(lemma)
            else:
                synset.english.append(lemma)
            synset.uses += sum(count["value"] for count in sense.get("counts", []))
            synset.relations.extend(
                ("antonym", owner[relation["target"]])
                for relation in sense.get("relations", [])
                if relation["relType"] == "antonym" and relation["target"] in owner
            )
    return synsets


def _write(connection: sqlite3.Connection, synsets: dict[str, _Synset]) -> None:
    depths = {key: _longest_climb(key, synsets, frozenset()) for key in synsets}
    # Numbered from the deepest, so that the least common number is a lowest common ancestor.
    order = sorted(synsets, key=lambda key: (-depths[key], key))
    number = {key: index for index, key in enumerate(order)}
    create_table(connection, "synsets")
    connection.executemany(
        "INSERT INTO synsets VALUES (?, ?, ?, ?, ?, ?)",
        (
            (
                index,
                s.name,
                s.pos,
                "\t".join(dict.fromkeys(s.lemmas)),
                "\t".join(s.english),
                s.gloss,
            )
            for index, s in enumerate(synsets[key] for key in order)
        ),
    )
    with filling(connection, "relations"):
        connection.executemany(
            "INSERT INTO relations VALUES (?, ?, ?)",
            (
                (number[key], kind, number[target])
                for key in order
                for kind, target in sorted(set(synsets[key].relations))
            ),
        )

    starts, parents = [0], []
    for key in order:
        parents += [
            number[target] if kind == "hypernym" else ~number[target]
            for kind, target in dict.fromkeys(synsets[key].relations)
            if kind.endswith("hypernym") and target != key
        ]
        starts.append(len(parents))
    arrays: dict[str, Iterable[int]] = {
        "starts": starts,
        "parents": parents,
        "depth": (depths[key] for key in order),
        "pos": (ord(synsets[key].pos) for key in order),
        "uses": (synsets[key].uses for key in order),
        "size": (len(set(synsets[key].lemmas)) for key in order),
    }
    create_table(connection, "arrays")
    connection.executemany(
        "INSERT INTO arrays VALUES (?, ?)",
        ((name, array("i", values).tobytes()) for name, values in arrays.items()),
    )
    senses: dict[str, dict[int, None]] = defaultdict(dict)
    for key, synset in synsets.items():
        for lemma in synset.stored:
            senses[lemma][number[key]] = None
    _write_words(connection, senses)
    write_shortcuts(connection)
    create_table(connection, "opposed_kanji")
    connection.executemany(
        "INSERT INTO opposed_kanji VALUES (?, ?)", _opposed_kanji(synsets).items()
    )


def _longest_climb(key: str, synsets: dict[str, _Synset], below: frozenset[str]) -> int:
    parents = [
        t
        for kind, t in synsets[key].relations
        if kind.endswith("hypernym") and t != key and t not in below
    ]
    return max(
        (1 + _longest_climb(parent, synsets, below | {key}) for parent in parents), default=0
    )


def _write_words(connection: sqlite3.Connection, senses: dict[str, dict[int, None]]) -> None:
    with filling(connection, "words"):
        connection.executemany(
            "INSERT INTO words VALUES (?, ?, ?)",
            (
                (lemma, Term(plain_lemma(lemma)).norm_key, array("i", senses[lemma]).tobytes())
                for lemma in sorted(senses)
                if lemma.strip()
            ),
        )


def _opposed_kanji(synsets: dict[str, _Synset]) -> Counter[str]:
    """Learn pairs such as 上下 and 入出 from antonyms that differ in one kanji."""
    opposed: set[tuple[str, str]] = set()
    alike: set[tuple[str, str]] = set()
    for synset in synsets.values():
        alike.update(product(synset.lemmas, synset.lemmas))
        for kind, target in synset.relations:
            if kind == "antonym":
                opposed.update(product(synset.lemmas, synsets[target].lemmas))
    votes_for, votes_against = (
        Counter(pair for a, b in words if a < b and (pair := kanji_swapped(a, b)))
        for words in (opposed, alike)
    )
    return Counter(
        {pair: votes for pair, votes in votes_for.items() if votes > votes_against[pair]}
    )
