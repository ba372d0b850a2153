"""What stages hand on that is not a table."""

from pathlib import Path

ORIGIN = Path("work/ingest/origin.json")
SPLITTER = Path("work/boundaries/splitter.safetensors")
VECTORS = Path("work/encode/vectors.npy")
ENCODER = Path("work/encode/encoder.json")
TRAINING_VECTORS = Path("work/training/vectors.npy")
WORD_VECTORS = Path("work/align/vectors.npy")
MEAN_VECTORS = Path("work/predict/mean_vectors.npy")
WHITENING = Path("work/scale/whitening.npy")
MODEL = Path("work/scale/model")
CALIBRATION = Path("work/calibrate/calibration.json")
METRICS = Path("work/evaluate/metrics.json")
PLOTS = Path("work/plots")
REPORT = Path("work/report/index.html")
UNTUNING = Path("work/refit/untuning.npy")
RELEASE = Path("work/score/release")
PREDICTOR = Path("work/predict/predictor.json")


def network(fold: int | None) -> Path:
    """The network that never saw `fold`, or with None the one that saw the whole training period."""
    return Path("work/train") / ("full.safetensors" if fold is None else f"fold{fold}.safetensors")


def release_network(member: int) -> Path:
    return Path(f"work/refit/network{member:03}.safetensors")
