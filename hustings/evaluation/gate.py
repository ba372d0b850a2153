"""Whether new results are good enough to take the place of the published ones."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import polars as pl

from hustings.files.origin import from_invented_data
from hustings.scheme.scales import agreement
from hustings.settings import GateSettings

RELEASE_CHECKS = "context/release_checks.parquet"
HEADLINE_CHECKS = "context/headline_checks.parquet"
_PERIODS = {"train": "held-out training", "test": "test"}
_NAMED = 5


@dataclass(frozen=True)
class Quality:
    manifestos: pl.DataFrame
    """manifesto_id, split, length, coded_units, correct and rile_error."""
    release: pl.DataFrame | None
    """manifesto_id, coded_units and correct. None for results with no release model."""
    skipped: dict[str, str] = field(default_factory=dict)
    """The reason, by the id that each unused file would have had."""
    headlines: pl.DataFrame | None = None
    """headline, target, label and sentiment, for the test pairs. None for results with no headline model."""
    invented: bool = False

    @classmethod
    def read(cls, outputs: Path) -> Self:
        codes = (
            pl.scan_parquet(outputs / "sentences.parquet").group_by("manifesto_id").agg(*agreement(), length=pl.len())
        )
        positions = pl.scan_parquet(outputs / "positions.parquet").select(
            "manifesto_id", "split", rile_error=(pl.col("rile_calibrated") - pl.col("rile_hand")).abs()
        )
        return cls(
            positions.join(codes, on="manifesto_id").sort("manifesto_id").collect(),
            pl.read_parquet(outputs / RELEASE_CHECKS) if (outputs / RELEASE_CHECKS).exists() else None,
            headlines=pl.read_parquet(outputs / HEADLINE_CHECKS) if (outputs / HEADLINE_CHECKS).exists() else None,
            invented=from_invented_data(outputs),
        )


def objections(published: Quality, new: Quality, margins: GateSettings) -> Iterator[str]:
    """Quality is compared on manifestos that both have, so a harder newcomer is never held against a run."""
    gone = published.manifestos.join(new.manifestos, on="manifesto_id", how="anti")["manifesto_id"]
    for name in [name for name in gone if name in new.skipped][:_NAMED]:
        yield f"{name} is published, and its file is now skipped: {new.skipped[name]}"
    # The sample is there to be replaced.
    if len(gone) > margins.lost_units * len(published.manifestos) and not published.invented:
        yield f"{len(gone):,} of the {len(published.manifestos):,} published manifestos are gone (gate.lost_units)."
    both = published.manifestos.join(new.manifestos, on="manifesto_id", suffix="_new", maintain_order="left")
    coded = both["coded_units"].sum(), both["coded_units_new"].sum()
    if coded[1] < (1 - margins.lost_units) * float(coded[0]):
        yield "The same manifestos had {:,} hand codes, and now have {:,} (gate.lost_units).".format(*coded)
    shrunk = both.filter(pl.col("length_new") < (1 - margins.lost_units) * pl.col("length"))
    for name, before, after in shrunk.head(_NAMED)["manifesto_id", "length", "length_new"].rows():
        yield f"{name} has shrunk from {before:,} units to {after:,} (gate.lost_units)."
    for split, label in _PERIODS.items():
        same = both.filter(split=split, split_new=split)
        yield from _accuracy(same, f"Accuracy on the {label} manifestos", margins)
        errors = same.select("rile_error", "rile_error_new").drop_nulls()
        before, after = errors.mean().row(0)
        if len(errors) and after > before + margins.rile_error:
            yield (
                f"RILE's mean error on the {label} manifestos rose from {before:.1f} to {after:.1f} "
                f"(n {len(errors)}, gate.rile_error)."
            )
    if published.release is not None and new.release is not None:
        checked = published.release.join(new.release, on="manifesto_id", suffix="_new")
        yield from _accuracy(checked, "The release model's accuracy on manifestos that it learned from", margins)
    if published.headlines is not None and new.headlines is None and not published.invented:
        yield "A headline model is published, and there are now too few labelled headlines to train one."
    if published.headlines is not None and new.headlines is not None:
        pairs = published.headlines.join(new.headlines, on=["headline", "target"], suffix="_new")
        right = (pl.col(f"label{end}").eq(pl.col(f"sentiment{end}")).mean() for end in ("", "_new"))
        before, after = pairs.select(right).row(0)
        if len(pairs) and after < before - margins.headlines:
            yield f"Accuracy on test headlines fell from {before:.3f} to {after:.3f} (n {len(pairs)}, gate.headlines)."


def _accuracy(both: pl.DataFrame, label: str, margins: GateSettings) -> Iterator[str]:
    coded = both.filter(pl.col("coded_units") > 0, pl.col("coded_units_new") > 0)
    if len(coded):
        before, after = (
            coded.select(pl.sum(f"correct{end}") / pl.sum(f"coded_units{end}")).item() for end in ("", "_new")
        )
        if after < before - margins.accuracy:
            yield f"{label} fell from {before:.3f} to {after:.3f} (n {len(coded)}, gate.accuracy)."
