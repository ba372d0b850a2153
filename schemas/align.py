"""Aligned word vectors."""

import polars as pl

from schemas import columns as c
from schemas.contract import Column, Contract

VOCABULARY = Contract(
    "work/align/vocabulary",
    "The words that have a vector.",
    key=("language", "word"),
    columns={"language": c.LANGUAGE, "word": c.text("In lower case."), "row": c.count("Its row in `vectors.npy`.")},
)
ALIGNMENT = Contract(
    "work/align/alignment",
    "How well each language's vectors translate into English, before and after rotation.",
    key=("language",),
    min_rows=1,
    columns={
        "language": c.LANGUAGE,
        "origin": Column(pl.String, "Read from a fastText file, or trained on the corpus.", values=("file", "corpus")),
        "words": c.count("Words with a vector."),
        "aligned_by": Column(
            pl.String, "What the rotation was fitted on.", values=("dictionary", "shared words", "itself", "nothing")
        ),
        "train_pairs": c.count("Word pairs that it was fitted on."),
        "test_words": c.count("Words of the test dictionary with vectors on both sides."),
        **{
            f"precision_{k}_{when}": c.share(
                f"Test words with a translation in the nearest {k}, {when} rotation.", True
            )
            for when in ("before", "after")
            for k in (1, 5)
        },
    },
)
