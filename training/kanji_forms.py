"""Make the table of radicals and variant kanji from Unicode's own data.

python training/kanji_forms.py UCD      (Debian's unicode-data has it in /usr/share/unicode)
"""

import bz2
import re
import sys
import unicodedata
from collections import defaultdict
from pathlib import Path

from kotolex.resources.text.kanji import OLD_FORMS, UNICODE_FORMS_FILE
from kotolex.resources.text.morphology import homographs
from kotolex.resources.text.numerals import KANJI_NUMERALS

LAST_ROW_OF_COMMON_KANJI = 0xCF
"""In EUC-JP, the first byte of the last kanji of JIS level 1."""


def characters(text):
    return [chr(int(code, 16)) for code in re.findall(r"U\+([0-9A-F]+)", text)]


def unihan(folder):
    fields = defaultdict(dict)
    for name in ("Variants", "OtherMappings", "Readings"):
        with bz2.open(folder / f"Unihan_{name}.txt.bz2", "rt", encoding="utf-8") as lines:
            for line in lines:
                if line.startswith("U+"):
                    code, field, value = line.rstrip("\n").split("\t")
                    fields[field][characters(code)[0]] = value
    return fields


def is_common(kanji):
    stored = kanji.encode("euc_jp", errors="ignore")
    return len(stored) == 2 and stored[0] <= LAST_ROW_OF_COMMON_KANJI


def is_another_word(kanji, common):
    """Unihan follows Chinese, where 鯰 and 鮎 are one fish. Sudachi knows them as two."""
    nouns = {entry.norm for entry in homographs(kanji) if entry.pos[1] == "普通名詞"}
    return common in KANJI_NUMERALS or bool(nouns and common not in nouns)


def radicals(folder):
    """NFKC already unifies the Kangxi radicals, but not those of the supplement."""
    text = (folder / "EquivalentUnifiedIdeograph.txt").read_text(encoding="utf-8")
    for first, last, kanji in re.findall(r"(?m)^(2E\w\w)(?:\.\.(\w+))? *; (\w+)", text):
        for code in range(int(first, 16), int(last or first, 16) + 1):
            if unicodedata.normalize("NFKC", chr(code)) == chr(code):
                yield chr(code) + chr(int(kanji, 16))


def variants(fields):
    """An uncommon kanji is a form of the one common kanji that has its meaning and its reading."""
    readings = fields["kJapaneseOn"]
    for kanji, own in readings.items():
        if is_common(kanji) or kanji in fields["kJoyoKanji"] or ord(kanji) in OLD_FORMS:
            continue
        linked = " ".join(fields[name].get(kanji, "") for name in ("kZVariant", "kSemanticVariant"))
        modern = {other.translate(OLD_FORMS) for other in characters(linked)}
        common = [other for other in modern if is_common(other)]
        alike = len(common) == 1 and set(own.split()) & set(readings.get(common[0], "").split())
        is_modern = kanji in OLD_FORMS.values() or unicodedata.normalize("NFKC", kanji) != kanji
        if alike and not is_modern and not is_another_word(kanji, common[0]):
            yield kanji + common[0]


def main(folder):
    lines = [" ".join(radicals(folder)), " ".join(variants(unihan(folder)))]
    UNICODE_FORMS_FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
