"""Networks as named half-precision tensors, for safetensors files."""

from collections.abc import Mapping
from pathlib import Path

from safetensors import safe_open
from safetensors.torch import save
from torch import Tensor

from hustings.files.write import write_bytes
from hustings.model.network import Network, Sizes
from hustings.model.readers.base import Reader
from hustings.model.readers.tuned import TunedReader
from hustings.model.readers.words import WordReader


def to_tensors(network: Network, prefix: str = "") -> dict[str, Tensor]:
    return {
        f"{prefix}{name}": tensor.half() if tensor.is_floating_point() else tensor
        for name, tensor in network.state_dict().items()
    }


def from_tensors(tensors: Mapping[str, Tensor], sizes: Sizes, prefix: str = "") -> Network:
    reader: Reader | None = None
    if sizes.reader:
        reader = TunedReader(sizes.reader) if sizes.reader.layer == "tuned" else WordReader(sizes.reader)
    network = Network(sizes, reader=reader)
    network.load_state_dict({name: tensors[f"{prefix}{name}"] for name in network.state_dict()})
    return network.eval()


def save_network(network: Network, path: Path) -> None:
    write_bytes(save(to_tensors(network), metadata={"sizes": network.sizes.model_dump_json()}), path)


def load_network(path: Path) -> Network:
    with safe_open(path, "pt") as file:
        return from_tensors(file.get_tensors(), Sizes.model_validate_json(file.metadata()["sizes"]))
