"""Code and place manifestos that came after the study, with a finished model."""

from dataclasses import dataclass

import polars as pl

from hustings.encoding.encoder import Encoder
from hustings.model.stacking import stack
from hustings.saved.model import Model
from hustings.scaling.corpus import raw_texts
from hustings.splitting.repeats import overlaps


@dataclass(frozen=True)
class Scored:
    sentences: pl.DataFrame
    positions: pl.DataFrame
    """From the text alone."""
    encoded: int
    """How many of the texts were not in the vector cache."""


def score_arrivals(model: Model, manifestos: pl.DataFrame, units: pl.DataFrame) -> Scored:
    """`units` is sorted by manifesto and position."""
    description = model.description
    encoder = Encoder(description.encoder, model.tuning)
    encoded = encoder.encode(units["text"].to_list(), cache=encoder.shared_cache)
    stacked = stack(
        {None: model.networks}, units, encoded.vectors, manifestos.with_columns(fold=None), description.temperature
    )
    documents = (
        stacked.documents.join(manifestos, on="manifesto_id", validate="1:1", maintain_order="left")
        .join(raw_texts(units), on="manifesto_id", maintain_order="left")
        .with_columns(language_trained=pl.col("language").is_in(list(description.data.coded_units)))
    )
    placed = description.placement.place_manifestos(documents, stacked.mean_vectors)
    return Scored(
        stacked.units.with_columns(tokens=encoded.tokens, truncated=encoded.truncated), placed, encoded.computed
    )


def repeated(units: pl.DataFrame, earlier: pl.DataFrame, near_duplicate: float) -> pl.DataFrame:
    """`manifesto_id` and `other_id` of each manifesto in `units` that nearly repeats one in `earlier`."""
    pairs = overlaps(pl.concat(part["manifesto_id", "text"] for part in (units, earlier)))
    ours = units["manifesto_id"].unique().implode()
    return pairs.filter(
        pl.col("share") >= near_duplicate, pl.col("manifesto_id").is_in(ours), ~pl.col("other_id").is_in(ours)
    )
