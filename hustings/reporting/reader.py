"""The report of `hustings analyze`: positions, issue profiles and a reader."""

import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import polars as pl

from hustings.reporting.pages import render
from hustings.scheme.codes import CODES, DOMAINS, NAMES, SHARE_COLUMNS
from hustings.scheme.scales import SIDES

_SENTENCE = ["text", "page", "scored", "pull", "predicted_code", "probability", "second_code", "second_probability"]
_SENTENCE += ["third_code", "third_probability"]
_OTHER_SCALES = {
    "economic": "Economic, left to right",
    "social": "Social, liberal to traditional",
    "eu": "EU, against to for",
    "expert_left_right": "Expert-anchored left-right, 0 to 10",
}
_LEADING_CODES = 12


def write_reader(
    documents: pl.DataFrame, sentences: Iterable[pl.DataFrame], record: Mapping[str, Any], path: Path
) -> None:
    """`sentences` has one frame for each row of `documents`, in the same order."""
    rows = [
        {**row, "index": index, "notices": entry["notices"], "domains": _domains(row)}
        for index, (row, entry) in enumerate(zip(documents.to_dicts(), record["inputs"], strict=True))
    ]
    placed = sorted((row for row in rows if row["rile"] is not None), key=lambda row: row["rile"])
    ends = [abs(row.get(end) or 0) for row in placed for end in ("rile_low", "rile_high", "rile_calibrated")]
    peaks = {column: max((row[column] for row in placed), default=0) for column in SHARE_COLUMNS}
    leading = sorted(zip(CODES, SHARE_COLUMNS, strict=True), key=lambda pair: -peaks[pair[1]])[:_LEADING_CODES]
    render(
        "reader.html",
        path,
        documents=rows,
        placed=placed,
        extent=min(100, 20 * math.ceil(max([40, *ends]) / 20)),
        leading=leading,
        peak=max(peaks.values()) or 1,
        other_scales={name: label for name, label in _OTHER_SCALES.items() if documents[name].count()},
        names=NAMES,
        domains=DOMAINS,
        sides=dict(zip(CODES, map(int, SIDES), strict=True)),
        fields=_SENTENCE,
        sentences=(frame.select(_SENTENCE).with_columns(pl.selectors.float().round(3)).rows() for frame in sentences),
        record=record,
    )


def _domains(row: Mapping[str, Any]) -> dict[str, float]:
    pairs = list(zip(CODES, SHARE_COLUMNS, strict=True))
    return {domain: sum(row[column] or 0 for code, column in pairs if code[0] == domain) for domain in DOMAINS}
