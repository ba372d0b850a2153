"""Gather what readers see, and swap it into place in one step."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from hustings.files.write import write_csv
from hustings.settings import Settings
from hustings.workspace.publish import publish
from schemas import calibrate, files, ingest, link
from schemas.predict import SENTENCES
from tasks.stage import start

_COPIES = {
    "outputs/sentences.parquet": SENTENCES.file,
    "outputs/positions.parquet": calibrate.POSITIONS.file,
    "outputs/context/parties.parquet": ingest.PARTIES.file,
    "outputs/context/coalitions.parquet": link.COALITIONS.file,
    "outputs/context/history.parquet": calibrate.HISTORY.file,
    "outputs/context/calibration.json": files.CALIBRATION,
    "reports/metrics.json": files.METRICS,
    "reports/index.html": files.REPORT,
}


def run(_: Settings) -> None:
    with TemporaryDirectory(dir="work", prefix=".publish-") as name:
        draft = Path(name)
        for target, source in _COPIES.items():
            (draft / target).parent.mkdir(parents=True, exist_ok=True)
            (draft / target).symlink_to(source.absolute())
        shutil.copytree(files.MODEL, draft / "outputs/model")
        write_csv(calibrate.POSITIONS.read(), draft / "outputs/positions.csv")
        write_csv(ingest.SKIPPED.read(), draft / "outputs/skipped.csv")
        published = publish(Path.cwd(), {folder: draft / folder for folder in ("outputs", "reports")})
    print(f"Published run {published.name}.")


if __name__ == "__main__":
    start(run)
