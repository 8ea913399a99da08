"""An organisation's name, apart from its legal form."""

import re
from typing import NamedTuple

from kotolex.resources.text.morphology import Token, homographs
from kotolex.resources.text.spelling import HIRAGANA_WORD, KANJI_WORD

_ABBREVIATIONS = {
    "株式会社": "(株) K.K. KK",
    "有限会社": "(有)",
    "合同会社": "(同)",
    "合資会社": "(資)",
    "合名会社": "(名)",
    "相互会社": "(相)",
    "一般社団法人": "(一社)",
    "公益社団法人": "(公社)",
    "社団法人": "(社)",
    "一般財団法人": "(一財)",
    "公益財団法人": "(公財)",
    "財団法人": "(財)",
    "学校法人": "(学)",
    "国立大学法人": "(大)",
    "公立大学法人": "",
    "医療法人": "(医)",
    "医療法人社団": "",
    "医療法人財団": "",
    "社会医療法人": "",
    "社会福祉法人": "(福) (社福)",
    "宗教法人": "(宗)",
    "特定非営利活動法人": "(特非) (NPO) NPO法人",
    "独立行政法人": "(独)",
    "地方独立行政法人": "(地独)",
    "国立研究開発法人": "(国研) (研)",
    "弁護士法人": "(弁)",
    "税理士法人": "(税)",
    "農事組合法人": "(農)",
}
_FORMS = {
    spelling: form
    for form, short in _ABBREVIATIONS.items()
    for spelling in (form, form.replace("会社", "會社"), *short.split())
}
_JAPANESE = "|".join(re.escape(form) for form in sorted(_FORMS, key=len, reverse=True))
_ENGLISH = r"(?i:co\.?,? ?ltd|ltd|inc|corp|llc)\.?"
_LEADING = re.compile(rf"(?!K)({_JAPANESE}) ?(.+)")
_TRAILING = re.compile(rf"(.+?)(?: ?(?<![A-Za-z](?=K))({_JAPANESE})|(?:, ?| )({_ENGLISH}))")
_WITH_A_NOTE = re.compile(r"(.{3,}?) ?\((?:旧|[商称]号|定款|英[文語])[^()]+\)")
"""A register may add the former or the English name."""
HINT = re.compile(r"[会會]社|法人|\(|K\.?K|[ ,](?i:co|ltd|inc|corp|llc)")
"""Every name with a legal form holds one of these, which is quick to rule out."""


class LegalName(NamedTuple):
    """A name, and the full spelling of its legal form."""

    name: str
    form: str = ""
    leads: bool = False
    """The form stands first. 株式会社甲 and 甲株式会社 are two names in law."""

    def spellings(self) -> list[str]:
        forms = [self.form, *_ABBREVIATIONS.get(self.form, "").split()[:1]]
        if self.form.isascii():
            return []
        return [form + self.name if self.leads else self.name + form for form in forms]


def legal_name(text: str) -> LegalName:
    """Split normalized text. ``form`` is empty if it has none."""
    found = LegalName(text)
    if text in _FORMS:
        return found
    if (noted := _WITH_A_NOTE.fullmatch(text)) and (named := legal_name(noted[1])).form:
        return named
    if leading := _LEADING.fullmatch(text):
        found = LegalName(leading[2], _FORMS[leading[1]], leads=True)
    elif trailing := _TRAILING.fullmatch(text):
        english = re.sub("[^a-z]", "", (trailing[3] or "").lower())
        found = LegalName(trailing[1], english or _FORMS[trailing[2]])
    runs_on = found.form and found.form in text and " " not in text
    return LegalName(text) if runs_on and _is_about_the_form(found) else found


def _is_about_the_form(found: LegalName) -> bool:
    """株式会社の設立, 株式会社制度 and 上場株式会社 name no company."""
    if KANJI_WORD.fullmatch(found.name):
        entries = homographs(found.name)
        return not any(entry.is_name for entry in entries) and any(
            entry.pos[0] == "接尾辞" or (entry.pos[1] == "普通名詞" and _is_abstract(entry))
            for entry in entries
        )
    from_the_form = found.name if found.leads else found.name[::-1]
    return from_the_form[0] in "の等" and not HIRAGANA_WORD.match(from_the_form, 1)


def _is_abstract(noun: Token) -> bool:
    return noun.pos[2] == "サ変可能" or (bool(noun.groups) and len(noun.surface) == 2)
