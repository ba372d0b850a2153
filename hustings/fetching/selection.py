"""Which manifestos the settings ask for."""

import difflib
from collections.abc import Callable, Iterable, Mapping

import polars as pl

from hustings.errors import HustingsError
from hustings.fetching.outcome import Missing
from hustings.fetching.replies import Document
from hustings.fetching.settings import ALL_COUNTRIES, FetchSettings
from hustings.sources.names import country_key, country_keys, name_key


def select_keys(dataset: pl.DataFrame, settings: FetchSettings) -> list[str]:
    """The `<party>_<yyyymm>` of each manifesto of the chosen countries and dates."""
    if ALL_COUNTRIES not in map(str.lower, settings.countries):
        _require_known("countries", settings.countries, dataset["country"], country_key)
        wanted = [country_key(country) for country in settings.countries]
        dataset = dataset.filter(country_keys(dataset["country"]).is_in(wanted))
    if settings.since:
        dataset = dataset.filter(pl.col("election_date") >= settings.since)
    if settings.until:
        dataset = dataset.filter(pl.col("election_date") <= settings.until)
    return sorted({*dataset["manifesto_id"], *settings.also} - {*settings.skip})


def select_documents(
    metadata: Mapping[str, Document | None], settings: FetchSettings
) -> tuple[dict[str, Document], list[Missing]]:
    """The documents in the chosen languages that have a text, and the reason for each that has none."""
    spoken = [document.language for document in metadata.values() if document and document.language]
    languages = [name_key(language) for language in settings.languages]
    if spoken:
        _require_known("languages", settings.languages, spoken, name_key)
    documents, missing = {}, []
    for key, document in metadata.items():
        filtered = languages and key not in settings.also
        if document is None:
            missing.append(Missing(key, "is not in this version of the corpus"))
        elif filtered and document.language and name_key(document.language) not in languages:
            continue
        elif document.why_no_text:
            missing.append(Missing(key, document.why_no_text))
        elif filtered and not document.language:
            missing.append(Missing(key, "its language is not recorded; add it to fetch.also"))
        else:
            documents[key] = document
    return documents, missing


def _require_known(setting: str, names: list[str], choices: Iterable[str], key: Callable[[str], str]) -> None:
    spellings = {key(choice): choice for choice in sorted(set(choices))}
    for name in names:
        if key(name) not in spellings:
            near = difflib.get_close_matches(key(name), spellings, n=1)
            hint = f"Did you mean {spellings[near[0]]}?" if near else f"There are: {', '.join(spellings.values())}."
            raise HustingsError(f"fetch.{setting}: {name!r} matches no manifesto. {hint}")
