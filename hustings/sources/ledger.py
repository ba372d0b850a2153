"""Which files of a data folder `hustings fetch` wrote. All others are the user's."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from hustings.errors import HustingsError
from hustings.files.text import read_bytes

LEDGER = "fetched.json"


class Entry(BaseModel):
    sha256: str
    # What the server called this content. While that stays the same, there is nothing to ask for.
    stamp: str


class Ledger(BaseModel):
    corpus_version: str | None = None
    files: dict[str, Entry] = {}


def read_ledger(data: Path) -> Ledger:
    if not (data / LEDGER).exists():
        return Ledger()
    try:
        return Ledger.model_validate_json(read_bytes(data / LEDGER))
    except ValidationError as error:
        raise HustingsError(
            f"{data / LEDGER}: is damaged. Restore it, or delete it: the files here then count as your own."
        ) from error
