"""Score the unlabelled headlines, with this workspace's model or else the shipped one."""

import polars as pl

from hustings.files.origin import Origin
from hustings.files.write import write_json
from hustings.headlines.saved import holds_model, load_model
from hustings.headlines.scores import score_table
from hustings.headlines.scoring import Scorer
from hustings.headlines.tone import tone
from hustings.params import Settings
from schemas import headlines
from tasks.stage import start

# Fewer headlines are scored in less time than it takes to convert a new model to int8.
_WORTH_CONVERTING = 2000


def run(_: Settings) -> None:
    unlabelled, aliases = headlines.UNLABELLED.read(), headlines.ALIASES.read()
    sentiment, notices = pl.DataFrame(schema=headlines.SENTIMENT.schema), []
    if len(unlabelled) and len(aliases):
        model = load_model(headlines.MODEL if holds_model(headlines.MODEL) else None)
        targets = dict(aliases.group_by("target", maintain_order=True).agg("alias").rows())
        scorer = Scorer(model, "auto" if len(unlabelled) >= _WORTH_CONVERTING else "float32")
        scores = score_table(unlabelled, targets, scorer)
        sentiment, notices = scores.sentiment, scores.notices
        if Origin.read(headlines.ORIGIN).invented:
            notices.append("The headlines are invented.")
        print(f"Scored {len(sentiment):,} mentions in {len(unlabelled):,} headlines.")
    headlines.SENTIMENT.write(sentiment)
    headlines.TONE.write(tone(sentiment))
    write_json(notices, headlines.NOTICES)


if __name__ == "__main__":
    start(run)
