"""Calibrate further manifestos against a finished corpus, whose own positions stay as they are."""

import polars as pl

from hustings.calibration.graph import Coalitions
from hustings.calibration.literal import LiteralProblem
from hustings.calibration.positions import Calibration, InOrder
from hustings.scheme.election import ELECTION


def newcomers(
    documents: pl.DataFrame, history: pl.DataFrame, members: pl.DataFrame, calibration: Calibration
) -> InOrder | LiteralProblem:
    rescaling, coalitions = calibration.rescaling, Coalitions(members)
    renamed = history.with_columns(manifesto_id=pl.format("{} in the workspace", "manifesto_id"))
    if calibration.settings.rules == "literal":
        both = pl.concat([renamed, documents.with_columns(rile=None)], how="diagonal_relaxed")
        return LiteralProblem(both, coalitions, documents.select(pl.min("election_date")).item())
    # The corpus's other manifestos of the same elections are solved again with these, as they were with each other.
    rivals = renamed.join(documents, on=ELECTION, how="semi").join(documents, on=[ELECTION, "party"], how="anti")
    manifestos = [one for frame in (documents, rivals) for one in rescaling.manifestos(frame)]
    return InOrder(manifestos, rescaling.past(history), coalitions, calibration.settings)
