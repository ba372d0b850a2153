"""Cut raw texts into units. Hand-made units stay as they are."""

from hustings.params import Settings
from hustings.text.segment import all_units
from hustings.text.splitter import Splitter
from schemas import files, ingest
from schemas.units import UNITS
from tasks.stage import start


def run(_: Settings) -> None:
    splitter = Splitter.load(files.SPLITTER)
    texts = ingest.TEXTS.read().join(ingest.MANIFESTOS.read(), on="manifesto_id", validate="1:1")
    units = UNITS.write(all_units(ingest.HAND_UNITS.read(), texts, splitter))
    print(f"{len(units):,} units, {units['start'].count():,} of them cut from raw text.")


if __name__ == "__main__":
    start(run)
