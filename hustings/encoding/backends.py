"""Run batches of token ids through the pooled transformer."""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from importlib.metadata import version
from itertools import batched
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from filelock import FileLock
from tokenizers import Tokenizer

from hustings.settings import Precision

if TYPE_CHECKING:
    from torch.nn import Module

Backend = Callable[[list[np.ndarray]], list[np.ndarray]]

BATCH_TOKENS = {"int8": 640, "float32": 2048, "float16": 16384}
_OPENVINO_OPTIONS = {
    # One batch a core is faster than sharing each batch.
    "PERFORMANCE_HINT": "THROUGHPUT",
    # The steps between int8 layers are then alike on all CPUs.
    "INFERENCE_PRECISION_HINT": "f32",
    "ENABLE_CPU_PINNING": False,
    # Kernels are kept for each shape of batch. At the default of 5,000 they grow to several GB.
    "CPU_RUNTIME_CACHE_CAPACITY": "64",
}


def choose_precision(precision: Precision) -> Precision:
    """Settle `auto`: float16 where there is a CUDA device, otherwise int8."""
    if precision != "auto":
        return precision
    if version("torch").endswith("+cpu"):
        return "int8"
    import torch

    return "float16" if torch.cuda.is_available() else "int8"


def lacks_int8_instructions() -> bool:
    import torch

    has = torch.cpu.get_capabilities()
    return bool(has.get("avx2")) and not (has.get("avx512_vnni") or has.get("avx_vnni"))


def made_once(path: Path, make: Callable[[Path], None]) -> Path:
    """Make a cached file unless it is there. The mark comes last, so a killed attempt is simply made again."""
    mark = path.with_name(f"{path.name}.done")
    if not mark.exists():
        with FileLock(path.with_name(f"{path.name}.lock")):
            if not mark.exists():
                make(path)
                mark.touch()
    return path


def exact_batches(lengths: Sequence[int], tokens: int = BATCH_TOKENS["int8"]) -> list[list[int]]:
    """Rows in batches of one length, which need no padding, and of about so many tokens. The longest come first."""
    by_length = defaultdict(list)
    for row, length in enumerate(lengths):
        by_length[length].append(row)
    batches: list[list[int]] = []
    for length, rows in sorted(by_length.items(), reverse=True):
        batches += map(list, batched(rows, max(1, tokens // length), strict=False))
    return batches


def int8_backend(load: Callable[[], Module], tokenizer: Tokenizer, folder: Path) -> Backend:
    def convert(target: Path) -> None:
        print("Converting the encoder to int8. This happens once and takes a minute or two.", file=sys.stderr)
        from hustings.encoding.convert import convert_to_int8

        convert_to_int8(load(), tokenizer, target)

    return openvino_backend(made_once(folder / "int8.xml", convert))


def openvino_backend(path: Path) -> Backend:
    import openvino

    model = openvino.Core().compile_model(path, "CPU", _OPENVINO_OPTIONS)
    queue = openvino.AsyncInferQueue(model)

    def run(batches: list[np.ndarray]) -> list[np.ndarray]:
        results: dict[int, np.ndarray] = {}
        queue.set_callback(lambda request, index: results.update({index: request.get_output_tensor().data.copy()}))
        for index, batch in enumerate(batches):
            queue.start_async(batch, index)
        queue.wait_all()
        return [results[index] for index in range(len(batches))]

    return run


def torch_backend(module: Module, precision: str) -> Backend:
    import torch

    device = "cuda" if torch.cuda.is_available() else "cpu"
    model = module.to(device, getattr(torch, precision))

    @torch.inference_mode()
    def run(batches: list[np.ndarray]) -> list[np.ndarray]:
        results = [model(torch.from_numpy(batch).to(device)) for batch in batches]
        return [result.cpu().numpy() for result in results]

    return run
