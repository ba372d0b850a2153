"""The headline branch. Every table is empty where the data folder has no headlines."""

from pathlib import Path

import polars as pl

from hustings.headlines.labels import LABELS, MEASURES, SHARES
from schemas import columns as c
from schemas.contract import Column, Contract

ORIGIN = Path("work/headlines/ingest/origin.json")
MODEL = Path("work/headlines/train/model")
NOTICES = Path("work/headlines/score/notices.json")
RELEASE = Path("release/headlines")

_HEADLINE = c.text("The headline.")
_TARGET = c.text("A candidate or a party.")
_SOURCE = {
    "file": c.text("The file that holds the headline."),
    "line": c.count("Its line in that file."),
    "outlet": c.text("Who published it.", nullable=True),
    "date": Column(pl.Date, "When.", nullable=True),
}

LABELLED = Contract(
    "work/headlines/ingest/labelled",
    "Each labelled headline and target.",
    key=("row",),
    columns={
        "row": c.count("The pair's place in the labelled files, from 0."),
        "headline": _HEADLINE,
        "target": c.text("The target, as the headline words it."),
        "party": c.text("The target's party.", nullable=True),
        "label": Column(pl.String, "The annotators' label.", values=LABELS),
        **{
            name: c.share(f"The share of votes for {name}; the label alone where votes are unknown.") for name in SHARES
        },
    },
)
UNLABELLED = Contract(
    "work/headlines/ingest/unlabelled",
    "Headlines to score, less those that are labelled.",
    key=("file", "line"),
    columns={**_SOURCE, "headline": _HEADLINE},
)
ALIASES = Contract(
    "work/headlines/ingest/aliases",
    "Whom to look for: from `targets.csv`, or else the labelled parties with their labelled names.",
    key=("target", "alias"),
    columns={"target": _TARGET, "alias": c.text("Words that name it.")},
)
SKIPPED = Contract(
    "work/headlines/ingest/skipped",
    "Headline files and rows that were left out.",
    key=("file", "reason"),
    columns={"file": c.text("The file."), "reason": c.text("Which rows, and why.")},
)
AGREEMENT = Contract(
    "work/headlines/ingest/agreement",
    "The annotators' agreement, where their sheets are in the data folder.",
    key=("level",),
    columns={
        "level": Column(pl.String, "`ordinal` puts NEU between NEG and POS.", values=("nominal", "ordinal")),
        "alpha": Column(pl.Float64, "Krippendorff's alpha.", nullable=True, between=(-1, 1)),
        "n": c.count("Targets with two labels or more."),
    },
)
FIGURES = Contract(
    "work/headlines/train/figures",
    "Published as `outputs/headlines/figures`. The headline model's F1 on the one split that a run trains on.",
    key=("subset", "measure"),
    columns={
        "subset": Column(
            pl.String, "`test_mixed` is headlines whose targets differ.", values=("validation", "test", "test_mixed")
        ),
        "measure": Column(pl.String, "A label, or the mean of the three.", values=MEASURES),
        "f1": c.share("The figure."),
        "n": c.count("Pairs of headline and target."),
    },
)
TESTED = Contract(
    "work/headlines/train/tested",
    "The test pairs of that split, on which the quality gate compares two runs.",
    key=("row",),
    columns={
        **{name: LABELLED.columns[name] for name in ("row", "headline", "target", "label")},
        "sentiment": Column(pl.String, "The likeliest label.", values=LABELS),
    },
)
SENTIMENT = Contract(
    "work/headlines/score/sentiment",
    "Published as `outputs/headlines/sentiment`. Each unlabelled headline and each target that it mentions.",
    key=("file", "line", "target"),
    columns={
        "headline": _HEADLINE,
        "target": _TARGET,
        "sentiment": Column(pl.String, "The likeliest label.", values=LABELS),
        "probability": c.share("Its probability."),
        **{name: c.share(f"The probability of {name}.") for name in SHARES},
        **_SOURCE,
    },
)
TONE = Contract(
    "work/headlines/score/tone",
    "Published as `outputs/headlines/tone`. Each target's tone in all, by outlet and by week.",
    key=("by", "target", "group"),
    columns={
        "by": Column(pl.String, "What the headlines are grouped by.", values=("target", "outlet", "week")),
        "target": _TARGET,
        "group": c.text("`all`, the outlet, or the week's Monday."),
        "headlines": c.count("Headlines that mention the target."),
        **{label.lower(): c.count(f"Those judged {name}.") for label, name in zip(LABELS, SHARES, strict=True)},
        "tone": Column(pl.Float64, "The mean probability of positive less that of negative.", between=(-1, 1)),
        "tone_low": Column(pl.Float64, "Its 95% interval. Empty for one headline.", True, (-1, 1)),
        "tone_high": Column(pl.Float64, "The interval's upper end.", True, (-1, 1)),
    },
    ascending=(("tone_low", "tone_high"),),
)
