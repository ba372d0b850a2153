"""The type and range of the headline settings. Values and their meaning stand in params.yaml alone."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt, model_validator

from hustings.settings import Record

View = Literal["unaware", "aware", "marked", "masked"]
VIEWS: tuple[View, ...] = get_args(View)
Name = Annotated[str, Field(pattern=r"\S")]


class Design(Record):
    """What it takes to build a model's networks again, and to put a headline before them."""

    encoder: Name
    max_tokens: Annotated[int, Field(ge=16)]
    views: Annotated[tuple[View, ...], Field(min_length=1)]
    stand_ins: tuple[Name, Name]
    layers: PositiveInt
    pooling: Literal["target", "first"]

    @model_validator(mode="after")
    def _distinct(self) -> Self:
        if len(set(self.views)) < len(self.views):
            raise ValueError("views names one twice")
        return self


class HeadlineSettings(Design):
    frozen_layers: NonNegativeInt
    rank: NonNegativeInt
    dropout: Annotated[float, Field(ge=0, lt=1)]
    epochs: PositiveInt
    batch_size: PositiveInt
    learning_rate: PositiveFloat
    soft_labels: bool
    precision: Literal["auto", "bfloat16", "float32"]
    validation: Annotated[float, Field(gt=0, le=0.4)]
    test: Annotated[float, Field(gt=0, le=0.4)]
    seed: NonNegativeInt

    @model_validator(mode="after")
    def _something_to_tune(self) -> Self:
        if self.frozen_layers >= self.layers:
            raise ValueError("frozen_layers has to be below layers")
        return self
