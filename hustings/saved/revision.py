"""Name a saved model by its content, without loading it."""

import hashlib
import json
from pathlib import Path

DESCRIPTION, WEIGHTS = "model.json", "model.safetensors"


def model_revision(folder: Path) -> str:
    """A hash of all that decides the model's results. Citations do not, and change with each release of the data."""
    description = json.loads((folder / DESCRIPTION).read_bytes())
    del description["data"]["citations"]
    return hashlib.sha256(json.dumps(description).encode() + (folder / WEIGHTS).read_bytes()).hexdigest()
