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
import torch
from tokenizers import Tokenizer

from hustings.encoding.pooled import Pooled

# NNCF's default of 0.95 leaves the default encoder at cosine 0.990 to its unquantised vectors; this gives 0.998.
_SMOOTHING = 0.7


def convert_to_int8(source: Path, tokenizer: Tokenizer, target: Path) -> None:
    sentences = Path(__file__).with_name("calibration.txt").read_text(encoding="utf-8").splitlines()
    batches = [np.array([encoding.ids]) for encoding in tokenizer.encode_batch(sentences)]
    nncf.set_log_level(logging.ERROR)
    with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(io.StringIO()):
        example = torch.from_numpy(batches[0]).repeat(2, 1)
        model = openvino.convert_model(Pooled(source), example_input=example, input=[-1, -1])
        model = nncf.quantize(
            model,
            nncf.Dataset(batches),
            model_type=nncf.ModelType.TRANSFORMER,
            subset_size=len(batches),
            advanced_parameters=nncf.AdvancedQuantizationParameters(
                smooth_quant_alphas=nncf.AdvancedSmoothQuantParameters(matmul=_SMOOTHING)
            ),
        )
    openvino.save_model(model, target)
