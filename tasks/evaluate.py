"""Score the test period."""

import numpy as np
import polars as pl

from hustings.evaluation import experts, positions, protocol, sentences
from hustings.evaluation.bootstrap import Bootstrap
from hustings.evaluation.summary import nested
from hustings.files.origin import Origin
from hustings.files.write import write_csv, write_json
from hustings.params import Settings
from hustings.text.splitter import Splitter
from schemas import files
from schemas.calibrate import ABLATION, POSITIONS
from schemas.evaluate import CODES, FIGURES
from schemas.ingest import DATASET
from schemas.link import EXPERTS
from schemas.predict import BASELINE, CODING, SENTENCES
from tasks.stage import start


def run(settings: Settings) -> None:
    bootstrap, test_start = Bootstrap(settings.evaluate), settings.period.test_start
    documents = positions.with_previous(POSITIONS.read(), DATASET.read()).sort("manifesto_id")
    units, ablation, survey = SENTENCES.read(), ABLATION.read(), EXPERTS.read()
    ours = protocol.evaluated_units(units, documents)
    baseline = ours.drop(list(CODING)).join(BASELINE.read(), on=["manifesto_id", "position"], maintain_order="left")
    rows = [
        *sentences.sentence_metrics({"hustings": ours, "baseline": baseline}, bootstrap),
        *sentences.boundary_metrics(
            protocol.coded_documents(units, documents), Splitter.load(files.SPLITTER), bootstrap
        ),
        *positions.rile_metrics(documents, ablation, bootstrap),
        *experts.dimension_metrics(documents, units, bootstrap),
        *experts.expert_metrics(documents, survey, ablation, test_start, bootstrap),
        *experts.anchored_metrics(
            documents, np.load(files.MEAN_VECTORS), np.load(files.WHITENING), survey, test_start, bootstrap
        ),
    ]
    figures = FIGURES.write(pl.DataFrame(rows, FIGURES.schema))
    codes = CODES.write(sentences.code_figures(ours.filter(~pl.col("seen"))))
    write_json(Origin.read(files.ORIGIN).model_dump() | nested(figures), files.METRICS)
    test = documents.filter(split="test").select("manifesto_id", "rile_hand", "rile_text", "rile_calibrated")
    write_csv(test.drop_nulls(), files.PLOTS / "rile.csv")
    write_csv(codes, files.PLOTS / "codes.csv")


if __name__ == "__main__":
    start(run)
