"""Names of parties and countries, made comparable."""

import re
import unicodedata

import polars as pl

# Letters that Unicode does not split into a base and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "ı": "i"})

# The Manifesto Project's country numbers, with which its party ids begin.
# fmt: off
COUNTRIES = {
    11: "Sweden", 12: "Norway", 13: "Denmark", 14: "Finland", 15: "Iceland", 21: "Belgium", 22: "Netherlands",
    23: "Luxembourg", 31: "France", 32: "Italy", 33: "Spain", 34: "Greece", 35: "Portugal", 41: "Germany",
    42: "Austria", 43: "Switzerland", 51: "United Kingdom", 52: "Northern Ireland", 53: "Ireland", 54: "Malta",
    55: "Cyprus", 61: "United States", 62: "Canada", 63: "Australia", 64: "New Zealand", 71: "Japan", 72: "Israel",
    73: "Sri Lanka", 74: "Turkey", 75: "Albania", 76: "Armenia", 77: "Azerbaijan", 78: "Belarus",
    79: "Bosnia-Herzegovina", 80: "Bulgaria", 81: "Croatia", 82: "Czech Republic", 83: "Estonia", 84: "Georgia",
    85: "German Democratic Republic", 86: "Hungary", 87: "Latvia", 88: "Lithuania", 89: "North Macedonia",
    90: "Moldova", 91: "Montenegro", 92: "Poland", 93: "Romania", 94: "Russia", 95: "Serbia", 96: "Slovakia",
    97: "Slovenia", 98: "Ukraine", 113: "South Korea", 150: "Argentina", 151: "Bolivia", 152: "Colombia",
    153: "Costa Rica", 154: "Ecuador", 155: "Chile", 160: "Panama", 162: "Uruguay", 168: "Dominican Republic",
    171: "Mexico", 179: "Peru", 180: "Brazil", 181: "South Africa",
}
# The European Parliament's two-letter codes, and the other names that people use most.
_OTHER_COUNTRY_NAMES = {
    "at": 42, "be": 21, "bg": 80, "cy": 55, "cz": 82, "de": 41, "dk": 13, "ee": 83, "el": 34, "es": 33, "fi": 14,
    "fr": 31, "gb": 51, "gr": 34, "hr": 81, "hu": 86, "ie": 53, "it": 32, "lt": 88, "lu": 23, "lv": 87, "mt": 54,
    "nl": 22, "pl": 92, "pt": 35, "ro": 93, "se": 11, "si": 97, "sk": 96, "uk": 51, "us": 61, "usa": 61,
    "britain": 51, "greatbritain": 51, "thenetherlands": 22, "czechia": 82, "turkiye": 74,
    "unitedstatesofamerica": 61,
}
# fmt: on


def name_key(name: str) -> str:
    """The name without case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN_LETTERS))


def country_key(country: str) -> str:
    """Like `name_key`, but equal for a country's name and its code."""
    key = name_key(country)
    return name_key(COUNTRIES[_OTHER_COUNTRY_NAMES[key]]) if key in _OTHER_COUNTRY_NAMES else key


def country_number(party_id_cmp: int) -> int:
    return party_id_cmp // 1000


def name_keys(names: pl.Series) -> pl.Series:
    return pl.Series(names.name, [name_key(name or "") or None for name in names], dtype=pl.String)


def country_keys(countries: pl.Series) -> pl.Series:
    return pl.Series(countries.name, [country and country_key(country) for country in countries], dtype=pl.String)
