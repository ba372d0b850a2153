"""The type and range of every setting. Values and their meaning stand in params.yaml alone."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    model_validator,
)

Precision = Literal["auto", "int8", "float16", "float32"]
Share = Annotated[float, Field(ge=0, le=1)]
RileSource = Literal["sentences", "document"]
Family = Literal[
    "national", "national_transitive", "european", "european_transitive", "similarity", "ratio", "temporal"
]


class Record(BaseModel):
    """Checked, immutable, and stored as JSON or YAML."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class CorpusSettings(Record):
    countries: list[str]


class BoundarySettings(Record):
    regularisation: PositiveFloat


class EncodeSettings(Record):
    model: Annotated[str, Field(min_length=1)]
    precision: Precision
    max_tokens: Annotated[int, Field(ge=8)]
    merge_tokens: bool | Literal["auto"] = False


class EncoderIdentity(EncodeSettings):
    """The encoder that made a set of vectors, with `auto` and the revision settled."""

    revision: str
    merge_tokens: bool = False

    def on_any_device(self) -> EncodeSettings:
        """int8 and float16 vectors agree closely, so a model that learned from one can read the other."""
        precision: Precision = "float32" if self.precision == "float32" else "auto"
        return EncodeSettings(**self.model_dump(exclude={"revision", "precision"}), precision=precision)


class PeriodSettings(Record):
    test_start: date
    test_end: date

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.test_end < self.test_start:
            raise ValueError("test_end comes before test_start")
        return self


class SplitSettings(Record):
    folds: Annotated[int, Field(ge=2)]
    near_duplicate: Annotated[float, Field(gt=0, le=1)]
    seed: NonNegativeInt


class AlignSettings(Record):
    dimensions: PositiveInt
    training_words: PositiveInt
    min_count: PositiveInt
    max_words: PositiveInt
    seed: NonNegativeInt


class TrainSettings(Record):
    alpha: Share
    beta: NonNegativeFloat
    gamma: NonNegativeFloat
    projection: NonNegativeInt
    context: NonNegativeInt
    top: NonNegativeInt
    dropout: Annotated[float, Field(ge=0, lt=1)]
    window: PositiveInt
    epochs: PositiveInt
    min_steps: PositiveInt
    learning_rate: PositiveFloat
    weight_decay: NonNegativeFloat
    rare_boost: NonNegativeFloat
    seed: NonNegativeInt


class UnitEncoderSettings(Record):
    kind: Literal["frozen", "tuned", "words"]
    depth: PositiveInt | None
    layers: PositiveInt
    rank: PositiveInt
    tuned_learning_rate: PositiveFloat
    tuned_epochs: PositiveInt
    hidden: PositiveInt
    words_learning_rate: NonNegativeFloat


class ScaleSettings(Record):
    rile_from: RileSource


class PredictSettings(Record):
    average_folds: bool


class ReleaseSettings(Record):
    networks: PositiveInt


class CalibrateSettings(Record):
    # Calibrations that were published without this field used our rules.
    rules: Literal["hustings", "literal"] = "hustings"
    families: list[Family]
    weights: dict[Family, NonNegativeFloat]
    recent_years: PositiveFloat
    previous_years: PositiveFloat
    neighbours: PositiveInt
    slack: NonNegativeFloat
    reach: PositiveFloat


class EvaluateSettings(Record):
    bootstrap: Annotated[int, Field(ge=20)]
    seed: NonNegativeInt


class GateSettings(Record):
    accuracy: Share
    rile_error: NonNegativeFloat
    lost_units: Share
    headlines: Share


class ScheduleSettings(Record):
    cron: str
    timezone: str
    port: Annotated[int, Field(ge=1, le=65535)]


class WorkerSettings(Record):
    processes: PositiveInt | None
    ray: str | None


class PaperSettings(Record):
    countries: list[str]
    period: PeriodSettings
    train: TrainSettings


class SweepSettings(Record):
    units: Literal["transformer", "average", "lstm"]
    projection: PositiveInt
    context: NonNegativeInt
    epochs: PositiveInt
    min_steps: PositiveInt
