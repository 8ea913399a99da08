"""Years, measures and times by value: 令和6年 is 2024年, and 2.5キロメートル is 2500m."""

import re
from decimal import Decimal
from typing import NamedTuple

from kotolex.resources.text.numerals import arabic_numerals


class Era(NamedTuple):
    """A Japanese era: its first Western year, and how many it had."""

    first_year: int
    years: int


class Unit(NamedTuple):
    """A unit as a multiple of another."""

    base: str
    size: Decimal


ERAS = {
    "明治": Era(1868, 45),
    "大正": Era(1912, 15),
    "昭和": Era(1926, 64),
    "平成": Era(1989, 31),
    "令和": Era(2019, 99),
}
_UNIT_NAMES = {
    "m": {"0.001": "mm ミリメートル", "0.01": "cm センチメートル センチ", "1": "m メートル",
          "1000": "km Km キロメートル"},
    "g": {"0.001": "mg ミリグラム", "1": "g グラム", "1000": "kg Kg キログラム",
          "1000000": "t トン"},
    "L": {"0.001": "ml mL cc ミリリットル", "0.1": "dl dL デシリットル", "1": "l L リットル",
          "1000": "kl kL キロリットル"},
    "m2": {"1": "m2 平方メートル 平米", "10000": "ha ヘクタール",
           "1000000": "km2 平方キロメートル"},
    "W": {"1": "W ワット", "1000": "kW キロワット"},
    "Hz": {"1": "Hz ヘルツ", "1000": "kHz キロヘルツ", "1000000": "MHz メガヘルツ"},
    "V": {"1": "V ボルト"},
    "kcal": {"1": "kcal キロカロリー"},
    "MB": {"1": "MB メガバイト"},
    "GB": {"1": "GB ギガバイト"},
    "TB": {"1": "TB テラバイト"},
    "%": {"1": "% パーセント", "10": "割"},
    "分": {"1": "分 分間", "60": "時間"},
    "人": {"1": "人 名"},
    "歳": {"1": "歳 才"},
    "°C": {"1": "°C 度C"},
}  # fmt: skip
UNITS = {
    name: Unit(base, Decimal(size))
    for base, sizes in _UNIT_NAMES.items()
    for size, names in sizes.items()
    for name in names.split()
}
_ERA_YEAR = re.compile(f"({'|'.join(ERAS)}) ?(元|[0-9]{{1,2}}) ?(?=年(?!代))")
_WESTERN_YEAR = re.compile("西暦 ?(?=[0-9]+年)")
_MEASURE = re.compile(
    r"(?<![0-9A-Za-z.^/:時])([0-9]{1,15}(?:\.[0-9]{1,9})?) ?"
    f"({'|'.join(map(re.escape, sorted(UNITS, key=len, reverse=True)))})"
    "(?![A-Za-z0-9]|(?<=[ァ-ー])[ァ-ー]|(?<=間)[目半])"
)
_HOUR_OF_DAY = re.compile("(午前|午後) ?([0-9]{1,2})時(?!間)")
_ROMAN_NUMERALS = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX".split()
# A lone I, V or X is mostly a letter, so it counts only where it is counted: 第X章, but not X線.
_ROMAN = re.compile(
    "(?<![A-Za-z0-9])(?:[IVX]{2,5}|(?<=第)[IVX]|I(?=[型類種期世級相部]))(?![A-Za-z0-9])"
)


def eras_in(text: str) -> list[str]:
    return [era for era, _ in _ERA_YEAR.findall(arabic_numerals(text))]


def by_value(text: str) -> str:
    """Rewrite each value in normalized text in one way."""
    text = arabic_numerals(text)
    text = _ERA_YEAR.sub(_western_year, _WESTERN_YEAR.sub("", text))
    text = _HOUR_OF_DAY.sub(_hour_of_day, _ROMAN.sub(_roman_number, text))
    return _MEASURE.sub(_in_base_units, text)


def _western_year(found: re.Match[str]) -> str:
    era, year = ERAS[found[1]], 1 if found[2] == "元" else int(found[2])
    return str(era.first_year + year - 1) if 1 <= year <= era.years else found[0]


def _hour_of_day(found: re.Match[str]) -> str:
    hour = int(found[2])
    if hour >= 12:  # 午後12時 is noon to some and midnight to others
        return found[0]
    return f"{hour + 12 if found[1] == '午後' else hour}時"


def _roman_number(found: re.Match[str]) -> str:
    return str(_ROMAN_NUMERALS.index(found[0]) + 1) if found[0] in _ROMAN_NUMERALS else found[0]


def _in_base_units(found: re.Match[str]) -> str:
    unit = UNITS[found[2]]
    return f"{(Decimal(found[1]) * unit.size).normalize():f}{unit.base}"
