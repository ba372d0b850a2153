"""Does our cutting of a text change its position? `python -m benchmarks.raw_text WORKSPACE`."""

import sys
from pathlib import Path

import polars as pl

from hustings.analysis.analyzer import Analyzer
from hustings.analysis.reading import read_input
from hustings.text.splitter import join_units


def main(workspace: Path) -> None:
    """Join each coded test manifesto's units with spaces, and analyse it with the chronological model."""
    outputs = workspace / "outputs"
    analyzer = Analyzer(outputs / "model", use_cache=True)
    sentences = pl.read_parquet(outputs / "sentences.parquet")
    test = pl.read_parquet(outputs / "positions.parquet").filter("coded", split="test")
    texts = {name: join_units(sentences.filter(manifesto_id=name)["text"])[0] for name in test["manifesto_id"]}
    found = pl.concat(
        analyzer.analyze(name, read_input(text, name, analyzer.model.splitter)).document for name, text in texts.items()
    )
    gaps = (found["rile"] - test["rile_text"]).abs().to_numpy()
    covered = test["rile_hand"].is_between(found["rile_low"], found["rile_high"]).to_numpy()
    errors = (found["rile"] - test["rile_hand"]).abs().to_numpy()
    print(f"{len(test)} manifestos: mean gap {gaps.mean():.2f} RILE points, largest {gaps.max():.1f}")
    print(f"Against hand codes: mean error {errors.mean():.1f}, coverage {covered.mean():.0%}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
