"""Who does what to whom, and what is only said or supposed, from particles and word order alone."""

import re
from dataclasses import dataclass, field

from kotolex.resources.text.words import Word

SUBJECT, OBJECT, ANY_ROLE = "が", "を", "*"
_FURTHEST = 40
_CASE = re.compile("によって|により|による|から|まで|より|[へがをにでのとやかはも]")
_SAME_CASE = {"へ": "に", "により": "によって", "による": "の", "も": "は"}
_NEGATIONS = frozenset({"ない", "無い", "ず", "ぬ", "無し"})
_DOUBLE_NEGATIVE = re.compile(
    "かも(?:しれ|知れ)|に(?:違|ちが)いな|なければ(?:なら|いけ)|ざるを|しか|だけで(?:は)?な|"
    "のみなら|にも(?:かか|関)わらず"
)
_HEDGING_ENDING = re.compile(
    "かも|らし[いく]|だろう|でしょう|そう[だで]|よう[だでにと]|みたい|たい|たがっ|べき|はず|"
    "つもり|まい|[おこごそとのぼもろよ]う(?:と|。|$)|"
    "(?<![なほ])なら(?![なずれ])|[ただ]ら|[えけげせてねべめれ]ば|か[、。?？とど]|か$|とい[うわ]|"
    "との|とされ|に(?:違|ちが)い"
)
CONDITION = re.compile("(?<![なほ])なら(?![なずれ])|[ただ]ら|[えけげせてねべめれ]ば")
_ALTERNATIVE = re.compile("か(?:、|$)")
_HEDGING_ADVERBS = frozenset(
    "恐らく 多分 若し 若しか ひょっと 仮に どうやら きっと 或いは 若しくは".split()
)
_NOT_YET_FACT = frozenset(
    """
    検討 予定 計画 方針 見通し 見込み 見込む 予想 予測 推定 推測 可能性 恐れ 虞 疑い 疑う 容疑 噂
    説 仮説 伝説 主張 提案 要求 要請 求める 目指す 思う 考える 考え 信ずる 信じる 期待 希望 望む
    意向 積もり 筈 場合 否定 否認 断念 中止 延期 見送る 失敗 試みる 狙う 約束 懸念 協議 議論 構想
    案 目標 目的 促す 呼び掛ける 勧める 命ずる 命じる 拒否 拒む 夢 違い 知れる 模様 見方 言う
    伝える 想定 仮定 防ぐ 禁止
    """.split()
)


@dataclass(slots=True, eq=False)
class Chunk:
    """A compound noun or a predicate, with the grammar that follows it."""

    first: int
    last: int
    norm: str
    tail: str
    """Its inflection and particles, as written."""
    is_predicate: bool
    is_noun: bool
    case: str = ""
    voice: str = ""
    modifies_noun: bool = False
    negated: bool = False
    hedged: bool = False
    head: "Chunk | None" = None
    role: str = ""
    arguments: list[tuple[str, "Chunk"]] = field(default_factory=list)
    """For a predicate: each role, as in the active voice, with what fills it."""


def chunks_of(words: list[Word]) -> list[Chunk]:
    chunks: list[Chunk] = []
    start = first = 0
    for index, word in enumerate(words):
        following = words[index + 1] if index + 1 < len(words) else None
        if following and _continues_compound(word, following):
            continue
        chunks.append(_chunk(first, index, word, following))
        first = index + 1
        if _ends_sentence(word, following):
            _attach(chunks[start:])
            start = len(chunks)
    return chunks


def _continues_compound(word: Word, following: Word) -> bool:
    """昨日 and 3人 stand before a noun without being part of it."""
    is_adverbial = word.tokens[-1].pos[2].startswith(("副詞可能", "助数詞"))
    starts_noun = following.tokens[0].pos[0] in ("名詞", "接頭辞")
    return word.is_nominal and not word.after and starts_noun and not is_adverbial


def _ends_sentence(word: Word, following: Word | None) -> bool:
    return not following or any(token.pos[1] == "句点" for token in word.after)


def _chunk(first: int, last: int, word: Word, following: Word | None) -> Chunk:
    tokens = [*word.tokens, *word.after]
    grammar = [token for token in tokens[1:] if token.pos[0] not in ("名詞", "接尾辞")]
    tail = "".join([token.surface for token in grammar])
    is_noun = word.is_nominal or word.tokens[-1].pos[0] == "代名詞"
    ends_sentence = _ends_sentence(word, following)
    has_copula = any(token.pos[0] == "助動詞" and token.surface != "に" for token in word.after[:1])
    is_predicate = ends_sentence or has_copula or not (is_noun or word.tokens[0].pos[0] == "副詞")
    chunk = Chunk(first, last, word.tokens[0].norm, tail, is_predicate, is_noun)
    norms = [token.norm for token in tokens]
    negations = sum(norm in _NEGATIONS for norm in norms) if is_predicate else 0
    chunk.negated = (negations - bool(negations and _DOUBLE_NEGATIVE.search(tail))) % 2 == 1
    if is_predicate:
        chunk.voice = (
            "causative"
            if "せる" in norms or "させる" in norms
            else "passive"
            if "れる" in norms or "られる" in norms
            else ""
        )
        chunk.modifies_noun = bool(
            following
            and not word.after[bool(has_copula) :]
            and tokens[-1].pos[5].startswith("連体形")
        ) or (word.tokens[0].pos[0] == "連体詞")
        chunk.hedged = bool(
            _HEDGING_ENDING.search(
                word.tokens[-1].surface[-1] + tail if not grammar else tokens[0].surface[-1] + tail
            )
        )
    elif is_noun and (case := _CASE.search(tail)):
        chunk.case = "の" if tail.rstrip("、").endswith("の") else _SAME_CASE.get(case[0], case[0])
        chunk.hedged = chunk.case == "か"
    return chunk


def _attach(sentence: list[Chunk]) -> None:
    """Attach from the right, so that each predicate's nearer arguments are in place first."""
    for index in range(len(sentence) - 2, -1, -1):
        chunk, later = sentence[index], sentence[index + 1 : -1][:_FURTHEST] + sentence[-1:]
        noun = next((other for other in later if other.is_noun), None)
        if noun and (chunk.modifies_noun or chunk.case == "の"):
            chunk.head, chunk.role = noun, "の"
        elif (
            noun
            and chunk.case in ("と", "や", "か")
            and (noun is later[0] or later[0].modifies_noun)
            and not noun.is_predicate
        ):
            chunk.head, chunk.role = noun, "と"
            noun.hedged = noun.hedged or chunk.hedged
            if noun.head and noun.head.is_predicate:
                noun.head.arguments.append((noun.role, chunk))
        else:
            chunk.head = head = _governor(chunk, later)
            chunk.role = (
                _active_role(chunk.case, head) if chunk.is_noun and not chunk.is_predicate else ""
            )
            if chunk.is_noun and not chunk.is_predicate:
                head.arguments.append((chunk.role, chunk))
    _fill_gaps(sentence)
    _spread_hedges(sentence)


def _governor(chunk: Chunk, later: list[Chunk]) -> Chunk:
    predicates = [other for other in later if other.is_predicate]
    pauses = chunk.tail.endswith(("、", "，"))
    for index, predicate in enumerate(predicates[:-1]):
        taken = any(other.case == chunk.case != "" for _, other in predicate.arguments)
        if predicate.modifies_noun:
            # 犬が走っている猫を追う: a lone が goes to the main verb, which needs one.
            outer = next(
                other
                for other in predicates[index + 1 :]
                if not other.modifies_noun or other is predicates[-1]
            )
            needs_subject = not any(other.case in ("が", "は") for _, other in outer.arguments)
            is_adjective = (
                predicate is later[0]
                and predicate.tail[-1:] in ("", "な")
                and predicate.norm[-1] not in "うくぐすつぬぶむる"
            )
            names_a_fact = predicate.head is not None and predicate.head.norm in _NOT_YET_FACT
            if taken or pauses or chunk.is_predicate or (is_adjective and chunk.case != "が"):
                continue
            if not names_a_fact and (chunk.case == "は" or (chunk.case == "が" and needs_subject)):
                continue
        elif (taken and chunk.case in ("が", "を")) or (
            chunk.case == "は" and any(o.case == "が" for _, o in predicate.arguments)
        ):
            continue
        return predicate
    return predicates[-1]


def _active_role(case: str, predicate: Chunk) -> str:
    if case == "は":
        case = ANY_ROLE if any(other.case == "が" for _, other in predicate.arguments) else SUBJECT
    if predicate.voice == "passive":
        return {SUBJECT: OBJECT, "に": "が/に", "によって": SUBJECT, "から": "が/から"}.get(
            case, case
        )
    if predicate.voice == "causative":
        has_object = any(other.case == "を" for _, other in predicate.arguments)
        nearest = not has_object and case == OBJECT
        return {SUBJECT: "causer", "に": "が/に", OBJECT: "が/を" if nearest else SUBJECT}.get(
            case, case
        )
    return case


def _fill_gaps(sentence: list[Chunk]) -> None:
    """A relative clause's noun fills its empty role, and a clause borrows the subject before it."""
    subjects: list[Chunk] = []
    for chunk in sentence:
        if not chunk.is_predicate:
            continue
        own = [other for _, other in chunk.arguments if other.case in ("が", "は")]
        if chunk.modifies_noun and chunk.head:
            chunk.arguments.append((ANY_ROLE if own else _active_role(SUBJECT, chunk), chunk.head))
        elif own:
            subjects = own
        else:
            chunk.arguments += [(_active_role(SUBJECT, chunk), subject) for subject in subjects]


def _spread_hedges(sentence: list[Chunk]) -> None:
    for chunk in sentence:
        head = chunk.head
        opens_a_condition = chunk.norm == "場合" or (
            chunk.is_predicate
            and (
                chunk.tail[:1] == "ば"
                or CONDITION.search(chunk.tail)
                or _ALTERNATIVE.search(chunk.tail)
            )
        )
        if head and (opens_a_condition or chunk.norm in _HEDGING_ADVERBS):
            head.hedged = True
    for chunk in reversed(sentence):
        head = chunk.head
        if not head:
            continue
        is_content_of = (
            chunk.case in ("を", "の", "と", "が", "に")
            or chunk.modifies_noun
            or bool(re.search("と|こと|の[をはが]|よう|か", chunk.tail))
        )
        if (
            is_content_of
            and head.norm in _NOT_YET_FACT
            and not (chunk.case == "が" and head.voice != "passive")
        ):
            chunk.hedged = True
        elif chunk.is_predicate and head.norm in ("訳", "わけ") and head.negated:
            chunk.negated = not chunk.negated


def roles_agree(a: str, b: str) -> bool:
    return (
        a == b
        or ANY_ROLE in (a, b)
        or "" in (a, b)
        or not set(a.split("/")).isdisjoint(b.split("/"))
    )
