"""Telling a name from a clause, a remark or an ordinary word, by its grammar."""

import re

from rapidfuzz.distance import Indel

from kotolex.builders.wikitext.markup import BOLD, GAP
from kotolex.resources.text.legal_forms import legal_name
from kotolex.resources.text.morphology import Token, is_headword, tokenize
from kotolex.resources.text.spelling import KANJI, bare_title, fold, is_subsequence, normalize

_MAX_NAME_CHARS = 60
_QUOTES = f' 　「」『』“”"{BOLD}'
_MARKUP_OR_DATE = re.compile(rf"[{GAP}{BOLD}\[\]{{}}|<>「」『』]|^[\W\d]*$|\d年| / ")
_PUNCTUATION = re.compile(r"[（）。:：=/→]|\d月|\d世紀| - |^[-・]|-$")
_JAPANESE = re.compile("[ぁ-ヿ㐀-鿿]")
_IN_A_NOUN = ("名詞", "接頭辞", "接尾辞", "形状詞", "記号", "補助記号", "空白")
_NEGATING = ("未", "非", "不", "無")
_STRAY_LATIN = re.compile("^[a-z]{2,}[ぁ-鿿]|[ぁ-鿿][a-z_]{2,}$")
_NOT_KANA = re.compile("[^ァ-ヺ]+")
_ANOTHER_SPELLING = 0.6


def as_name(text: str, marked: bool = False, title: str = "") -> str | None:
    """``marked`` text is bold or quoted, so words that look like grammar are part of the name."""
    text = text.strip()
    marked = marked or text[:1] + text[-1:] in ("『』", "「」")
    text = text.strip(_QUOTES)
    if not text or len(text) > _MAX_NAME_CHARS or _MARKUP_OR_DATE.search(text):
        return None
    if marked:
        return text
    if _PUNCTUATION.search(text):
        return None
    if not _JAPANESE.search(text):
        return None if text.islower() and len(text) < 4 else text  # a language's code
    return text if _is_a_noun(tokenize(text), title) else None


def _is_a_noun(tokens: list[Token], title: str) -> bool:
    """A name is a run of nouns. It is no adverb (この場合), and no denial (未定, 非公表).

    It may hold a の if it has a word of the title, as フェルマーの大定理 does.
    """
    first, last = tokens[0], tokens[-1]
    is_akin = any(len(token.surface) > 1 and token.surface in title for token in tokens)
    inner = [token for token in tokens[1:-1] if not (is_akin and token.surface == "の")]
    if any(token.pos[0] not in _IN_A_NOUN for token in (first, *inner, last)):
        return False
    is_adverb = last.pos[2] == "副詞可能" and len(last.surface) > 1 and not is_akin
    if last.pos[0] == "形状詞" or is_adverb or first.pos[0] == "接尾辞":
        return False
    is_denial = first.surface.startswith(_NEGATING) and not first.is_name
    return not (is_denial and len("".join(token.surface for token in tokens)) <= 3)


def runs_into_the_title(subject: str, title: str) -> bool:
    """Where nothing is bold, a caption or a second name may stand before は with no gap.

    A fuller name adds its words after the title, or before it with a space, a dot or a legal form.
    """
    name = legal_name(normalize(subject)).name
    key, own = fold(name), fold(title)
    starts_twice = not own.isascii() and key.count(own[:2]) > own.count(own[:2])
    if starts_twice or _STRAY_LATIN.search(name):
        return True
    if len(own) > 1 and name.endswith(title := normalize(title)) and name != title:
        return name.removesuffix(title)[-1] not in " ・=お御"
    return "・" in name and fold(name.partition("・")[0]) == own and KANJI.match(name) is not None


def is_reading_of(reading: str, names: list[str]) -> bool:
    return any(_reads(reading, name) for name in names)


def _reads(reading: str, name: str) -> bool:
    """ぎんこう reads only part of カノト銀行, and スペイン none of エルナ."""
    sounds, written = fold(reading), fold(name)
    if not _NOT_KANA.search(written):
        return Indel.normalized_similarity(sounds, written) >= _ANOTHER_SPELLING
    kana = _NOT_KANA.sub("", written)
    least = len(kana) + len(KANJI.findall(written))
    return (
        reading[0] != "ー"
        and len(sounds) >= least
        and is_subsequence(kana.replace("ケ", ""), sounds)
    )


def is_mere_nickname(name: str, title: str) -> bool:
    """A wrestler called 社長 is not what that word means, and many people are called 三郎."""
    if not _JAPANESE.search(name) or not is_headword(name := normalize(name) or name):
        return False
    word, *more = tokenize(name)
    if more or not word.known:
        return False
    title = normalize(bare_title(title))
    key, own = fold(name), fold(title)
    is_respelled = Indel.normalized_similarity(key, own) > _ANOTHER_SPELLING
    if key not in own and (is_respelled or is_subsequence(key, own)):  # 帝大 for 帝国大学
        return False
    if word.pos[2] == "人名":
        return word.pos[3] == "名" or (word.pos[3] == "姓" and word.surface not in title)
    is_ordinary = word.pos[1] == "普通名詞" or word.pos[0] != "名詞"
    subject, *rest = tokenize(title or name)
    if rest:  # a game called 軍艦じゃんけん is not what 軍艦 or 戦争 means
        return is_ordinary
    is_a_thing = subject.known and not subject.is_name and not own.startswith(key)
    return is_ordinary and not is_a_thing and set(word.groups).isdisjoint(subject.groups)
