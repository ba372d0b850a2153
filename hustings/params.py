"""params.yaml as a whole. A stage depends on the sections that it reads, and not on this list of them."""

from typing import Any

from pydantic import ValidationError

from hustings import settings
from hustings.errors import HustingsError
from hustings.fetching.settings import FetchSettings
from hustings.headlines.settings import HeadlineSettings

_HINTS = {
    "missing": " After an upgrade, `hustings init .` adds the new ones.",
    "string_type": " Put text that looks like a number in quotes.",
    **dict.fromkeys(("date_from_datetime_inexact", "date_from_datetime_parsing"), " Write a date as YYYY-MM-DD."),
}


class Settings(settings.Record):
    fetch: FetchSettings
    corpus: settings.CorpusSettings
    period: settings.PeriodSettings
    boundaries: settings.BoundarySettings
    encode: settings.EncodeSettings
    split: settings.SplitSettings
    align: settings.AlignSettings
    baseline: settings.TrainSettings
    unit_encoder: settings.UnitEncoderSettings
    train: settings.TrainSettings
    predict: settings.PredictSettings
    scale: settings.ScaleSettings
    calibrate: settings.CalibrateSettings
    evaluate: settings.EvaluateSettings
    headlines: HeadlineSettings
    release: settings.ReleaseSettings
    gate: settings.GateSettings
    schedule: settings.ScheduleSettings
    workers: settings.WorkerSettings
    paper: settings.PaperSettings
    sweep: settings.SweepSettings


def parse_settings(values: Any) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        problems = "; ".join(f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}" for problem in error.errors())
        hint = "".join(dict.fromkeys(_HINTS.get(problem["type"], "") for problem in error.errors()))
        raise HustingsError(f"These settings in params.yaml are wrong: {problems}.{hint}") from error
