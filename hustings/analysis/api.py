"""`hustings.analyze`."""

import os
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from hustings.analysis.analyzer import Analyzer
from hustings.analysis.batch import analyze_all
from hustings.analysis.context import load_context
from hustings.analysis.inputs import is_path, list_inputs
from hustings.errors import HustingsError
from hustings.files.paths import Location, as_path


@dataclass(frozen=True)
class Analysis:
    sentences: pl.DataFrame
    documents: pl.DataFrame
    failures: pl.DataFrame
    """`document` and `reason` for each input that could not be read."""


def analyze(
    sources: Location | Iterable[Location],
    *,
    model: Location | None = None,
    workspace: Location | None = None,
    documents: Location | None = None,
    coalitions: Location | None = None,
) -> Analysis:
    """Code and place files, folders or texts. No file is written, apart from the encoder on its first use.

    A string is a path if it names a file, looks like a file's name or is one bare word, and otherwise a document's
    text. An input that cannot be read gives a warning and a row in `failures`; if none can be read, HustingsError is
    raised. The other arguments are those of `hustings analyze`.
    """
    # Going through a mapping or a frame would code its keys or column names.
    if hasattr(sources, "columns") or isinstance(sources, Mapping) or not isinstance(sources, Iterable | os.PathLike):
        raise HustingsError(f"Give a path, a text or a list of them, not {type(sources).__name__}.")
    given = [sources] if isinstance(sources, str | os.PathLike) else list(sources)
    for source in given:
        if not isinstance(source, str | os.PathLike):
            raise HustingsError(f"Each source has to be a path or a text, and one is {type(source).__name__}.")
    context = load_context(_path(workspace), _path(documents), _path(coalitions))
    inputs, passed_over = list_inputs(
        (source if isinstance(source, str) and not is_path(source) else as_path(source) for source in given),
        context.tables if context else (),
    )
    sentences: list[pl.DataFrame] = []
    batch = analyze_all(Analyzer(_path(model), use_cache=False), inputs, context, sentences.append)
    for reason in (*batch.failures.values(), *(f"Passed over {path}: not a document." for path in passed_over)):
        warnings.warn(reason, stacklevel=2)
    failures = pl.DataFrame(list(batch.failures.items()), {"document": pl.String, "reason": pl.String}, orient="row")
    return Analysis(pl.concat(sentences, rechunk=True), batch.documents, failures)


def _path(location: Location | None) -> Path | None:
    return None if location is None else as_path(location)
