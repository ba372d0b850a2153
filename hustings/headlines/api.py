"""`hustings.score_headlines`."""

import os
from collections.abc import Iterable, Mapping

from hustings.errors import HustingsError
from hustings.files.paths import Location, as_path
from hustings.headlines.inputs import listed_headlines, parse_targets, read_headlines, split_aliases
from hustings.headlines.mentions import Targets
from hustings.headlines.saved import load_model
from hustings.headlines.scores import HeadlineScores, score_table
from hustings.headlines.scoring import Scorer


def score_headlines(
    headlines: Location | Iterable[str],
    targets: str | Iterable[str] | Mapping[str, str | Iterable[str]],
    *,
    model: Location | None = None,
) -> HeadlineScores:
    """Sentiment toward each target, in a file or a list of headlines. No file is written, apart from the encoder.

    `targets` holds names as `hustings headlines` takes them, or maps each name to its aliases.
    """
    if isinstance(headlines, str | os.PathLike):
        if not (path := as_path(headlines)).suffix[1:].isalnum():
            raise HustingsError(f"{str(headlines)[:80]!r} is no file's name. Give headlines themselves as a list.")
        table = read_headlines(path)
    else:
        table = listed_headlines(_strings(headlines, "headlines"), "The list of headlines")
    if isinstance(targets, Mapping):
        named: Targets = {name: _aliases(targets[name]) for name in _strings(list(targets), "targets")}
    else:
        named = parse_targets(_strings(targets, "targets"))
    return score_table(table, named, Scorer(load_model(None if model is None else as_path(model))))


def _aliases(given: object) -> list[str]:
    return split_aliases(given) if isinstance(given, str) else _strings(given, "aliases")


def _strings(given: object, what: str) -> list[str]:
    # Going through a mapping or a frame would give its keys or columns.
    if hasattr(given, "columns") or isinstance(given, Mapping) or not isinstance(given, Iterable):
        raise HustingsError(f"Give the {what} as a list of strings, not {type(given).__name__}.")
    values = [given] if isinstance(given, str) else list(given)
    for value in values:
        if not isinstance(value, str):
            raise HustingsError(f"The {what} have to be strings, and one is {type(value).__name__}.")
    return values
