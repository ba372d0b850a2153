"""What a fetch did."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hustings.errors import HustingsError
from hustings.settings import Record


class Missing(NamedTuple):
    item: str
    reason: str


class Fetched(Record):
    """Files are named from the data folder's root. The versions are None if no manifesto was selected."""

    dataset_version: str | None
    corpus_version: str | None
    added: tuple[str, ...]
    changed: tuple[str, ...]
    removed: tuple[str, ...]
    # The user's own or edited files, which stand in place of a download.
    kept: tuple[str, ...]
    missing: tuple[Missing, ...]
    by_hand: tuple[str, ...]
    notes: tuple[str, ...]
    quota_reached: bool

    @property
    def anything_new(self) -> bool:
        return bool(self.added or self.changed or self.removed)


class IncompleteFetchError(HustingsError):
    def __init__(self, message: str, fetched: Fetched) -> None:
        super().__init__(message)
        self.fetched = fetched


@dataclass
class Tally:
    """A `Fetched` in the making, and the faults that will make it an error instead."""

    dataset_version: str | None = None
    corpus_version: str | None = None
    added: list[str] = field(default_factory=list)
    changed: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    kept: set[str] = field(default_factory=set)
    missing: list[Missing] = field(default_factory=list)
    by_hand: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    quota_reached: bool = False
    faults: list[str] = field(default_factory=list)

    def fetched(self) -> Fetched:
        values = {name: getattr(self, name) for name in Fetched.model_fields}
        return Fetched.model_validate(values | {"kept": sorted(self.kept), "missing": sorted(self.missing)})
