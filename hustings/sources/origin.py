"""What a data folder says of itself, for citations and notices."""

import re
from pathlib import Path

from hustings.sources.dataset import find_dataset


def origin(data: Path) -> dict[str, object]:
    dataset = find_dataset(data)
    version = re.search(r"\d{4}[a-z](?![a-z])", dataset.stem.lower()) if dataset else None
    return {"invented": (data / "INVENTED.md").exists(), "dataset_version": version[0] if version else None}
