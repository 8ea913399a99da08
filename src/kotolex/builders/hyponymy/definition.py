"""The noun phrases that end an article's first sentence."""

import re
from collections.abc import Iterator

from kotolex.builders.hyponymy.phrases import final_run, phrase, shared_ending, without_praise
from kotolex.builders.hyponymy.scoring import Candidate
from kotolex.builders.wikitext.lead import Lead, without_parentheses
from kotolex.builders.wikitext.markup import BOLD
from kotolex.resources.text.morphology import Token, tokenize
from kotolex.resources.text.spelling import bare_title

_MAX_SENTENCE_CHARS = 160
_ONE_OF = (
    r"の(?:うちの?|中の)?(?:一種|1種|一つ|1つ|１つ|ひとつ|一人|1人|ひとり|一員|一柱|一形態|"
    r"一形式|一分野|一部門|一派|一種類)"
)
_NAMING = r"(?:の(?:こと|事)|の(?:総称|名称|呼称|通称|俗称|略称|別称|名前)|全般|など|等)"
_ENDING = re.compile(
    rf"(?P<one>{_ONE_OF})?(?P<naming>{_NAMING}{{1,3}}|すること)?"
    r"(?P<verb>で(?:も)?あ(?:る|った)|とな(?:っている|る)|とされ(?:てい)?る|だ(?:った)?|です|"
    r"を(?:指す|さす|いう|言う|意味する)(?:(?:言葉|用語|語|通称|総称|名称|呼称)(?:である)?)?)?[。"
    r"．]?\s*$"
)
_INNER_COPULA = re.compile(
    rf"(?:(?P<one>{_ONE_OF})|のこと|の総称)で(?:あり|あって)?、|であり、|(?<=目)に(?:あ|当)たり、"
)
_BRANCH = re.compile("の一(分野|部門|形態|形式)")
_BARE_COPULA = re.compile("(?<=[^ぁ-ん])で(?:、|あると)")
_OWN_TOPIC = re.compile("[^でに]は|も(?:ある|いう|呼|言)|出身|所属")
_COORDINATORS = frozenset(
    {"、", "・", "，", "および", "及び", "または", "又は", "兼", "かつ", "あるいは"}
)
_COUNTED = re.compile(r"\d+(日)目|第?\d+(?:代|番目)?((?![次年月日世度大])[^\dA-Za-zァ-ー]{2,})")
_UP_TO_LAST_PARTICLE = re.compile(
    ".*(?:[^ぁ-ん][のを]|[すあれい]る|[しれっ]た)(?=[^ぁ-ん])", re.DOTALL
)
_CONTEXT_CHARS = 6
_MAX_ENDING_CHARS = 30


def definitions(title: str, lead: Lead, category_heads: set[str]) -> Iterator[Candidate]:
    name = bare_title(title)
    subject = without_parentheses(lead.subject).replace(BOLD, "").replace(" ", "")
    if name.replace(" ", "") in subject:
        about = "titled"
    else:
        about = "bold" if BOLD in lead.subject else "other"
    found = dict(_noun_phrases(lead.predicate))
    if not any(map(phrase, found)) and (bare := _BARE_COPULA.search(lead.predicate)):
        found = {
            text: ("before で", *how) for text, how in _noun_phrases(lead.predicate[: bare.start()])
        }
    for sentence in lead.later[:2]:
        if not any(map(phrase, found)) and not _OWN_TOPIC.search(sentence):
            found = {text: ("later sentence", *how) for text, how in _noun_phrases(sentence)}
    for text, how in found.items():
        if (kind := phrase(text)) and text != name:
            agrees = any(head.endswith(kind.head) or text.endswith(head) for head in category_heads)
            own = (
                *how,
                f"subject={about}",
                f"ending={shared_ending(name, text)}",
                f"category agrees={agrees:d}" if category_heads else "no categories",
                f"length={min(len(text) // 3, 5)}",
                f"inside title={text in name and not name.endswith(text):d}",
            )
            yield title, text, "definition", kind.features, own, ""


def _noun_phrases(sentence: str) -> Iterator[tuple[str, tuple[str, ...]]]:
    sentence = without_parentheses(sentence).replace(BOLD, "").rstrip()
    clauses = []
    if inner := _INNER_COPULA.search(sentence):
        clauses.append((sentence[: inner.start()], f"inner clause,one of={bool(inner['one']):d}"))
    ending = _ENDING.search(sentence, max(0, len(sentence) - _MAX_ENDING_CHARS))
    assert ending
    verb = (ending["verb"] or "")[:1]
    clauses.append(
        (
            sentence[: ending.start()],
            f"one of={bool(ending['one']):d},{(ending['naming'] or '')[:3]},{verb}",
        )
    )
    for whole_clause, how in clauses:
        if clause := whole_clause.rstrip()[-_MAX_SENTENCE_CHARS:]:
            # The nouns follow the last particle; a few letters before it are context enough.
            last_particle = _UP_TO_LAST_PARTICLE.match(clause)
            cut = max(0, last_particle.end() - _CONTEXT_CHARS) if last_particle else 0
            topic = f"own topic={bool(re.search('[^でにと]は', clause)):d}"
            for text, place in _coordinated(tokenize(clause[cut:])):
                yield text, (how, topic, *place)
                if branch := _BRANCH.match(sentence, len(whole_clause)):  # 生物学の一分野
                    yield f"{text}の{branch[1]}", ("branch", topic, *place)


def _coordinated(tokens: list[Token]) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Walk back from the end through 日本の俳人、歌人、国語学研究家."""
    end, last_kind = len(tokens), None
    while (start := final_run(tokens, end)) < end:
        text = without_praise("".join(token.surface for token in tokens[start:end]))
        if counted := _COUNTED.fullmatch(text):
            text = counted[1] or counted[2]
        before = tokens[start - 1] if start else None
        kind = found.kind if (found := phrase(text)) else None
        place = (
            "last"
            if end == len(tokens)
            else f"{tokens[end].surface},same kind={kind == last_kind:d},{kind == 'person':d}"
        )
        if before is None:
            lead_in = "start"
        else:
            lead_in = before.surface if before.pos[0] in ("助詞", "補助記号") else before.pos[0]
        yield text, (f"place={place}", f"before={lead_in}")
        if before is None or before.surface not in _COORDINATORS:
            return
        last_kind = last_kind or kind
        end = start - 1
        while end and tokens[end - 1].surface in _COORDINATORS:
            end -= 1
