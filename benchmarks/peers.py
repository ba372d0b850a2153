"""sentence-transformers on each CPU backend: `python benchmarks/peers.py MODEL FOLDER`.

Its ONNX and OpenVINO backends need an older transformers than ours, so this runs in an environment of its own, and
imports nothing of Hustings. It reads FOLDER/texts.json, and writes each backend's vectors and rate there.
"""

import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sentence_transformers import SentenceTransformer, export_dynamic_quantized_onnx_model


def backends(name: str, scratch: Path) -> Iterator[tuple[str, SentenceTransformer]]:
    yield "default", SentenceTransformer(name)

    onnx = SentenceTransformer(name, backend="onnx")
    onnx.save_pretrained(str(scratch / "onnx"))
    export_dynamic_quantized_onnx_model(onnx, "avx512_vnni", str(scratch / "onnx"))
    options = {"file_name": "onnx/model_qint8_avx512_vnni.onnx"}
    yield "ONNX, int8", SentenceTransformer(str(scratch / "onnx"), backend="onnx", model_kwargs=options)

    from optimum.intel import OVConfig, OVQuantizationConfig, OVQuantizer

    openvino = SentenceTransformer(name, backend="openvino")
    yield "OpenVINO", openvino

    # What export_static_quantized_openvino_model does, with our calibration sentences in place of a download.
    lines = (Path(__file__).parents[1] / "hustings/encoding/calibration.txt").read_text(encoding="utf-8").splitlines()
    openvino.save_pretrained(str(scratch / "openvino"))
    OVQuantizer.from_pretrained(openvino[0].auto_model).quantize(
        [dict(openvino.tokenizer(line)) for line in lines],
        scratch / "openvino/openvino",
        ov_config=OVConfig(quantization_config=OVQuantizationConfig()),
    )
    yield "OpenVINO, int8", SentenceTransformer(str(scratch / "openvino"), backend="openvino")


def main(name: str, folder: Path) -> None:
    texts = json.loads((folder / "texts.json").read_bytes())
    for backend, model in backends(name, folder):
        model.encode(texts[:16])
        start = time.perf_counter()
        vectors = np.asarray(model.encode(texts))
        np.savez(folder / f"{backend}.npz", vectors=vectors, rate=len(texts) / (time.perf_counter() - start))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
