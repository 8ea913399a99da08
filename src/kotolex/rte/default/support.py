"""Each clause of the hypothesis, set against the clause of the premise that supports it."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from kotolex.resources.text.words import Span
from kotolex.rte.default.clauses import Chunk
from kotolex.rte.default.meaning import NEGATIVE_WORD
from kotolex.rte.default.sides import LIGHT, Side

_MOODS = {
    "need not": "必要[はが]?(?:な|あり)|なくて(?:も)?(?:よい|いい|よく|構)|不要|要しない",
    "duty": "なければ|ねばなら|必要[がで]|義務|ものとする|ください|下さい|必須|べき|こと。",
    "prohibition": "ては(?:なら|いけ|なり)|禁[止じ]|でき(?:ない|ません|ず)|不可|遠慮|認めな",
    "permission": "でき[るま]|可能[だで]|てもよい|て(?:も)?構|認め|[えけせめれ]ます。",
    "possibility": "可能性|おそれ|恐れ|かもしれ|ことが(?:ある|あり)|場合が(?:ある|あり)",
    "report": "疑い|容疑|とみ[らて]|と[い言]う|主張|と話|とされ|と述べ|報じ|らしい|そうだ",
    "denial": "否定|否認|撤回|見送|中止|断念|延期",
    "plan": "予定|方針|計画|検討|目指|見通し|見込|つもり|考えだ|意向|求め|要請|提案",
    "past": "(?:た|[んい]だ)(?:[。、が]|$)",
}
_MOOD = {name: re.compile(pattern) for name, pattern in _MOODS.items()}
_ENDING_CHUNKS = 3
_CONDITIONS = re.compile(
    "場合|とき[はに、]|際[はに]|限[りっる]|なら[、ば]|たら|[けれせえ]ば|除[きくい]|のみ|だけ"
)
_COMPARES = re.compile("より|ほど|比べ|[上下]回|同じ|同[額一等数い]|最も|一番")
_MOST_RIVALS = 8


class Clause(NamedTuple):
    """A run of chunks, and the subject that it takes from the clause before it."""

    chunks: list[Chunk]
    inherited: list[Chunk]

    def words(self) -> range:
        return range(self.chunks[0].first, self.chunks[-1].last + 1)

    def span(self, side: Side) -> Span:
        last = side.words[self.chunks[-1].last]
        start = side.words[self.chunks[0].first].start
        end = min(last.end + sum(len(token.surface) for token in last.after), len(side.text))
        return Span(start, end, side.text[start:end])


def clauses_of(side: Side) -> list[Clause]:
    clauses: list[Clause] = []
    run: list[Chunk] = []
    topic: list[Chunk] = []
    for chunk in side.chunks:
        run.append(chunk)
        has_topic = any(other.case == "は" for other in run)
        # Aは100円、Bは200円 is two clauses, although the first has no verb.
        is_complete = chunk.is_predicate or (has_topic and not chunk.case)
        ending = side.text[side.words[chunk.last].end - 1] + chunk.tail
        pauses = ending.endswith(("、", "，")) and not _CONDITIONS.search(ending)
        if chunk.head is None or (pauses and is_complete and len(run) > 1):
            subjects = [i for i, other in enumerate(run) if other.case in ("は", "が")]
            clauses.append(Clause(run, [] if has_topic else topic))
            if subjects and (has_topic or not topic):
                topic = run[: subjects[0] + 1]
            run = []
    return clauses


def supporting_clauses(premise: Side, hypothesis: Side) -> list[tuple[Clause, Clause]]:
    """Pair each clause of the hypothesis with the premise's clause that holds most of it."""
    given = clauses_of(premise)
    homes: dict[Chunk, list[int]] = {}
    for number, clause in enumerate(given):
        for chunk in clause.chunks + clause.inherited:
            homes.setdefault(chunk, []).append(number)
    pairs = []
    for clause in clauses_of(hypothesis) if given else ():
        votes = Counter[int]({0: 0})
        for chunk in clause.chunks:
            numbers = {n for other in hypothesis.partners[chunk] for n in homes[other]}
            weight = 2 if chunk.is_predicate and hypothesis.kinds[chunk.last] != LIGHT else 1
            votes.update(dict.fromkeys(numbers, weight + chunk.last - chunk.first))
        pairs.append((given[max(votes, key=lambda number: (votes[number], number))], clause))
    return pairs


def support(premise: Side, hypothesis: Side, pairs: list[tuple[Clause, Clause]]) -> Iterator[str]:
    for given, wanted in pairs:
        yield from _borrowed(premise, hypothesis, given, wanted)
        yield from _endings(premise, hypothesis, given, wanted)
        for index in given.words():
            if index in premise.unmatched:
                yield f"support: its clause has more {premise.kinds[index]}"
        before, after = given.span(premise).text, wanted.span(hypothesis).text
        if _CONDITIONS.search(before) and not _CONDITIONS.search(hypothesis.text):
            yield "support: a condition is dropped"
        if _CONDITIONS.search(after) and not _CONDITIONS.search(premise.text):
            yield "support: a condition is added"


def _borrowed(premise: Side, hypothesis: Side, given: Clause, wanted: Clause) -> Iterator[str]:
    """A word that only another clause holds may stand in the place of the right one."""
    inside = {*given.chunks, *given.inherited}
    unused = [other for other in inside if not premise.partners[other]]
    for chunk in wanted.chunks:
        partners, kind = hypothesis.partners[chunk], hypothesis.kinds[chunk.last]
        if kind == LIGHT or not partners.isdisjoint(inside):
            continue
        origin = "borrowed" if partners else "new"
        yield f"support: {origin} {kind}"
        if partners:
            yield "support: borrowed words"
        alike = [other for other in unused if premise.kinds[other.last] == kind]
        if any(other.case == chunk.case for other in alike):
            yield f"support: {origin} {kind} in another's place"
        if any(_are_counterparts(premise, other, hypothesis, chunk) for other in alike):
            yield f"support: a {origin} word for its counterpart"


def _are_counterparts(premise: Side, a: Chunk, hypothesis: Side, b: Chunk) -> bool:
    """甲 and 乙, 東京 and 大阪, or 平日 and 休日 fill one slot."""
    x, y = premise.words[a.last].tokens[-1], hypothesis.words[b.last].tokens[-1]
    if premise.kinds[a.last] == "numbers":
        return x.norm == y.norm
    if x.is_name or y.is_name:
        return x.pos[:3] == y.pos[:3]
    return len(x.norm) == len(y.norm) and (len(x.norm) == 1 or not set(x.norm).isdisjoint(y.norm))


def _endings(premise: Side, hypothesis: Side, given: Clause, wanted: Clause) -> Iterator[str]:
    sides = (premise, given), (hypothesis, wanted)
    before, after = (_mood(side, clause) for side, clause in sides)
    yield f"support: mood={before}→{after}"
    yield f"support: mood {'kept' if before == after else 'changed'}"
    yield from (f"support: {before} in the premise", f"support: {after} in the hypothesis")
    new = hypothesis.unmatched.intersection(wanted.words())
    if before == after in _MOOD and any(_MOOD[after].search(hypothesis.norms[i]) for i in new):
        yield "support: a new word only restates the mood"
    turns = [_turns(side, clause) for side, clause in sides]
    opposites = sum(hypothesis.relations[index] == "opposite" for index in wanted.words())
    is_swapped = _comparison_is_swapped(premise, hypothesis, wanted)
    if is_swapped is not None:
        has_other_quality = not hypothesis.unmatched.isdisjoint(wanted.words())
        yield (
            f"support: comparison {'swapped' if is_swapped else 'kept'}, "
            f"with {'another' if has_other_quality else 'the same'} quality"
        )
    compared = [bool(_COMPARES.search(side.text)) for side in (premise, hypothesis)]
    if compared == [False, True]:
        yield "support: a comparison is added"
    if total := sum(turns) + opposites + bool(is_swapped):
        yield f"support: {'reversed' if total % 2 else 'reversed twice'}"
    last, own = given.chunks[-1], wanted.chunks[-1]
    if not premise.partners[last]:
        yield f"support: dropped predicate={premise.norms[last.last]}"
    if not hypothesis.partners[own]:
        yield f"support: new predicate={hypothesis.norms[own.last]}"


def _mood(side: Side, clause: Clause) -> str:
    start = side.words[clause.chunks[-_ENDING_CHUNKS:][0].first].start
    ending = side.text[start : clause.span(side).end]
    return next((name for name, pattern in _MOOD.items() if pattern.search(ending)), "plain")


def _turns(side: Side, clause: Clause) -> int:
    """Count the negations at a clause's end, whether by grammar or by an unlinked word."""
    return sum(
        chunk.negated
        + bool(chunk.last in side.gaps and NEGATIVE_WORD.match(side.norms[chunk.last]))
        for chunk in clause.chunks[-2:]
    )


def _comparison_is_swapped(premise: Side, hypothesis: Side, wanted: Clause) -> bool | None:
    """Return None unless both sentences compare things that they share."""
    given, own = _standards(premise, premise.chunks), _standards(hypothesis, wanted.chunks)
    if not given or not own:
        return None
    linked = [hypothesis.partners[chunk] for chunk in own if hypothesis.partners[chunk]]
    return any(partners.isdisjoint(given) for partners in linked) if linked else None


def _standards(side: Side, chunks: list[Chunk]) -> set[Chunk]:
    """Return what something is compared with, along with its modifiers."""
    found = set[Chunk]()
    for chunk in reversed(chunks):
        end = side.words[chunk.last].end
        is_standard = side.text.startswith(
            ("より", "ほど", "に比べ", "と比べ", "を上回", "を下回", "に勝", "に負け", "に敗"), end
        )
        if is_standard or (chunk.role == "の" and chunk.head in found):
            found.add(chunk)
    return found


def attachment(premise: Side, hypothesis: Side) -> Iterator[str]:
    """Ask of each linked noun whether a rival in the premise fits its neighbours better."""
    for position, chunk in enumerate(hypothesis.chunks):
        partners, kind = hypothesis.partners[chunk], hypothesis.kinds[chunk.last]
        if not partners or not chunk.is_noun or kind == LIGHT:
            continue
        nearby = [
            other
            for other in hypothesis.chunks[max(position - 3, 0) : position + 4]
            if other is not chunk and hypothesis.partners[other]
        ]
        rivals = [
            other
            for other in premise.chunks
            if other not in partners
            and premise.kinds[other.last] == kind
            and _are_counterparts(premise, other, hypothesis, chunk)
        ][:_MOST_RIVALS]
        if rivals and nearby:
            own, best = (
                max(_fit(premise, other, hypothesis, chunk, nearby) for other in some)
                for some in (partners, rivals)
            )
            yield f"attachment: {kind} fit {'worse' if best > own else 'better'} than a rival"
            if best > 1.5 * own:
                yield "attachment: a rival fits far better"
        if not any(other.case == chunk.case for other in partners):
            yield f"attachment: {kind} with another particle"
            cases = min(other.case for other in partners), chunk.case
            yield f"attachment: particle={kind},{'→'.join(cases)},{bool(rivals)}"


def _fit(
    premise: Side, given: Chunk, hypothesis: Side, wanted: Chunk, nearby: list[Chunk]
) -> float:
    """A noun belongs with the nouns before it, and less with what lies across a comma."""
    total = 0.5 * (given.case == wanted.case)
    for neighbour in nearby:
        is_before = neighbour.first < wanted.first
        closeness = [
            (1 if (other.first < given.first) == is_before else 0.4)
            / _distance(premise, given, other)
            for other in hypothesis.partners[neighbour] - {given}
        ]
        total += max(closeness, default=0) * (2 if is_before else 1) / (1 + neighbour.is_predicate)
    return total


def _distance(side: Side, a: Chunk, b: Chunk) -> int:
    start, end = sorted((side.words[a.last].end, side.words[b.last].end))
    pauses = side.text.count("、", start, end) + 2 * side.text.count("。", start, end)
    return abs(a.last - b.last) + 2 * pauses
