"""Shima, Li, Orii and Mitamura (2011): the be, voting and lti systems."""

import re
from difflib import SequenceMatcher

from kotolex.resources.matching.aligner import Aligner
from kotolex.resources.text.morphology import Token, tokenize
from kotolex.resources.text.spelling import normalize
from kotolex.rte.analysis import Features, Pair
from kotolex.rte.papers.soft_matching import be_overlap, character_score, soft_match
from kotolex.rte.papers.syntax import Tree

RELATED = 0.9
_NEGATIVE_CUES = re.compile("ない|なし|なく|なかった|ません|できず")
_QUANTIFIERS = (
    "限って",
    "限る",
    "限定",
    "唯一",
    "必ず",
    "常に",
    "すべて",
    "全て",
    "だけでは",
    "誰も",
    "ほとんど",
)
_QUOTED = re.compile("「([^「」]+)」")
_QUOTE_OVERLAP = 0.7
_MAX_DIFFERENCES = 2


def be_features(pair: Pair) -> Features:
    return {"be overlap": be_overlap(*pair.trees)}


def voting_features(pair: Pair) -> Features:
    premise, hypothesis = map(_morphemes, pair.texts)
    matched = sum(
        any(a.surface == b.surface or _related(pair.aligner, a, b) for a in premise)
        for b in hypothesis
    )
    return {
        "character overlap": character_score(*pair.texts),
        "word overlap": matched / max(len(hypothesis), 1),
        **be_features(pair),
    }


def lti_features(pair: Pair) -> Features:
    t1, t2 = pair.texts
    return {
        "morpheme overlap": morpheme_overlap(pair),
        **be_features(pair),
        # §4.1 says that a mismatch means entailment "does hold"; its Table 2 shows the opposite.
        "polarity": float(bool(_NEGATIVE_CUES.search(t1)) != bool(_NEGATIVE_CUES.search(t2))),
        "quote": float(quote(t1, t2)),
        "quantification": float(any((cue in t1) != (cue in t2) for cue in _QUANTIFIERS)),
        "morpheme diff": float(morpheme_diff(t1, t2)),
    }


def quote(t1: str, t2: str) -> bool:
    """Tell whether the hypothesis states what the text only quotes."""
    stated = _QUOTED.sub("", t2)
    return any(character_score(stated, quoted) >= _QUOTE_OVERLAP for quoted in _QUOTED.findall(t1))


def morpheme_diff(t1: str, t2: str) -> bool:
    """Tell whether the texts differ only in a word or two, and those match softly."""
    a, b = ([token.surface for token in _morphemes(text)] for text in (t1, t2))
    changes = [
        change
        for change in SequenceMatcher(None, a, b, autojunk=False).get_opcodes()
        if change[0] != "equal"
    ]
    return 0 < len(changes) <= _MAX_DIFFERENCES and all(
        kind == "replace" and soft_match("".join(a[i:j]), "".join(b[k:m]))
        for kind, i, j, k, m in changes
    )


def morpheme_overlap(pair: Pair) -> float:
    premise, hypothesis = map(_morphemes, pair.texts)
    aligner, surfaces = pair.aligner, {token.surface for token in premise}
    covered = "".join(_covered_chunks(aligner, *pair.trees))
    content = [token for token in premise if _is_word(token)]
    matched = sum(
        b.surface in surfaces
        or (
            _is_word(b)
            and (
                b.surface in covered
                or any(aligner.match(a.lemma, b.lemma) or _related(aligner, a, b) for a in content)
            )
        )
        for b in hypothesis
    )
    return matched / max(len(hypothesis), 1)


def _covered_chunks(aligner: Aligner, t1: Tree, t2: Tree) -> list[str]:
    """Return the hypothesis's whole terms that a synonym, or an aligned hyponym, supports.

    Two chunks are aligned when they hang from matching heads by the same particle (§8.2).
    """
    covered = []
    for b in t2:
        for a in t1:
            if (
                normalize(a.content)
                and normalize(b.content)
                and max(len(a.content), len(b.content)) < 100
            ):
                match = aligner.match(a.content, b.content)
                heads_match = a.head is b.head is None or (
                    a.head is not None
                    and b.head is not None
                    and soft_match(t1[a.head].content, t2[b.head].content)
                )
                by_wikipedia = match.entails and any(
                    item.source == "hyponyms" for item in match.evidence
                )
                if match or (by_wikipedia and heads_match and a.particle == b.particle):
                    covered.append(b.content)
    return covered


def _morphemes(text: str) -> list[Token]:
    return [token for token in tokenize(text) if token.pos[0] not in ("補助記号", "空白")]


def _is_word(token: Token) -> bool:
    return token.is_content and token.lemma.isalnum() and len(token.lemma) < 100


def _related(aligner: Aligner, a: Token, b: Token) -> bool:
    wordnet = aligner.wordnet
    return bool(
        wordnet
        and _is_word(a)
        and _is_word(b)
        and (wordnet.wu_palmer(a.lemma, b.lemma, "ws4j") or 0) > RELATED
    )
