"""Leave one language out: `python -m benchmarks.languages WORKSPACE`.

For each coded language, one network learns from the training period without any manifesto in it, and is scored on
that language's test manifestos. The workspace's own network for the whole training period stands beside it.
"""

import os
import sys
from typing import Any

import numpy as np
import polars as pl

from hustings.evaluation.protocol import evaluated_units
from hustings.model.coding import SUMMARY, code_document
from hustings.model.examples import Examples, spans
from hustings.model.network import Network
from hustings.model.storage import load_network
from hustings.model.training import train
from hustings.saved.model import load_model
from hustings.workspace.layout import PARAMS
from hustings.workspace.params import load_settings
from schemas import files
from schemas.calibrate import POSITIONS
from schemas.predict import SENTENCES
from schemas.units import TRAINING_MANIFESTOS, TRAINING_UNITS
from tasks.fan_out import fan_out


def score(network: Network, language: str, trained: bool) -> dict[str, Any]:
    description, vectors = load_model(files.MODEL).description, np.load(files.VECTORS, mmap_mode="r")
    units, positions = SENTENCES.read(), POSITIONS.read().with_columns(new_party=False)
    test = positions.filter("coded", ~pl.col("repeats_training"), split="test", language=language)
    test = test.join(spans(units), on="manifesto_id", maintain_order="left")
    rows = [slice(first, first + length) for first, length in test["first", "length"].rows()]
    codings = [code_document([network], vectors[part], units["text"][part], language) for part in rows]
    predicted = pl.concat(
        units[part]["manifesto_id", "position"].hstack(coding.units(1))
        for part, coding in zip(rows, codings, strict=True)
    )
    unseen = evaluated_units(units, positions).filter(~pl.col("seen")).join(predicted, on=["manifesto_id", "position"])
    summaries = pl.DataFrame([coding.summary(description.temperature) for coding in codings], SUMMARY)
    placed = description.placement.place(
        summaries.with_columns(raw_text=False, language=pl.lit(language), language_trained=trained),
        np.stack([one.mean_vectors for one in codings]),
    )
    return {
        "language": language,
        "in_training": trained,
        "sentences": len(unseen),
        "accuracy": (unseen["cmp_code"] == unseen["predicted_code_right"]).mean(),
        "manifestos": len(test),
        "mean_error": (placed["rile"] - test["rile_hand"]).abs().mean(),
        "coverage": test["rile_hand"].is_between(placed["rile_low"], placed["rile_high"]).mean(),
    }


def leave_out(language: str) -> list[dict[str, Any]]:
    vectors = np.load(files.TRAINING_VECTORS, mmap_mode="r")
    examples = Examples.of(TRAINING_MANIFESTOS.read(), TRAINING_UNITS.read(), vectors)
    without = train(
        examples.only(pl.col("language") != language), load_settings(PARAMS).train, label=f"Without {language}"
    )
    return [score(without, language, False), score(load_network(files.network(None)), language, True)]


def main() -> None:
    languages = POSITIONS.read().filter("coded", ~pl.col("repeats_training"), split="test")["language"].unique().sort()
    table = pl.DataFrame([row for rows in fan_out(leave_out, languages.to_list()) for row in rows])

    def mean(column: str, count: str) -> pl.Expr:
        return (pl.col(column) * pl.col(count)).sum() / pl.sum(count)

    overall = table.group_by("in_training").agg(
        pl.sum("sentences", "manifestos"),
        mean("accuracy", "sentences"),
        mean("mean_error", "manifestos"),
        mean("coverage", "manifestos"),
        language=pl.lit("all"),
    )
    with pl.Config(tbl_rows=-1, float_precision=3, tbl_formatting="MARKDOWN"):
        print(pl.concat([table, overall], how="diagonal"))


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    main()
