"""Code and place one document at a time, so that memory does not grow with their number."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from hustings.analysis.reading import Reading
from hustings.encoding.encoder import Encoder
from hustings.errors import HustingsError
from hustings.model.coding import RANKS, SUMMARY, code_document
from hustings.saved.model import SHIPPED, load_model
from hustings.scheme.codes import NAMES
from hustings.scheme.scales import hand_rile

# Below this, the text's length alone leaves RILE uncertain by 15 points or more either way.
MIN_UNITS = 50


@dataclass(frozen=True)
class Result:
    sentences: pl.DataFrame
    document: pl.DataFrame
    """One row."""
    dropped: dict[str, int]


class Analyzer:
    def __init__(self, model: Path | None, use_cache: bool) -> None:
        self.folder = model or SHIPPED
        self.model = load_model(self.folder)
        trained_with = self.model.description.encoder
        self.encoder = Encoder(trained_with.on_any_device(), self.model.tuning)
        if self.encoder.identity.revision != trained_with.revision:
            raise HustingsError(
                f"The encoder {trained_with.model} has changed since the model {self.folder} was trained."
            )
        self._cache = self.encoder.shared_cache if use_cache else None

    def analyze(self, name: str, reading: Reading) -> Result:
        description = self.model.description
        units = reading.units.filter(pl.col("text") != "")
        encoded = self.encoder.encode(units["text"].to_list(), cache=self._cache)
        coding = code_document(
            self.model.networks, encoded.vectors, units["text"], reading.language, units["heading"].to_numpy()
        )
        coded = coding.units(description.temperature).with_columns(units["position"], truncated=encoded.truncated)
        sentences = reading.units.join(coded, on="position", how="left", maintain_order="left").select(
            pl.lit(name).alias("document"),
            "position",
            "page",
            "text",
            *(
                column
                for code, probability in RANKS
                for column in (code, pl.col(code).replace(NAMES).alias(code.replace("code", "name")), probability)
            ),
            "pull",
            pl.col("scored", "truncated").fill_null(False),
            "cmp_code",
        )
        summary = pl.DataFrame([coding.summary(description.temperature)], schema=SUMMARY).with_columns(
            raw_text=reading.raw_text,
            language=pl.lit(reading.language),
            language_trained=reading.language in description.data.coded_units,
        )
        hand = pl.col("cmp_code")
        row = sentences.select(
            document=pl.lit(name),
            language=pl.lit(reading.language),
            basis=pl.lit("text alone"),
            too_short=pl.col("scored").sum() < MIN_UNITS,
            truncated_units=pl.col("truncated").sum().cast(pl.Int64),
            hand_coded_units=hand.count().cast(pl.Int64),
            rile_hand=hand_rile(hand),
            agreement=(hand == pl.col("predicted_code")).mean(),
        )
        placed = description.placement.place(summary, coding.mean_vectors[None])
        return Result(
            sentences, row.hstack(summary["units", "language_trained", "right_ratio"]).hstack(placed), reading.dropped
        )
