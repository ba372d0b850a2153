"""Adjust positions with PSL."""

from hustings.calibration.periods import calibrate_corpus
from hustings.files.write import write_json
from hustings.params import Settings
from schemas import files
from schemas.calibrate import ABLATION, EFFECTS, HISTORY, POSITIONS, WEIGHTS
from schemas.ingest import DATASET
from schemas.link import COALITIONS
from schemas.scale import PLACED
from tasks.stage import start


def run(settings: Settings) -> None:
    documents = PLACED.read()
    found = calibrate_corpus(
        documents, DATASET.read(), COALITIONS.read(), settings.period.test_start, settings.calibrate
    )
    POSITIONS.write(found.positions)
    EFFECTS.write(found.effects)
    WEIGHTS.write(found.weights)
    ABLATION.write(found.ablation)
    HISTORY.write(found.history)
    write_json(found.calibration.model_dump(), files.CALIBRATION)
    print("Weights:", ", ".join(f"{family} {weight:g}" for family, weight in found.calibration.weights.items()))


if __name__ == "__main__":
    start(run)
