"""Changes that run the wrong way, and others that rule out entailment by themselves."""

from collections.abc import Iterator

from kotolex.resources.matching.alignment import Link
from kotolex.resources.matching.match import EQUIVALENT
from kotolex.rte.default.clauses import Chunk
from kotolex.rte.default.direction import GENERAL, NARROWER, UNDER_A_CONDITION, WIDER
from kotolex.rte.default.sides import IS_A, Side, link_place, runs_the_right_way

_FEW_CHANGES = 4
WRONG_WAY = "direction: the only change runs the wrong way"
OTHER_VALUE = "conflict: the only change is a value"
ONLY_SUPPOSED = "conflict: what is only supposed is stated as fact"
CONDITION_DROPPED = "conflict: the condition is dropped"
CONFLICTS = (WRONG_WAY, OTHER_VALUE, ONLY_SUPPOSED, CONDITION_DROPPED)


def is_a_links(links: list[Link], premise: Side, hypothesis: Side) -> Iterator[str]:
    loose = [link for link in links if link.stems.relation not in EQUIVALENT]
    for link in loose:
        is_the_only_new_term = len(loose) == 1 and hypothesis.unmatched <= set(link.words[1])
        if link.stems.relation not in IS_A:
            chunk = hypothesis.chunk_of[link.words[1][-1]]
            is_turned = hypothesis.places[chunk].is_turned
            is_a_loose_noun = link.stems.relation == "related" and not chunk.is_predicate
            if is_the_only_new_term and is_turned and is_a_loose_noun:
                yield WRONG_WAY  # it may as well be the wider of the two
            continue
        place = link_place(link, premise, hypothesis)
        follows = runs_the_right_way(link, premise, hypothesis)
        term = "wider" if link.stems.relation == "narrower" else "narrower"
        name = f"direction: a {term} term {'follows' if follows else 'does not follow'}"
        yield name
        if place.reason:
            yield f"{name} under {place.reason}"
        if not follows and is_the_only_new_term:
            is_firm = place.is_turned or premise.unmatched <= set(link.words[0])
            yield WRONG_WAY if is_firm else "direction: the only new term runs the wrong way"


def restrictions(premise: Side, hypothesis: Side) -> Iterator[str]:
    """To drop a modifier widens a term, and to add one narrows it."""
    for change, side, other in (("dropped", premise, hypothesis), ("added", hypothesis, premise)):
        changed = side.unmatched
        is_the_only_change = len(changed) <= _FEW_CHANGES and not other.unmatched
        for index in changed:
            head = _restricted(side, index)
            if not head or (place := side.places[head]).allows == WIDER:
                continue
            if (
                not head.is_noun
                and side.chunk_of[index].is_noun
                and not side.place_of(index).reason
            ):
                continue  # it stands outside the predicate's negation
            if all(other.places[partner].allows == WIDER for partner in side.partners[head]):
                continue
            follows = change == "added" and place.allows == NARROWER
            part = "modifier" if head.is_noun else "argument"
            name = f"{change} {part} {'follows' if follows else 'does not follow'}"
            yield from (f"direction: {name}", f"direction: {name} under {place.reason}")
            is_firm = not follows and head.is_noun and place.reason != GENERAL
            if is_the_only_change:
                yield WRONG_WAY if is_firm else f"direction: one {name}"
            elif is_firm and side.partners[head] == {other.chunk_of[i] for i in other.unmatched}:
                yield WRONG_WAY  # the rest is new words in that same compound
    if _loses_the_start_of_a_word(premise, hypothesis):
        yield WRONG_WAY


def _loses_the_start_of_a_word(premise: Side, hypothesis: Side) -> bool:
    """生肉 is one word to the analyser, so its modifier goes unseen."""
    old, new = premise.unmatched, hypothesis.unmatched
    if len(old) != 1 or len(new) != 1:
        return False
    i, j = min(old), min(new)
    is_turned = hypothesis.place_of(j).is_turned
    return is_turned and premise.norms[i].endswith(hypothesis.norms[j])


def _restricted(side: Side, index: int) -> Chunk | None:
    """Return the chunk that a word makes narrower."""
    chunk = side.chunk_of[index]
    if index < chunk.last:
        return chunk
    is_joined = chunk.is_noun and not chunk.tail.strip("・ ") and index + 1 < len(side.words)
    is_adverb = side.words[index].tokens[-1].pos[2] == "副詞可能"
    if is_joined and not is_adverb and side.chunk_of[index + 1].is_noun:
        return side.chunk_of[index + 1]
    return chunk.head


def conflicts(premise: Side, hypothesis: Side) -> Iterator[str]:
    new_kinds = {hypothesis.kinds[index] for index in hypothesis.unmatched}
    if not hypothesis.chunks or new_kinds - {"numbers"}:
        return
    main = hypothesis.chunks[-1]
    if not main.negated and any(_has_another_value(premise, hypothesis)):
        yield OTHER_VALUE
    partners = hypothesis.partners[main]
    if new_kinds or not partners or any(chunk.hedged for chunk in hypothesis.chunks):
        return
    if all(other.hedged and not other.negated for other in partners) and not main.negated:
        yield ONLY_SUPPOSED
    conditions = [c for c in premise.chunks if premise.places[c].reason == UNDER_A_CONDITION]
    is_dropped = all(not premise.partners[c] or c.case in ("は", "が") for c in conditions)
    if is_dropped and any(c.head in partners and "も" not in c.tail for c in conditions):
        yield CONDITION_DROPPED


def _has_another_value(premise: Side, hypothesis: Side) -> Iterator[bool]:
    """With several values of a unit, a new one may be their sum or lie between them."""
    for wanted in hypothesis.quantities:
        given = [quantity for quantity in premise.quantities if quantity.unit == wanted.unit]
        # Under a condition or a negation a range runs the other way.
        is_plain = not hypothesis.place_of(wanted.word).reason or wanted.low == wanted.high
        if len(given) == 1 and given[0].low == given[0].high and is_plain:
            yield not given[0].supports(wanted)
