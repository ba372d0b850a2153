"""Cut raw texts into units. Hand-made units stay as they are."""

import polars as pl

from hustings.params import Settings
from hustings.text.segment import segment_all
from hustings.text.splitter import Splitter
from schemas import files, ingest
from schemas.units import UNITS
from tasks.stage import start


def run(_: Settings) -> None:
    splitter = Splitter.load(files.SPLITTER)
    texts = ingest.TEXTS.read().join(ingest.MANIFESTOS.read(), on="manifesto_id", validate="1:1")
    cut = segment_all(texts, splitter)
    units = UNITS.write(pl.concat([UNITS.schema.to_frame(), ingest.HAND_UNITS.read(), *cut], how="diagonal"))
    print(f"{len(units):,} units, {units['start'].count():,} of them cut from raw text.")


if __name__ == "__main__":
    start(run)
