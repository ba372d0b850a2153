"""A table of headlines scored, with what its reader has to know."""

from dataclasses import dataclass

import polars as pl

from hustings.headlines.mentions import Finder, Targets
from hustings.headlines.scoring import Scorer
from hustings.headlines.tone import sentiments, tone


@dataclass(frozen=True)
class HeadlineScores:
    sentiment: pl.DataFrame
    tone: pl.DataFrame
    notices: list[str]
    """What the model learned from, and what was not scored."""


def score_table(table: pl.DataFrame, targets: Targets, scorer: Scorer) -> HeadlineScores:
    sentiment = sentiments(table, Finder(targets), scorer)
    notices = [scorer.model.notice]
    if empty := table["headline"].null_count():
        notices.append(f"Rows with no headline, which were passed over: {empty:,}.")
    notices += [f"No headline mentions {target}." for target in targets if target not in sentiment["target"]]
    return HeadlineScores(sentiment, tone(sentiment), notices)
