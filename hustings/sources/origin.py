"""What a data folder says of itself, for citations and notices."""

import re
from pathlib import Path

from hustings.sources.dataset import find_dataset
from hustings.sources.ledger import read_ledger


def origin(data: Path) -> dict[str, object]:
    """`corpus_version` is known only of texts that `hustings fetch` has downloaded in full."""
    dataset = find_dataset(data)
    version = re.search(r"\d{4}[a-z](?![a-z])", dataset.stem.lower()) if dataset else None
    return {
        "invented": is_invented(data),
        "dataset_version": version[0] if version else None,
        "corpus_version": read_ledger(data).corpus_version,
    }


def is_invented(data: Path) -> bool:
    return (data / "INVENTED.md").exists()
