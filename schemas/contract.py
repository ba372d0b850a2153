"""Declare a table once, and read and write it under that declaration."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from hustings.errors import HustingsError
from hustings.files.write import write_csv, write_parquet

FAILURES = Path("failures")


class ContractError(HustingsError):
    pass


@dataclass(frozen=True)
class Column:
    dtype: type[pl.DataType] | pl.DataType
    description: str
    nullable: bool = False
    between: tuple[float | None, float | None] | None = None
    values: Collection[str] | None = None
    pattern: str | None = None


@dataclass(frozen=True)
class Contract:
    path: str
    """Relative to the workspace, without the ending."""
    description: str
    key: tuple[str, ...]
    """Rows are unique on these columns, and stored in their order."""
    columns: Mapping[str, Column]
    min_rows: int = 0
    ascending: tuple[tuple[str, str], ...] = ()
    """Pairs of columns where the first never exceeds the second."""

    @property
    def name(self) -> str:
        return self.path.replace("/", "-")

    @property
    def file(self) -> Path:
        return Path(f"{self.path}.parquet")

    @property
    def schema(self) -> pl.Schema:
        return pl.Schema({name: column.dtype for name, column in self.columns.items()})

    def read(self) -> pl.DataFrame:
        """Values were checked when they were written, and DVC notices a later edit, so this checks types only."""
        frame = pl.read_parquet(self.file)
        self._check_types(frame)
        return frame

    def write(self, frame: pl.DataFrame) -> pl.DataFrame:
        """Write the declared columns in key order, and return them. Nothing is written if the contract is broken."""
        from schemas.expectations import breaches

        self._check_types(frame)
        frame = frame.select(list(self.columns)).sort(self.key)
        report = FAILURES / f"{self.name}.csv"
        if found := breaches(self, frame):
            flat = frame.drop(pl.selectors.nested())
            rows = pl.concat(flat[rows].select(pl.lit(rule).alias("broken"), pl.all()) for rule, _, rows in found)
            write_csv(rows, report)
            lines = [f"The table {self.file} breaks its contract."]
            for rule, columns, offending in found:
                lines.append(f"  {rule}. Offending rows: {len(offending)}")
                shown = frame[offending[:5]].select(list(dict.fromkeys([*self.key, *columns])))
                lines += [f"    {row}" for row in shown.to_dicts()]
            raise ContractError("\n".join([*lines, f"All offending rows are in {report}."]))
        report.unlink(missing_ok=True)
        write_parquet(frame, self.file)
        return frame

    def write_rows(self, rows: Iterable[Sequence[object] | Mapping[str, object]]) -> pl.DataFrame:
        """As `write`. A sequence has its values in the order of the columns."""
        return self.write(pl.DataFrame(list(rows), self.schema, orient="row").fill_nan(None))

    def _check_types(self, frame: pl.DataFrame) -> None:
        for name, dtype in self.schema.items():
            if (found := frame.schema.get(name)) != dtype:
                cause = "is missing" if found is None else f"is {found}, not {dtype}"
                raise ContractError(f"The table {self.file} breaks its contract: column {name} {cause}.")
