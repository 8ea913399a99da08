"""An article's opening sentences, with the first split into subject and predicate."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from kotolex.builders.dump.pages import unescape
from kotolex.builders.wikitext.markup import BOLD, lead_paragraphs
from kotolex.resources.text.spelling import bare_title

_MAX_SENTENCES = 8
_ABOUT_THE_PAGE = ("この項目", "この記事", "本項", "本記事", "本稿", "ここでは")
_BRACKETED = r"（(?:[^（）]|（[^（）]*+）)*+）|『[^『』]*+』|「[^「」]*+」"
# A 。 or は inside brackets or bold is part of a name, so these patterns step over them.
_SENTENCE = re.compile(
    rf"(?:[^。（『「{BOLD}]++|{_BRACKETED}|{BOLD}[^{BOLD}]*+{BOLD}|[（『「{BOLD}])++。?"
)
PARENTHESES = re.compile(r"（((?:[^（）]|（[^（）]*+）)*+)）")
_SUBJECT = re.compile(
    rf"((?:[^（『「{BOLD}、は]|、|{_BRACKETED}|{BOLD}[^{BOLD}]*+{BOLD}|は(?![、，]))+?)\s*(?:と|"
    r"と言うの)?は[、，,]\s*"
)
_MARKED_SUBJECT = re.compile(
    rf"((?:[^（『「{BOLD}は]|{_BRACKETED}|"
    rf"{BOLD}[^{BOLD}]*+{BOLD})*?(?<=[）』」{BOLD}]))\s*と?は[、，,]?\s*"
)
_TOPIC_MARKER = re.compile(r"\s*と?は[、，,]?\s*")
_SHORT_SUBJECT = re.compile(r"(.{1,70}?[^ぁ-ん])\s*と?は")


class Lead(NamedTuple):
    """An article's opening sentences."""

    name: str = ""
    """The title without its qualifier."""
    subject: str = ""
    """What stands before the は of the first sentence."""
    predicate: str = ""
    later: tuple[str, ...] = ()
    """The sentences that follow."""


_NO_LEAD = Lead()


def lead_sentences(lead: Iterable[str]) -> list[str]:
    """Split cleaned paragraphs, less the captions above and the notes about the page."""
    sentences: list[str] = []
    for paragraph in lead:
        paragraph = paragraph.replace("(", "（").replace(")", "）")
        if sentences or "。" in paragraph or (BOLD in paragraph and "は" in paragraph):
            found = _SENTENCE.findall(paragraph)
            sentences += [text for text in found if not text.startswith(_ABOUT_THE_PAGE)]
        if len(sentences) >= _MAX_SENTENCES:
            break
    return sentences


def parse_lead(title: str, opening: bytes) -> Lead:
    """``opening`` is a page's, and may stop in the middle of a character."""
    sentences = opening and lead_sentences(lead_paragraphs(unescape(opening, errors="ignore")))
    if not sentences:
        return _NO_LEAD
    first, later = sentences[0], tuple(sentences[1:_MAX_SENTENCES])
    name = bare_title(title)
    found = _MARKED_SUBJECT.match(first) if BOLD in first else None
    if not found and (plain := _title_as_subject(name, first)):
        return Lead(name, *plain, later)
    found = (
        found
        or _SUBJECT.match(first)
        or _MARKED_SUBJECT.match(first)
        or _SHORT_SUBJECT.match(first)
    )
    return Lead(name, found[1], first[found.end() :], later) if found else Lead(name, later=later)


def _title_as_subject(name: str, sentence: str) -> tuple[str, str] | None:
    """Where nothing is bold, the subject is the title, perhaps spaced or with more before it."""
    letters = name.replace(" ", "").lower()
    for found in _TOPIC_MARKER.finditer(sentence, 0, 2 * len(name) + 40):
        subject = sentence[: found.start()]
        if subject.replace(" ", "").lower().endswith(letters):
            return subject, sentence[found.end() :]
    return None


def without_parentheses(text: str) -> str:
    return PARENTHESES.sub("", text) if "（" in text else text
