"""Figures 2 and 3 of the paper, on a small network (`sweep` in params.yaml)."""

import polars as pl

from hustings.experiments import measures, tables
from hustings.experiments.charts import line_chart
from hustings.experiments.networks import SENTENCES_ONLY, UNSTRUCTURED, Neural
from hustings.experiments.study import Design, Study, random_split

_VALUES = (0.1, 0.3, 0.5, 0.7, 0.9)
_PERCENTAGES = (10, 20, 40, 60, 80)
_F1, _R = "Micro-F1", "RILE r"


def figure2(study: Study) -> str:
    """Each weight is varied with the others as in the paper, on a validation part of the training manifestos."""
    jobs = []
    for run in study.runs:
        design = Design.of(*random_split(random_split(study.manifestos, run)[0], run), run)
        for weight, fixed in (("alpha", UNSTRUCTURED), ("gamma", {}), ("beta", {})):
            for value in _VALUES:
                system = Neural(study.setup.settings.sweep.units, "sweep", {**fixed, weight: value})
                jobs.append(({"panel": weight, "x": value, "run": run}, system, design))
    figures = (
        study.results(jobs, study.manifestos)
        .group_by("panel", "x", "run", maintain_order=True)
        .agg(measures.MICRO_F1.alias(_F1), pl.corr("rile", "rile_hand").alias(_R))
        .unpivot(index=["panel", "x", "run"], variable_name="column")
    )
    line_chart(figures.with_columns(row="column"), study.setup.out / "figure.png")
    return _save(study, "Figure 2: the weights of the losses", figures, pl.format("{} {}", "panel", "x"))


def figure3(study: Study) -> str:
    """A manifesto that loses its sentence codes keeps its RILE, which only Joint-struc can use."""
    units = study.setup.settings.sweep.units
    systems = {"Joint-sent": Neural(units, "sweep", SENTENCES_ONLY), "Joint-struc": Neural(units, "sweep")}
    jobs = []
    for run in study.runs:
        design = Design.of(*random_split(study.manifestos, run), run)
        for percentage in _PERCENTAGES:
            fewer = design.with_coded(round(len(design.coded) * percentage / _PERCENTAGES[-1]))
            jobs += [({"column": name, "x": percentage, "run": run}, system, fewer) for name, system in systems.items()]
    results = study.results(jobs, study.manifestos)
    figures = results.group_by("column", "x", "run", maintain_order=True).agg(value=measures.MICRO_F1)
    drawn = figures.with_columns(panel=pl.lit("Percentage of the coded manifestos that train"), row=pl.lit(_F1))
    line_chart(drawn, study.setup.out / "figure.png")
    return _save(study, "Figure 3: micro-F1 with fewer coded manifestos", figures, pl.format("{}%", "x"))


def _save(study: Study, title: str, figures: pl.DataFrame, label: pl.Expr) -> str:
    labelled = figures.with_columns(system=label)
    rows = labelled["system"].unique(maintain_order=True).to_list()
    caption = f"{title}. Random splits: {len(study.runs)}."
    return study.save(figures, caption, tables.table(labelled, rows, {}))
