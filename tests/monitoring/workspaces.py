"""Small invented workspaces, made without running the pipeline."""

import json
from datetime import UTC, date, datetime, timedelta

import polars as pl

from hustings.workspace.publish import FOLDERS, shelve, show
from hustings.workspace.records import RunRecord, StageRecord
from schemas import evaluate, score

# Each of these would show differently if it were read as Markdown, HTML or a regular expression.
PARTY = "**Bold** <i>Party</i> :red[now] $x$"
SENTENCE = 'Cut (all) taxes.* <img src="/nowhere.png"> ![x](/nowhere.png)'
FILE = "texts/_draft_ <b>2</b>.csv"

_MANIFESTOS = [
    # id, split, party, year, language, hand-coded RILE, RILE from the text
    ("a_2010", "train", PARTY, 2010, "en", -20.0, -18.0),
    ("b_2010", "train", "Plain Party", 2010, "en", 30.0, 25.0),
    ("a_2018", "test", PARTY, 2018, "en", -10.0, -12.0),
    ("b_2024", "new", "Plain Party", 2024, "de", None, 40.0),
]
_UNITS = [
    # id, text, hand code, predicted code, probability
    ("a_2010", "Build more homes.", "504", "504", 0.95),
    ("a_2010", "Keep the peace.", "106", "106", 0.95),
    ("b_2010", "Free the markets.", "401", "401", 0.95),
    ("b_2010", "Cut all taxes now.", "401", "401", 0.95),
    ("a_2018", SENTENCE, "401", "402", 0.55),
    ("a_2018", "Open the markets.", "401", "401", 0.95),
    ("a_2018", "Raise the pensions.", "504", "504", 0.95),
    ("b_2024", "Ärzte für jedes Dorf, und eine Apotheke dazu.", None, "504", 0.35),
    ("b_2024", "Mehr Wachen.", None, "605", 0.95),
]


def positions(shift=0.0):
    """`shift` moves b_2024."""
    rows = []
    for name, split, party, year, language, hand, text in _MANIFESTOS:
        calibrated = text + 2 + shift * (name == "b_2024")
        rows.append(
            {
                "manifesto_id": name,
                "split": split,
                "party": name[0],
                "party_name": party,
                "country": "Alderland",
                "election": f"Alderland {year}-05",
                "election_date": date(year, 5, 1),
                "language": language,
                "language_trained": language == "en",
                "units": sum(unit[0] == name for unit in _UNITS),
                "rile_hand": hand,
                "rile_text": text,
                "rile_text_low": text - 9,
                "rile_text_high": text + 9,
                "rile_calibrated": calibrated,
                "rile_low": calibrated - 8,
                "rile_high": calibrated + 8,
                "model": "release",
                "model_version": "0123456789ab",
                "seen_by_model": False,
            }
        )
    return pl.DataFrame(rows, score.ALL_POSITIONS.schema)


def sentences():
    splits = {name: split for name, split, *_ in _MANIFESTOS}
    names = ("manifesto_id", "text", "cmp_code", "predicted_code", "probability")
    rows = [
        {**dict(zip(names, unit, strict=True)), "position": place, "split": splits[unit[0]], "scored": True}
        for place, unit in enumerate(_UNITS)
    ]
    return pl.DataFrame(rows, score.ALL_SENTENCES.schema)


def make(path):
    path.mkdir(exist_ok=True)
    (path / "workspace.json").write_text('{"format": 1}')
    (path / "dvc.yaml").write_text("stages: {}")
    return path


def publish(workspace, shift=0.0, accuracy=0.5, old=False, invented=True):
    """Returns the name of the results. `old` gives the form that the first release wrote."""
    draft = workspace / "work" / f"{shift} {accuracy} {old}"
    for folder in FOLDERS:
        (draft / folder).mkdir(parents=True)
    dropped = ["model", "model_version", "seen_by_model"] * old
    positions(shift).drop(dropped).write_parquet(draft / "outputs/positions.parquet")
    sentences().drop(dropped).write_parquet(draft / "outputs/sentences.parquet")
    pl.DataFrame({"file": [FILE], "reason": ["is empty."]}).write_csv(draft / "outputs/skipped.csv")
    headline = {"Accuracy": {"value": accuracy, "low": accuracy - 0.1, "high": accuracy + 0.1, "n": 3}}
    (draft / "reports/metrics.json").write_text(json.dumps({"invented": invented, "headline": headline}))
    (draft / "reports/index.html").write_text("<h1>The report</h1>")
    if not old:
        effects = pl.DataFrame([("b_2024", "temporal", 2.0)], score.ALL_EFFECTS.schema, orient="row")
        effects.write_parquet(draft / "outputs/rule_effects.parquet")
        codes = pl.DataFrame([("401", 2, 1, 1.0, 0.5, 2 / 3)], evaluate.CODES.schema, orient="row")
        codes.write_parquet(draft / "reports/codes.parquet")
    folder = shelve(workspace, {name: draft / name for name in FOLDERS})
    show(workspace, folder)
    return folder.name


def record(workspace, day, status, **fields):
    started = datetime(2025, 3, day, 6, tzinfo=UTC)
    stages = [StageRecord(name="ingest", status="running" if status == "running" else "ran", seconds=3)]
    finished = None if status == "running" else started + timedelta(seconds=70)
    values = {"kind": "manual", "stages": stages, "finished": finished, **fields}
    made = RunRecord(id=f"{started:%Y%m%d-%H%M%S}-000", status=status, started=started, **values)
    made.save(workspace)
    return made
