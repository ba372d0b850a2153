"""Our encoder beside its peers: `python -m benchmarks.encoding WORKSPACE [SENTENCES]`. `make bench` installs them."""

import json
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
import torch
import transformers
from torch.utils.flop_counter import FlopCounterMode

from hustings.encoding.encoder import Encoder
from hustings.model.coding import code_document
from hustings.model.network import Network
from hustings.saved.model import load_model
from hustings.text.clean import wording
from hustings.workspace.params import load_settings

_PEERS = Path(__file__).parents[1] / ".venv/peers/bin/python"
# What we take for the surroundings that manifestoberta's context model reads with each sentence.
_CONTEXT_TOKENS = 200


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def unit_length(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors.astype(np.float32), axis=1, keepdims=True)


@torch.inference_mode()
def large_rate(tokens: int) -> float:
    """Sentences a second of XLM-R large with random weights, in batches with no padding, at its best of five."""
    sizes = {"hidden_size": 1024, "num_hidden_layers": 24, "num_attention_heads": 16, "intermediate_size": 4096}
    model = transformers.XLMRobertaModel(transformers.XLMRobertaConfig.from_dict(sizes)).eval()
    batch = torch.randint(5, 1000, (8, tokens + _CONTEXT_TOKENS))
    model(batch[:1])
    return len(batch) / min(seconds(lambda: model(batch)) for _ in range(5))


def operations(encoder: Encoder, tokens: np.ndarray) -> int:
    """Those of the linear layers, for texts of these lengths."""
    module, total = encoder.new_module(), 0
    for length, texts in Counter(tokens.tolist()).items():
        with FlopCounterMode(display=False) as counter:
            module(torch.arange(length)[None])
        total += texts * counter.get_flop_counts()["Global"][torch.ops.aten.addmm]
    return total


def int8_rate() -> float:
    """Operations a second in oneDNN's int8 product of large matrices, at best."""
    size, onednn = 2048, torch.ops.onednn
    inputs = torch.randint(200, (size, size), dtype=torch.uint8)
    weights = onednn.qlinear_prepack(torch.randint(-60, 60, (size, size), dtype=torch.int8), [size, size])
    scales, zeros = torch.ones(size), torch.zeros(size, dtype=torch.long)
    arguments = inputs, 1.0, 0, weights, scales, zeros, None, 1.0, 0, torch.float32, "none", (), ""
    return 2 * size**3 / min(seconds(lambda: onednn.qlinear_pointwise(*arguments)) for _ in range(30))


def peers(model: str, texts: list[str]) -> Iterator[tuple[str, float, np.ndarray]]:
    """Each backend's name, rate and vectors. The peer's process is idle while the caller has them."""
    with TemporaryDirectory() as name:
        (Path(name) / "texts.json").write_text(json.dumps(texts), encoding="utf-8")
        command: list[str | Path] = [_PEERS, Path(__file__).with_name("peers.py"), model, name]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
            for line in process.stdout or ():
                backend, rate = json.loads(line)
                yield backend, rate, np.load(Path(name) / "vectors.npy")
                print(file=process.stdin, flush=True)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)


def passages(workspace: Path, count: int) -> pl.DataFrame:
    """A run of units from the middle of each coded test manifesto, as we clean them and with no sentence twice."""
    coded = pl.read_parquet(workspace / "outputs/positions.parquet").filter("coded", split="test")
    units = pl.read_parquet(workspace / "outputs/sentences.parquet").join(
        coded["manifesto_id", "language"], on="manifesto_id", maintain_order="left"
    )
    from_middle = (pl.col("position") - pl.col("position").median().over("manifesto_id")).abs()
    nearest = units.sort(from_middle, "manifesto_id", "position").with_columns(
        pl.col("text").map_elements(wording, pl.String)
    )
    return nearest.unique("text", keep="first", maintain_order=True).head(count).sort("manifesto_id", "position")


def agreement(networks: Sequence[Network], units: pl.DataFrame, vectors: np.ndarray) -> pl.Series:
    """For each unit that has a hand code, whether the networks find it from these vectors."""
    found = pl.concat(
        code_document(networks, vectors[part["index"]], part["text"], part["language"][0]).units(1)
        for part in units.with_row_index().partition_by("manifesto_id")
    )
    return (found["predicted_code"] == units["cmp_code"]).drop_nulls().cast(pl.Float64)


def compare(networks: Sequence[Network], units: pl.DataFrame, ours: np.ndarray, other: np.ndarray) -> str:
    """The accuracy that the same networks gain from other vectors, with its standard error."""
    correct = agreement(networks, units, ours).to_numpy()
    gain = agreement(networks, units, other).to_numpy() - correct
    cosine = (unit_length(ours) * unit_length(other)).sum(axis=1).mean()
    return (
        f"Cosine {cosine:.4f}; accuracy {gain.mean():+.4f} ± {gain.std() / np.sqrt(len(gain)):.4f} "
        f"on our {correct.mean():.4f}, over {len(gain):,} units"
    )


def main(workspace: Path, count: int) -> None:
    units, networks = passages(workspace, count), load_model(workspace / "outputs/model").networks
    texts, encoder = units["text"].to_list(), Encoder(load_settings(workspace / "params.yaml").encode)
    encoded = encoder.encode(texts)
    took = min(seconds(lambda: encoder.encode(texts)) for _ in range(5))
    tokens = encoded.tokens.clip(max=encoder.max_tokens)
    tokenising = seconds(lambda: encoder.tokenizer.encode_batch_fast(texts))
    print(f"Hustings ({encoder.precision}): {len(texts) / took:.0f} sentences/s, of {tokens.mean():.0f} tokens")
    print(f"Tokenising takes {tokenising / took:.1%} of that time")

    ours = operations(encoder, tokens) / took
    print(f"Linear layers run at {ours / 1e9:,.0f} GOP/s: {ours / int8_rate():.0%} of the CPU's int8 rate")

    coding = len(texts) / (took + seconds(lambda: agreement(networks, units, encoded.vectors)))
    large = large_rate(round(tokens.mean()))
    print(f"Coded, {coding:.0f}/s; XLM-R large with context, random weights, {large:.2f}/s: {coding / large:.0f}x")

    for backend, rate, vectors in peers(encoder.source.name.split("@")[0], texts):
        beside = len(texts) / seconds(lambda: encoder.encode(texts))
        quality = compare(networks, units, encoded.vectors, vectors)
        print(f"{backend}: {rate:.1f}/s against our {beside:.0f}/s: {beside / rate:.1f}x. {quality}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 2000)
