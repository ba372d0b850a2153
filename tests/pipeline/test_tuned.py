"""Fine-tuning the encoder, on the sample."""

import json

import numpy as np
import polars as pl

import hustings
from hustings.model.storage import load_network
from hustings.saved.model import Model, load_model, save_model


def test_a_tuned_release_needs_one_pass_and_agrees_with_the_network_it_came_from(copy, root, tiny_encoder, tmp_path):
    changes = [f"encode.model={tiny_encoder}", "encode.max_tokens=64", "encode.precision=float32", "train.window=4"]
    changes += ["unit_encoder.kind=tuned", "encode.merge_tokens=true"]
    changes += [f"unit_encoder.{one}" for one in ("depth=1", "layers=1", "tuned_epochs=1", "tuned_learning_rate=0.001")]
    copy.call("hustings", "run", "--accept", *(f"--set={one}" for one in [*changes, "release.networks=2"]))
    stored = json.loads((copy.path / "outputs/release/model.json").read_bytes())
    assert (stored["networks"], stored["sizes"]["reader"], stored["tuning"]["depth"]) == (1, None, 1)
    assert not stored["encoder"]["merge_tokens"]
    assert copy.table("positions").filter(model="release")["rile_text"].is_not_null().any()

    # The same network and scales, with the tuning still in the network and untuned vectors for the scales.
    chronological = load_model(copy.path / "outputs/model")
    description = chronological.description.model_copy(update={"networks": 1})
    network = load_network(copy.path / "work/refit/network000.safetensors")
    save_model(Model(description, [network], chronological.splitter), tmp_path / "unmerged")
    files = sorted((root / "sample/manifesto-project/texts").glob("*.csv"))[::3]
    merged, unmerged = (
        hustings.analyze(files, model=model).documents.remove(pl.col("too_short"))
        for model in (copy.path / "outputs/release", tmp_path / "unmerged")
    )
    np.testing.assert_allclose(merged["rile"], unmerged["rile"], atol=0.2)
    np.testing.assert_allclose(merged["expert_left_right"], unmerged["expert_left_right"], atol=0.3)
