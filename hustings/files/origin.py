"""Where a run's data came from, as its stages and its published results record it."""

import json
from pathlib import Path
from typing import Self

from pydantic import BaseModel


class Origin(BaseModel):
    invented: bool
    dataset_version: str | None = None
    corpus_version: str | None = None
    """Known only of texts that `hustings fetch` has downloaded in full."""

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.model_validate_json(path.read_bytes())


def from_invented_data(outputs: Path) -> bool:
    return bool(json.loads((outputs / "model/model.json").read_bytes())["data"]["invented"])
