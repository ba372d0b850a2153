"""The pipeline's report."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from hustings.reporting import charts
from hustings.reporting.families import FAMILIES
from hustings.reporting.pages import render

# In the order in which rows and columns appear.
_LABELS = {
    "unseen": "Sentences not seen in training",
    "all": "All sentences",
    "main": "Test manifestos",
    "with_repeats": "With those that repeat a training one",
    "coded": "Coded manifestos",
    "raw_text": "Raw text",
    "uncoded_languages": "Languages with no coded training data",
    "unseen_parties": "Parties not seen in training",
    "with_previous": "Those with a previous score",
    "other_questions": "Against lrecon, galtan and eu_position",
    "rile": "Against hand-coded RILE",
    "experts": "Against experts",
    "parties_left_out": "Each party left out of the fit",
    "lrgen_with_previous": "Left-right, parties with a previous score",
    "lrecon_with_previous": "Economic, the same",
    "galtan_with_previous": "Social, the same",
    "eu_position_with_previous": "EU, the same",
    "hustings": "Hustings",
    "baseline": "Averaged embeddings",
    "rules": "Däubler's rules",
    "rules_and_splitter": "Rules and learned splits",
    "rile_text": "RILE from the text alone",
    **{family: f"Prior + {name}" for family, name in FAMILIES.items()},
    "rile_calibrated": "RILE, calibrated",
    "calibrated_less_text": "Difference, calibrated less text",
    "left_right": "Left-right scale",
    "economic": "Economic scale",
    "social": "Social scale",
    "eu": "EU scale",
    "expert_left_right": "Expert-anchored left-right",
    "expert_economic": "Expert-anchored economic",
    "expert_social": "Expert-anchored social",
    "expert_eu": "Expert-anchored EU",
    "rile_hand": "Reference: hand-coded RILE",
    "previous_rile": "Reference: the party's previous hand-coded RILE, from any period",
    "previous_expert": "Reference: the party's previous expert score",
    "no_change": "Reference: no change",
    "accuracy": "Accuracy",
    "top3": "Top 3",
    "macro_f1": "Macro-F1",
    "calibration_error": "Calibration error",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "r": "r",
    "rho": "rho",
    "mean_error": "Mean error",
    "coverage": "Coverage",
    "width": "Width",
    "pairs_in_order": "Pairs in order",
}
_ORDER = {name: index for index, name in enumerate(_LABELS)}


def write_report(tables: Mapping[str, pl.DataFrame], facts: Mapping[str, Any], path: Path) -> None:
    figures, test = tables["figures"], tables["positions"].filter(split="test")
    drawn = {}
    if test["rile_hand"].count():
        drawn["positions"] = charts.positions_chart(test)
    if len(tables["codes"]):
        drawn |= {"languages": charts.languages_chart(figures), "codes": charts.codes_chart(tables["codes"])}
    render("evaluation.html", path, tables=tables, charts=drawn, section=partial(_section, figures), **facts)


def _section(figures: pl.DataFrame, name: str) -> dict[str, Any]:
    """One section of the figures, with a row for each subset and system and a column for each metric."""
    chosen = figures.filter(section=name)
    metrics = sorted(chosen["metric"].unique(), key=_place)
    groups = chosen.partition_by("subset", "system", as_dict=True)
    rows = []
    for (subset, system), group in sorted(groups.items(), key=lambda item: tuple(map(_place, item[0]))):
        cells = {row["metric"]: row for row in group.to_dicts()}
        labels = {"subset": _LABELS.get(subset, subset), "system": _LABELS.get(system, system)}
        rows.append({**labels, "n": group["n"][0], "cells": [cells.get(metric) for metric in metrics]})
    return {"metrics": [_LABELS[metric] for metric in metrics], "rows": rows}


def _place(name: str) -> tuple[int, str]:
    return _ORDER.get(name, len(_ORDER)), name
