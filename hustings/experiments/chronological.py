"""Tables 5 and 6 of the paper: earlier elections train, later ones test, and PSL calibrates."""

from collections.abc import Iterator, Sequence
from functools import partial

import polars as pl

from hustings.calibration.periods import Periods
from hustings.errors import HustingsError
from hustings.experiments import measures, published, tables
from hustings.experiments.classical import principal_component
from hustings.experiments.study import Design, Job, Study
from hustings.experiments.sweep import Trial
from hustings.experiments.systems import SYSTEMS
from hustings.scaling.line import Line
from hustings.scaling.waves import match_waves
from hustings.splitting.periods import splits

_STEPS = {
    "coal": ("national", "national_transitive", "european", "european_transitive"),
    "+ esim": ("similarity",),
    "+ ploc": ("ratio",),
    "+ temp": ("temporal",),
}
_RULES = {"Joint-struc": ("literal", "hustings"), "Hustings": ("hustings",)}


def table5(study: Study) -> str:
    manifestos, systems = _with_periods(study), study.setup.chosen([*published.TABLE_5, "Hustings"])
    figures = measures.micro_f1(_results(study, manifestos, systems))
    return _save(study, "Table 5: micro-F1 of sentence codes", manifestos, figures, systems, published.TABLE_5)


def table6(study: Study) -> str:
    manifestos, period = _with_periods(study), study.setup.settings.paper.period
    systems = study.setup.chosen(["CLS", *_RULES])
    networks = [system for system in systems if system in _RULES]
    results = _results(study, manifestos, systems, stacked=networks)
    results = results.join(manifestos.select("manifesto_id", "split"), on="manifesto_id", maintain_order="left")
    positions = [results.filter(split="test", system="CLS")]
    for run in study.runs:
        for system in networks:
            stacked = results.filter(system=system, run=run)
            test = stacked.filter(split="test")
            if system == "Joint-struc":
                component = pl.Series(principal_component(stacked.filter(split="train"), test)).fill_nan(None)
                positions.append(test.with_columns(rile=component, system=pl.lit("PCA")))
            positions += [test, *(_calibrated(study, stacked, rules) for rules in _RULES[system])]
    columns = ["system", "run", "manifesto_id", "rile"]
    scored = pl.concat((part.select(columns) for part in positions), how="vertical_relaxed")

    test = manifestos.filter(split="test")
    waves = study.sources.experts.filter(pl.col("wave").is_between(period.test_start.year, period.test_end.year))
    surveyed = match_waves(test, waves).drop_nulls("lrgen")
    figures = pl.concat(
        measures.correlations(scored.join(truth, on="manifesto_id", maintain_order="left"), column, prefix)
        for truth, column, prefix in ((test, "rile_hand", "RILE "), (surveyed, "lrgen", "CHES "))
    )
    title = f"Table 6: correlation with hand-coded RILE (n {test['rile_hand'].count()}) and experts (n {len(surveyed)})"
    return _save(
        study, title, manifestos, figures, list(scored["system"].unique(maintain_order=True)), published.TABLE_6
    )


def _with_periods(study: Study) -> pl.DataFrame:
    settings = study.setup.settings
    units = study.sources.corpus().units.join(study.manifestos, on="manifesto_id", how="semi")
    assigned = splits(study.manifestos, units, settings.paper.period, settings.split)
    if assigned.filter(split="test").is_empty():
        raise HustingsError("No manifesto lies between paper.period.test_start and paper.period.test_end.")
    return study.manifestos.join(assigned, on="manifesto_id").filter(pl.col("split") != "new")


def _results(study: Study, manifestos: pl.DataFrame, systems: list[str], stacked: Sequence[str] = ()) -> pl.DataFrame:
    """The systems in `stacked` also predict each fold of the training period from the others."""
    training, test = manifestos.filter(split="train"), manifestos.filter(split="test")

    def jobs() -> Iterator[Job]:
        for run in study.runs:
            for name in systems:
                yield {"system": name, "run": run}, SYSTEMS[name], Design.of(training, test, run)
            for name in stacked:
                for fold in training["fold"].unique().sort():
                    design = Design.of(training.filter(pl.col("fold") != fold), training.filter(fold=fold), run)
                    yield {"system": name, "run": run}, SYSTEMS[name], design

    return study.results(list(jobs()), vocabulary_of=training)


def _calibrated(study: Study, stacked: pl.DataFrame, rules: str) -> pl.DataFrame:
    settings, sources = study.setup.settings, study.sources
    rile = stacked["rile"].to_numpy()
    if rules == "hustings":
        known = stacked.filter(split="train").drop_nulls(["rile", "rile_hand"])
        rile = Line.fit(known["rile"].to_numpy(), known["rile_hand"].to_numpy())(rile).clip(-100, 100)
    documents = stacked.drop("rile").with_columns(rile_text=pl.Series(rile).fill_nan(None))
    calibrate = settings.calibrate.model_copy(update={"rules": rules})
    frames = documents, sources.dataset, sources.coalitions
    inputs = {
        "tables": [frame.write_csv() for frame in frames],
        "test_start": settings.paper.period.test_start,
        "calibrate": calibrate.model_dump(),
    }
    name = f"{stacked['system'][0]}, {'literal' if rules == 'literal' else 'our'} rules"
    periods = partial(Periods, *frames, settings.paper.period.test_start, calibrate)
    (result,) = study.setup.sweep.results([Trial(name, inputs, partial(_family_by_family, periods))])
    return result.with_columns(system=f"{name}: " + pl.col("step"), run=stacked["run"][0])


def _family_by_family(make_periods: partial[Periods]) -> pl.DataFrame:
    """Each family joins with the weight that it has in the full model."""
    periods = make_periods()
    weights, _ = periods.weights()
    used: dict[str, float] = {}
    rows = []
    for step, families in _STEPS.items():
        used |= {family: weights[family] for family in families if family in weights}
        rows += [(step, *position) for position in periods.later.solve(used).items()]
    return pl.DataFrame(rows, {"step": pl.String, "manifesto_id": pl.String, "rile": pl.Float64}, orient="row")


def _save(
    study: Study,
    title: str,
    manifestos: pl.DataFrame,
    figures: pl.DataFrame,
    systems: list[str],
    theirs: tables.Published,
) -> str:
    period = study.setup.settings.paper.period
    return study.save(
        figures,
        f"{title} from {period.test_start} to {period.test_end}. Seeds: {len(study.runs)}. "
        "The paper's figures are in brackets.",
        tables.table(figures, systems, theirs),
        tables.counts({"Training": manifestos.filter(split="train"), "Test": manifestos.filter(split="test")}),
    )
