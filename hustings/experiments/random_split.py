"""Tables 3 and 4 of the paper: 80% of the manifestos train, and 20% test."""

import polars as pl

from hustings.experiments import measures, published, tables
from hustings.experiments.study import Design, Study, random_split
from hustings.experiments.systems import SYSTEMS


def table3(study: Study) -> str:
    systems = study.setup.chosen([*published.TABLE_3, "TF-IDF, linear", "Sentence vectors, logistic", "Hustings"])
    figures = measures.micro_f1(_results(study, systems))
    return _save(study, "Table 3: micro-F1 of sentence codes", figures, systems, published.TABLE_3)


def table4(study: Study) -> str:
    systems = study.setup.chosen([*published.TABLE_4, "Hustings"])
    figures = measures.correlations(_results(study, systems), "rile_hand")
    return _save(study, "Table 4: correlation with hand-coded RILE", figures, systems, published.TABLE_4)


def _results(study: Study, systems: list[str]) -> pl.DataFrame:
    jobs = [
        ({"system": name, "run": run}, SYSTEMS[name], Design.of(*random_split(study.manifestos, run), run))
        for run in study.runs
        for name in systems
    ]
    # Like pretrained vectors, these have read the test manifestos' words, and none of their labels.
    return study.results(jobs, vocabulary_of=study.manifestos)


def _save(study: Study, title: str, figures: pl.DataFrame, systems: list[str], theirs: tables.Published) -> str:
    return study.save(
        figures,
        f"{title}. Random splits: {len(study.runs)}. The paper's figures are in brackets.",
        tables.table(figures, systems, theirs),
        tables.counts({"Corpus": study.manifestos}),
    )
