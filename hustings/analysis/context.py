"""Calibrate a user's documents against what a workspace has published."""

import filecmp
import logging
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from hustings.analysis.inputs import Input
from hustings.calibration.newcomers import newcomers
from hustings.calibration.positions import Calibration, with_calibrated
from hustings.errors import HustingsError
from hustings.files.origin import from_invented_data
from hustings.files.paths import printable
from hustings.sources.layout import find_table
from hustings.sources.own import read_coalition_table, read_document_table
from hustings.sources.parties import add_parties
from hustings.workspace.layout import DATA, find_workspace

CALIBRATED = ("party", "country", "election_date", "rile_calibrated", "rile_calibrated_low", "rile_calibrated_high")


@dataclass(frozen=True)
class Context:
    run: str
    invented: bool
    tables: list[Path]
    documents: pl.DataFrame
    history: pl.DataFrame
    coalitions: pl.DataFrame
    calibration: Calibration

    def match(self, inputs: list[Input]) -> pl.DataFrame:
        """The party and election of each input that the table lists, by its path or else by its name."""
        files = {one.name: Path(one.source) for one in inputs if isinstance(one.source, Path)}
        by_path = {path.resolve(): name for name, path in files.items()}
        by_name, matches = defaultdict(list), {}
        for name, path in files.items():
            for spelling in {path.name, path.stem}:
                by_name[printable(spelling).casefold()].append(name)
        for row, file in enumerate(map(Path, self.documents["file"])):
            if file.resolve() in by_path:
                matches[by_path[file.resolve()]] = row
                continue
            # Where the listed file exists, only a copy of it stands in: many parties have a manifesto.pdf.
            names = [
                name
                for name in by_name[printable(file.name).casefold()]
                if not file.is_file() or (files[name].is_file() and filecmp.cmp(file, files[name], shallow=False))
            ]
            if len(names) > 1:
                raise HustingsError(
                    f"{self.tables[0]}: {file.name} could be {' or '.join(names)}. Give its path there."
                )
            if names:
                matches.setdefault(names[0], row)
        if not matches:
            raise HustingsError(
                f"{self.tables[0]} lists none of these files. Its file column needs their names or paths."
            )
        listed = self.documents[list(matches.values())]
        if new := sorted(set(listed["party"]) - set(self.history["party"])):
            logging.getLogger(__name__).warning(f"Calibrated as new, with no past in the workspace: {', '.join(new)}.")
        return listed.select("party", "country", "election_date", document=pl.Series(list(matches)))

    def calibrate(self, documents: pl.DataFrame, listed: pl.DataFrame) -> pl.DataFrame:
        """Add the CALIBRATED columns. They are empty for a document that the table does not list."""
        documents = documents.join(listed, on="document", how="left", maintain_order="left")
        named = documents.with_columns(
            manifesto_id="document", rile_text="rile", rile_text_low="rile_low", rile_text_high="rile_high"
        )
        positions: dict[str, float] = {}
        if len(known := named.drop_nulls("party")):
            problem = newcomers(known, self.history, self.coalitions, self.calibration)
            positions = problem.solve(self.calibration.weights)
        calibrated = with_calibrated(named, positions).select(
            "rile_calibrated", rile_calibrated_low="rile_low", rile_calibrated_high="rile_high"
        )
        return documents.hstack(calibrated).with_columns(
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
    listed = read_document_table(documents, parties, names_are_ids=False)
    if coalitions:
        members = pl.concat([members, read_coalition_table(coalitions, add_parties(parties, listed))])
    calibration = Calibration.model_validate_json((outputs / "context/calibration.json").read_bytes())
    tables = [documents, *([coalitions] if coalitions else [])]
    invented = from_invented_data(outputs)
    return Context(outputs.parent.name, invented, tables, listed, history, members, calibration)
