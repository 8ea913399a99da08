"""Muramatsu, Udaka and Yamamoto (2010): word overlap, mutual information and subpath sets."""

from collections import Counter
from math import exp

from kotolex.resources.matching.aligner import Aligner
from kotolex.resources.store.cooccurrence import COUNTED_POS, Cooccurrence
from kotolex.resources.text.morphology import tokenize
from kotolex.rte.analysis import Features, Pair
from kotolex.rte.papers.syntax import Tree

Path = tuple[str, ...]
_NODE_TAGS = ("名詞", "動詞", "形容詞", "形状詞", "代名詞", "接尾辞-名詞的")


def bleu_features(pair: Pair) -> Features:
    return {"bleu": bleu(*pair.texts)}


def mi_features(pair: Pair) -> Features:
    return {"mutual information": mutual_information(pair.cooccurrence, *pair.texts)}


def subpath_features(pair: Pair) -> Features:
    return {"subpath": subpath_overlap(pair.aligner, *pair.trees)}


def combined_features(pair: Pair) -> Features:
    return bleu_features(pair) | mi_features(pair) | subpath_features(pair)


def bleu(text: str, hypothesis: str) -> float:
    """Unigram BLEU of the hypothesis, with the text as its reference."""
    reference, candidate = (
        Counter(token.surface for token in tokenize(s)) for s in (text, hypothesis)
    )
    brevity = exp(1 - max(1, reference.total() / candidate.total()))
    return brevity * (reference & candidate).total() / candidate.total()


def mutual_information(counts: Cooccurrence, text: str, hypothesis: str) -> float:
    """Average each hypothesis word's best PMI with a word of the text, scaled to at most 1."""
    have, need = (
        {token.norm for token in tokenize(s) if token.pos[0] in COUNTED_POS}
        for s in (text, hypothesis)
    )
    if not have or not need:
        return 0.0
    best = [max(counts.pmi(u, v) for v in have) for u in sorted(need)]
    return sum(best) / len(best) / counts.highest_pmi


def subpaths(tree: Tree) -> set[Path]:
    """Return the route from the root to each content word, as the paper's example counts them."""
    words = [
        [m.lemma for i, m in enumerate(chunk.morphemes) if _is_node(m.tag, i)][::-1]
        for chunk in tree
    ]
    routes: set[Path] = set()
    for index, chunk in enumerate(tree):
        above: list[str] = []
        head, seen = chunk.head, {index}
        while head is not None and head not in seen:
            above[:0] = words[head][:1]
            seen.add(head)
            head = tree[head].head
        routes.update((*above, *words[index][: size + 1]) for size in range(len(words[index])))
    return routes


def _is_node(tag: str, position: int) -> bool:
    return tag.startswith(_NODE_TAGS) and not (position and "非自立可能" in tag)


def subpath_overlap(aligner: Aligner, text: Tree, hypothesis: Tree) -> float:
    have, need = subpaths(text), subpaths(hypothesis)
    found = sum(
        any(
            len(a) == len(b) and all(_same_node(aligner, x, y) for x, y in zip(a, b, strict=True))
            for a in have
        )
        for b in need
    )
    return found / len(need) if need else 0.0


def _same_node(aligner: Aligner, a: str, b: str) -> bool:
    """WordNet's synonyms, parents and children count as the word itself."""
    wordnet = aligner.wordnet
    if a == b or not wordnet or max(len(a), len(b)) > 100:
        return a == b
    of_a, of_b = set(wordnet.synsets(a)), set(wordnet.synsets(b))
    return any(
        synset in others or not others.isdisjoint(wordnet.taxonomy.parents(synset))
        for own, others in ((of_a, of_b), (of_b, of_a))
        for synset in own
    )
