"""The other names that an article's lead gives its subject."""

import re
from typing import NamedTuple

from kotolex.builders.wikitext.lead import PARENTHESES, Lead, without_parentheses
from kotolex.builders.wikitext.markup import BOLD, GAP

_MAX_NAME_CHARS = 60
_BOLD_NAME = re.compile(f"{BOLD}([^{BOLD}]+){BOLD}")
_CUE = (
    "略称|通称|別名|別称|愛称|俗称|異称|旧称|旧名|旧社名|旧芸名|正式名称|正式国名|正式名|本名|"
    "略語|略号|英語名|英名|英称|和名|英文社名|英語表記|漢字表記"
)
_CUE_PREFIX = r"(?:(?:日本語?|英語|一般的?|公式|法律上)(?:で|に)?[のは]?|[主正]な|また、?|なお、?)*"
# 略称はX、Y。
_STATED = re.compile(
    rf"{_CUE_PREFIX}({_CUE})(?:[・、および及びや]+(?:{_CUE}))?(?:として)?(?:は|に|:|：|、|\s|"
    rf"(?=[「『{BOLD}]))[、\s]*(.+?)"
    r"(?:など|等)?(?:である|がある|もある|が(?:用いら|使わ)れ(?:てい)?る|とも|と(?:呼ばれる|いう|"
    r"される))?。?"
)
# XまたはYとも呼ばれる。
_CALLED = re.compile(
    rf"{_CUE_PREFIX}(?:単に|略して|俗に|しばしば|古くは|かつては|正式には|通称|"
    r"別名)?、?(.+?)(?:など)?"
    r"(?:とも(?=。)|と通称[さす]|とも(?:呼ば|呼ぶ|い[うわ]|言[うわ]|称[さす]|表記[さす]|書[くか]|"
    r"略[さす]|よば|よぶ)|と略(?:称|記)?[さす]|の(?:略称|通称|愛称)で(?:知ら|呼ば|親しま))"
    r"[ぁ-ん]{0,10}(?:多い)?。?"
)
_ALTERNATIVES = re.compile(r"[、，;；]|, | / |または|もしくは|あるいは|ないし|又は|或いは")
# 英語: X
_LABEL = re.compile(r"\s*([^:：]{1,14}?)\s*[:：]\s*(.+)")
_NAME_LABEL = re.compile(rf"{_CUE}|語|^[英仏独露伊西羅希中蘭]$|学名|^略$")
# Markup, dates, particles and other signs that unmarked text is a clause or a remark.
_NOT_A_NAME = re.compile(
    rf"[{GAP}{BOLD}（）「」『』。:：\[\]{{}}|<>=/→]|\d年|\d月|\d世紀|^[\W\d]*$| - |^[-・]|[-]$|"
    r"参照|以下|後述|"
    r"[^ぁ-ん](?:で|では|には|は|を|が|から|より|と|や|も|に|へ|して|され)(?:[^ぁ-ん]|$)|"
    r"^[でにをとや][^ぁ-ん]|ほか|[てにで]は|であ[りる]|および|及び|^[a-z]{2,3}$|[^ァ-ー] "
    r"[ァ-ー]+$|の(?:略|意|名|こと)|"
    r"(?:語|表記|名称|など|生|没|現在|非公[開表]|不[明詳]|未公[開表]|同じ|同名)$(?<!^.語)"
)
_KANA_NAME = re.compile("[ぁ-ゖァ-ヺー・ 　]+")
_FOREIGN_NAME = re.compile(r"[A-Za-zÀ-ɏͰ-ӿ][A-Za-zÀ-ɏͰ-ӿ0-9 .&'’!-]+")
# What may stand between two bold names of one thing. および joins two things.
_ONLY_ALTERNATIVES = re.compile(
    r"(?:[、，・\s『』「」/／]|または|もしくは|あるいは|ないし|又は|或いは|通称|略称|別名|略して|"
    r"こと)*"
)
_HAS_CUE = re.compile(f"{_CUE}|とも|と略")


class Alias(NamedTuple):
    """A name that a lead gives its subject."""

    name: str
    cue: str
    """``bold``, ``subject``, ``reading``, ``translation``, or the lead's own word for it."""


def _subject_names(lead: Lead) -> list[Alias]:
    """Return the names that the first sentence defines, or none if it defines several things."""
    outside = without_parentheses(lead.subject).replace(f"{BOLD} {BOLD}", " ")
    if BOLD not in outside:
        names = _ALTERNATIVES.split(re.split("における|において、?|では、|で、", outside)[-1])
        cued = (re.fullmatch(f"({_CUE})?(.*)", text.strip(), re.DOTALL) for text in names)
        return [Alias(name, m[1] or "subject") for m in cued if m and (name := _name(m[2]))]
    _, *pieces = _BOLD_NAME.split(outside)
    if not all(_ONLY_ALTERNATIVES.fullmatch(between) for between in pieces[1::2]):
        return []
    return [Alias(name, "bold") for text in pieces[::2] if (name := _name(text, marked=True))]


def lead_aliases(lead: Lead) -> list[Alias]:
    aliases = _subject_names(lead)
    if aliases:
        for inside in PARENTHESES.findall(lead.subject):
            aliases += _parenthesised_names(inside)
    for sentence in lead.later:
        if len(sentence) < 200 and _HAS_CUE.search(sentence):
            aliases += _stated_names(without_parentheses(sentence).strip())
    return aliases


def _parenthesised_names(inside: str) -> list[Alias]:
    aliases: list[Alias] = []
    for index, item in enumerate(_ALTERNATIVES.split(without_parentheses(inside))):
        item = item.strip()
        if labelled := _LABEL.fullmatch(item):
            label, value = labelled[1], labelled[2].rpartition(": ")[2]
            if (
                _NAME_LABEL.search(label)
                and "発音" not in label
                and (name := _name(value.replace(BOLD, "")))
            ):
                cue = re.search(_CUE, label)
                aliases.append(Alias(name, cue[0] if cue else "translation"))
        elif _HAS_CUE.search(item):
            aliases += _stated_names(item)
        elif name := _name(item.strip(BOLD), marked=index == 0 or BOLD in item):
            if BOLD in item:
                aliases.append(Alias(name, "bold"))
            elif index == 0 and _KANA_NAME.fullmatch(name):
                aliases.append(Alias(name, "reading"))
            elif _FOREIGN_NAME.fullmatch(name):
                aliases.append(Alias(name, "translation"))
    return aliases


def _stated_names(sentence: str) -> list[Alias]:
    """Read 略称はX、Y and Xとも呼ばれる, but only where the sentence has no topic of its own."""
    if stated := _STATED.fullmatch(sentence):
        cue, names = stated[1], stated[2]
    elif called := _CALLED.fullmatch(sentence):
        cue, names = "別名", called[1]
    else:
        return []
    # Quoted or bold names may follow one another with no comma between.
    names = re.sub(
        f"(?<=[」』{BOLD}])(?:や|と|・|および|及び)?(?=[「『{BOLD}])(?<![「『]{BOLD})(?<![「『])",
        "、",
        names.replace(f"「{BOLD}", "「").replace(f"{BOLD}」", "」"),
    )
    aliases: list[Alias] = []
    for item in _ALTERNATIVES.split(names):
        if item := item.strip():
            name = _name(item, marked=item[0] in f"「『{BOLD}" and item[-1] in f"」』{BOLD}")
            if name is None:  # a clause: after the list it is harmless, before it it is the topic
                return aliases if stated else []
            aliases.append(Alias(name, cue))
    return aliases


def _name(text: str, marked: bool = False) -> str | None:
    """``marked`` text is bold or quoted, so words that look like grammar are part of the name."""
    text = text.strip()
    marked = marked or text[:1] + text[-1:] in ("『』", "「」")
    text = text.strip(f' 　「」『』“”"{BOLD}')
    if not text or len(text) > _MAX_NAME_CHARS:
        return None
    if marked:
        return (
            None
            if re.search(rf"[{GAP}{BOLD}\[\]{{}}|<>「」『』]|^[\W\d]*$|\d年| / ", text)
            else text
        )
    return None if _NOT_A_NAME.search(text) else text
