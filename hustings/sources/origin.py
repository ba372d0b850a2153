"""What a data folder says of itself, for citations and notices."""

import re
from pathlib import Path

from hustings.files.origin import Origin
from hustings.sources.dataset import find_dataset
from hustings.sources.ledger import read_ledger


def origin(data: Path) -> Origin:
    dataset = find_dataset(data)
    version = re.search(r"\d{4}[a-z](?![a-z])", dataset.stem.lower()) if dataset else None
    return Origin(
        invented=is_invented(data),
        dataset_version=version[0] if version else None,
        corpus_version=read_ledger(data).corpus_version,
    )


def is_invented(data: Path) -> bool:
    return (data / "INVENTED.md").exists()
