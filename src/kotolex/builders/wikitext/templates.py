"""What the templates that occur in leads show. Any other shows text that is not known."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

Arguments = Mapping[str, str]
"""A template's arguments as plain text: the unnamed ones under ``1``, ``2`` and so on."""
FOREIGN = "外国語"


def _numbered(arguments: Arguments) -> list[str]:
    return [value for name, value in arguments.items() if name.isdecimal() and value]


def _first(arguments: Arguments) -> str:
    return arguments.get("1", "")


def _last(arguments: Arguments) -> str:
    return "".join(_numbered(arguments)[-1:])


def _joined(arguments: Arguments) -> str:
    return "".join(_numbered(arguments))


def _label_or_first(arguments: Arguments) -> str:
    return arguments.get("label") or _first(arguments)


def _foreign_first(arguments: Arguments) -> str:
    return f"{FOREIGN}: {_first(arguments)}"


def _foreign_second(arguments: Arguments) -> str:
    return f"{FOREIGN}: {arguments.get('2', '')}"


def _with_readings(arguments: Arguments) -> str:
    name, *readings = _numbered(arguments) or [""]
    return f"{name}（{'、'.join(readings)}）" if readings else name


def _nothing(_: Arguments) -> str:
    return ""


_TEMPLATES: dict[str, Callable[[Arguments], str]] = {
    r"要出典範囲|要検証範囲|独自研究範囲|疑問点範囲|誰範囲2?|いつ範囲|要追加記述範囲": _first,
    r"nowrap|nobr|unicode|small(?:er)?|big|larger|ruby|ルビ|math|mvar|sub|sup|abbr|vanc": _first,
    r"visible anchor|jis2004フォント|jis90フォント|補助漢字フォント|cp932フォント|特殊文字": _first,
    r"[a-z]{2}|zh-(?:tw|hans|hant)|grc|sname|スペル|smallcaps|en仮リンク": _first,
    r"lang|rtl-lang|transl|snamei|拡張漢字|color|fontsize|font color|resize": _last,
    r"linktext": _joined,
    r"仮リンク|ill2?": _label_or_first,
    r"lang-.+": _foreign_first,
    r"llang|langwithname|翻字併記": _foreign_second,
    r"読み仮名.*": _with_readings,
    r"sfn.*|efn.*|ref.*|rp?|harv.*|cite.*|ipa.*|audio.*|anchors?|flagicon|#tag:ref": _nothing,
    r"要.*|いつ|誰2?|独自.*|信頼.*|出典.*|疑問.*|発音.*|注.*|fact|citation needed": _nothing,
}
_PATTERNS = [(re.compile(names), shown) for names, shown in _TEMPLATES.items()]


@lru_cache(maxsize=10_000)
def meaning_of(name: str) -> Callable[[Arguments], str] | None:
    name = name.strip().lower().replace("_", " ")
    return next((shown for names, shown in _PATTERNS if names.fullmatch(name)), None)


def shows_text(name: str) -> bool:
    return meaning_of(name) not in (None, _nothing)
