"""Analyse many documents. One that cannot be read does not stop the others."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import polars as pl
from tqdm import tqdm

from hustings.analysis.analyzer import Analyzer
from hustings.analysis.context import CALIBRATED, Context
from hustings.analysis.inputs import Input
from hustings.analysis.reading import read_input
from hustings.errors import HustingsError
from hustings.files.paths import printable


@dataclass(frozen=True)
class Batch:
    documents: pl.DataFrame
    dropped: dict[str, dict[str, int]]
    failures: dict[str, str]


def analyze_all(
    analyzer: Analyzer, inputs: Sequence[Input], context: Context | None, keep: Callable[[pl.DataFrame], None]
) -> Batch:
    """`keep` is given each document's sentences. Raises HustingsError if no document can be read."""
    listed = context.match(list(inputs)) if context else None
    rows, dropped, failures = [], {}, {}
    for document in tqdm(inputs, desc="Documents", delay=5, disable=len(inputs) < 2):
        try:
            reading = read_input(document.source, document.name, analyzer.model.splitter)
        except HustingsError as error:
            failures[document.name] = printable(str(error))
            continue
        result = analyzer.analyze(document.name, reading)
        keep(result.sentences)
        rows.append(result.document)
        dropped[document.name] = result.dropped
    if not rows:
        raise HustingsError("\n".join(failures.values()) or "There is nothing to analyse.")
    documents = pl.concat(rows, rechunk=True)
    if context and listed is not None:
        documents = context.calibrate(documents, listed)
    first = ["document", "language", "units", "rile", "rile_low", "rile_high", *(CALIBRATED if context else ())]
    first += ["basis", "too_short", "language_trained", "truncated_units", "hand_coded_units", "rile_hand", "agreement"]
    return Batch(documents.select(*first, pl.exclude(*first, "right_ratio")), dropped, failures)
