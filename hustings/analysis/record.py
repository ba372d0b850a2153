"""run.json: what went in, what made the numbers, and whom to cite."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from hustings.analysis.analyzer import Analyzer
from hustings.analysis.batch import Batch
from hustings.analysis.context import Context
from hustings.analysis.inputs import Input
from hustings.analysis.notices import notices
from hustings.files.hashes import file_sha256
from hustings.files.paths import printable
from hustings.saved.revision import model_revision

_METHOD = (
    "Subramanian, Cohn and Baldwin (2018). Hierarchical Structured Model for Fine-to-coarse Manifesto Text Analysis. "
    "NAACL"
)


def run_record(analyzer: Analyzer, inputs: Sequence[Input], batch: Batch, context: Context | None) -> dict[str, Any]:
    sources = {one.name: Path(one.source) for one in inputs}
    data, encoder = analyzer.model.description.data, analyzer.encoder.identity
    record: dict[str, Any] = {
        "hustings": version("hustings"),
        "model": {"revision": model_revision(analyzer.folder), "trained_on": data.model_dump(exclude={"citations"})},
        "encoder": encoder.model_dump(),
        "calibration": context
        and {"run": context.run, "invented": context.invented, "tables": [_file(table) for table in context.tables]},
        "inputs": [
            {
                "document": (name := row["document"]),
                **_file(sources[name]),
                "dropped": batch.dropped[name],
                "notices": notices(row, batch.dropped[name]),
            }
            for row in batch.documents.to_dicts()
        ],
        "failures": [{"document": name, "reason": reason} for name, reason in batch.failures.items()],
        "citations": [*data.citations, _METHOD, f"The encoder {_encoder_name(encoder.model)}"],
    }
    return {**record, "methods": _methods(record, tuned=analyzer.model.description.tuning is not None)}


def _methods(record: dict[str, Any], tuned: bool) -> str:
    data = record["model"]["trained_on"]
    coders = "invented manifestos" if data["invented"] else "manifestos coded by the Manifesto Project"
    basis = (
        "Calibrated positions also draw on coalitions, similar manifestos and each party's previous position, "
        "through probabilistic soft logic."
        if record["calibration"]
        else "Positions are from the text alone."
    )
    return (
        f"Each sentence was assigned to the categories of the Manifesto Project's handbook 4 by a model, not by hand, "
        f"with Hustings {record['hustings']} (model {record['model']['revision'][:12]}). It follows Subramanian, "
        f"Cohn and Baldwin (2018) over sentence vectors from {_encoder_name(record['encoder']['model'])} (revision "
        f"{record['encoder']['revision'][:12]}){', fine-tuned with it' if tuned else ''}. It learned from "
        f"{sum(data['coded_units'].values()):,} quasi-sentences of {data['coded_manifestos']} {coders}. "
        "Headings were left out. RILE was computed from the mean "
        "probabilities and corrected, on held-out manifestos, for the model's pull toward the centre. Its 90% interval "
        f"covers the length of the text and the model's error on those manifestos. {basis}"
    )


def _encoder_name(model: str) -> str:
    return Path(model).name if Path(model).is_absolute() else model.partition("@")[0]


def _file(path: Path) -> dict[str, str]:
    return {"file": printable(path), "sha256": file_sha256(path)}
