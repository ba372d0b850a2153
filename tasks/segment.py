"""Cut raw texts into units. Hand-made units stay as they are."""

import numpy as np
import polars as pl
from tqdm import tqdm

from hustings.settings import Settings
from hustings.text.segment import segment
from hustings.text.splitter import Splitter
from schemas import files, ingest
from schemas.units import UNITS
from tasks.stage import start


def run(_: Settings) -> None:
    splitter = Splitter(np.load(files.SPLITTER))
    texts = ingest.TEXTS.read().join(ingest.MANIFESTOS.read(), on="manifesto_id", validate="1:1")
    cut = [
        segment(text, language, splitter).with_columns(manifesto_id=pl.lit(name))
        for name, text, language in tqdm(texts["manifesto_id", "text", "language"].rows(), desc="Segmenting", delay=5)
    ]
    units = UNITS.write(pl.concat([UNITS.schema.to_frame(), ingest.HAND_UNITS.read(), *cut], how="diagonal"))
    print(f"{len(units):,} units, {units['start'].count():,} of them cut from raw text.")


if __name__ == "__main__":
    start(run)
