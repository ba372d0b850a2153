"""Calibrate a user's documents against what a workspace has published."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from hustings.analysis.inputs import Input
from hustings.calibration.graph import Coalitions
from hustings.calibration.positions import Calibration, calibrate_in_order, carried_over
from hustings.errors import HustingsError
from hustings.sources.layout import find_table
from hustings.sources.own import read_coalition_table, read_document_table
from hustings.sources.parties import add_parties
from hustings.workspace.layout import DATA, find_workspace

CALIBRATED = ("party", "country", "election_date", "rile_calibrated", "rile_calibrated_low", "rile_calibrated_high")


@dataclass(frozen=True)
class Context:
    run: str
    tables: list[Path]
    documents: pl.DataFrame
    history: pl.DataFrame
    coalitions: pl.DataFrame
    calibration: Calibration

    def match(self, inputs: list[Input]) -> pl.DataFrame:
        """The party and election of each input that the table lists, by its path or else by its name."""
        by_path = {Path(row["file"]).resolve(): row for row in self.documents.to_dicts()}
        by_name = {
            name.casefold(): row
            for path, row in by_path.items()
            if not path.exists()
            for name in (path.name, Path(row["file"]).name)
        }
        rows = [
            {**row, "document": one.name}
            for one in inputs
            if isinstance(file := one.source, Path)
            and (
                row := by_path.get(file.resolve())
                or by_name.get(file.name.casefold())
                or by_name.get(file.stem.casefold())
            )
        ]
        if not rows:
            raise HustingsError(
                f"{self.tables[0]} lists none of these files. Its file column needs their names or paths."
            )
        return pl.DataFrame(rows).select("document", "party", "country", "election_date")

    def calibrate(self, documents: pl.DataFrame, listed: pl.DataFrame) -> pl.DataFrame:
        """Add the CALIBRATED columns. They are empty for a document that the table does not list."""
        documents = documents.join(listed, on="document", how="left", maintain_order="left")
        known = documents.drop_nulls("party").with_columns(manifesto_id="document", rile_text="rile")
        positions = calibrate_in_order(
            self.calibration.rescaling.manifestos(known),
            self.calibration.rescaling.past(self.history),
            Coalitions(self.coalitions),
            self.calibration.weights,
            self.calibration.settings,
        )
        calibrated = pl.col("document").replace_strict(positions, default=None, return_dtype=pl.Float64)
        return documents.with_columns(rile_calibrated=calibrated).with_columns(
            rile_calibrated_low=carried_over("rile", "low"),
            rile_calibrated_high=carried_over("rile", "high"),
            basis=pl.when(pl.col("rile_calibrated").is_null()).then("basis").otherwise(pl.lit("text, and calibrated")),
        )


def load_context(workspace: Path | None, documents: Path | None, coalitions: Path | None) -> Context | None:
    """With no `documents` table, the one in the workspace's data folder is used."""
    if workspace is None:
        if documents or coalitions:
            raise HustingsError("Calibration needs --workspace, whose results hold the other parties and the past.")
        return None
    workspace = find_workspace(workspace)
    # Resolved once, so that a run that publishes meanwhile cannot give us a mix.
    outputs = (workspace / "outputs").resolve()
    if not (outputs / "context").is_dir():
        raise HustingsError(f"The workspace {workspace} has published nothing yet. Run `hustings run` in it first.")
    documents = documents or find_table(workspace / DATA, "documents")
    if documents is None:
        raise HustingsError("Calibration needs --documents: a table of file, party, country and election_date.")
    parties, history, members = (
        pl.read_parquet(outputs / f"context/{name}.parquet") for name in ("parties", "history", "coalitions")
    )
    listed = read_document_table(documents, parties)
    if coalitions:
        members = pl.concat([members, read_coalition_table(coalitions, add_parties(parties, listed))])
    calibration = Calibration.model_validate_json((outputs / "context/calibration.json").read_bytes())
    tables = [documents, *([coalitions] if coalitions else [])]
    return Context(outputs.parent.name, tables, listed, history, members, calibration)
