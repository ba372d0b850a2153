"""Finish the release model, score the arrivals with it, and join them to the study's results."""

from dataclasses import replace

import numpy as np
import polars as pl

from hustings.analysis.arrivals import repeated, score_arrivals
from hustings.calibration.newcomers import newcomers
from hustings.calibration.periods import rule_effects
from hustings.calibration.positions import Calibration, with_calibrated
from hustings.files.origin import Origin
from hustings.model.readers.tuned import TunedReader
from hustings.model.storage import load_network
from hustings.params import Settings
from hustings.saved.card import model_card
from hustings.saved.merging import merged
from hustings.saved.model import Model, load_model, save_model
from hustings.saved.provenance import training_data
from hustings.saved.revision import model_revision
from hustings.text.segment import all_units
from schemas import calibrate, files, ingest, score
from schemas.evaluate import FIGURES
from schemas.link import COALITIONS
from schemas.predict import SENTENCES
from tasks.stage import start


def run(settings: Settings) -> None:
    sentences, positions, effects = SENTENCES.read(), calibrate.POSITIONS.read(), calibrate.EFFECTS.read()
    release = _release(sentences)
    (files.RELEASE / "README.md").write_text(
        model_card(release.description, FIGURES.read(), settings.period), encoding="utf-8"
    )
    positions = positions.with_columns(
        model=pl.when(split="train").then(pl.lit("fold")).otherwise(pl.lit("chronological")),
        model_version=pl.lit(model_revision(files.MODEL)[:12]),
        seen_by_model="repeats_training",
    )
    history = calibrate.HISTORY.read()
    if len(arrivals := ingest.ARRIVALS.read()):
        new = _score(release, arrivals, sentences, positions, settings.split.near_duplicate)
        sentences, positions, effects = (
            pl.concat([old, more], how="diagonal")
            for old, more in zip((sentences, positions, effects), new, strict=True)
        )
        arrived = positions.filter(model="release").with_columns(rile="rile_calibrated").drop_nulls("rile")
        history = pl.concat([history, arrived.select(history.columns).join(history, on="manifesto_id", how="anti")])
    else:
        score.ARRIVAL_TOKENS.write_rows([])
    score.ALL_POSITIONS.write(positions)
    score.ALL_EFFECTS.write(effects)
    score.ALL_HISTORY.write(history)
    labels = positions.select("manifesto_id", "split", "model", "model_version", "seen_by_model")
    score.ALL_SENTENCES.write(sentences.drop("split").join(labels, on="manifesto_id", validate="m:1"))


def _release(units: pl.DataFrame) -> Model:
    """The refitted networks, with the chronological model's splitter, temperature and scales."""
    chronological, origin = load_model(files.MODEL), Origin.read(files.ORIGIN)
    networks = [load_network(path) for path in sorted(files.release_network(0).parent.glob("*.safetensors"))]
    data = training_data(ingest.MANIFESTOS.read(), units, origin, bool(chronological.description.placement.anchored))
    changes = {"sizes": networks[0].sizes, "networks": len(networks), "data": data}
    model = replace(chronological, description=chronological.description.model_copy(update=changes), networks=networks)
    if isinstance(reader := networks[0].reader, TunedReader):
        model = merged(model, reader, np.load(files.UNTUNING))
    save_model(model, files.RELEASE)
    return model


def _score(
    release: Model, arrivals: pl.DataFrame, known_units: pl.DataFrame, known: pl.DataFrame, near_duplicate: float
) -> tuple[pl.DataFrame, pl.DataFrame, pl.DataFrame]:
    texts = ingest.ARRIVAL_TEXTS.read().join(arrivals, on="manifesto_id")
    units = all_units(ingest.ARRIVAL_UNITS.read(), texts, release.splitter)
    scored = score_arrivals(release, arrivals, units)
    score.ARRIVAL_TOKENS.write(scored.sentences)
    print(f"Encoded {scored.encoded:,} new texts for the {len(scored.sentences):,} units of {len(arrivals)} arrivals.")

    calibration = Calibration.model_validate_json(files.CALIBRATION.read_bytes())
    problem = newcomers(scored.positions, calibrate.HISTORY.read(), COALITIONS.read(), calibration)
    solved = problem.solve(calibration.weights)
    effects = rule_effects(solved, problem.solve, calibration.weights).join(arrivals, on="manifesto_id", how="semi")

    twins = repeated(units, known_units, near_duplicate).join(known, left_on="other_id", right_on="manifesto_id")
    name = pl.col("manifesto_id")
    positions = with_calibrated(scored.positions, solved).with_columns(
        split=pl.lit("new"),
        repeats_training=name.is_in(twins.filter(split="train")["manifesto_id"].implode()),
        model=pl.lit("release"),
        model_version=pl.lit(model_revision(files.RELEASE)[:12]),
        seen_by_model=name.is_in(twins.drop_nulls("rile_hand")["manifesto_id"].implode()),
    )
    return scored.sentences, positions, effects


if __name__ == "__main__":
    start(run)
