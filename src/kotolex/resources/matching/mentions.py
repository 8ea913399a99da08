"""What a stretch of running text names, and whether it is safe to rewrite."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kotolex.resources.learned import load_model, step
from kotolex.resources.matching.match import Finding
from kotolex.resources.matching.matcher import Matcher
from kotolex.resources.sources.base import LISTED, Source
from kotolex.resources.sources.names import ONE_OF_SEVERAL
from kotolex.resources.sources.signals import Reference
from kotolex.resources.text.spelling import bare_title, is_subsequence, script_of
from kotolex.resources.text.term import Term

MENTION_MODEL = Path(__file__).parent.parent / "data" / "mention-model.json.gz"
_NEVER_A_TERM = re.compile(r"[\W\d_]*|[ァ-ンa-z]")
_AMBIGUOUS_SCORE = 0.5
_WINDOW = 14
_WORDING = "wording"
_MARKS = {"dot": "・=＝-☆/", "quote": '「」『』"“”', "bracket": "（）()"}
_NEAREST_LETTERS = re.compile("[一-鿿]{1,2}|[ァ-ー]{1,2}|\\S?")
_JOINED_TO_A_NAME = re.compile("[・=＝][ァ-ー]")
# A sentence about what something is called must keep the very word.
_WORDING_BEFORE = re.compile(
    "(?:[略通別愛俗旧呼]称|[別旧本英]名|表記|略[しす語記]|訳[はし]|語で|[:：])[^。\n]*\\Z"
)
_WORDING_AFTER = re.compile(
    "[^。\n]*(?:とも[呼い言表書称略。]|と[呼略称表書訳]|とい[うわ]|の[略名]|[略通愛別]称|表記)"
)


class Resolution(NamedTuple):
    """What a string may stand for, wherever it stands."""

    candidates: tuple[str, ...]
    is_ambiguous: bool = False
    features: tuple[str, ...] = ()
    """For the model, which is not asked if the user has listed the name or it is the text."""


class Neighbour(NamedTuple):
    """What stands on one side of a mention."""

    kind: str
    letters: str
    """The nearest one, or the nearest two of a word in kanji or katakana."""


def resolve(matcher: Matcher, written: str, sources: Sequence[Source]) -> Resolution | None:
    """``sources`` are those of the matcher that may know the string."""
    term = Term(written)
    by_source = [found for source in sources if (found := list(source.references(term)))]
    listed = [reference for found in by_source for reference in found if reference.how == LISTED]
    if not listed and (not by_source or _NEVER_A_TERM.fullmatch(term.key)):
        return None
    # Wikipedia, which is registered last, knows best what a name is the name of.
    for references in [listed] if listed else reversed(by_source):
        allowed = {r.name: r for r in references if _is_allowed(matcher, term, r)}
        if not allowed:
            continue
        name, first = next(iter(allowed.items()))
        if len(allowed) > 1 or first.how == ONE_OF_SEVERAL:
            return Resolution(tuple(allowed), is_ambiguous=True)
        if listed or name == written:
            return Resolution((name,))
        if same := matcher.same(term, other := matcher.term(name)):
            return Resolution((name,), features=_features(term, other, first.how, same))
    return None


def _is_allowed(matcher: Matcher, term: Term, reference: Reference) -> bool:
    if reference.name == term.written:
        return True
    name = matcher.term(reference.name)
    if matcher.policy.never and any(
        matcher.policy.veto(term, other) for other in (name, matcher.term(bare_title(name.written)))
    ):
        return False
    return reference.how == ONE_OF_SEVERAL or matcher.same(term, name) is not None


def _features(term: Term, name: Term, how: str, found: Finding) -> tuple[str, ...]:
    head, script = term.tokens[-1], script_of(term.text)
    word = head.pos[2] if head.is_name else head.pos[1] if head.known else "unknown"
    word = word if len(term.tokens) == 1 else f"compound {word}"
    bare = Term(bare_title(name.text))
    if term.key == bare.key:
        shape = "same text" if term.text == bare.text else "same key"
    elif term.key in bare.key:
        shape = "start" if bare.key.startswith(term.key) else "end"
    else:
        shape = "spread" if is_subsequence(term.key, bare.key) else found.relation
    length = step(len(term.text), 2, 3, 4, 6)
    return (
        pair_feature(term.written, name.written),
        f"how={how}",
        f"how={how},{shape},{script}",
        f"name={len(bare.tokens) > 1},{bare.tokens[-1].is_name},{bare.norm == bare.text},{shape}",
        f"how={how},{word}",
        f"shape={shape},{word}",
        f"shape={shape},{script}>{script_of(bare.text)}",
        f"length={length},{script},{word}",
        f"added={bare.key.partition(term.key)[2][-2:] if term.key in bare.key else '-'}",
        f"name ends={bare.text[-1]},{bare.key[-1] == term.key[-1]}",
        f"qualified={bare.text != name.text},{word}",
        f"letters={script},{term.text.isupper()},{term.text.islower()}",
        *sorted({f"evidence={item.source}" for item in found.evidence}),
        f"named={bare.text}",
        f"script={script}",
        f"kind={found.relation},{word}",
        f"text={term.text}",  # the commonest words have enough labels for weights of their own
        f"shape={shape}",
        f"last letter={bare.text[-1]}",
    )


def pair_feature(written: str, name: str) -> str:
    """A common word has a weight that says whether it nearly always stands for that name."""
    return f"{written}>{name}"


def surroundings(text: str, start: int, end: int) -> tuple[Neighbour, Neighbour]:
    before, after = text[max(start - _WINDOW, 0) : start], text[end : end + _WINDOW]
    return (
        _neighbour(before[::-1], bool(_WORDING_BEFORE.search(before))),
        _neighbour(after, bool(_WORDING_AFTER.match(after))),
    )


def _neighbour(nearest_first: str, is_wording: bool) -> Neighbour:
    letters = _NEAREST_LETTERS.match(nearest_first)
    assert letters
    return Neighbour(_WORDING if is_wording else _kind_of(nearest_first), letters[0])


def _kind_of(nearest_first: str) -> str:
    if _JOINED_TO_A_NAME.match(nearest_first):
        return "dot and katakana"
    letter = nearest_first.lstrip(" ")[:1]
    if letter.isalnum() and (letter.isascii() or nearest_first[0] == letter):
        return "digit" if letter.isdigit() else script_of(letter)
    return next((kind for kind, marks in _MARKS.items() if letter and letter in marks), "break")


def in_context(features: tuple[str, ...], before: Neighbour, after: Neighbour) -> list[str]:
    """A term with more of a name beside it is mostly a piece of that name."""
    script, kind, text, shape, last_letter = features[-5:]
    sides, following = (f"before={before.kind}", f"after={after.kind}"), after.letters[:1]
    return [
        *features,
        *sides,
        f"between={before.kind},{after.kind}",
        *(f"{side},{own}" for side in sides for own in (script, kind, text)),
        f"letters before={before.letters}",
        f"letters after={after.letters}",
        f"letter before={before.letters[:1]}",
        f"letter after={following}",
        f"letter after={following},{shape}",
        f"letter after={following},{last_letter}",
    ]


def judge(resolution: Resolution, text: str, start: int, end: int) -> tuple[float, str | None]:
    """Say how sure the mention at ``text[start:end]`` is, and its name if that is safe to write."""
    if resolution.is_ambiguous:
        return _AMBIGUOUS_SCORE / len(resolution.candidates), None
    if not resolution.features:
        return 1.0, resolution.candidates[0]
    before, after = surroundings(text, start, end)
    model = load_model(MENTION_MODEL)
    score = model.probability(in_context(resolution.features, before, after))
    is_safe = score >= model.threshold and _WORDING not in (before.kind, after.kind)
    return score, resolution.candidates[0] if is_safe else None
