"""The names of months in Europe's languages."""

from functools import lru_cache

_LANGUAGES = "bg ca cs da de el en es et eu fi fr gl hr hu is it lt lv nb nl pl pt ro ru sk sl sv tr uk"


@lru_cache(maxsize=256)
def month_number(name: str) -> int | None:
    """None if it is no month's name or short form, or if languages disagree, as Czech and Croatian do on listopad."""
    from dateparser.date import DateDataParser

    settings = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"]}
    parsers = (DateDataParser([language], settings=settings) for language in _LANGUAGES.split())
    found = {day.month for parser in parsers if (day := parser.get_date_data(f"15 {name} 2000").date_obj)}
    return found.pop() if len(found) == 1 else None
