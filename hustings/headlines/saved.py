"""Save and load a headline model: adapter.json and adapter.safetensors. It holds no text."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from hustings.errors import HustingsError
from hustings.files.write import write_bytes, write_json
from hustings.headlines.settings import Design, View
from hustings.settings import Record

FORMAT = 1
SHIPPED = Path(__file__).resolve().parent.parent / "weights" / "headlines"
_DESCRIPTION, _WEIGHTS = "adapter.json", "adapter.safetensors"
_SHIPPED_NOTICE = (
    "This model learned from one election, Argentina's of 2019, in Spanish. "
    "For another country, period or language, check a sample by hand."
)


class Description(Record):
    design: Design
    headlines: int
    pairs: int
    """Both count what it was trained on."""
    invented: bool


@dataclass(frozen=True)
class Model:
    description: Description
    weights: dict[View, dict[str, np.ndarray]]
    revision: str = ""
    """A hash of its files, once it has been loaded from them."""
    notice: str = ""


def holds_model(folder: Path) -> bool:
    return (folder / _DESCRIPTION).is_file()


def save_model(model: Model, folder: Path) -> None:
    tensors = {f"{view}/{name}": tensor for view, weights in model.weights.items() for name, tensor in weights.items()}
    write_bytes(save(tensors), folder / _WEIGHTS)
    write_json({"format": FORMAT, **model.description.model_dump()}, folder / _DESCRIPTION)


def load_model(folder: Path | None) -> Model:
    """None is the shipped one."""
    source = folder or SHIPPED
    if not holds_model(source):
        raise HustingsError(
            f"{source} is no headline model: it has no {_DESCRIPTION}. Give a workspace's outputs/headlines/model."
        )
    try:
        described, stored = ((source / name).read_bytes() for name in (_DESCRIPTION, _WEIGHTS))
        values = json.loads(described)
        if (version := values.pop("format")) > FORMAT:
            raise HustingsError(f"The model {source} has format {version}, from a newer Hustings. Upgrade to use it.")
        description, tensors = Description.model_validate(values), load(stored)
        weights = {
            view: {name.removeprefix(f"{view}/"): tensors[name] for name in tensors if name.startswith(f"{view}/")}
            for view in description.design.views
        }
        if not all({"head.weight", "head.bias"} <= network.keys() for network in weights.values()):
            raise ValueError(f"{_WEIGHTS} lacks a network that {_DESCRIPTION} names")
    except (ValueError, KeyError, TypeError, AttributeError, OSError, SafetensorError) as error:
        raise HustingsError(f"The model {source} is damaged or incomplete: {str(error).splitlines()[0]}") from error
    notice = _notice(description) if folder else _SHIPPED_NOTICE
    return Model(description, weights, hashlib.sha256(described + stored).hexdigest(), notice)


def _notice(description: Description) -> str:
    if description.invented:
        return "This model learned from invented headlines. Do not cite its results."
    return f"This model learned from {description.headlines:,} labelled headlines."
