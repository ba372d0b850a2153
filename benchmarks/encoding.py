"""Our encoder beside sentence-transformers' default: `python -m benchmarks.encoding WORKSPACE SENTENCES`."""

import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

from hustings.encoding.encoder import Encoder
from hustings.text.clean import wording
from hustings.workspace.params import load_settings


def timed(encode: Callable[[list[str]], np.ndarray], texts: list[str]) -> tuple[np.ndarray, float]:
    """Vectors of unit length, and sentences a second once the model is loaded."""
    encode(texts[:16])
    start = time.perf_counter()
    vectors = encode(texts).astype(np.float32)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True), len(texts) / (time.perf_counter() - start)


def main(workspace: Path, count: int) -> None:
    from sentence_transformers import SentenceTransformer

    sentences = pl.read_parquet(workspace / "outputs/sentences.parquet", columns=["text"])["text"]
    # Both get the text as we clean it, with no sentence twice and no cache: only the computing is compared.
    texts = [wording(text) for text in sentences.unique().sort().sample(count, seed=0)]
    encoder = Encoder(load_settings(workspace / "params.yaml").encode)
    ours, our_rate = timed(lambda batch: encoder.encode(batch).vectors, texts)
    peer = SentenceTransformer(str(encoder.source.name.partition("@")[0]), revision=encoder.source.revision)
    theirs, their_rate = timed(lambda batch: np.asarray(peer.encode(batch)), texts)
    print(f"Hustings ({encoder.precision}) {our_rate:.0f} sentences/s; sentence-transformers {their_rate:.1f}")
    print(f"Ratio {our_rate / their_rate:.1f}, at mean cosine {(ours * theirs).sum(axis=1).mean():.4f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
