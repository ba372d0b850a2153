"""Save and load a model folder: model.json and model.safetensors."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

import torch
from pydantic import PositiveFloat, PositiveInt
from safetensors import SafetensorError
from safetensors.torch import load_file, save

from hustings.errors import HustingsError
from hustings.files.write import replacing, write_json
from hustings.model.network import Network, Sizes
from hustings.model.storage import from_tensors, to_tensors
from hustings.scaling.placement import Placement
from hustings.settings import EncoderIdentity, Record
from hustings.text.splitter import Splitter

FORMAT = 1
SHIPPED = Path(__file__).resolve().parent.parent / "weights" / "manifesto"
_DESCRIPTION, _WEIGHTS = "model.json", "model.safetensors"


class TrainingData(Record):
    manifestos: int
    coded_manifestos: int
    coded_units: dict[str, int]
    """By language."""
    first_year: int
    last_year: int
    invented: bool
    citations: list[str]


class Description(Record):
    encoder: EncoderIdentity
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


def save_model(model: Model, folder: Path) -> None:
    tensors = {"splitter": torch.from_numpy(model.splitter.weights)}
    for index, network in enumerate(model.networks):
        tensors |= to_tensors(network, f"network{index}.")
    with replacing(folder / _WEIGHTS) as draft:
        draft.write_bytes(save(tensors))
    write_json({"format": FORMAT, **model.description.model_dump()}, folder / _DESCRIPTION)


def load_model(folder: Path) -> Model:
    if not (folder / _DESCRIPTION).is_file():
        raise HustingsError(
            f"{folder} is no model: it has no {_DESCRIPTION}. Give a workspace's release or outputs/model."
        )
    try:
        stored = json.loads((folder / _DESCRIPTION).read_bytes())
        if (version := stored.pop("format")) > FORMAT:
            raise HustingsError(f"The model {folder} has format {version}, from a newer Hustings. Upgrade to use it.")
        description = Description.model_validate(stored)
        tensors = load_file(folder / _WEIGHTS)
        networks = [
            from_tensors(tensors, description.sizes, f"network{index}.") for index in range(description.networks)
        ]
        return Model(description, networks, Splitter(tensors["splitter"].numpy()))
    except (ValueError, KeyError, TypeError, AttributeError, RuntimeError, OSError, SafetensorError) as error:
        raise HustingsError(f"The model {folder} is damaged or incomplete: {str(error).splitlines()[0]}") from error


def model_revision(folder: Path) -> str:
    """A hash of the files that decide the model's results."""
    return hashlib.sha256(b"".join((folder / name).read_bytes() for name in (_DESCRIPTION, _WEIGHTS))).hexdigest()
