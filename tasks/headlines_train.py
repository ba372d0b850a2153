"""Train the headline model once, on the experiment's first fold."""

import polars as pl

from hustings.files.origin import Origin
from hustings.headlines.folds import MIN_HEADLINES, draw_fold, enough_to_train
from hustings.headlines.labels import LABELS
from hustings.headlines.saved import save_model
from hustings.params import Settings
from schemas import headlines
from tasks.stage import start


def run(settings: Settings) -> None:
    labelled = headlines.LABELLED.read()
    headlines.MODEL.mkdir(parents=True, exist_ok=True)
    if not enough_to_train(labelled["headline"]):
        for contract in (headlines.FIGURES, headlines.TESTED):
            contract.write_rows([])
        if len(labelled):
            print(f"Training needs {MIN_HEADLINES} labelled headlines or more. The shipped model is used instead.")
        return
    from hustings.headlines.fitting import fit, held_out_figures

    parts = draw_fold(labelled["headline"], settings.headlines, 0)
    model, probabilities = fit(labelled, parts, settings.headlines, Origin.read(headlines.ORIGIN).invented)
    save_model(model, headlines.MODEL)
    tested = labelled.filter(parts == "test")
    headlines.TESTED.write(
        tested.with_columns(sentiment=pl.Series(LABELS)[probabilities[parts == "test"].argmax(axis=1)])
    )
    figures = headlines.FIGURES.write(held_out_figures(labelled, parts, probabilities))
    test = figures.filter(subset="test", measure="macro")
    print(f"Headlines: macro-F1 {test['f1'][0]:.3f} on {test['n'][0]:,} test pairs.")


if __name__ == "__main__":
    start(run)
