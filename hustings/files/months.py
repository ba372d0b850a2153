"""The names of months in Europe's languages."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

_LANGUAGES = "bg ca cs da de el en es et eu fi fr gl hr hu is it lt lv nb nl pl pt ro ru sk sl sv tr uk"


def month_numbers(names: Iterable[str]) -> dict[str, int]:
    """Of those that are a month's name or short form.

    Languages may disagree, as Polish and Croatian do on listopad. Those that know the most of `names` then decide.
    """
    readings = {name: _readings(name.lower()) for name in names}
    known = Counter(language for found in readings.values() for language in found)
    numbers = {}
    for name, found in readings.items():
        most = max((known[language] for language in found), default=0)
        if len(months := {month for language, month in found.items() if known[language] == most}) == 1:
            numbers[name] = months.pop()
    return numbers


@lru_cache(maxsize=256)
def _readings(name: str) -> dict[str, int]:
    from dateparser.date import DateDataParser

    settings, found = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}, {}
    for language in _LANGUAGES.split():
        # A capital I is the dotless one in Turkish.
        for spelling in {name, name.replace("i", "ı") if language == "tr" else name}:
            if day := DateDataParser([language], settings=settings).get_date_data(f"15 {spelling} 2000").date_obj:
                found[language] = day.month
    return found
