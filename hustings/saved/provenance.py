"""What a model learned from, and whom its users owe a citation."""

import polars as pl

from hustings.files.origin import Origin
from hustings.saved.model import TrainingData


def training_data(manifestos: pl.DataFrame, units: pl.DataFrame, origin: Origin, experts: bool) -> TrainingData:
    """`experts` says whether any scale is fitted on the survey."""
    coded = units.drop_nulls("cmp_code").select("manifesto_id").join(manifestos, on="manifesto_id")
    years = manifestos["election_date"].dt.year().sort()
    citations = []
    if not origin.invented:
        version = origin.dataset_version
        release = f", version {version}, https://doi.org/10.25522/manifesto.mpds.{version}" if version else ""
        corpus = f", version {origin.corpus_version}" if origin.corpus_version else ""
        citations = [
            f"The Manifesto Data Collection. Manifesto Project (MRG/CMP/MARPOR), WZB Berlin{release}",
            f"Manifesto Corpus{corpus}. Manifesto Project, WZB Berlin, https://manifesto-project.wzb.eu",
            *(
                ["Chapel Hill Expert Survey, https://www.chesdata.eu (for the expert-anchored scales)"]
                if experts
                else []
            ),
        ]
    return TrainingData(
        manifestos=len(manifestos),
        coded_manifestos=coded["manifesto_id"].n_unique(),
        coded_units=dict(coded.group_by("language").len().sort("language").rows()),
        first_year=years[0],
        last_year=years[-1],
        invented=origin.invented,
        citations=citations,
    )
