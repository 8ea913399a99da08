"""The other names that an article's lead gives its subject."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise, takewhile
from typing import NamedTuple

from rapidfuzz.distance import Indel

from kotolex.builders.wikitext.lead import PARENTHESES, Lead, without_parentheses
from kotolex.builders.wikitext.markup import BOLD
from kotolex.builders.wikitext.names import as_name, is_reading_of, runs_into_the_title
from kotolex.resources.text.opposites import OPPOSED_KANJI, kanji_swapped
from kotolex.resources.text.spelling import fold

_MAX_SENTENCE_CHARS = 200
_BOLD_NAME = re.compile(f"{BOLD}([^{BOLD}]+){BOLD}")
_ONLY_ONE = "正式名称|正式国名|正式名|本名|英文社名"
"""Cues for a name of which a thing has one, so that what follows it is something else."""
_CUE = (
    f"{_ONLY_ONE}|略称|通称|別名|別称|愛称|俗称|異称|旧称|旧名|旧社名|旧芸名|略語|略号|英語名|英名|"
    "英称|和名|英語表記|漢字表記"
)
_CUE_PREFIX = r"(?:(?:日本語?|英語|一般的?|公式|法律上)(?:で|に)?[のは]?|[主正]な|また、?|なお、?)*"
# 略称はX、Y。
_STATED = re.compile(
    rf"{_CUE_PREFIX}({_CUE})(?:[・、および及びや]+(?:{_CUE}))?(?:として)?(?:は|に|:|：|、|\s|"
    rf"(?=[「『A-Z{BOLD}]))[、\s]*(.+?)"
    r"(?:など|等)?(?:である|がある|もある|が(?:用いら|使わ)れ(?:てい)?る|とも|と(?:呼ばれる|いう|"
    r"される))?。?"
)
# XまたはYとも呼ばれる。 A reason or a setting may come first: 形が丸いため、
_CALLED = re.compile(
    rf"{_CUE_PREFIX}(?:[^、は]+(?:ため|ことから|ので|をとって|を取って|にちな[みん]で?)、?|"
    r"[^、は]{0,8}(?:日本|語|圏)(?:など)?では、?(?:主に)?|[^は]+(?:であり|とされ|で)、(?=単に|略して))?"
    r"(?:単に|略して|俗に|しばしば|古くは|かつては|正式には|通称|別名)?、?(.+?)(?:など)?"
    r"(?:とも(?=。|$)|と通称[さす]|と(?:呼ば|表記さ|称さ)れることも|"
    r"(?:という|の)(?:別名|別称|異名|呼び名|呼称)もあ|"
    r"とも(?:呼ば|呼ぶ|い[うわ]|言[うわ]|称[さす]|表記[さす]|書[くか]|略[さす]|よば|よぶ)|"
    r"と略(?:称|記)?[さす]|(?<!記)の(?:略称|通称|愛称|別名|名)でも?(?:広く)?(?:知ら|呼ば|よば|親しま))"
    r"[ぁ-ん]{0,10}(?:多い|一般的|場合[がも]ある|、.*)?。?"
)
# A comma between Latin words is part of the name: Kaku Co., Ltd.
_ALTERNATIVES = re.compile(
    r"[、，;；]|, (?![A-Za-zÀ-ɏ])|(?<![A-Za-zÀ-ɏ.]), | / |"
    "または|もしくは|あるいは|ないしは?|又は|或いは"
)
_LATIN_WORDS = "[A-Za-zÀ-ɏ][A-Za-zÀ-ɏ .'&-]{0,60}+"
_LATIN_LIST = re.compile(rf"(?<![A-Za-zÀ-ɏ]){_LATIN_WORDS}(?:, {_LATIN_WORDS})+")
_RESPELLED = 0.6
# After 略称は or before とも, these too can only part two names of one thing.
_LISTED = re.compile(r"(?<=[^ぁ-ん、])(?:や|および|及び)(?=[^ぁ-ん、])|(?<=[一-鿿])・(?=[一-鿿])")
_ALSO_KNOWN_AS = re.compile(r"(?<=[^ぁ-ん]) ?こと ?(?![ぁ-ん])")
_BETWEEN_MARKED_NAMES = re.compile(
    f"(?<=[」』{BOLD}])(?:や|と|・|および|及び)?(?=[「『{BOLD}])(?<![「『]{BOLD})(?<![「『])"
)
# 英語: X
_LABEL = re.compile(r"\s*([^:：]{1,14}?)\s*[:：]\s*(.+)")
_NAME_LABEL = re.compile(rf"{_CUE}|語|^[英仏独露伊西羅希中蘭]$|学名|^略$|字体|体字|漢字|原題")
_KANA_NAME = re.compile("[ぁ-ゖァ-ヺー・ 　]+")
_FOREIGN_NAME = re.compile(r"[A-Za-zÀ-ɏͰ-ӿ][A-Za-zÀ-ɏͰ-ӿ0-9 .,&'’!-]+")
# What may stand between two bold names of one thing. ・ and および join two things.
_ONLY_ALTERNATIVES = re.compile(
    r"(?:[、，\s『』「」/／]|または|もしくは|あるいは|ないし|又は|或いは|通称|略称|別名|略して|こと)*"
)
_BRINGS_IN_ANOTHER = re.compile("[^でにくて]は|[^るたいだ]が|を|[^こ]と(?!し)|場合|もの|など")
_HAS_CUE = re.compile(f"{_CUE}|とも|と略|の名で|異名")
_OWN_TOPIC = re.compile(
    f"(?:[^「『{BOLD}]|「[^」]*」|『[^』]*』|{BOLD}[^{BOLD}]*{BOLD})*?[^ぁ-ん]は(?![ぁ-ん])"
)


class Alias(NamedTuple):
    """A name that a lead gives its subject."""

    name: str
    cue: str
    """``bold``, ``subject``, ``reading``, ``translation``, or the lead's own word for it."""


def lead_aliases(lead: Lead) -> list[Alias]:
    aliases = _subject_names(lead)
    if aliases:
        subjects = [lead.name, *(alias.name for alias in aliases)]
        for inside in PARENTHESES.findall(lead.subject):
            aliases += _parenthesised_names(inside, subjects)
    for sentence in lead.later:
        if len(sentence) < _MAX_SENTENCE_CHARS and _HAS_CUE.search(sentence):
            aliases += _stated_names(without_parentheses(sentence).strip(), lead.name)
        elif BOLD in sentence and _OWN_TOPIC.match(sentence):
            break  # another thing has been named, and what follows may be about that
    return aliases


def _subject_names(lead: Lead) -> list[Alias]:
    """Return the names that the first sentence defines, or none if it defines several things."""
    outside = without_parentheses(lead.subject).replace(f"{BOLD} {BOLD}", " ")
    if BOLD not in outside:
        named = re.split("における|において、?|では、|で、", outside)[-1]
        names = _ALTERNATIVES.split(_ALSO_KNOWN_AS.sub("、", named))
        cued = (re.fullmatch(f"({_CUE})?(.*)", text.strip(), re.DOTALL) for text in names)
        return [
            Alias(name, m[1] or "subject") for m in cued if m and (name := _subject(m[2], lead))
        ]
    _, *pieces = _BOLD_NAME.split(outside)
    bold = [name for text in pieces[::2] if (name := as_name(text, marked=True))]
    if not all(map(_ONLY_ALTERNATIVES.fullmatch, pieces[1::2])) or _are_several(bold, lead.name):
        return []
    return [Alias(name, "bold") for name in bold]


def _subject(text: str, lead: Lead) -> str | None:
    bare = text.strip(" 『』「」")
    if bare == lead.name or fold(bare) == fold(lead.name):
        return as_name(text, marked=True)
    return None if runs_into_the_title(bare, lead.name) else as_name(text, title=lead.name)


def _are_several(names: list[str], title: str) -> bool:
    """Two subjects are two things if the title joins them, or if they make a contrast."""
    for a, b in combinations(names[:5], 2):
        if a in title and b in title and a not in b and b not in a:
            return True
        if kanji_swapped(a, b) in OPPOSED_KANJI:
            return True
        if re.sub(r"\d+", "0", fold(a)) == re.sub(r"\d+", "0", fold(b)) and fold(a) != fold(b):
            return True
    return False


def _parenthesised_names(inside: str, subjects: list[str]) -> Iterator[Alias]:
    listed = _LATIN_LIST.sub(_parted, without_parentheses(inside))
    for index, item in enumerate(_ALTERNATIVES.split(listed)):
        item = item.strip(" 　,")
        if labelled := _LABEL.fullmatch(item):
            label, value = labelled[1], labelled[2].rpartition(": ")[2]
            name = as_name(value.replace(BOLD, ""), BOLD in value, subjects[0])
            if name and _NAME_LABEL.search(label) and "発音" not in label:
                cue = re.search(_CUE, label)
                yield Alias(name, cue[0] if cue else "translation")
        elif _HAS_CUE.search(item) and not (index == 0 and _KANA_NAME.fullmatch(item)):
            yield from _stated_names(item, subjects[0])
        elif name := as_name(item.strip(BOLD), marked=index == 0 or BOLD in item):
            if BOLD in item:
                yield Alias(name, "bold")
            elif _FOREIGN_NAME.fullmatch(name):
                yield Alias(name, "translation")
            elif index == 0 and _KANA_NAME.fullmatch(name) and is_reading_of(name, subjects):
                yield Alias(name, "reading")


def _parted(found: re.Match[str]) -> str:
    """Commas part Latin names that are all common nouns, or that respell one another."""
    parts = found[0].split(", ")
    are_terms = found[0].islower() and not re.search(" (?:and|or) |&", found[0])
    are_alike = all(Indel.normalized_similarity(*pair) > _RESPELLED for pair in pairwise(parts))
    return "、".join(parts) if are_terms or are_alike else found[0]


def _stated_names(sentence: str, title: str) -> list[Alias]:
    """Read 略称はX、Y and Xとも呼ばれる, but only where the sentence has no topic of its own."""
    if sentence.startswith(topic := f"{title}は"):
        sentence = sentence.removeprefix(topic).removeprefix("、")
    if stated := _STATED.fullmatch(sentence):
        cue, listed = stated[1], stated[2]
    elif called := _CALLED.fullmatch(sentence):
        cue, listed = "別名", called[1]
    else:
        return []
    if stated and "は" not in sentence[: stated.start(2)] and _OWN_TOPIC.match(listed):
        return []  # 本名、生年月日は非公表
    listed = listed.replace(f"「{BOLD}", "「").replace(f"{BOLD}」", "」")
    if not re.search(f"[「『{BOLD}]", listed) and not re.fullmatch(_ONLY_ONE, cue):
        listed = _LISTED.sub("、", listed)
    items = [item.strip() for item in _ALTERNATIVES.split(_BETWEEN_MARKED_NAMES.sub("、", listed))]
    names = {
        item: as_name(item, item[0] in f"「『{BOLD}" and item[-1] in f"」』{BOLD}", title)
        for item in (items if stated else reversed(items))
        if item
    }
    # The names are those next to the cue. A clause beyond them may show that they name more than
    # the subject (乙国とあわせて、三国同盟とも), or something else.
    aliases = [Alias(name, cue) for name in takewhile(bool, names.values()) if name]
    if not stated:
        clause = "、".join(list(names)[len(aliases) :])
        return [] if _BRINGS_IN_ANOTHER.search(clause) else aliases[::-1]
    return aliases[:1] if re.fullmatch(_ONLY_ONE, cue) else aliases
