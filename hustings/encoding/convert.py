"""Convert an encoder to static int8 for OpenVINO.

Ranges are calibrated on a fixed set of invented sentences, never on a user's corpus: a sentence then has one vector
in every workspace.
"""

import contextlib
import io
import logging
import warnings
from pathlib import Path

import nncf
import numpy as np
import openvino
import openvino.opset13 as ops
import torch
from openvino.frontend import ConversionExtension
from tokenizers import Tokenizer

from hustings.encoding.backends import Backend, exact_batches, lacks_int8_instructions
from hustings.encoding.convolutions import as_convolutions
from hustings.errors import HustingsError

# NNCF's default of 0.95 leaves the default encoder at cosine 0.990 to its unquantised vectors; this gives 0.998.
_SMOOTHING = 0.7
# OpenVINO has no rule of its own for the smaller of two sizes.
_SMALLER = ConversionExtension(
    str(torch.sym_min),
    lambda node: ops.minimum(*(ops.convert(node.get_input(side), np.int64) for side in (0, 1))).outputs(),
)


def convert_to_int8(module: torch.nn.Module, tokenizer: Tokenizer, target: Path) -> None:
    quantise(module, _batches(tokenizer, _sentences()), target)


def mean_error(exact: Backend, int8: Backend, tokenizer: Tokenizer) -> np.ndarray:
    """What rounded weights add to every vector. A document's mean keeps it, and expert-anchored scales magnify it."""
    # Each sentence also without its first and its last word, to average out more of the rounding.
    parts = slice(None), slice(1, None), slice(-1)
    rows = _batches(tokenizer, [" ".join(sentence.split()[part]) for sentence in _sentences() for part in parts])
    batches = [np.concatenate([rows[row] for row in group]) for group in exact_batches([row.size for row in rows])]
    error: np.ndarray = (np.concatenate(int8(batches)) - np.concatenate(exact(batches))).mean(axis=0)
    return error


def _sentences() -> list[str]:
    return Path(__file__).with_name("calibration.txt").read_text(encoding="utf-8").splitlines()


def _batches(tokenizer: Tokenizer, sentences: list[str]) -> list[np.ndarray]:
    return [np.array([encoding.ids]) for encoding in tokenizer.encode_batch(sentences)]


def quantise(module: torch.nn.Module, batches: list[np.ndarray], target: Path) -> None:
    """`batches` hold one example each, with the tokens along the last axis, and set the ranges."""
    for name in ("nncf", "torch.utils.cpp_extension"):
        logging.getLogger(name).setLevel(logging.ERROR)
    if narrow := lacks_int8_instructions():
        as_convolutions(module)
    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
        example = torch.from_numpy(batches[0].repeat(2, axis=0))
        shape = [-1, *example.shape[1:-1], -1]
        model = openvino.convert_model(module, example_input=example, input=shape, dynamo=True, extension=_SMALLER)
        model = nncf.quantize(
            model,
            nncf.Dataset(batches),
            model_type=nncf.ModelType.TRANSFORMER,
            subset_size=len(batches),
            # These are the products that merge tokens.
            ignored_scope=nncf.IgnoredScope(patterns=[r".*aten\.bmm\..*"], validate=False),
            advanced_parameters=nncf.AdvancedQuantizationParameters(
                smooth_quant_alphas=nncf.AdvancedSmoothQuantParameters(matmul=_SMOOTHING, convolution=_SMOOTHING),
                # That kernel adds pairs of products in 16 bits, which leaves 7 for a weight.
                overflow_fix=nncf.OverflowFix.ENABLE if narrow else None,
            ),
        )
    _look_up_before_scaling(model)
    try:
        openvino.save_model(model, target)
    except RuntimeError as error:
        raise HustingsError(f"{target}: cannot be written. Is the disk full? HUSTINGS_CACHE moves it.") from error


def _look_up_before_scaling(model: openvino.Model) -> None:
    """Gather int8 rows and scale those. As NNCF leaves it, each load scales the whole vocabulary: 3 s and 0.8 GB."""
    for gather in (node for node in model.get_ordered_ops() if node.get_type_name() == "Gather"):
        table, ids, axis = gather.input_values()
        if table.get_node().get_type_name() != "Multiply":
            continue
        widened, scales = table.get_node().input_values()
        if widened.get_node().get_type_name() == "Convert" and scales.get_shape()[0] == widened.get_shape()[0]:
            rows = ops.convert(ops.gather(widened.get_node().input_value(0), ids, axis), np.float32)
            gather.output(0).replace(ops.multiply(rows, ops.gather(scales, ids, axis)).output(0))
