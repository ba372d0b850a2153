"""Our encoder beside its peers: `python -m benchmarks.encoding WORKSPACE [SENTENCES]`. `make bench` installs them."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
import torch
import transformers

from hustings.encoding.encoder import Encoder
from hustings.model.coding import code_document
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
    """Sentences a second of XLM-R large with random weights, in batches with no padding."""
    sizes = {"hidden_size": 1024, "num_hidden_layers": 24, "num_attention_heads": 16, "intermediate_size": 4096}
    model = transformers.XLMRobertaModel(transformers.XLMRobertaConfig.from_dict(sizes)).eval()
    batch = torch.randint(5, 1000, (8, tokens + _CONTEXT_TOKENS))
    model(batch[:1])
    return len(batch) / seconds(lambda: model(batch))


def int8_rate() -> float:
    """Operations a second in a large int8 matrix product, at best."""
    size = 2048
    left, right = torch.randint(-100, 100, (2, size, size), dtype=torch.int8)
    return 2 * size**3 / min(seconds(lambda: torch._int_mm(left, right)) for _ in range(30))


def main(workspace: Path, count: int) -> None:
    sentences = pl.read_parquet(workspace / "outputs/sentences.parquet", columns=["text"])["text"].unique().sort()
    # All get the text as we clean it, with no sentence twice and no cache: only the computing is compared.
    texts = [wording(text) for text in sentences.shuffle(seed=0).head(count)]
    encoder = Encoder(load_settings(workspace / "params.yaml").encode)
    encoder.encode(texts[:16])
    start = time.perf_counter()
    encoded = encoder.encode(texts)
    took = time.perf_counter() - start
    rate, tokens = len(texts) / took, encoded.tokens.clip(max=encoder.max_tokens)
    print(f"Hustings ({encoder.precision}): {rate:.0f} sentences/s, of {tokens.mean():.0f} tokens")

    config = transformers.AutoConfig.from_pretrained(encoder.source.folder)
    weights = config.num_hidden_layers * config.hidden_size * (4 * config.hidden_size + 2 * config.intermediate_size)
    ours, best = 2 * weights * tokens.sum() / took, int8_rate()
    print(f"That is {ours / 1e9:,.0f} GOP/s in linear layers: {ours / best:.0%} of torch's int8 product")

    networks = load_model(workspace / "outputs/release").networks
    coding = len(texts) / (took + seconds(lambda: code_document(networks, encoded.vectors, pl.Series(texts), "en")))
    large = large_rate(round(tokens.mean()))
    print(f"Coded, {coding:.0f}/s; XLM-R large with context, random weights, {large:.2f}/s: {coding / large:.0f}x")

    with TemporaryDirectory() as name:
        (Path(name) / "texts.json").write_text(json.dumps(texts), encoding="utf-8")
        subprocess.run(
            [_PEERS, Path(__file__).with_name("peers.py"), encoder.source.name.split("@")[0], name], check=True
        )
        exact = unit_length(np.load(Path(name) / "default.npz")["vectors"])
        print(f"Our mean cosine to float32: {(unit_length(encoded.vectors) * exact).sum(axis=1).mean():.4f}")
        for path in sorted(Path(name).glob("*.npz")):
            peer = np.load(path)
            cosine = (unit_length(peer["vectors"]) * exact).sum(axis=1).mean()
            print(f"{path.stem}: {peer['rate']:.0f}/s at cosine {cosine:.4f}: {rate / peer['rate']:.1f}x")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 2000)
