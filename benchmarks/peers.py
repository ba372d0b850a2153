"""sentence-transformers on each CPU backend: `python benchmarks/peers.py MODEL FOLDER`.

Its ONNX and OpenVINO backends need an older transformers than ours, so this runs in an environment of its own, and
imports nothing of Hustings. For each backend it encodes FOLDER/texts.json into FOLDER/vectors.npy, prints its name and
rate, and waits for a line of input, so that the caller can time its own encoder at once on an idle machine.
"""

import json
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer, export_dynamic_quantized_onnx_model


def backends(name: str, scratch: Path) -> Iterator[tuple[str, SentenceTransformer]]:
    from optimum.intel import OVConfig, OVQuantizationConfig, OVQuantizer

    openvino = SentenceTransformer(name, backend="openvino")
    yield "OpenVINO", openvino

    # What export_static_quantized_openvino_model does, with our calibration sentences in place of a download.
    lines = (Path(__file__).parents[1] / "hustings/encoding/calibration.txt").read_text(encoding="utf-8").splitlines()
    openvino.save_pretrained(str(scratch / "openvino"))
    OVQuantizer.from_pretrained(openvino[0].auto_model).quantize(
        [{key: np.array(ids) for key, ids in openvino.tokenizer(line).items()} for line in lines],
        scratch / "openvino/int8",
        ov_config=OVConfig(quantization_config=OVQuantizationConfig()),
    )
    options = {"file_name": "int8/openvino/openvino_model.xml"}
    quantised = SentenceTransformer(str(scratch / "openvino"), backend="openvino", model_kwargs=options)
    # The folder holds the unquantised model too.
    if not any(node.get_type_name() == "FakeQuantize" for node in quantised[0].auto_model.model.get_ops()):
        sys.exit("The OpenVINO model that was loaded is not quantised.")
    yield "OpenVINO, int8", quantised
    # It now has a kernel for each shape of batch, as it would late in a long job.
    yield "OpenVINO, int8, second pass", quantised

    onnx = SentenceTransformer(name, backend="onnx")
    onnx.save_pretrained(str(scratch / "onnx"))
    export_dynamic_quantized_onnx_model(onnx, "avx512_vnni", str(scratch / "onnx"))
    options = {"file_name": "onnx/model_qint8_avx512_vnni.onnx"}
    yield "ONNX, int8", SentenceTransformer(str(scratch / "onnx"), backend="onnx", model_kwargs=options)

    yield "default", SentenceTransformer(name)


def main(name: str, folder: Path) -> None:
    texts = json.loads((folder / "texts.json").read_bytes())
    # The libraries log to standard output, which from here on is standard error.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    for backend, model in backends(name, folder):
        model.encode(texts[:16])
        start = time.perf_counter()
        vectors = np.asarray(model.encode(texts))
        rate = len(texts) / (time.perf_counter() - start)
        np.save(folder / "vectors.npy", vectors)
        print(json.dumps([backend, rate]), file=answers, flush=True)
        input()


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
