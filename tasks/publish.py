"""Gather what readers see and, if it passes the gate, swap it into place in one step."""

import os
import shutil
from dataclasses import replace
from pathlib import Path

import polars as pl

from hustings.errors import HustingsError
from hustings.evaluation.gate import HEADLINE_CHECKS, RELEASE_CHECKS, Quality, objections
from hustings.files.paths import document_id
from hustings.files.write import write_csv
from hustings.params import Settings
from hustings.saved.revision import model_revision
from hustings.workspace.layout import ACCEPT_VARIABLE, CURRENT, LAST_MADE
from hustings.workspace.publish import FOLDERS, shelve, show
from hustings.workspace.versions import store, versions
from schemas import evaluate, files, headlines, ingest, link, score
from tasks.stage import start

_DRAFT = Path("work/.publish")
_COPIES = {
    "outputs/sentences.parquet": score.ALL_SENTENCES.file,
    "outputs/positions.parquet": score.ALL_POSITIONS.file,
    "outputs/rule_effects.parquet": score.ALL_EFFECTS.file,
    "outputs/context/parties.parquet": ingest.PARTIES.file,
    "outputs/context/coalitions.parquet": link.COALITIONS.file,
    "outputs/context/history.parquet": score.ALL_HISTORY.file,
    "outputs/context/calibration.json": files.CALIBRATION,
    f"outputs/{RELEASE_CHECKS}": score.RELEASE_CHECKS.file,
    "reports/codes.parquet": evaluate.CODES.file,
    "reports/metrics.json": files.METRICS,
    "reports/index.html": files.REPORT,
}
_MODELS = {"model": files.MODEL, "release": files.RELEASE}


def run(settings: Settings) -> None:
    _gather()
    if CURRENT.exists() and not os.environ.get(ACCEPT_VARIABLE):
        skipped = {document_id(file): reason for file, reason in ingest.SKIPPED.read().rows()}
        old, new = Quality.read(CURRENT / "outputs"), replace(Quality.read(_DRAFT / "outputs"), skipped=skipped)
        if found := list(objections(old, new, settings.gate)):
            advice = "If that is intended, publish with `hustings run --accept`."
            raise HustingsError("\n  ".join(["The results do not pass the quality gate.", *found]) + f"\n{advice}")
    published = shelve(Path(), {folder: _DRAFT / folder for folder in FOLDERS})
    store(published, {**versions(), **{name: model_revision(folder)[:12] for name, folder in _MODELS.items()}})
    LAST_MADE.write_text(published.name, encoding="utf-8")
    show(Path(), published)
    shutil.rmtree(_DRAFT)
    print(f"Published run {published.name}.")


def _gather() -> None:
    shutil.rmtree(_DRAFT, ignore_errors=True)
    for target, source in _COPIES.items():
        (_DRAFT / target).parent.mkdir(parents=True, exist_ok=True)
        (_DRAFT / target).symlink_to(source.absolute())
    for name, folder in _MODELS.items():
        shutil.copytree(folder, _DRAFT / "outputs" / name)
    write_csv(score.ALL_POSITIONS.read(), _DRAFT / "outputs/positions.csv")
    write_csv(pl.concat([ingest.SKIPPED.read(), headlines.SKIPPED.read()]), _DRAFT / "outputs/skipped.csv")
    _gather_headlines(_DRAFT / "outputs")


def _gather_headlines(outputs: Path) -> None:
    for contract in (headlines.SENTIMENT, headlines.TONE, headlines.FIGURES):
        if len(table := contract.read()):
            write_csv(table, outputs / "headlines" / f"{contract.file.stem}.csv")
            shutil.copy(contract.file, outputs / "headlines")
    if any(headlines.MODEL.iterdir()):
        shutil.copytree(headlines.MODEL, outputs / "headlines/model")
        shutil.copy(headlines.TESTED.file, outputs / HEADLINE_CHECKS)


if __name__ == "__main__":
    start(run)
