"""Differences that leave the words alone: negation, modality, roles, numbers and quantifiers.

Each function yields the name of a feature once for each time that it finds it.
"""

import re
from collections.abc import Iterator

from kotolex.rte.default.clauses import OBJECT, SUBJECT, roles_agree
from kotolex.rte.default.quantities import Quantity
from kotolex.rte.default.sides import Side

NEGATIVE_WORD = re.compile(
    "[不無未非否休禁]|中[止断]|停止|廃止|延期|見[送合]|逃す|失[敗う]|断[念る]|拒|回避|撤[回退]|"
    "取り[止消]|止める|"
    "諦める|欠|反対|免れる|防ぐ|.[休止]$|控える|遠慮|免除|対象外"
)
_QUANTIFIERS = {
    "all": re.compile("すべて|全て|全員|全部|全[国域面線]|必ず|常に|いつも|あらゆる|どの|誰でも"),
    "only": re.compile("だけ|のみ|しか|唯一|限[りっ定]"),
    "some": re.compile("一部|いくつか|何人か|ことがある|こともある|時々"),
    "most": re.compile("多く|ほとんど|大半|大部分|主に|たくさん"),
    "none": re.compile("[1一１][^\\Wぁ-ん]も|[誰何]も|まったく|全く|一切|一度も"),
    "first": re.compile("最[もも初大高小古多後]|初めて|初の|一番|世界一|日本一"),
}


def negation(premise: Side, hypothesis: Side) -> Iterator[str]:
    totals = [sum(chunk.negated for chunk in side.chunks) for side in (premise, hypothesis)]
    yield from ["negation: in the premise"] * totals[0]
    yield from ["negation: in the hypothesis"] * totals[1]
    if bool(totals[0]) != bool(totals[1]):
        yield "negation: on one side only"
    if (
        premise.chunks
        and hypothesis.chunks
        and premise.chunks[-1].negated != hypothesis.chunks[-1].negated
    ):
        yield "negation: main predicates differ"
    for name, side in (("premise", premise), ("hypothesis", hypothesis)):
        for chunk in side.chunks:
            if not chunk.negated:
                continue
            partners = side.partners[chunk]
            if chunk.norm in ("居る", "無い", "有る"):
                yield f"negation: of existence in the {name}"
            if not partners:
                yield f"negation: of an unlinked word in the {name}"
            elif any(other.negated for other in partners):
                yield "negation: of linked words on both sides"
            else:
                yield (
                    f"negation: of a linked {'modifier' if chunk.modifies_noun else 'predicate'} "
                    f"in the {name}"
                )
                if side.relations[chunk.last] == "opposite":
                    yield "negation: of an opposite"


def implied_negation(premise: Side, hypothesis: Side) -> Iterator[str]:
    """延期した says that something was not done, with no negative in its grammar."""
    for name, side, other in (
        ("premise", premise, hypothesis),
        ("hypothesis", hypothesis, premise),
    ):
        if any(NEGATIVE_WORD.match(side.norms[index]) for index in side.gaps):
            stated = any(chunk.negated for chunk in other.chunks)
            yield (
                f"negation: implied in the {name}, and {'' if stated else 'not '}stated in the "
                "other"
            )


def modality(premise: Side, hypothesis: Side) -> Iterator[str]:
    for chunk, partners in hypothesis.partners.items():
        if not partners:
            continue
        place = (
            "main predicate"
            if chunk.head is None
            else "other predicate"
            if chunk.is_predicate
            else "noun"
        )
        if not chunk.hedged and all(other.hedged for other in partners):
            yield f"modality: {place} is only supposed in the premise"
        elif chunk.hedged and not any(other.hedged for other in partners):
            yield f"modality: {place} is only supposed in the hypothesis"
        if chunk.head is None:
            other = max(partners, key=lambda partner: partner.last)
            if other.head:
                inner = "a modifier" if other.modifies_noun else "an inner clause"
                form = inner if other.is_predicate else "a noun"
                yield f"modality: main predicate is {form} in the premise"
                yield f"modality: under={other.head.norm}"
            if other.tail.rstrip("。") != chunk.tail.rstrip("。"):
                yield f"modality: ending={other.tail.rstrip('。')[-8:]}"
            if other.is_predicate and ("た" in other.tail or "だ" in other.tail[:1]) != (
                "た" in chunk.tail or "だ" in chunk.tail[:1]
            ):
                yield "modality: tense differs"


def roles(premise: Side, hypothesis: Side) -> Iterator[str]:
    for chunk, partners in hypothesis.partners.items():
        if (
            chunk.head
            and chunk.role == "の"
            and partners
            and (heads := hypothesis.partners[chunk.head])
        ):
            kept = any(
                other.head in heads
                or other in heads
                or any(arg in heads for _, arg in other.arguments)
                for other in partners
            )
            yield "roles: modifier kept" if kept else "roles: modifier moved"
        if not partners or not chunk.arguments:
            continue
        theirs = [argument for other in partners for argument in other.arguments]
        if not any(other.voice == chunk.voice for other in partners):
            yield "roles: voice differs"
        for role, argument in chunk.arguments:
            name = "subject" if SUBJECT in role else "object" if role == OBJECT else "other"
            if not (fillers := hypothesis.partners[argument]):
                if role and any(role == their_role for their_role, _ in theirs):
                    yield f"roles: new {name} replaces another"
                continue
            found = [
                their_role
                for their_role, other in theirs
                if other in fillers or (other.head in fillers and other.role == "と")
            ]
            rival = any(
                role == their_role != "" and other not in fillers and premise.partners[other]
                for their_role, other in theirs
            )
            agrees = any(roles_agree(role, their_role) for their_role in found)
            if agrees:
                yield f"roles: {name} kept"
            elif found:
                yield f"roles: {name} had another role"
                yield f"roles: change={found[0]}→{role}"
                yield "roles: any conflict"
            elif any(
                role == their_role != "" and not any(f.head is other for f in fillers)
                for their_role, other in theirs
            ):
                yield f"roles: {name} was something else"
                yield "roles: any conflict"
            else:
                yield f"roles: {name} came from elsewhere"
            if rival and not agrees:
                yield "roles: swapped"


def numbers(premise: Side, hypothesis: Side) -> Iterator[str]:
    for wanted in hypothesis.quantities:
        same_unit = [given for given in premise.quantities if given.unit == wanted.unit]
        if any(given.supports(wanted) for given in same_unit):
            exact = any(given[:4] == wanted[:4] for given in same_unit)
            yield "numbers: same value" if exact else "numbers: within the stated range"
            if exact and not _same_things_counted(premise, hypothesis, wanted):
                yield "numbers: same value of something else"
        elif same_unit:
            overlaps = any(
                given.low <= wanted.high and wanted.low <= given.high for given in same_unit
            )
            yield "numbers: overlapping range" if overlaps else "numbers: other value"
            if len(premise.quantities) == 1 and not overlaps:
                yield "numbers: the only value is changed"
        else:
            yield "numbers: new, of one" if wanted.value == 1 else "numbers: new"


def _same_things_counted(premise: Side, hypothesis: Side, wanted: Quantity) -> bool:
    """With two dates or amounts in the premise, the hypothesis may have taken the wrong one."""
    head = hypothesis.chunk_of[wanted.word].head
    rivals = [given for given in premise.quantities if given.unit == wanted.unit]
    if len(rivals) < 2 or not head or not hypothesis.partners[head]:
        return True
    owners = [
        given for given in rivals if premise.chunk_of[given.word].head in hypothesis.partners[head]
    ]
    return not owners or any(given.value == wanted.value for given in owners)


def quantifiers(premise: Side, hypothesis: Side) -> Iterator[str]:
    for name, pattern in _QUANTIFIERS.items():
        before, after = (bool(pattern.search(side.text)) for side in (premise, hypothesis))
        if before != after:
            yield f"quantifiers: '{name}' {'added' if after else 'dropped'}"


def grammar(premise: Side, hypothesis: Side) -> Iterator[str]:
    before, after = (
        {
            token.norm
            for word in side.words
            for token in (*word.tokens[1:], *word.after)
            if token.pos[0] not in ("名詞", "補助記号", "空白")
        }
        for side in (premise, hypothesis)
    )
    yield from (f"grammar: added={norm}" for norm in after - before)
    yield from (f"grammar: dropped={norm}" for norm in before - after)
    for name, side in (("premise", premise), ("hypothesis", hypothesis)):
        if side.chunks and re.search("ま[すせし]|です", side.chunks[-1].tail):
            yield f"grammar: polite {name}"
        if side.chunks and re.search("[てで]い|[てで]お", side.chunks[-1].tail):
            yield f"grammar: progressive {name}"
