"""What happened in each run, kept in runs/<id>/ for the monitor and for `hustings rollback`."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, ValidationError

from hustings.files.write import write_bytes
from hustings.workspace.layout import RUNS

FORMAT = 1
Kind = Literal["manual", "partial", "scheduled", "rollback"]
Status = Literal["running", "published", "unchanged", "failed", "killed"]


class StageRecord(BaseModel):
    name: str
    status: Literal["running", "ran", "up to date", "failed"]
    seconds: float = 0


class RunRecord(BaseModel):
    format: int = FORMAT
    id: str
    kind: Kind
    status: Status = "running"
    started: datetime
    finished: datetime | None = None
    message: str = ""
    """Why it failed."""
    notes: list[str] = Field(default_factory=list)
    stages: list[StageRecord] = Field(default_factory=list)
    published: str | None = None
    """The folder in published/ that readers saw once a successful run had ended."""
    rows: dict[str, int] = Field(default_factory=dict)
    """Of each table under work/."""
    skipped: dict[str, str] = Field(default_factory=dict)
    """Files that were not used, with the reason."""
    fetched: dict[str, Any] | None = None
    versions: dict[str, Any] = Field(default_factory=dict)
    prefect_url: str | None = None

    @classmethod
    def begin(cls, kind: Kind) -> Self:
        now = datetime.now(UTC)
        return cls(id=f"{now:%Y%m%d-%H%M%S}-{now.microsecond // 1000:03}", kind=kind, started=now)

    def end(self, status: Status, message: str = "") -> None:
        self.status, self.message, self.finished = status, message, datetime.now(UTC)

    def mark_killed(self) -> None:
        stage = f" in {self.stages[-1].name}" if self.stages else ""
        self.status, self.message = "killed", f"The run was killed{stage}."

    def save(self, workspace: Path = Path()) -> None:
        write_bytes(self.model_dump_json(indent=2).encode(), workspace / RUNS / self.id / "run.json")


def reasons_by_file(skipped: Iterable[tuple[str, str]]) -> dict[str, str]:
    """A file of headlines has a reason for each kind of row that was left out."""
    reasons = defaultdict(list)
    for file, reason in skipped:
        reasons[file].append(reason)
    return {file: " ".join(found) for file, found in reasons.items()}


def read_records(workspace: Path = Path()) -> list[RunRecord]:
    """Oldest first. A record that a power cut has left unreadable must not stop the runs after it."""
    records = []
    for path in sorted((workspace / RUNS).glob("*/run.json")):
        with suppress(ValidationError):
            records.append(RunRecord.model_validate_json(path.read_bytes()))
    return records
