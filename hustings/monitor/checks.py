"""The results of the contracts that a run checked, as Great Expectations stored them."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from hustings.workspace.layout import RUNS


@dataclass(frozen=True)
class Check:
    file: Path
    table: str
    expectations: int
    broken: tuple[str, ...]
    """The rules that did not hold."""

    @property
    def name(self) -> str:
        return self.file.stem


def has_checks(workspace: Path, run: str) -> bool:
    return any(_files(workspace, run))


def read_checks(workspace: Path, run: str) -> list[Check]:
    """Broken contracts first. A file that cannot be read counts as broken."""
    return sorted(map(_read, _files(workspace, run)), key=lambda check: (not check.broken, check.table))


def _files(workspace: Path, run: str) -> list[Path]:
    return list((workspace / RUNS / run / "checks").glob("[!.]*.json"))


def _read(file: Path) -> Check:
    with suppress(OSError, ValueError, KeyError, TypeError):
        validation = json.loads(file.read_bytes())
        results = validation["results"]
        broken = tuple(result["expectation_config"]["meta"]["rule"] for result in results if not result["success"])
        return Check(file, validation["suite_name"], len(results), broken)
    return Check(file, file.stem, 0, ("The stored result cannot be read",))
