"""`hustings headlines`: write the tables, the record and the page to a folder."""

from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from hustings.errors import HustingsError
from hustings.files.hashes import file_sha256
from hustings.files.paths import printable
from hustings.files.results import check_free, replace_results
from hustings.files.write import write_csv
from hustings.headlines.inputs import parse_targets, read_headlines
from hustings.headlines.saved import load_model
from hustings.headlines.scores import score_table
from hustings.headlines.scoring import Scorer
from hustings.reporting.tone import write_page

_RESULTS = ("sentiment.csv", "tone.csv", "report.html")
_METHOD = "Pérez et al. (2022). A Spanish dataset for Targeted Sentiment Analysis of political headlines"


def score_to_folder(file: Path, written_targets: Sequence[str], out: Path, model_folder: Path | None) -> None:
    """Earlier results in `out` stay as they are until the new ones are whole."""
    check_free(out, _RESULTS, inputs=[file])
    table, targets, model = read_headlines(file), parse_targets(written_targets), load_model(model_folder)
    scores = score_table(table, targets, Scorer(model))
    if scores.sentiment.is_empty():
        raise HustingsError(
            f"{printable(file)}: none of its {len(table):,} headlines mentions {' or '.join(targets)}. "
            "Names match as whole words; add other forms as NAME=ALIAS,ALIAS."
        )
    record = {
        "hustings": version("hustings"),
        "model": {"revision": model.revision, **model.description.model_dump()},
        "input": {"file": printable(file), "sha256": file_sha256(file), "headlines": len(table)},
        "targets": targets,
        "notices": scores.notices,
        "citations": [_METHOD],
    }
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out, prefix=".draft-") as name:
        draft = Path(name)
        write_csv(scores.sentiment, draft / "sentiment.csv")
        write_csv(scores.tone, draft / "tone.csv")
        write_page(scores.tone, scores.notices, draft / "report.html")
        replace_results(draft, out, record)

    print(f"{scores.sentiment['line'].n_unique():,} of {len(table):,} headlines mention a target.")
    for row in scores.tone.filter(by="target").to_dicts():
        print("{target}: tone {tone:+.2f} ({neg:,} negative, {neu:,} neutral, {pos:,} positive)".format(**row))
    print(*scores.notices, f"Report: {printable(out / 'report.html')}", sep="\n")
