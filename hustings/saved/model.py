"""Save and load a model folder: model.json and model.safetensors."""

import json
from dataclasses import dataclass
from pathlib import Path

import torch
from pydantic import PositiveFloat, PositiveInt
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from hustings.encoding.tuning import UNTUNED, Tuning
from hustings.errors import HustingsError
from hustings.files.write import write_bytes, write_json
from hustings.model.network import Network, Sizes
from hustings.model.storage import from_tensors, to_tensors
from hustings.saved.revision import DESCRIPTION, WEIGHTS
from hustings.scaling.placement import Placement
from hustings.settings import EncoderIdentity, Record
from hustings.text.splitter import Splitter, language_hashes

# Each format added fields, whose defaults describe a model of the formats before it.
FORMAT = 4
SHIPPED = Path(__file__).resolve().parent.parent / "weights" / "manifesto"


class TrainingData(Record):
    manifestos: int
    coded_manifestos: int
    coded_units: dict[str, int]
    """By language."""
    first_year: int
    last_year: int
    invented: bool
    citations: list[str]


class TuningShape(Record):
    depth: PositiveInt | None
    weights: list[str]
    """The names of those that change."""


class Description(Record):
    encoder: EncoderIdentity
    tuning: TuningShape | None = None
    sizes: Sizes
    networks: PositiveInt
    temperature: PositiveFloat
    placement: Placement
    data: TrainingData


@dataclass(frozen=True)
class Model:
    description: Description
    networks: list[Network]
    splitter: Splitter
    tuning: Tuning = UNTUNED


def save_model(model: Model, folder: Path) -> None:
    tensors = {name: torch.from_numpy(array) for name, array in model.splitter.arrays().items()}
    for index, network in enumerate(model.networks):
        tensors |= to_tensors(network, f"network{index}.")
    for name, (up, down) in model.tuning.factors.items():
        tensors |= {f"tuning.{name}.up": torch.from_numpy(up), f"tuning.{name}.down": torch.from_numpy(down)}
    write_bytes(save(tensors), folder / WEIGHTS)
    write_json({"format": FORMAT, **model.description.model_dump()}, folder / DESCRIPTION)


def load_model(folder: Path) -> Model:
    if not (folder / DESCRIPTION).is_file():
        raise HustingsError(
            f"{folder} is no model: it has no {DESCRIPTION}. Give a workspace's release or outputs/model."
        )
    try:
        stored = json.loads((folder / DESCRIPTION).read_bytes())
        if (version := stored.pop("format")) > FORMAT:
            raise HustingsError(f"The model {folder} has format {version}, from a newer Hustings. Upgrade to use it.")
        description = Description.model_validate(stored)
        tensors = load_file(folder / WEIGHTS)
        networks = [
            from_tensors(tensors, description.sizes, f"network{index}.") for index in range(description.networks)
        ]
        return Model(description, networks, _splitter(description, tensors), _tuning(description, tensors))
    except (ValueError, KeyError, TypeError, AttributeError, RuntimeError, OSError, SafetensorError) as error:
        raise HustingsError(f"The model {folder} is damaged or incomplete: {str(error).splitlines()[0]}") from error


def _splitter(description: Description, tensors: dict[str, torch.Tensor]) -> Splitter:
    arrays = {name: tensor.numpy() for name, tensor in tensors.items()}
    # Formats before 4 do not say which languages the splitter has learned.
    return Splitter.of({"splitter.languages": language_hashes(description.data.coded_units)} | arrays)


def _tuning(description: Description, tensors: dict[str, torch.Tensor]) -> Tuning:
    if (shape := description.tuning) is None:
        return UNTUNED
    return Tuning(
        shape.depth,
        {
            name: (tensors[f"tuning.{name}.up"].numpy(), tensors[f"tuning.{name}.down"].numpy())
            for name in shape.weights
        },
    )
